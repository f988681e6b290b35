//! What a string can be asked to look like.

mod expression;
mod format;
mod pattern;
mod runs;
mod time;

pub(crate) use expression::{CharSet, Expression};
pub use format::Format;
pub(crate) use pattern::Pattern;
