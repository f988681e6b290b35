//! Typed, validated values from language models.

mod extract;
mod graph;
mod reject;
mod render;
mod rules;
mod tape;
mod text;

pub use extract::{ErrorKind, Message, Messages, Mode, Part, backend};
pub use reject::Reject;
pub use render::JsonSchema;
pub use rules::Dialect;
