//! The case file.

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::ops::Deref;
use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::unique_keys::UniqueKeys;
use crate::Messages;
use crate::report::lines::{self, Line};

/// The inputs of an [`Evaluation`](super::Evaluation), and what is expected of each. It derefs to
/// a slice.
///
/// Read it from JSON Lines, [parse](str::parse) it from the same text, or collect it from
/// [`Case`]s. A line has an `input`, and may have `expected`, `id`, `note` and `version`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cases(Vec<Case>);

/// One input, and the fields that a right answer has.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// Its name in a report. By default it is `line 3`.
    pub id: String,
    /// What the task is given.
    pub input: Messages,
    /// The answer, or only those of its fields that are to be scored.
    pub expected: Option<Value>,
    line: Option<usize>,
}

/// A misspelled `expected` would leave a case unscored, so no other key is let through.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    id: Option<Value>,
    input: Value,
    #[serde(default, deserialize_with = "present")]
    expected: Option<Value>,
    #[serde(rename = "note")]
    _note: Option<IgnoredAny>,
    #[serde(rename = "version")]
    _version: Option<u64>,
}

impl Cases {
    /// Reads a file of JSON Lines. A BOM, CRLF and blank lines make no difference.
    ///
    /// # Errors
    /// If the file cannot be read, or a line is no case. The message gives the line's number.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        lines::in_file(path.as_ref(), Self::from_lines)
    }

    fn from_lines(source: impl BufRead) -> io::Result<Self> {
        let (mut cases, mut ids) = (Vec::new(), HashMap::new());
        lines::each(source, |line| {
            let case = Case::from_line(&line)?;
            if let Some(earlier) = ids.insert(case.id.clone(), line.number) {
                return Err(line.fault(format_args!("line {earlier} has the same `id`")));
            }
            cases.push(case);
            Ok(())
        })?;
        Ok(Self(cases))
    }
}

impl Case {
    /// A case that expects nothing but a valid answer.
    pub fn new(id: impl Into<String>, input: impl Into<Messages>) -> Self {
        Self { id: id.into(), input: input.into(), expected: None, line: None }
    }

    /// Expects the answer to have these fields.
    #[must_use]
    pub fn expecting(self, fields: Value) -> Self {
        Self { expected: Some(fields), ..self }
    }

    fn from_line(line: &Line<'_>) -> io::Result<Self> {
        line.json::<UniqueKeys>()?;
        let Stored { id, input, expected, .. } = line.json()?;
        let id = match id {
            None => format!("line {}", line.number),
            Some(Value::String(id)) => id,
            Some(id) => id.to_string(),
        };
        let input = match input {
            Value::String(text) if text.trim().is_empty() => {
                return Err(line.fault("`input` is blank"));
            }
            Value::String(text) => text.into(),
            stored => serde_json::from_value(stored).map_err(|error| {
                line.fault(format_args!("`input` is neither a string nor `Messages`: {error}"))
            })?,
        };
        Ok(Self { id, input, expected, line: Some(line.number) })
    }

    /// How a message points to it.
    pub(super) fn whereabouts(&self) -> String {
        self.line.map_or_else(
            || format!("case {:?}", self.id),
            |line| format!("line {line} of the cases"),
        )
    }
}

/// Keeps `null`, which is the right answer of some optional types.
fn present<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(from).map(Some)
}

impl FromStr for Cases {
    type Err = io::Error;

    fn from_str(text: &str) -> io::Result<Self> {
        Self::from_lines(text.as_bytes())
    }
}

impl FromIterator<Case> for Cases {
    fn from_iter<I: IntoIterator<Item = Case>>(cases: I) -> Self {
        Self(cases.into_iter().collect())
    }
}

impl Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.0
    }
}
