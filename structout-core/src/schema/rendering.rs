//! The ways to show a schema to a model.

use super::Schema;
use crate::render::{JsonSchema, Prompt};
use crate::{Dialect, SchemaError};

impl<T> Schema<T> {
    /// The JSON Schema for a provider's strict mode, with keys in field order.
    ///
    /// A constraint that the dialect refuses or mishandles moves into the description, and is
    /// still checked on the reply. The schema is rendered once; later calls share it.
    ///
    /// # Errors
    ///
    /// If the dialect cannot take this type, or an `example` does not fit its own. The error gives
    /// the path and the reason.
    pub fn json_schema(&self, dialect: Dialect) -> Result<JsonSchema, SchemaError> {
        let compiled = &*self.compiled;
        compiled.rendered.json_schema(&compiled.graph, dialect, || compiled.check(dialect))
    }

    /// The type in a compact, TypeScript-like notation, with every description and constraint.
    pub fn prompt(&self) -> Prompt {
        self.compiled.rendered.prompt(&self.compiled.graph)
    }

    /// The [`prompt`](Self::prompt) with the rules of the format around it, ready for a system
    /// message: JSON only, no fences or prose, and null rather than a guess.
    pub fn instructions(&self) -> Prompt {
        self.compiled.rendered.instructions(&self.compiled.graph)
    }
}
