//! Finding out what serde's default for a field is, from a type that need not be `Serialize`.
//!
//! Generated code calls `Probe::new(default).describe(labels)`. Method lookup follows `Deref`, and
//! so takes the first of the three `describe`s whose bounds the field's type meets.

use std::mem::discriminant;
use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Is given the enum values that the field may have.
pub type DescribeDefault = fn(&[&str]) -> Option<DefaultValue>;

#[derive(Debug)]
pub enum DefaultValue {
    Json(Value),
    /// `None`, or a list or a map with nothing in it.
    Empty,
}

pub struct Probe<T>(AsCollection<T>);
pub struct AsCollection<T>(AsEnum<T>);
pub struct AsEnum<T>(T);

impl<T> Probe<T> {
    pub fn new(default: T) -> Self {
        Self(AsCollection(AsEnum(default)))
    }
}

impl<T: Serialize> Probe<T> {
    pub fn describe(&self, _: &[&str]) -> Option<DefaultValue> {
        // Through text, so that an `f32` keeps its own shortest digits.
        let json = serde_json::to_string(&self.0.0.0).ok()?;
        serde_json::from_str(&json).ok().map(DefaultValue::Json)
    }
}

impl<T> AsCollection<T>
where
    for<'a> &'a T: IntoIterator,
{
    pub fn describe(&self, _: &[&str]) -> Option<DefaultValue> {
        (&self.0.0).into_iter().next().is_none().then_some(DefaultValue::Empty)
    }
}

impl<T: DeserializeOwned> AsEnum<T> {
    pub fn describe(&self, labels: &[&str]) -> Option<DefaultValue> {
        let is_default = |label: &Value| {
            T::deserialize(label).is_ok_and(|it| discriminant(&it) == discriminant(&self.0))
        };
        // A newtype around an enum has one discriminant for all its values.
        let mut found = labels.iter().map(|&label| Value::from(label)).filter(is_default);
        found.next().filter(|_| found.next().is_none()).map(DefaultValue::Json)
    }
}

impl<T> Deref for Probe<T> {
    type Target = AsCollection<T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> Deref for AsCollection<T> {
    type Target = AsEnum<T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
