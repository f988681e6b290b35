//! A type, written out for a provider or a model.

mod json_schema;

pub use json_schema::JsonSchema;
