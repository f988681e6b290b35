//! What a model is shown of a type: a JSON Schema in its provider's dialect, or a prompt.

mod cache;
mod constraint;
mod definitions;
mod json_schema;
mod prompt;
mod remarks;

pub(crate) use cache::Cache;
pub(crate) use json_schema::json_schema;
pub use json_schema::{JsonSchema, OrderLost};
pub use prompt::Prompt;
pub(crate) use prompt::{instructions, prompt};
