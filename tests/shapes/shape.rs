//! One type under test, with its Rust type erased.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde_json::Value;
use structout_core::{Dialect, JsonSchema, LlmSchema, Prompt, Schema, SchemaError};

pub(crate) const DIALECTS: [Dialect; 4] =
    [Dialect::OpenAi, Dialect::Anthropic, Dialect::Gemini, Dialect::Local];

pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) json_schema: fn(Dialect) -> Result<JsonSchema, SchemaError>,
    pub(crate) prompt: fn() -> Prompt,
    /// Reads the reply with our validator, and what it stands for with serde alone.
    pub(crate) read: fn(reply: &str, plain: &str) -> Readings,
    pub(crate) known: Vec<Known>,
    pub(crate) refused_by: &'static [Dialect],
    maps: Vec<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Readings {
    pub(crate) serde_accepts: bool,
}

/// A reason for which our validator and the JSON Schema may judge a value differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Known {
    /// String lengths are only described, since a grammar would cut the text short.
    TextLength,
    /// A wide type's own bounds are not sent, since they break grammars.
    Capacity,
    /// No strict mode has `uniqueItems`, and a set or a map would lose the repeat.
    Repeats,
    /// The constraint is marked `local`, or is one that OpenAI lacks.
    Described,
    /// A `validate` rule is Rust code.
    Rule,
    /// So are `try_from`, `with` and the `Deserialize` of a foreign type.
    Conversion,
    /// The schema offers one spelling, and serde takes the aliases too.
    Alias,
    /// `serde(other)` takes any string.
    Other,
}

pub(crate) fn shape<T>() -> Shape
where
    T: LlmSchema + DeserializeOwned + PartialEq + Debug + 'static,
{
    Shape {
        name: short_name::<T>(),
        json_schema: |dialect| Schema::<T>::new().json_schema(dialect),
        prompt: || Schema::<T>::new().prompt(),
        read: read::<T>,
        known: Vec::new(),
        refused_by: &[],
        maps: Vec::new(),
    }
}

impl Shape {
    pub(crate) fn known(mut self, reason: Known) -> Self {
        self.known.push(reason);
        self
    }

    pub(crate) fn refused_by(self, refused_by: &'static [Dialect]) -> Self {
        Self { refused_by, ..self }
    }

    /// Names a field that is sent as a list of entries.
    pub(crate) fn with_map(mut self, field: &'static str) -> Self {
        self.maps.push(field);
        self.known(Known::Repeats)
    }

    /// Turns lists of entries into the objects that serde expects.
    pub(crate) fn restore_maps(&self, value: &mut Value) {
        for field in &self.maps {
            let Some(Value::Array(entries)) = value.get(field) else { continue };
            let pair = |entry: &Value| {
                let key = entry.get("key")?;
                let key = key.as_str().map_or_else(|| key.to_string(), str::to_owned);
                Some((key, entry.get("value")?.clone()))
            };
            if let Some(map) = entries.iter().map(pair).collect() {
                value[field] = Value::Object(map);
            }
        }
    }
}

fn read<T>(_reply: &str, plain: &str) -> Readings
where
    T: LlmSchema + DeserializeOwned + PartialEq + 'static,
{
    let by_serde = serde_json::from_str::<T>(plain).ok();
    Readings { serde_accepts: by_serde.is_some() }
}

/// `Vec<Point>` for `alloc::vec::Vec<shapes::catalog::structs::Point>`.
fn short_name<T>() -> String {
    let parts = std::any::type_name::<T>().split_inclusive(['<', ',']);
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}
