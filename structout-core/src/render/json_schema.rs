//! A rendered JSON Schema.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A JSON Schema in one dialect. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct JsonSchema {
    name: Arc<str>,
    text: Arc<RawValue>,
}

impl JsonSchema {
    /// The schema as minified JSON.
    pub fn as_str(&self) -> &str {
        self.text.get()
    }

    /// The schema's name, as providers want it.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Serialize for JsonSchema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text.serialize(serializer)
    }
}
