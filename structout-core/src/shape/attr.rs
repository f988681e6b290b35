//! What attributes say about a type, a variant or a field.

use super::{DescribeDefault, Num};
use crate::tape::Check;
use crate::text::Format;

/// The attributes that carry no value, as bits: const evaluation tests a bit without a loop.
pub mod flag {
    /// A field for which serde has a default.
    pub const DEFAULT: u16 = 1;
    /// A field whose own fields stand among those of its parent.
    pub const FLATTEN: u16 = 1 << 1;
    /// Beside `FLATTEN`: the field of an internally tagged newtype variant.
    pub const PAYLOAD: u16 = 1 << 2;
    pub const ENTRIES: u16 = 1 << 3;
    pub const LOCAL: u16 = 1 << 4;
    /// Serde does not take a missing key for `None`: the field has `with`, or is in a newtype.
    pub const NEEDS_KEY: u16 = 1 << 5;
    /// A string type whose `Deserialize` takes numbers too.
    pub const TAKES_NUMBERS: u16 = 1 << 6;

    /// A variant without data.
    pub const UNIT: u16 = 1 << 7;
    /// A variant with one unnamed field.
    pub const NEWTYPE: u16 = 1 << 8;
    pub const OTHER: u16 = 1 << 9;
    pub const UNTAGGED: u16 = 1 << 10;

    /// What a field's type is by its spelling, if that leaves nothing else to check.
    pub const LOOKS: u16 = 7 << 11;
    pub const LOOKS_BOOL: u16 = 1 << 11;
    pub const LOOKS_INTEGER: u16 = 2 << 11;
    pub const LOOKS_FLOAT: u16 = 3 << 11;
    pub const LOOKS_TEXT: u16 = 4 << 11;
    pub const LOOKS_LIST: u16 = 5 << 11;
}

#[derive(Debug)]
pub enum Attr {
    Name(&'static str),
    Alias(&'static str),
    /// Replaces the doc comment.
    Description(&'static str),
    /// Gives the example as JSON text.
    Example(fn() -> serde_json::Result<String>),
    /// What serde gives a field that is left out.
    Default(DescribeDefault),
    Check(Check),
    /// A constraint, inside this many levels of `each(..)`.
    Limit(u8, Limit),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    Min(Num),
    Max(Num),
    ExclusiveMin(Num),
    ExclusiveMax(Num),
    MultipleOf(Num),
    MinLength(Num),
    MaxLength(Num),
    Pattern(&'static str),
    Format(Format),
}
