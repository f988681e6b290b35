//! Why a type has no schema.

use std::fmt;

/// A type that no schema can describe, or that is more than a dialect takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SchemaError {
    path: String,
    reason: String,
}

impl SchemaError {
    pub(crate) fn new(path: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { path: path.into(), reason: reason.into() }
    }

    /// Where the fault is: a JSON Pointer with `*` for any item of a list, as in `/lines/*/price`.
    /// It is empty when the fault is in the root, or in the schema as a whole.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong, and what to do about it.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "at {}: ", self.path)?;
        }
        f.write_str(&self.reason)
    }
}

impl std::error::Error for SchemaError {}
