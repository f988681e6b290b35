//! An enum's variants as tools, however serde tags them.

use serde_json::Value as Json;

use crate::SchemaError;
use crate::graph::{Graph, Key, Kind, Newtype, Node, NodeId, Object};
use crate::shape::{Body, Def, Derived, Enum, Shape, Tagging, Variant, flag};

/// One variant, as the model is to call it.
#[derive(Debug)]
pub(super) struct Tool {
    pub(super) key: Key,
    pub(super) description: Option<String>,
    /// The variant's data, without any tag.
    pub(super) arguments: NodeId,
    pub(super) envelope: Envelope,
}

/// What serde wants around a variant's data.
#[derive(Debug, Clone, Copy)]
pub(super) enum Envelope {
    /// `"Name"`
    Name,
    /// `null`
    Null,
    /// `{"Name": data}`
    Keyed,
    /// `{"tag": "Name", ..data}`
    Beside { tag: &'static str },
    /// `{"tag": "Name", "content": data}`
    Under { tag: &'static str, content: &'static str },
    /// `data`
    Bare,
}

impl Tool {
    /// The variant as the enum's own JSON. `data` is minified.
    pub(super) fn enclose(&self, data: &str) -> String {
        let name = Json::from(&*self.key.name);
        match self.envelope {
            Envelope::Name => name.to_string(),
            Envelope::Null => "null".into(),
            Envelope::Keyed => format!("{{{name}:{data}}}"),
            Envelope::Beside { tag } => {
                let comma = if data == "{}" { "" } else { "," };
                format!("{{{}:{name}{comma}{}", Json::from(tag), &data[1..])
            }
            Envelope::Under { tag, content } => {
                format!("{{{}:{name},{}:{data}}}", Json::from(tag), Json::from(content))
            }
            Envelope::Bare => data.into(),
        }
    }

    /// The key under which [`Tool::enclose`] puts the data.
    pub(super) fn data_key(&self) -> Option<&str> {
        match self.envelope {
            Envelope::Keyed => Some(&self.key.name),
            Envelope::Under { content, .. } => Some(content),
            _ => None,
        }
    }
}

/// The tools of the enum at the root of `graph`, to which their arguments are added.
pub(super) fn tools(shape: &Shape, graph: &mut Graph) -> Result<Vec<Tool>, SchemaError> {
    let refuse = |reason| Err(SchemaError::new("", reason));
    let Def::Derived(Derived { body: Body::Enum(body), .. }) = &shape.wire().def else {
        let name = &graph.name;
        return refuse(format!(
            "`{name}` is not an enum; a tool set is one, with a variant per tool"
        ));
    };

    let nothing = graph.add(Kind::Object(Object::new(Vec::new())).into());
    let mut variants: Vec<_> =
        body.names.iter().chain(body.variants).zip(branches(graph)).collect();
    variants.sort_by_key(|(variant, _)| variant.position);
    let mut tools = Vec::new();
    for (variant, branch) in variants {
        // It stands for every unknown name, and an unknown tool must go back to the model.
        if variant.flags & flag::OTHER != 0 {
            continue;
        }
        if !is_tool_name(variant.name) {
            return refuse(format!(
                "`{}` cannot name a tool: rename it to at most 64 ASCII letters, digits, `_` and `-`",
                variant.name
            ));
        }
        let envelope = envelope(body, variant);
        let arguments = branch.node.and_then(|node| data(graph, node, envelope)).unwrap_or(nothing);
        let description = branch.description.or_else(|| describe(graph, arguments));
        let key = Key::declared(variant.name, variant.attrs);
        tools.push(Tool { key, description, arguments, envelope });
    }
    if tools.is_empty() {
        return refuse(format!("`{}` has no variant that a model could call", graph.name));
    }
    Ok(tools)
}

/// What the graph holds of one variant. A bare name has no node.
struct Branch {
    node: Option<NodeId>,
    description: Option<String>,
}

/// One for each variant: the bare names first, as in an [`Enum`].
fn branches(graph: &Graph) -> Vec<Branch> {
    let of_node =
        |&id: &NodeId| Branch { node: Some(id), description: graph[id].notes.description.clone() };
    let of_group = |kind: &Kind| -> Option<Vec<_>> {
        match kind {
            Kind::Choice(names) => {
                let descriptions = names.values.iter().map(|name| name.description.clone());
                Some(descriptions.map(|description| Branch { node: None, description }).collect())
            }
            Kind::Tagged(tagged) => Some(tagged.variants.iter().map(of_node).collect()),
            _ => None,
        }
    };
    match graph.wire(graph.root) {
        Kind::Union(ids) => (ids.iter())
            .flat_map(|id| of_group(&graph[*id].kind).unwrap_or_else(|| vec![of_node(id)]))
            .collect(),
        kind => of_group(kind).unwrap_or_default(),
    }
}

fn envelope(body: &Enum, variant: &Variant) -> Envelope {
    let (is_unit, is_untagged) =
        (variant.flags & flag::UNIT != 0, variant.flags & flag::UNTAGGED != 0);
    match body.tagging {
        _ if is_untagged && is_unit => Envelope::Null,
        _ if is_untagged => Envelope::Bare,
        Tagging::External if is_unit => Envelope::Name,
        Tagging::External => Envelope::Keyed,
        Tagging::Adjacent { tag, content } if !is_unit => Envelope::Under { tag, content },
        Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } => Envelope::Beside { tag },
    }
}

/// The data in the variant at `node`, if it has any.
fn data(graph: &mut Graph, node: NodeId, envelope: Envelope) -> Option<NodeId> {
    match (envelope, &graph[node].kind) {
        (Envelope::Keyed | Envelope::Under { .. }, Kind::Object(object)) => {
            let field = object.fields.last()?;
            let kind = Kind::Newtype(Newtype { inner: field.node, checks: Vec::new() });
            Some(graph.add(Node { kind, name: None, notes: field.notes.clone() }))
        }
        (Envelope::Beside { .. }, Kind::Object(object)) => {
            let mut object = object.clone();
            object.fields.remove(0);
            for part in &mut object.parts {
                part.fields = part.fields.start - 1..part.fields.end - 1;
            }
            Some(graph.add(Kind::Object(object).into()))
        }
        (Envelope::Bare, kind) => {
            // The variant's notes describe the tool, and need not be said again.
            let kind = kind.clone();
            Some(graph.add(kind.into()))
        }
        _ => None,
    }
}

/// The outermost description of `id` and the newtypes in it.
fn describe(graph: &Graph, id: NodeId) -> Option<String> {
    graph[id].notes.description.clone().or_else(|| match &graph[id].kind {
        Kind::Newtype(newtype) => describe(graph, newtype.inner),
        _ => None,
    })
}

fn is_tool_name(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}
