//! What a string can be asked to look like.

mod format;
mod pattern;

pub use format::Format;
pub(crate) use pattern::Pattern;
