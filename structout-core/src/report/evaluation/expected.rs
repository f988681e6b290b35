//! What a case expects, fitted to a type, and how an answer measures up to it.

use serde_json::{Map, Value};

use crate::graph::Key;
use crate::report::place::Place;
use crate::report::table::field_name;
use crate::text::pointer::child;

/// A message lists this many names.
const LISTED: usize = 12;

pub(super) struct Expected {
    /// Such as `/lines/2/price`.
    pub(super) path: String,
    /// Such as `/lines/*/price`.
    pub(super) field: String,
    pub(super) value: Value,
    parts: Parts,
}

enum Parts {
    /// A scalar or a set, which must be equal.
    None,
    /// Some fields of an object. The others may hold anything.
    Fields(Vec<(String, Expected)>),
    /// Every entry of a map.
    Entries(Vec<(String, Expected)>),
    /// Every item of a list, in order.
    Items(Vec<Expected>),
}

/// How one expected value fared.
pub(super) struct Mark<'a> {
    pub(super) expected: &'a Expected,
    pub(super) got: Option<&'a Value>,
    pub(super) is_right: bool,
}

impl Expected {
    /// A label that no answer could match would pass for the model's mistake, so it is refused.
    pub(super) fn new(root: &Place<'_>, value: &Value) -> Result<Self, String> {
        Self::at(root, value, String::new(), String::new())
    }

    fn at(place: &Place<'_>, value: &Value, path: String, field: String) -> Result<Self, String> {
        if !place.admits(value) {
            let labels = listed("; its values are", &place.labels());
            return Err(format!("{} cannot be {}{labels}", field_name(&path), describe(value)));
        }
        if !place.allows(value) {
            let (name, value) = (field_name(&path), describe(value));
            return Err(format!("{name} cannot be {value}, which breaks its constraints"));
        }
        let parts = match value {
            Value::Object(members) if place.is_map() => {
                Parts::Entries(Self::entries(place, members, &path, &field)?)
            }
            Value::Object(members) => Parts::Fields(Self::fields(place, members, &path, &field)?),
            Value::Array(items) => {
                let item = place.item();
                let items = items.iter().enumerate().map(|(index, value)| {
                    Self::at(&item, value, format!("{path}/{index}"), format!("{field}/*"))
                });
                let items = items.collect::<Result<_, _>>()?;
                if place.is_set() { Parts::None } else { Parts::Items(items) }
            }
            _ => Parts::None,
        };
        let mut value = value.clone();
        // A set's items are compared whole.
        if place.is_set() {
            place.normalize_answer(&mut value);
        } else {
            place.normalize(&mut value);
        }
        Ok(Self { path, field, value, parts })
    }

    fn entries(
        place: &Place<'_>,
        members: &Map<String, Value>,
        path: &str,
        field: &str,
    ) -> Result<Vec<(String, Self)>, String> {
        let entries = members.iter().map(|(key, value)| {
            let entry =
                Self::at(&place.member(key), value, child(path, key), format!("{field}/*"))?;
            Ok((key.clone(), entry))
        });
        entries.collect()
    }

    fn fields(
        place: &Place<'_>,
        members: &Map<String, Value>,
        path: &str,
        field: &str,
    ) -> Result<Vec<(String, Self)>, String> {
        let known = place.fields();
        if let Some(stray) = members.keys().find(|name| known.iter().all(|key| key.name != **name))
        {
            let fields = listed("; the fields there are", &known);
            return Err(format!("there is no field {:?}{fields}", child(path, stray)));
        }
        let given = known.iter().filter_map(|key| members.get_key_value(&key.name));
        let fields = given.map(|(name, value)| {
            let inner =
                Self::at(&place.member(name), value, child(path, name), child(field, name))?;
            Ok((name.clone(), inner))
        });
        fields.collect()
    }

    /// Whether `got` is right. Each value inside gets a mark, except objects, whose fields do.
    pub(super) fn mark<'a>(&'a self, got: Option<&'a Value>, marks: &mut Vec<Mark<'a>>) -> bool {
        let own_place = marks.len();
        let mut all_members = |members: &'a [(String, Self)]| {
            let each =
                members.iter().map(|(name, it)| it.mark(got.and_then(|got| got.get(name)), marks));
            each.filter(|is_right| !is_right).count() == 0
        };
        let object = got.and_then(Value::as_object);
        let is_right = match &self.parts {
            Parts::None => got == Some(&self.value),
            Parts::Fields(fields) if fields.is_empty() => object.is_some(),
            Parts::Fields(fields) => return all_members(fields),
            Parts::Entries(entries) => {
                all_members(entries) && object.is_some_and(|map| map.len() == entries.len())
            }
            Parts::Items(items) => {
                let list = got.and_then(Value::as_array);
                let each = items.iter().enumerate();
                let each = each.map(|(at, it)| it.mark(list.and_then(|list| list.get(at)), marks));
                each.filter(|is_right| !is_right).count() == 0
                    && list.is_some_and(|list| list.len() == items.len())
            }
        };
        marks.insert(own_place, Mark { expected: self, got, is_right });
        is_right
    }

    /// Whether it names no field, as `{}` does.
    pub(super) fn is_empty(&self) -> bool {
        matches!(&self.parts, Parts::Fields(fields) if fields.is_empty())
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        Value::String(_) => format!("the string {value}"),
        scalar => scalar.to_string(),
    }
}

fn listed(lead: &str, keys: &[&Key]) -> String {
    let names: Vec<_> = keys.iter().take(LISTED).map(|key| format!("{:?}", key.name)).collect();
    let more = if keys.len() > LISTED { " and more" } else { "" };
    if keys.is_empty() { String::new() } else { format!("{lead} {}{more}", names.join(", ")) }
}
