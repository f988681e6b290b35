//! A checked value as a flat list of tokens, and its replay into serde.
//!
//! A token already has the kind that its Rust type wants, because serde gives no type hints for
//! what it buffers: tagged, untagged and flattened values.

mod check;
mod identity;
mod json;
mod replay;

pub use check::{Check, Outcome};
pub(crate) use identity::Identity;
pub(crate) use json::{Json, Maps};
pub use replay::{Replay, ReplayError};

/// A token's position on the tape.
pub(crate) type Slot = u32;

/// One value. A container's children stand side by side, elsewhere on the tape.
#[derive(Debug, Clone, Copy)]
#[repr(u32)]
pub(crate) enum Token {
    /// No value yet. On a finished tape, a field that serde gives its default.
    Empty,
    /// A field given as null, which serde gives its default.
    Default,
    /// A value that could not be read. A violation says why.
    Invalid,
    Null,
    Bool(bool),
    Unsigned(u64),
    Negative(i64),
    Float(f64),
    /// A string that stands in the reply as it is.
    Text(Span),
    /// A string in the side buffer, because it had escapes.
    Decoded(Span),
    /// An enum value, by its position among the names.
    Name(u32),
    /// `len` slots from `first`, one per field, named in order from `first_name`.
    Object {
        first: Slot,
        len: u32,
        first_name: u32,
    },
    /// `len` slots from `first`, one per item.
    List {
        first: Slot,
        len: u32,
    },
    /// `len` pairs of slots from `first`: a key, then its value.
    Map {
        first: Slot,
        len: u32,
    },
}

impl Token {
    /// Serde is told of this field, and does not supply a default.
    #[inline]
    pub(crate) fn is_given(&self) -> bool {
        !matches!(self, Self::Empty | Self::Default)
    }
}

/// A range of bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// Tokens, with the texts that they point into.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tape<'a> {
    pub(crate) tokens: &'a [Token],
    pub(crate) reply: &'a str,
    pub(crate) decoded: &'a str,
    pub(crate) names: &'a [String],
}

impl<'a> Tape<'a> {
    #[inline]
    pub(crate) fn slots(&self, first: Slot, len: u32) -> &'a [Token] {
        &self.tokens[first as usize..][..len as usize]
    }

    /// The fields, the items, or the keys and values of `token`.
    pub(crate) fn children(&self, token: Token) -> &'a [Token] {
        match token {
            Token::Object { first, len, .. } | Token::List { first, len } => self.slots(first, len),
            Token::Map { first, len } => self.slots(first, 2 * len),
            _ => &[],
        }
    }

    /// The string that `token` stands for, if it is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn text(&self, token: Token) -> Option<&'a str> {
        match token {
            Token::Text(span) => Some(&self.reply[span.start as usize..span.end as usize]),
            Token::Decoded(span) => Some(&self.decoded[span.start as usize..span.end as usize]),
            Token::Name(name) => Some(&self.names[name as usize]),
            _ => None,
        }
    }
}
