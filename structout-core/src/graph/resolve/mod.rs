//! From a [`Shape`] to a [`Graph`].

mod docs;
mod enums;
mod names;
mod notes;
mod objects;
mod pending;

use std::any::TypeId;
use std::collections::HashMap;

use super::{Choice, Entries, Graph, Key, Kind, List, Newtype, Node, NodeId, Value};
use crate::SchemaError;
use crate::rules::EnumSize;
use crate::shape::{self, Attr, Body, Def, Derived, Shape};
use crate::tape::Check;
use names::Names;
use pending::Pending;

/// The values, known only at run time, that a string newtype is held to.
#[derive(Debug, Clone)]
pub(crate) struct Narrowing {
    pub(crate) type_id: TypeId,
    pub(crate) values: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Resolved {
    pub(crate) graph: Graph,
    /// Why the graph does not say all that the type does.
    pub(crate) fault: Option<SchemaError>,
    /// The enums that narrowings made: one that a type's uses share, and one for each field that
    /// adds constraints of its own.
    pub(crate) choices: Vec<EnumSize>,
    /// The derived types in it.
    pub(crate) types: Vec<TypeId>,
    /// The copies of derived types to which a use adds constraints.
    pub(crate) constrained: Vec<(NodeId, &'static Shape)>,
}

/// `type_name` names the schema when the root has no name of its own.
pub(crate) fn resolve(root: &'static Shape, type_name: &str, narrowings: &[Narrowing]) -> Resolved {
    let mut resolver = Resolver {
        out: Resolved::default(),
        narrowings,
        seen: HashMap::new(),
        names: Names::default(),
    };
    let root = resolver.node(root, Pending::default());
    let graph = &mut resolver.out.graph;
    graph.set_root(root);
    graph.name = graph[root].name.clone().unwrap_or_else(|| names::of_type(type_name));
    Resolved { types: resolver.seen.into_keys().collect(), ..resolver.out }
}

struct Resolver<'a> {
    out: Resolved,
    narrowings: &'a [Narrowing],
    seen: HashMap<TypeId, Vec<Instance>>,
    names: Names,
}

/// A derived type under the constraints that one of its uses adds.
struct Instance {
    pending: Pending,
    id: NodeId,
    /// It has been used again. While it is being resolved, that means it holds itself.
    reused: bool,
}

impl Resolver<'_> {
    fn add(&mut self, node: impl Into<Node>) -> NodeId {
        self.out.graph.add(node.into())
    }

    fn node(&mut self, shape: &'static Shape, pending: Pending) -> NodeId {
        let kind = match &shape.def {
            // The checker reports a refused type, and a broken one does not compile.
            Def::Null | Def::Refused { .. } | Def::Broken => Kind::Null,
            Def::Bool => Kind::Bool,
            Def::Scalar => Kind::Scalar,
            Def::Integer { min, max } => Kind::Integer(pending.integer(*min, *max)),
            Def::Number { single } => Kind::Number(pending.number(*single)),
            Def::Text => return self.text(&pending),
            Def::Option(inner) => Kind::Nullable(self.node(inner.get(), pending)),
            Def::List { item, len, unique } => Kind::List(List {
                item: self.node(item.get(), pending.for_items()),
                length: pending.length(*len),
                unique: *unique,
                local: pending.local,
            }),
            Def::Map { key, value } => Kind::Entries(Entries::new(
                self.node(key.get(), Pending::default()),
                self.node(value.get(), pending.for_items()),
                pending.length(None),
                pending.local,
            )),
            Def::Refined(field) => {
                let node = self.newtype(field, pending);
                return self.add(node);
            }
            Def::Derived(derived) => return self.derived(shape, derived, pending),
        };
        self.add(kind)
    }

    fn text(&mut self, pending: &Pending) -> NodeId {
        let text = pending.text().unwrap_or_else(|fault| {
            self.out.fault.get_or_insert(fault);
            super::Text::default()
        });
        let Some((&outermost, inner)) = pending.narrowings.split_first() else {
            return self.add(Kind::Text(text));
        };
        let allowed = |value: &&String| {
            text.allows(value) && inner.iter().all(|&i| self.narrowings[i].values.contains(value))
        };
        let values: Vec<_> = self.narrowings[outermost].values.iter().filter(allowed).collect();
        let characters = values.iter().map(|value| value.chars().count()).sum();
        self.out.choices.push(EnumSize { values: values.len(), characters });
        let values =
            values.iter().map(|value| Value { key: Key::new(value, &[]), description: None });
        self.add(Kind::Choice(Choice::new(values.collect(), None)))
    }

    /// Plain uses of a type share one named node. A use that adds constraints gets a copy.
    fn derived(
        &mut self,
        shape: &'static Shape,
        derived: &'static Derived,
        pending: Pending,
    ) -> NodeId {
        let mut pending = if shape.wrapped().is_some() { pending } else { Pending::default() };
        let type_id = (derived.type_id)();
        let instances = self.seen.entry(type_id).or_default();
        if let Some(known) = instances.iter_mut().find(|known| known.pending == pending) {
            known.reused = true;
            return known.id;
        }
        let (id, index) = (self.out.graph.reserve(), instances.len());
        instances.push(Instance { pending: pending.clone(), id, reused: false });
        let name = (pending == Pending::default()).then(|| self.names.claim(shape, derived));
        self.out.constrained.extend(name.is_none().then_some((id, shape)));

        pending.narrowings.extend(self.narrowings.iter().position(|n| n.type_id == type_id));
        let mut node = self.body(derived, pending);
        node.notes = notes::join(notes::read(derived.doc, derived.attrs, shape), node.notes);
        let recursive = self.seen[&type_id][index].reused;
        node.name = name.or_else(|| recursive.then(|| self.names.claim(shape, derived)));
        self.out.graph.fill(id, node);
        id
    }

    fn body(&mut self, derived: &'static Derived, pending: Pending) -> Node {
        match &derived.body {
            Body::Struct(fields) => {
                let mut object = self.object(None, fields, derived.deny_unknown);
                objects::add_parts(&mut object, 0, derived.attrs);
                Kind::Object(object).into()
            }
            Body::Newtype(field) => {
                let mut node = self.newtype(field, pending);
                if let Kind::Newtype(newtype) = &mut node.kind {
                    newtype.checks.extend(checks(derived.attrs));
                }
                node
            }
            Body::Enum(body) => {
                let node = self.enumeration(body, derived.deny_unknown);
                let checks: Vec<_> = checks(derived.attrs).collect();
                if checks.is_empty() {
                    return node;
                }
                Kind::Newtype(Newtype { inner: self.add(node), checks }).into()
            }
        }
    }

    /// An unnamed field, with its checks and its notes.
    fn newtype(&mut self, field: &'static shape::Field, pending: Pending) -> Node {
        let inner = self.node(field.shape.get(), pending.and(field));
        let kind = Kind::Newtype(Newtype { inner, checks: checks(field.attrs).collect() });
        Node { kind, name: None, notes: notes::of_field(field) }
    }
}

fn checks(attrs: &'static [Attr]) -> impl Iterator<Item = Check> {
    attrs.iter().filter_map(|attr| if let Attr::Check(check) = attr { Some(*check) } else { None })
}
