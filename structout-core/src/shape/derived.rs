//! The structs and enums that derive `LlmSchema`.

use std::any::TypeId;

use super::{Attr, ShapeRef};
use crate::Dialect;

#[derive(Debug)]
pub struct Derived {
    /// A hash of the name and the place in the source. With `module` and `generic` it tells types
    /// apart in const code, which can compare neither pointers nor `TypeId`s.
    pub site: u64,
    pub module: &'static str,
    pub generic: Option<&'static Generic>,
    pub type_id: fn() -> TypeId,
    /// The dialects whose limits are checked at compile time.
    pub dialects: &'static [Dialect],
    pub doc: &'static str,
    pub attrs: &'static [Attr],
    pub deny_unknown: bool,
    pub body: Body,
}

/// What sets one instance of a generic type apart from another.
#[derive(Debug)]
pub struct Generic {
    pub type_name: fn() -> &'static str,
    /// The types of the fields that depend on a parameter.
    pub shapes: &'static [ShapeRef],
    pub consts: &'static [i128],
}

#[derive(Debug)]
pub enum Body {
    Struct(&'static [Field]),
    /// A newtype, a unit struct, `transparent`, `from` or `try_from`: on the wire, another type.
    Newtype(Field),
    Enum(Enum),
}

#[derive(Debug)]
pub struct Field {
    /// The key on the wire. An unnamed field has the name of its type or variant.
    pub name: &'static str,
    pub doc: &'static str,
    pub shape: ShapeRef,
    pub flags: u16,
    pub attrs: &'static [Attr],
}

#[derive(Debug)]
pub struct Enum {
    pub tagging: Tagging,
    /// The variants that are a bare string on the wire.
    pub names: &'static [Variant],
    /// All the others. The untagged ones come last.
    pub variants: &'static [Variant],
}

#[derive(Debug, Clone, Copy)]
pub enum Tagging {
    External,
    Internal { tag: &'static str },
    Adjacent { tag: &'static str, content: &'static str },
}

#[derive(Debug)]
pub struct Variant {
    /// Its place in the declaration, which [`Enum`]'s two lists do not keep.
    pub position: u32,
    pub name: &'static str,
    pub doc: &'static str,
    pub flags: u16,
    pub attrs: &'static [Attr],
    pub fields: &'static [Field],
}
