//! A Rust type as constant data: what the derive writes, and what the const checker reads.
//!
//! Everything here is public for generated code only.
#![allow(missing_docs, reason = "it is hidden from the documentation")]

mod attr;
mod default;
mod derived;
mod identity;
mod merged;
mod number;
mod plain;
mod pointer;
mod reach;

pub use attr::{Attr, Limit, flag};
pub use default::{DefaultValue, DescribeDefault, Probe};
pub use derived::{Body, Derived, Enum, Field, Generic, Tagging, Variant};
pub(crate) use identity::same_text;
pub(crate) use merged::{Edge, Merged};
pub use number::Num;
pub(crate) use plain::Plain;
pub use pointer::ShapeRef;

/// A `for` loop over a slice, which a `const fn` cannot have.
macro_rules! each {
    ($item:pat in $slice:expr => $body:block) => {{
        let mut rest: &[_] = $slice;
        while let [$item, tail @ ..] = rest {
            rest = tail;
            $body
        }
    }};
}
pub(crate) use each;

/// One Rust type.
#[derive(Debug)]
pub struct Shape {
    /// What Rust calls it, without arguments, for error messages.
    pub name: &'static str,
    pub def: Def,
}

#[derive(Debug)]
pub enum Def {
    Null,
    Bool,
    Integer {
        min: i64,
        max: u64,
    },
    Number {
        single: bool,
    },
    Text,
    Scalar,
    Option(ShapeRef),
    List {
        item: ShapeRef,
        len: Option<usize>,
        unique: bool,
    },
    Map {
        key: ShapeRef,
        value: ShapeRef,
    },
    /// A type of another crate, as the constraints and checks that it lays over a plainer one.
    Refined(Field),
    Derived(Derived),
    /// A type that no schema can describe: why not, and what to use instead.
    Refused {
        why: &'static str,
        help: &'static str,
    },
    /// Stands in for what the derive has already reported. Every check lets it pass.
    Broken,
}

impl Shape {
    pub const BROKEN: ShapeRef = ShapeRef::new(&Shape { name: "_", def: Def::Broken });
}
