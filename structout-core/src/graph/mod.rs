//! A type as it stands on the wire: the one description that the renderers and the reader share.
//!
//! A `Shape` mirrors Rust. Resolving it, once per type, splices flattened structs, spells tagged
//! variants out as objects, and moves each constraint onto the value that it limits.

mod key;
mod label;
mod limits;
mod node;
mod plain;
mod query;
mod resolve;

use std::collections::BTreeMap;
use std::ops::Index;

use serde_json::value::RawValue;

use crate::text::Numeral;

pub(crate) use key::Key;
pub(crate) use label::Head;
pub(crate) use limits::{Bound, Integer, Length, Number, Text};
pub(crate) use node::{
    Absent, Choice, Entries, Field, Kind, List, Newtype, Node, Notes, Object, Part, Tagged, Value,
};
pub(crate) use plain::{Form, Plain};
pub(crate) use query::Class;
pub(crate) use resolve::{Narrowing, Resolved, resolve};

/// A node's place in its [`Graph`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct NodeId(u32);

/// All the nodes of one root type. It may have cycles, and each passes through a named node.
#[derive(Debug, Clone, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    /// One for each node.
    plains: Vec<Plain>,
    /// Every field name and enum value. A tape refers to them by position.
    names: Vec<String>,
    /// Set it with [`Graph::set_root`].
    pub(crate) root: NodeId,
    /// The object that carries a root which is not an object itself.
    envelope: Option<Object>,
    /// The schema's name, as providers want it: `[a-zA-Z0-9_-]{1,64}`.
    pub(crate) name: String,
}

impl Graph {
    pub(crate) fn add(&mut self, node: Node) -> NodeId {
        let id = self.reserve();
        self.fill(id, node);
        id
    }

    /// An id for a node whose children may refer back to it. [`Graph::fill`] completes it.
    pub(crate) fn reserve(&mut self) -> NodeId {
        self.nodes.push(Kind::Null.into());
        NodeId(position(self.nodes.len() - 1))
    }

    pub(crate) fn fill(&mut self, id: NodeId, mut node: Node) {
        let first_name = position(self.names.len());
        match &mut node.kind {
            Kind::Object(object) | Kind::Entries(Entries { entry: object, .. }) => {
                object.first_name = first_name;
                self.names.extend(object.fields.iter().map(|field| field.key.name.clone()));
            }
            Kind::Choice(choice) | Kind::Tagged(Tagged { values: choice, .. }) => {
                choice.first_name = first_name;
                self.names.extend(choice.values.iter().map(|value| value.key.name.clone()));
            }
            Kind::Number(number) => {
                number.steps = number.multiple_of.iter().copied().map(Numeral::shortest).collect();
            }
            _ => {}
        }
        self.nodes[id.0 as usize] = node;
    }

    /// Every node must be filled by now.
    pub(crate) fn set_root(&mut self, root: NodeId) {
        self.plains =
            (0..position(self.nodes.len())).map(|id| Plain::of(self, NodeId(id))).collect();
        for node in &mut self.nodes {
            if let Kind::Object(object) | Kind::Entries(Entries { entry: object, .. }) =
                &mut node.kind
            {
                for field in &mut object.fields {
                    field.plain = self.plains[field.node.0 as usize];
                }
            }
        }
        self.root = root;
        self.envelope = self.wrapper().map(|key| Object::around([(key, root)]));
    }

    #[inline]
    pub(crate) fn plain(&self, id: NodeId) -> &Plain {
        &self.plains[id.0 as usize]
    }

    pub(crate) fn envelope(&self) -> Option<&Object> {
        self.envelope.as_ref()
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// What `id` is on the wire, past any newtypes.
    pub(crate) fn wire(&self, mut id: NodeId) -> &Kind {
        while let Kind::Newtype(newtype) = &self[id].kind {
            id = newtype.inner;
        }
        &self[id].kind
    }

    /// The key of the object that carries a root which is not an object itself.
    pub(crate) fn wrapper(&self) -> Option<&'static str> {
        match self.wire(self.root) {
            Kind::Object(_) => None,
            Kind::List(_) | Kind::Entries(_) => Some("items"),
            _ => Some("value"),
        }
    }

    /// The root's own text in `json`, which the reader wrote, without any [`Graph::wrapper`].
    pub(crate) fn unwrapped<'a>(&self, json: &'a str) -> &'a str {
        let Some(key) = self.wrapper() else { return json };
        let object: BTreeMap<&str, &RawValue> =
            serde_json::from_str(json).expect("the reader writes JSON");
        object[key].get()
    }

    /// The notes of the object's `field`, or else those of the node itself.
    pub(crate) fn notes_mut(&mut self, id: NodeId, field: Option<usize>) -> &mut Notes {
        let node = &mut self.nodes[id.0 as usize];
        match (&mut node.kind, field) {
            (Kind::Object(object), Some(field)) => &mut object.fields[field].notes,
            _ => &mut node.notes,
        }
    }

    /// A copy in which reading runs none of the user's code.
    pub(crate) fn without_checks(&self) -> Self {
        let mut graph = self.clone();
        for node in &mut graph.nodes {
            match &mut node.kind {
                Kind::Object(object) => object.parts.clear(),
                Kind::Newtype(newtype) => newtype.checks.clear(),
                _ => {}
            }
        }
        graph
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

fn position(index: usize) -> u32 {
    u32::try_from(index).expect("a type has fewer than 2^32 parts")
}
