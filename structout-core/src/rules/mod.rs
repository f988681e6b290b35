//! What each provider's strict mode takes.

mod dialect;

pub use dialect::Dialect;
