//! What a type allows at one place in its JSON, for comparing values there.

mod normal;
mod notation;

use serde_json::Value;

use self::notation::whole;
use crate::graph::{Graph, Key, Kind, NodeId};
use crate::text::pointer;

/// Every kind that the place may hold: several, under an option or an enum with data.
#[derive(Clone)]
pub(super) struct Place<'a> {
    graph: &'a Graph,
    kinds: Vec<&'a Kind>,
}

impl<'a> Place<'a> {
    pub(super) fn root(graph: &'a Graph) -> Self {
        Self::of(graph, [graph.root])
    }

    fn of(graph: &'a Graph, nodes: impl IntoIterator<Item = NodeId>) -> Self {
        let (mut pending, mut kinds) = (Vec::from_iter(nodes), Vec::new());
        let mut next = 0;
        while let Some(&node) = pending.get(next) {
            next += 1;
            let inner = match graph.wire(node) {
                Kind::Nullable(inner) => {
                    kinds.push(&Kind::Null);
                    std::slice::from_ref(inner)
                }
                Kind::Union(branches) => branches,
                Kind::Tagged(tagged) => &tagged.variants,
                kind => {
                    kinds.push(kind);
                    &[][..]
                }
            };
            for node in inner {
                if !pending.contains(node) {
                    pending.push(*node);
                }
            }
        }
        Self { graph, kinds }
    }

    /// The place of a field, or of a map's value.
    pub(super) fn member(&self, name: &str) -> Self {
        let nodes = self.kinds.iter().filter_map(|kind| match kind {
            Kind::Object(object) => Some(object.fields.iter().find(|it| it.key.name == name)?.node),
            Kind::Entries(entries) => Some(entries.value),
            _ => None,
        });
        Self::of(self.graph, nodes)
    }

    pub(super) fn item(&self) -> Self {
        let items = self.kinds.iter().filter_map(|kind| match kind {
            Kind::List(list) => Some(list.item),
            _ => None,
        });
        Self::of(self.graph, items)
    }

    /// The place at a JSON Pointer, in which `*` is any item or any value of a map.
    pub(super) fn at(self, pointer: &str) -> Option<Self> {
        pointer::steps(pointer)?.try_fold(self, |place, step| {
            let is_index = step == "*" || step.parse::<usize>().is_ok();
            let inner =
                if is_index && place.is_list() { place.item() } else { place.member(&step) };
            (!inner.kinds.is_empty()).then_some(inner)
        })
    }

    /// The fields that an object here may have, in the order of their declaration.
    pub(super) fn fields(&self) -> Vec<&'a Key> {
        unique(self.kinds.iter().flat_map(|kind| match kind {
            Kind::Object(object) => object.fields.iter().map(|field| &field.key).collect(),
            _ => Vec::new(),
        }))
    }

    /// The enum values that may stand here, in the order of their declaration.
    pub(super) fn labels(&self) -> Vec<&'a Key> {
        unique(self.kinds.iter().flat_map(|kind| match kind {
            Kind::Choice(choice) => choice.values.iter().map(|value| &value.key).collect(),
            _ => Vec::new(),
        }))
    }

    pub(super) fn is_map(&self) -> bool {
        self.any(|kind| matches!(kind, Kind::Entries(_)))
    }

    pub(super) fn is_list(&self) -> bool {
        self.any(|kind| matches!(kind, Kind::List(_)))
    }

    pub(super) fn is_set(&self) -> bool {
        self.any(|kind| matches!(kind, Kind::List(list) if list.unique))
    }

    pub(super) fn takes_numbers(&self) -> bool {
        self.any(|kind| matches!(kind, Kind::Integer(_) | Kind::Number(_) | Kind::Scalar))
    }

    /// Whether `value` has a JSON type that may stand here, and if it is an enum value, a known one.
    pub(super) fn admits(&self, value: &Value) -> bool {
        self.any(|kind| Self::is_of(kind, value))
    }

    /// Whether `value` is also within a range, a length, a pattern or a format that stands here.
    pub(super) fn allows(&self, value: &Value) -> bool {
        let is_within = |kind: &Kind| match (kind, value) {
            (Kind::Integer(limits), Value::Number(number)) => (whole(number).as_i128())
                .is_some_and(|it| limits.is_in_range(it) && limits.is_on_step(it)),
            (Kind::Number(limits), _) => value.as_f64().is_some_and(|it| limits.is_in_range(it)),
            // A decimal may be written in a way that its pattern would not take.
            (Kind::Text(limits), Value::String(text)) if limits.decimal => {
                notation::canonical(text, limits).is_some()
            }
            (Kind::Text(limits), Value::String(text)) => limits.allows(text),
            (Kind::List(list), Value::Array(items)) => list.length.allows(items.len()),
            (Kind::Entries(map), Value::Object(members)) => map.length.allows(members.len()),
            _ => true,
        };
        self.any(|kind| Self::is_of(kind, value) && is_within(kind))
    }

    fn is_of(kind: &Kind, value: &Value) -> bool {
        match (kind, value) {
            (Kind::Integer(_), Value::Number(number)) => !whole(number).is_f64(),
            (Kind::Choice(choice), Value::String(text)) => {
                choice.values.iter().any(|value| value.key.name == *text)
            }
            (Kind::Text(text), Value::Number(_)) => text.decimal,
            (Kind::Null, Value::Null)
            | (Kind::Bool | Kind::Scalar, Value::Bool(_))
            | (Kind::Number(_) | Kind::Scalar, Value::Number(_))
            | (Kind::Text(_) | Kind::Scalar, Value::String(_))
            | (Kind::List(_), Value::Array(_))
            | (Kind::Object(_) | Kind::Entries(_), Value::Object(_)) => true,
            _ => false,
        }
    }

    fn any(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.kinds.iter().any(|kind| test(kind))
    }
}

fn unique<'a>(keys: impl Iterator<Item = &'a Key>) -> Vec<&'a Key> {
    let mut seen = std::collections::HashSet::new();
    keys.filter(|key| seen.insert(&key.name)).collect()
}
