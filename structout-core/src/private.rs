//! What generated code refers to. Not a public API: any release may change it.
#![allow(missing_docs, clippy::missing_errors_doc)]

pub use std::any::{TypeId, type_name};
pub use std::module_path;
pub use std::option::Option::{None, Some};

pub use serde::de::DeserializeOwned;
pub use serde_json::to_string as to_json;

pub use crate::rules::{Site, verify};
pub use crate::shape::{
    Attr, Body, Def, Derived, Enum, Field, Generic, Limit, Num, Shape, ShapeRef, Tagging, Variant,
    flag,
};
pub use crate::tape::Check;
pub use crate::text::Format;
pub use crate::{Dialect, LlmSchema};

use crate::Reject;
use crate::tape::{Outcome, Replay, ReplayError};

pub type Whole = i128;
pub type Real = f64;

pub fn read<T: DeserializeOwned>(replay: Replay<'_>) -> Result<T, ReplayError> {
    T::deserialize(replay)
}

/// A [`Check::Conversion`] by the type's own `Deserialize`.
pub fn converts<T: DeserializeOwned>(replay: Replay<'_>) -> Result<(), ReplayError> {
    converted(read::<T>(replay))
}

pub fn converted<T>(value: Result<T, ReplayError>) -> Result<(), ReplayError> {
    value.map(drop)
}

/// The body of a [`Check::Rule`].
pub fn judge<T, E: Into<Reject>>(
    value: Result<T, ReplayError>,
    rule: fn(&T) -> Result<(), E>,
) -> Outcome {
    Ok(rule(&value?).map_err(Into::into))
}
