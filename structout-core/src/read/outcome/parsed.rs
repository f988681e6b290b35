//! A reply that was read.

use std::fmt;

use serde::Serialize;

use super::{Path, Repair, Wire};

/// A valid value, and what it took to read it.
#[derive(Clone)]
pub struct Parsed<T> {
    /// It meets every constraint and rule of its type.
    pub value: T,
    /// What was put right on the way. A clean reply has none.
    pub repairs: Vec<Repair>,
    /// What the type's `validate` rules accepted but marked for a person.
    pub flags: Vec<Flag>,
    pub(crate) wire: Wire,
}

impl<T> Parsed<T> {
    /// The value as minified JSON in the schema's form, with every repair made. It needs no
    /// `Serialize`, and leaves out the fields that took their serde default.
    pub fn json(&self) -> String {
        self.wire.json()
    }

    pub(crate) fn with_value<U>(self, value: U) -> Parsed<U> {
        Parsed { value, repairs: self.repairs, flags: self.flags, wire: self.wire }
    }
}

impl<T: fmt::Debug> fmt::Debug for Parsed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Parsed").field("value", &self.value))
            .field("repairs", &self.repairs)
            .field("flags", &self.flags)
            .finish_non_exhaustive()
    }
}

/// A value that was accepted, but that a person should look at.
/// See [`Reject::flag`](crate::Reject::flag).
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Flag {
    path: Path,
    why: String,
}

impl Flag {
    pub(crate) fn new(path: Path, why: String) -> Self {
        Self { path, why }
    }

    /// The same flag, as seen from another value.
    pub(crate) fn moved(&self, to: impl Fn(&Path) -> Path) -> Self {
        Self::new(to(&self.path), self.why.clone())
    }

    /// The value to look at.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The reason that the rule or the check gave.
    pub fn why(&self) -> &str {
        &self.why
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_root() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.why)
    }
}
