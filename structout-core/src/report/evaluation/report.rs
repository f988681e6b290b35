//! What an evaluation found.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::Distribution;
use crate::Advice;
use crate::report::{Rate, Summary, invisible};

/// The results of an [`Evaluation`](super::Evaluation).
///
/// It displays as tables and serializes. Its JSON and its page quote expected and wrong values.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    version: u64,
    /// How many cases there were.
    pub cases: usize,
    /// How often each was run on each task.
    pub repeats: usize,
    /// In the order in which they were added.
    pub tasks: Vec<TaskReport>,
}

/// One task's results.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TaskReport {
    /// The name that it was given.
    pub name: String,
    /// The error, such as a spent quota, that kept it from running every case. The figures are
    /// then those of the calls before that.
    pub stopped: Option<String>,
    /// Validity, retries, tokens and latency.
    pub stats: Summary,
    /// The runs that had every expected field right, of those that expected any.
    pub correct: Rate,
    /// Each field that a case expects.
    pub fields: Vec<FieldScore>,
    /// One for each number that was asked for.
    pub distributions: Vec<Distribution>,
    /// The wrong values in valid answers, in the order of the cases.
    pub misses: Vec<Miss>,
    /// What [`Schema::advice`](crate::Schema::advice) says of the task's type.
    pub advice: Vec<Advice>,
}

/// How one expected field fared.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldScore {
    /// Such as `/lines/*/price`.
    pub path: String,
    /// How often it was right. A call that failed got it wrong.
    pub accuracy: Rate,
    /// What was taken for what, if it is an enum.
    pub confusion: Option<Confusion>,
}

/// How often each expected enum value was answered with each other one.
///
/// Values that never occurred are left out. `(null)` is null, `(data)` a variant with data, and
/// `(no value)` a failed call or a missing field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Confusion {
    /// The labels of the rows.
    pub expected: Vec<String>,
    /// The labels of the columns.
    pub got: Vec<String>,
    /// By row, then by column.
    pub counts: Vec<Vec<u64>>,
}

/// A wrong value in a valid answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Miss {
    /// The case's id.
    pub case: String,
    /// Such as `/lines/2/price`.
    pub path: String,
    /// What the case expects there.
    pub expected: Value,
    /// What the answer has, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub got: Option<Value>,
    /// The runs that gave this value.
    pub runs: u64,
}

impl Report {
    pub(super) fn new(cases: usize, repeats: usize, tasks: Vec<TaskReport>) -> Self {
        Self { version: 1, cases, repeats, tasks }
    }

    /// The results of the task of this name.
    pub fn task(&self, name: &str) -> Option<&TaskReport> {
        self.tasks.iter().find(|task| task.name == name)
    }

    /// The whole report as indented JSON.
    #[expect(clippy::missing_panics_doc, reason = "all its keys are strings")]
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report is plain data")
    }
}

impl TaskReport {
    /// The score of the field at a path such as `/lines/*/price`, if a case expects it.
    pub fn field(&self, path: &str) -> Option<&FieldScore> {
        self.fields.iter().find(|field| field.path == path)
    }

    pub(super) fn why_incomplete(&self) -> Option<String> {
        let (error, calls) = (invisible::show(self.stopped.as_ref()?), self.stats.calls);
        Some(format!("{}: incomplete, stopped after {calls} of its calls: {error}", self.name))
    }
}

impl Confusion {
    pub(super) const NULL: &str = "(null)";
    pub(super) const DATA: &str = "(data)";
    pub(super) const NO_VALUE: &str = "(no value)";

    pub(super) fn new(labels: &[String], pairs: &BTreeMap<(String, String), u64>) -> Self {
        let in_order = |used: BTreeSet<&String>| -> Vec<_> {
            labels.iter().filter(|label| used.contains(label)).cloned().collect()
        };
        let expected = in_order(pairs.keys().map(|(expected, _)| expected).collect());
        let got = in_order(pairs.keys().flat_map(|(expected, got)| [expected, got]).collect());
        let count = |row: &String, column: &String| pairs.get(&(row.clone(), column.clone()));
        let row = |row| got.iter().map(|column| count(row, column).copied().unwrap_or(0)).collect();
        Self { counts: expected.iter().map(row).collect(), expected, got }
    }

    /// How often `got` was answered where `expected` was right.
    pub fn count(&self, expected: &str, got: &str) -> u64 {
        let position = |labels: &[String], label| labels.iter().position(|it| it == label);
        let cell = position(&self.expected, expected).zip(position(&self.got, got));
        cell.map_or(0, |(row, column)| self.counts[row][column])
    }
}
