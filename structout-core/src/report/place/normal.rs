//! Rewriting a value so that `==` compares what it means.

use serde_json::{Map, Value, json};

use super::Place;
use super::notation::{self, digits, whole};
use crate::graph::{Absent, Field, Kind, Object};
use crate::shape::DefaultValue;

impl<'a> Place<'a> {
    /// Rewrites `value` so that `==` takes `5.0` for `5`, `"1.50"` for a decimal `"1.5"`, and a set
    /// for itself in another order.
    pub(in crate::report) fn normalize(&self, value: &mut Value) {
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
    pub(in crate::report) fn normalize_answer(&self, value: &mut Value) {
        self.fill(value);
        self.normalize(value);
    }

    fn fill(&self, value: &mut Value) {
        match value {
            Value::Array(items) => {
                let place = self.item();
                for item in items {
                    place.fill(item);
                }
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

    fn is_decimal(&self) -> bool {
        self.any(|kind| matches!(kind, Kind::Text(text) if text.decimal))
    }
}
