//! The forms that a type can take in JSON: what an untagged enum has to tell its variants by.

use super::keys::Keys;
use crate::shape::{Body, Def, Derived, Enum, Shape, Tagging, Variant, flag};

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// Whatever the type can be. [`Form::part`] takes it apart.
    Type(&'static Shape),
    /// Whatever the variant can be.
    Variant(Tagging, &'static Variant),
    Null,
    Bool,
    Number,
    Text,
    /// A string, of a type that serde also reads from a number.
    NumericText,
    /// The names of unit variants.
    Names(&'static [Variant]),
    List,
    Map {
        nullable_values: bool,
    },
    Struct(Keys),
    /// `{"Variant": data}`
    External(Keys),
    /// `{"tag": "Variant", ..}`
    Tagged(Keys, &'static Variant),
}

impl Form {
    pub(super) const fn has_parts(&self) -> bool {
        matches!(self, Self::Type(_) | Self::Variant(..))
    }

    /// The alternative at `index`, or `None` after the last.
    pub(super) const fn part(&self, index: usize) -> Option<Self> {
        match *self {
            Self::Type(shape) => Self::of_type(shape, index),
            Self::Variant(tagging, variant) if index == 0 => Self::of_variant(tagging, variant),
            _ => None,
        }
    }

    const fn of_type(shape: &'static Shape, index: usize) -> Option<Self> {
        Some(match (&shape.def, index) {
            (Def::Refined(field), 0) if field.flags & flag::TAKES_NUMBERS != 0 => Self::NumericText,
            (Def::Refined(field) | Def::Derived(Derived { body: Body::Newtype(field), .. }), 0) => {
                Self::Type(field.shape.get())
            }
            (Def::Null | Def::Option(_), 0) => Self::Null,
            (Def::Option(inner), 1) => Self::Type(inner.get()),
            (Def::Bool | Def::Scalar, 0) => Self::Bool,
            (Def::Integer { .. } | Def::Number { .. }, 0) | (Def::Scalar, 1) => Self::Number,
            (Def::Text, 0) | (Def::Scalar, 2) => Self::Text,
            (Def::List { .. }, 0) => Self::List,
            (Def::Map { value, .. }, 0) => Self::Map { nullable_values: value.get().is_nullable() },
            (Def::Derived(Derived { body: Body::Struct(fields), .. }), 0) => {
                Self::Struct(Keys::of(fields))
            }
            (Def::Derived(Derived { body: Body::Enum(body), .. }), _) => {
                return Self::of_enum(body, index);
            }
            _ => return None,
        })
    }

    /// The names first, then each of the other variants.
    pub(super) const fn of_enum(body: &'static Enum, index: usize) -> Option<Self> {
        match index {
            0 => Some(Self::Names(body.names)),
            _ if index > body.variants.len() => None,
            _ => Some(Self::Variant(body.tagging, &body.variants[index - 1])),
        }
    }

    const fn of_variant(tagging: Tagging, variant: &'static Variant) -> Option<Self> {
        let (mut keys, is_unit) = (Keys::of(&[]), variant.flags & flag::UNIT != 0);
        Some(match tagging {
            _ if variant.flags & flag::UNTAGGED != 0 => match variant.fields {
                _ if is_unit => Self::Null,
                fields if variant.flags & flag::NEWTYPE == 0 => Self::Struct(Keys::of(fields)),
                [field] => Self::Type(field.shape.get()),
                _ => return None,
            },
            Tagging::External => {
                keys.lead = Some((variant.name, variant.attrs));
                Self::External(keys)
            }
            Tagging::Internal { tag } => {
                keys.lead = Some((tag, &[]));
                keys.fields = variant.fields;
                Self::Tagged(keys, variant)
            }
            Tagging::Adjacent { tag, content } => {
                keys.lead = Some((tag, &[]));
                keys.content = if is_unit { None } else { Some(content) };
                Self::Tagged(keys, variant)
            }
        })
    }
}
