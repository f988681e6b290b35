//! What a string can be asked to look like.

mod digits;
mod expression;
mod format;
mod numeral;
mod pattern;
pub(crate) mod pointer;
mod runs;
mod search;
pub(crate) mod spelling;
mod time;

pub(crate) use expression::{CharSet, Expression};
pub use format::Format;
pub(crate) use numeral::Numeral;
pub(crate) use pattern::Pattern;
pub(crate) use search::{first_stop, is_among};
