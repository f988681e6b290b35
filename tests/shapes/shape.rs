//! One type under test, with its Rust type erased.

use std::fmt::Debug;

use serde_json::Value;
use structout_core::{Dialect, JsonSchema, LlmSchema, Prompt, Schema, SchemaError};

pub(crate) const DIALECTS: [Dialect; 4] =
    [Dialect::OpenAi, Dialect::Anthropic, Dialect::Gemini, Dialect::Local];

pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) json_schema: fn(Dialect) -> Result<JsonSchema, SchemaError>,
    pub(crate) prompt: fn() -> Prompt,
    /// Reads the reply with our validator, and what it stands for with serde alone.
    pub(crate) read: fn(reply: &Value, plain: &Value) -> Readings,
    pub(crate) known: Vec<Known>,
    pub(crate) refused_by: &'static [Dialect],
    maps: Vec<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Readings {
    /// The rules that the reply breaks, with no repairs allowed.
    pub(crate) broken: Vec<String>,
    /// We and serde both read it, and made the same value.
    pub(crate) same: bool,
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
    /// The schema offers a list of entries, and a map is read from a plain object too.
    PlainMap,
}

impl Known {
    /// Whether this is why we find `rule` broken by a value that the schema allows.
    pub(crate) fn explains_refusal(self, rule: &str) -> bool {
        let rules: &[&str] = match self {
            Self::TextLength => &["length"],
            Self::Capacity => &["range"],
            Self::Repeats => &["unique", "duplicate_key"],
            Self::Described => &["range", "length", "pattern", "format"],
            Self::Rule => &["validate"],
            Self::Conversion => &["conversion"],
            Self::Alias | Self::PlainMap => &[],
        };
        rules.contains(&rule)
    }

    /// Whether this may be why we, with serde, accept a value that the schema does not.
    pub(crate) fn explains_acceptance(self) -> bool {
        matches!(self, Self::Alias | Self::PlainMap)
    }
}

pub(crate) fn shape<T: LlmSchema + PartialEq + Debug>() -> Shape {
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
        self.known(Known::Repeats).known(Known::PlainMap)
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

fn read<T: LlmSchema + PartialEq + Debug>(reply: &Value, plain: &Value) -> Readings {
    let by_serde = serde_json::from_str::<T>(&plain.to_string()).ok();
    let schema = Schema::<T>::new();
    match schema.exact().parse(&reply.to_string()) {
        Ok(parsed) => {
            let other_ways = [
                schema.parse(&format!("{reply:#}")).map(|it| it.value),
                schema.parse_value(reply).map(|it| it.value),
                schema.parse(&parsed.json()).map(|it| it.value),
            ];
            for value in other_ways {
                assert_eq!(value.as_ref().ok(), Some(&parsed.value), "{reply}");
            }
            Readings { broken: Vec::new(), same: by_serde == Some(parsed.value) }
        }
        Err(error) => {
            if let (Ok(repaired), Some(by_serde)) = (schema.parse(&reply.to_string()), &by_serde) {
                assert_eq!(&repaired.value, by_serde, "{reply}");
            }
            let broken: Vec<_> =
                error.violations().iter().map(|it| it.rule().to_string()).collect();
            assert!(
                !broken.is_empty(),
                "valid JSON was refused with no violation: {reply}: {error}"
            );
            Readings { broken, same: false }
        }
    }
}

/// `Vec<Point>` for `alloc::vec::Vec<shapes::catalog::structs::Point>`.
fn short_name<T>() -> String {
    let parts = std::any::type_name::<T>().split_inclusive(['<', ',']);
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}
