//! Asking a model for a value, and asking again until it is valid.

pub mod backend;
mod error_kind;
mod messages;
mod mode;

pub use error_kind::ErrorKind;
pub use messages::{Message, Messages, Part};
pub use mode::Mode;
