//! What generated code refers to. Not a public API: any release may change it.
#![allow(missing_docs, clippy::missing_errors_doc)]

pub use std::any::{TypeId, type_name};
pub use std::default::Default;
pub use std::module_path;
pub use std::option::Option::{self, None, Some};

pub use serde::de::DeserializeOwned;
pub use serde_json::to_string as to_json;

pub use crate::rules::{Site, verify};
pub use crate::shape::{
    Attr, Body, Def, DefaultValue, Derived, DescribeDefault, Enum, Field, Generic, Limit, Num,
    Probe, Shape, ShapeRef, Tagging, Variant, flag,
};
pub use crate::tape::{Check, Outcome, Replay, ReplayError};
pub use crate::text::Format;
pub use crate::{Dialect, LlmSchema};

use crate::Reject;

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
pub fn judge<T>(value: Result<T, ReplayError>, rule: fn(&T) -> Result<(), Reject>) -> Outcome {
    Ok(rule(&value?))
}

/// What a rule returns. It is converted while the value lives, since an error may borrow from it.
#[diagnostic::on_unimplemented(
    message = "a `validate` rule cannot return `{Self}`",
    label = "this rule",
    note = "return `Result<(), String>`, or `Result<(), E>` for any `E` that is `Into<Reject>`"
)]
pub trait RuleResult {
    fn into_verdict(self) -> Result<(), Reject>;
}

#[diagnostic::do_not_recommend]
impl<E: Into<Reject>> RuleResult for Result<(), E> {
    fn into_verdict(self) -> Result<(), Reject> {
        self.map_err(Into::into)
    }
}
