//! Writing a request body field by field, so that a schema's text goes in as it is.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use structout_core::JsonSchema;
use structout_core::backend::ToolDefinition;

/// A JSON object in the making, in which the user's fields take the place of ours.
pub(super) struct Body<'a> {
    json: Vec<u8>,
    users: &'a Map<String, Value>,
    merged: Vec<&'static str>,
}

impl<'a> Body<'a> {
    pub(super) fn new(users: &'a Map<String, Value>) -> Self {
        Self { json: Vec::with_capacity(4096), users, merged: Vec::new() }
    }

    pub(super) fn field(&mut self, name: &str, value: impl Serialize) {
        if !self.users.contains_key(name) {
            self.write(name, value);
        }
    }

    pub(super) fn optional(&mut self, name: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.field(name, value);
        }
    }

    /// Writes `name: {key: value}`, with the user's other members of that object.
    pub(super) fn member(&mut self, name: &'static str, key: &str, value: impl Serialize) {
        let users = self.users.get(name).and_then(Value::as_object);
        if users.is_some_and(|users| !users.contains_key(key)) {
            self.merged.push(name);
            self.write(name, Merged { key, value, users });
        } else {
            self.field(name, Merged { key, value, users: None });
        }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        for (name, value) in self.users {
            if !value.is_null() && !self.merged.contains(&name.as_str()) {
                self.write(name, value);
            }
        }
        self.json.extend_from_slice(if self.json.is_empty() { b"{}" } else { b"}" });
        self.json
    }

    fn write(&mut self, name: &str, value: impl Serialize) {
        const INFALLIBLE: &str = "our values have only string keys, and a Vec takes every write";
        self.json.push(if self.json.is_empty() { b'{' } else { b',' });
        serde_json::to_writer(&mut self.json, name).expect(INFALLIBLE);
        self.json.push(b':');
        serde_json::to_writer(&mut self.json, &value).expect(INFALLIBLE);
    }
}

struct Merged<'a, T> {
    key: &'a str,
    value: T,
    users: Option<&'a Map<String, Value>>,
}

impl<T: Serialize> Serialize for Merged<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry(self.key, &self.value)?;
        self.users
            .into_iter()
            .flatten()
            .try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

/// A strict schema. Chat Completions nests these fields, and Responses has them flat.
#[derive(Serialize)]
pub(super) struct StrictSchema<'a> {
    name: &'a str,
    strict: bool,
    schema: &'a RawValue,
}

impl<'a> StrictSchema<'a> {
    pub(super) fn new(schema: &'a JsonSchema) -> Self {
        Self { name: schema.name(), strict: true, schema: schema.as_raw() }
    }
}

/// A tool, nested or flat in the same way.
#[derive(Serialize)]
pub(super) struct Function<'a> {
    #[serde(flatten)]
    pub(super) tool: &'a ToolDefinition,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) strict: Option<bool>,
}
