//! What a type allows at one place in its JSON, for comparing values there.

use serde_json::{Map, Number, Value, json};

use super::notation;
use crate::graph::{Absent, Field, Graph, Key, Kind, NodeId, Object};
use crate::shape::DefaultValue;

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
        steps(pointer)?.try_fold(self, |place, step| {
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

    fn is_decimal(&self) -> bool {
        self.any(|kind| matches!(kind, Kind::Text(text) if text.decimal))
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

    /// Rewrites `value` so that `==` takes `5.0` for `5`, `"1.50"` for a decimal `"1.5"`, and a set
    /// for itself in another order.
    pub(super) fn normalize(&self, value: &mut Value) {
        match value {
            Value::Number(number) if self.is_decimal() => *value = digits(number).into(),
            Value::Number(number) => *number = whole(number),
            Value::String(text) => {
                let canonical = self.kinds.iter().find_map(|kind| match kind {
                    Kind::Text(limits) => notation::canonical(text, limits),
                    _ => None,
                });
                if let Some(canonical) = canonical {
                    *text = canonical;
                }
            }
            Value::Array(items) => {
                let place = self.item();
                for item in &mut *items {
                    place.normalize(item);
                }
                if self.is_set() {
                    items.sort_by_cached_key(Value::to_string);
                }
            }
            Value::Object(members) => {
                members.iter_mut().for_each(|(name, value)| self.member(name).normalize(value));
                members.sort_keys();
            }
            _ => {}
        }
    }

    /// [`normalize`](Self::normalize) for a whole answer, whose left-out fields get their defaults.
    pub(super) fn normalize_answer(&self, value: &mut Value) {
        self.fill(value);
        self.normalize(value);
    }

    fn fill(&self, value: &mut Value) {
        match value {
            Value::Array(items) => {
                let place = self.item();
                items.iter_mut().for_each(|item| place.fill(item));
            }
            Value::Object(members) => {
                members.iter_mut().for_each(|(name, value)| self.member(name).fill(value));
                for field in self.variant(members).iter().flat_map(|object| &object.fields) {
                    if !members.contains_key(&field.key.name) {
                        members.extend(self.default(field).map(|it| (field.key.name.clone(), it)));
                    }
                }
            }
            _ => {}
        }
    }

    /// The object that `members` were read as.
    fn variant(&self, members: &Map<String, Value>) -> Option<&'a Object> {
        let fits = |field: &Field| match members.get(&field.key.name) {
            Some(value) => Self::of(self.graph, [field.node]).admits(value),
            None => field.absent != Absent::Refused,
        };
        self.kinds.iter().find_map(|kind| match kind {
            Kind::Object(object) if object.fields.iter().all(fits) => Some(object),
            _ => None,
        })
    }

    fn default(&self, field: &Field) -> Option<Value> {
        let place = Self::of(self.graph, [field.node]);
        let labels: Vec<_> = place.labels().iter().map(|key| &*key.name).collect();
        let candidates = match field.default?(&labels)? {
            DefaultValue::Json(value) => vec![value],
            DefaultValue::Empty => vec![Value::Null, json!([]), json!({})],
        };
        candidates.into_iter().find(|value| place.admits(value))
    }

    fn any(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.kinds.iter().any(|kind| test(kind))
    }
}

/// The values at `pointer`, in which `*` is any item or any value of a map.
pub(super) fn select<'v>(root: &'v Value, pointer: &str) -> Vec<&'v Value> {
    steps(pointer).into_iter().flatten().fold(vec![root], |values, step| {
        let inside = |value: &'v Value| match value {
            Value::Array(items) if step == "*" => items.iter().collect(),
            Value::Object(members) if step == "*" => members.values().collect(),
            Value::Array(items) => {
                Vec::from_iter(step.parse().ok().and_then(|at: usize| items.get(at)))
            }
            _ => Vec::from_iter(value.get(&step)),
        };
        values.into_iter().flat_map(inside).collect()
    })
}

pub(super) fn child(pointer: &str, name: &str) -> String {
    format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1"))
}

fn steps(pointer: &str) -> Option<impl Iterator<Item = String>> {
    let mut steps = pointer.split('/');
    steps.next()?.is_empty().then(|| steps.map(|step| step.replace("~1", "/").replace("~0", "~")))
}

fn unique<'a>(keys: impl Iterator<Item = &'a Key>) -> Vec<&'a Key> {
    let mut seen = std::collections::HashSet::new();
    keys.filter(|key| seen.insert(&key.name)).collect()
}

/// The number as an integer, if it is one.
fn whole(number: &Number) -> Number {
    digits(number).parse().ok().and_then(Number::from_i128).unwrap_or_else(|| number.clone())
}

/// A float displays with neither an exponent nor a needless `.0`.
fn digits(number: &Number) -> String {
    let float = number.as_f64().filter(|_| number.is_f64());
    float.map_or_else(|| number.to_string(), |float| float.to_string())
}
