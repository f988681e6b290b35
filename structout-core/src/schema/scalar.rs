//! A value whose type the model chooses.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::LlmSchema;
use crate::shape::{Def, Shape, ShapeRef};

/// A boolean, a number or a string.
///
/// A strict schema cannot say "any JSON". For free-form parameters, use a map of these:
///
/// ```
/// # use std::collections::BTreeMap;
/// # use structout_core::{LlmSchema, Scalar};
/// #[derive(serde::Deserialize, LlmSchema)]
/// struct Call {
///     #[llm(entries)]
///     parameters: BTreeMap<String, Scalar>,
/// }
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a boolean, a number or a string")]
pub enum Scalar {
    /// `true` or `false`.
    Bool(bool),
    /// An integer or a float.
    Number(serde_json::Number),
    /// A string.
    String(String),
}

impl Scalar {
    /// The boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The number, if it is an integer that an `i64` holds.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Number(number) = self { number.as_i64() } else { None }
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { number.as_f64() } else { None }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }
}

/// A string is shown without quotes.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}

impl From<Scalar> for serde_json::Value {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool(value) => value.into(),
            Scalar::Number(number) => number.into(),
            Scalar::String(text) => text.into(),
        }
    }
}

#[diagnostic::do_not_recommend]
impl LlmSchema for Scalar {
    const SHAPE: ShapeRef = ShapeRef::new(&Shape { name: "Scalar", def: Def::Scalar });
}
