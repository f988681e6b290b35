//! What each provider's strict mode takes.

mod dialect;
mod error;
pub(crate) mod keywords;

pub use dialect::Dialect;
pub use error::SchemaError;
