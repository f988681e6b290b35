//! A graph as a strict JSON Schema.

mod build;
mod json;
mod keyword;
mod pattern;

use std::fmt::{self, Debug, Display, Formatter};
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::Dialect;
use crate::graph::Graph;
use json::Json;

/// A JSON Schema that one provider's strict mode accepts.
///
/// A model writes its keys in the order of the schema, so they are kept in field order: by
/// [`as_str`](Self::as_str) and `Display`, which give minified JSON, and by `Serialize`.
/// Passing it to `serde_json::json!` or `serde_json::to_value` sorts them, unless the
/// `preserve_order` feature is on; [`to_value`](Self::to_value) checks that for you.
///
/// Clones share one copy.
#[derive(Clone, PartialEq)]
pub struct JsonSchema(Arc<Rendered>);

struct Rendered {
    name: String,
    tree: Json,
    text: Box<RawValue>,
}

impl PartialEq for Rendered {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text.get() == other.text.get()
    }
}

/// Renders `graph`, without checking that `dialect` can take it.
pub(crate) fn json_schema(graph: &Graph, dialect: Dialect) -> JsonSchema {
    let tree = build::document(graph, dialect);
    let text = serde_json::value::to_raw_value(&tree).expect("every key is a string");
    JsonSchema(Arc::new(Rendered { name: graph.name.clone(), tree, text }))
}

impl JsonSchema {
    /// The name to send beside the schema, within `[a-zA-Z0-9_-]{1,64}`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The schema as minified JSON.
    pub fn as_str(&self) -> &str {
        self.0.text.get()
    }

    /// The same text, which `serde_json` copies into a request as it is.
    pub fn as_raw(&self) -> &RawValue {
        &self.0.text
    }

    /// The schema as a `serde_json::Value`, for a client that takes nothing else.
    ///
    /// # Errors
    ///
    /// If `Value` would sort the keys. Turn on this crate's `preserve_order` feature to keep them.
    pub fn to_value(&self) -> Result<serde_json::Value, OrderLost> {
        let value = serde_json::to_value(self).map_err(|_| OrderLost)?;
        let in_order = serde_json::to_string(&value).is_ok_and(|text| text == self.as_str());
        if in_order { Ok(value) } else { Err(OrderLost) }
    }
}

impl Serialize for JsonSchema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.tree.serialize(serializer)
    }
}

impl Display for JsonSchema {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Debug for JsonSchema {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "JsonSchema({self})")
    }
}

/// The error of [`JsonSchema::to_value`]: a `serde_json::Value` would sort the schema's keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrderLost;

impl Display for OrderLost {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a `serde_json::Value` would sort the schema's keys, and the model would write the \
             fields in that order: turn on the `preserve_order` feature of structout-core, or \
             serialize the schema itself",
        )
    }
}

impl std::error::Error for OrderLost {}
