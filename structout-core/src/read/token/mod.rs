//! Tolerant tokens: the syntax of a reply, with no regard to what its values mean.
//!
//! Inlined functions take only plain, valid JSON. Anything else goes to cold ones, where each
//! repair of syntax is written once.

mod bare;
pub(super) mod escape;
mod gap;
mod key;
mod members;
mod quotes;
mod skip;
mod string;

pub(super) use bare::{Literal, is_elision};
pub(super) use gap::{blank_end, char_end, gap_end, is_blank, past_space, skip_space, symbol_at};
pub(super) use key::key_at;
pub(super) use members::{Container, Sequel, Within};
pub(super) use quotes::is_quote;
pub(super) use skip::Skipped;
pub(super) use string::{plain_end, valid_string};
