//! Seeded values for a schema: ones that aim to follow it, and ones damaged in one place.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::document::Node;

/// Among these is a match for every pattern and format in the catalog.
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", "x", "red", "green", "NO", "NOK", "A1234", "v1.2", "42", "19.99", "é💩", "a \"b\"\\\n",
    "well-known", "2024-02-29", "2023-02-29", "09:30:00Z", "09:30:00", "2024-01-31T09:30:00+01:00",
    "2024-01-31T09:30:00", "P1DT2H", "a@example.com", "example.com", "192.0.2.1", "::1",
    "3f2b8c1e-5d47-4a90-b6e3-7c1d9e0a4f58", "https://example.com/a?b=c",
    "a text that goes on for so long that it is more than the eighty characters allowed for it, \
     and then goes on for just as long again, and a little longer still, to be sure of passing two \
     hundred characters",
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "5", "6", "9", "10", "20", "21", "100", "101", "127", "128", "255", "256",
    "-1", "-3", "-5", "-6", "-128", "-129", "32768", "65535", "65536", "4294967296", "0.25", "0.5",
    "0.3", "1.5", "-1.5", "1.75", "500.0001", "9223372036854775808", "1e39",
];

pub(crate) struct Generator<'a> {
    root: &'a Node,
    rng: Rng,
}

/// What was done to a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Damage {
    None,
    Replaced,
    KeyRemoved,
    KeyAdded,
    ItemRemoved,
    ItemRepeated,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(root: &'a Node, seed: u64) -> Self {
        Self { root, rng: Rng::with_seed(seed) }
    }

    pub(crate) fn next(&mut self) -> (Value, Damage) {
        let mut value = self.value(self.root, 0);
        let damage =
            if self.rng.u8(..3) == 0 { Damage::None } else { self.damage(&mut value, true) };
        (value, damage)
    }

    fn value(&mut self, node: &Node, depth: usize) -> Value {
        let node = self.root.resolve(node);
        let deep = depth > 5;
        if let Some(branches) = &node.any_of {
            let smallest = branches.iter().min_by_key(|it| self.root.resolve(it).fields().len());
            let branch = if deep { smallest } else { self.rng.choice(branches) };
            return self.value(branch.unwrap(), depth);
        }
        match node.r#type.as_deref().unwrap() {
            "null" => Value::Null,
            "boolean" => self.rng.bool().into(),
            "integer" | "number" => self.pick(numbers().filter(|it| fits_number(node, it))),
            "string" if node.literals().is_empty() => self.text(node),
            "string" => self.pick(node.literals().into_iter().map(|it| json!(it))),
            "array" => {
                let min = node.min_items.unwrap_or(0);
                let max =
                    if deep { min } else { node.max_items.unwrap_or(usize::MAX).min(min + 5) };
                let item = node.items.as_ref().unwrap();
                let count = self.rng.usize(min..=max).min(self.rng.usize(min..=max));
                (0..count).map(|_| self.value(item, depth + 1)).collect()
            }
            _ => node.fields().iter().map(|(key, it)| (key, self.value(it, depth + 1))).collect(),
        }
    }

    fn text(&mut self, node: &Node) -> Value {
        let mut schema = json!({});
        for (keyword, value) in [("pattern", &node.pattern), ("format", &node.format)] {
            if let Some(value) = value {
                schema[keyword] = json!(value);
            }
        }
        let validator = validator(&schema);
        self.pick(TEXTS.iter().map(|text| json!(text)).filter(|text| validator.is_valid(text)))
    }

    fn damage(&mut self, value: &mut Value, is_root: bool) -> Damage {
        let here = self.rng.u8(..5) == 0;
        match value {
            Value::Object(members) if !members.is_empty() && !here => {
                let index = self.rng.usize(..members.len());
                self.damage(members.values_mut().nth(index).unwrap(), false)
            }
            Value::Array(items) if !items.is_empty() && !here => {
                let index = self.rng.usize(..items.len());
                self.damage(&mut items[index], false)
            }
            Value::Object(members) if !members.is_empty() && self.rng.bool() => {
                let key = self.rng.choice(members.keys().cloned()).unwrap();
                members.remove(&key);
                Damage::KeyRemoved
            }
            Value::Object(members) if is_root || self.rng.bool() => {
                members.insert("extra".into(), true.into());
                Damage::KeyAdded
            }
            Value::Array(items) if !items.is_empty() && self.rng.bool() => {
                items.push(items[0].clone());
                Damage::ItemRepeated
            }
            Value::Array(items) if !items.is_empty() && self.rng.bool() => {
                items.pop();
                Damage::ItemRemoved
            }
            _ => {
                // Half the time it is a near miss, which is what tests the constraints.
                let is_near = self.rng.bool();
                *value = match (&*value, self.rng.u8(..3)) {
                    (Value::Number(_), _) if is_near => self.pick(numbers()),
                    (Value::String(_), _) if is_near => self.text(&Node::default()),
                    (Value::Array(_), _) if is_near => json!({}),
                    (_, 0) => self.pick(numbers()),
                    (_, 1) => self.text(&Node::default()),
                    _ => self.pick([json!(null), json!(true), json!([]), json!({})].into_iter()),
                };
                Damage::Replaced
            }
        }
    }

    fn pick(&mut self, values: impl Iterator<Item = Value>) -> Value {
        self.rng.choice(values.collect::<Vec<_>>()).expect("a sample fits")
    }
}

pub(crate) fn validator(schema: &Value) -> jsonschema::Validator {
    jsonschema::options().should_validate_formats(true).build(schema).unwrap()
}

fn numbers() -> impl Iterator<Item = Value> {
    NUMBERS.iter().map(|text| text.parse().unwrap())
}

fn fits_number(node: &Node, value: &Value) -> bool {
    let number = value.as_f64().unwrap();
    (value.is_i64() || node.r#type.as_deref() == Some("number"))
        && node.minimum.is_none_or(|min| number >= min)
        && node.maximum.is_none_or(|max| number <= max)
        && node.exclusive_minimum.is_none_or(|min| number > min)
        && node.exclusive_maximum.is_none_or(|max| number < max)
        && node.multiple_of.is_none_or(|step| number % step == 0.0)
}
