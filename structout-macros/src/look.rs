//! The fields whose spelling shows that they are right, such as a `String` with a maximum length.
//!
//! Most fields are like that, and judging them in full would be most of the derive's build time.
//! Const code only confirms that each has the type that it seems to have.

use syn::Type;

use crate::attr::{Constraint, Limit};
use crate::model::Field;
use crate::number::{Number, literal};
use crate::tokens;

const INTEGERS: [&str; 10] =
    ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize"];

/// What a type made of the standard library's plainest seems to be, inside any `Option`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Bool,
    Integer,
    Float,
    Text,
    List,
}

impl Look {
    pub(crate) fn of_type(ty: &Type) -> Option<Self> {
        let (name, argument) = tokens::head(tokens::inside(ty, "Option").unwrap_or(ty))?;
        Some(match (name.to_string().as_str(), argument) {
            ("Vec", Some(item)) => Self::of_type(item).map(|_| Self::List)?,
            ("bool", None) => Self::Bool,
            (name, None) if INTEGERS.contains(&name) => Self::Integer,
            ("f32" | "f64", None) => Self::Float,
            ("String", None) => Self::Text,
            _ => return None,
        })
    }

    /// The look of a field that has no fault if its type is what it seems.
    pub(crate) fn of_field(field: &Field) -> Option<Self> {
        let look = Self::of_type(field.wire()?).filter(|_| !field.is_flattened())?;
        // A pattern is never found to be at odds with another constraint.
        let is_pattern = |constraint: &&Constraint| constraint.key == "pattern";
        let constraints = &field.attrs.constraints;
        let are_right = constraints.iter().filter(|each| !is_pattern(each)).count() <= 1
            && constraints.iter().all(|constraint| look.takes(constraint));
        are_right.then_some(look)
    }

    /// The name of its constant in `shape::flag`.
    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::Bool => "LOOKS_BOOL",
            Self::Integer => "LOOKS_INTEGER",
            Self::Float => "LOOKS_FLOAT",
            Self::Text => "LOOKS_TEXT",
            Self::List => "LOOKS_LIST",
        }
    }

    fn takes(self, constraint: &Constraint) -> bool {
        let ends = || literal_ends(&constraint.limits);
        match (constraint.key.to_string().as_str(), self) {
            _ if constraint.depth > 0 => false,
            ("pattern" | "format", Self::Text) => true,
            ("length", Self::Text | Self::List) => ends().is_some_and(|(min, max)| {
                let is_count = |count: f64| count >= 0.0 && count.fract() == 0.0;
                [min, max].into_iter().flatten().all(is_count) && min <= max.or(min)
            }),
            // Every integer type holds 0 to 127.
            ("range", Self::Integer) => ends().is_some_and(|(min, max)| {
                min.unwrap_or(0.0).max(0.0).ceil() <= max.unwrap_or(127.0).min(127.0)
            }),
            ("range", Self::Float) => ends().is_some_and(|(min, max)| min <= max.or(min)),
            _ => false,
        }
    }
}

/// `min` and `max`, if there is no other bound and they are literals that any float type holds.
fn literal_ends(limits: &[Limit]) -> Option<(Option<f64>, Option<f64>)> {
    let mut ends = (None, None);
    for limit in limits {
        let (end, value) = match limit {
            Limit::Number("Min" | "MinLength", value) => (&mut ends.0, value),
            Limit::Number("Max" | "MaxLength", value) => (&mut ends.1, value),
            _ => return None,
        };
        *end = Some(match literal(value)? {
            Number::Whole(whole) => i32::try_from(whole).ok()?.into(),
            Number::Real(real) if real.abs() < f32::MAX.into() => real,
            Number::Real(_) => return None,
        });
    }
    Some(ends)
}
