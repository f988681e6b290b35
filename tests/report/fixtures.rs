//! Types, models and examples that the modules share.
#![allow(dead_code, reason = "the types are only read as JSON")]

use std::process::Command;

use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::report::{Case, Evaluation, Report};
use structout_core::testing::{Scripted, Step};
use structout_core::{Extractor, LlmSchema, Task};

#[derive(Debug, Deserialize, LlmSchema)]
pub(crate) struct Ticket {
    pub(crate) category: Category,
    /// One sentence.
    #[llm(length(max = 20))]
    pub(crate) summary: String,
    #[llm(range(min = 0.0, max = 1.0))]
    pub(crate) confidence: f64,
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Category {
    Billing,
    Shipping,
}

#[derive(Debug, Deserialize, LlmSchema)]
pub(crate) struct Invoice {
    lines: Vec<Line>,
}

#[derive(Debug, Deserialize, LlmSchema)]
struct Line {
    #[llm(range(min = 0))]
    price: f64,
}

pub(crate) fn ticket(category: &str, summary: &str, confidence: f64) -> String {
    json!({"category": category, "summary": summary, "confidence": confidence}).to_string()
}

pub(crate) fn task<T: LlmSchema + Send + Sync>(
    steps: impl IntoIterator<Item = impl Into<Step>>,
) -> Task<T> {
    Extractor::new(Scripted::new(steps)).task()
}

/// A model that repeats its input, so that a case's input is its answer.
pub(crate) fn parrot() -> Scripted {
    Scripted::from_fn(|request| request.messages[0].text().to_owned()).forget_requests()
}

/// Evaluates pairs of an answer and what is expected of it.
pub(crate) async fn score<T: LlmSchema + Send + Sync>(
    pairs: impl IntoIterator<Item = (Value, Value)>,
) -> Result<Report, structout_core::Error> {
    let cases = pairs.into_iter().enumerate().map(|(index, (answer, expected))| {
        Case::new(index.to_string(), answer.to_string()).expecting(expected)
    });
    Evaluation::new(cases.collect())
        .task("parrot", Extractor::new(parrot()).task::<T>())
        .run()
        .await
}

/// A command for the example's own process, with no model set.
pub(crate) fn example(name: &str) -> Command {
    let arguments = ["build", "--quiet", "--message-format=json", "--example", name];
    let built = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let mut programs =
        messages.filter_map(|it| it.unwrap()["executable"].as_str().map(Command::new));
    let mut command = programs.next().unwrap();
    for name in ["MODEL", "BASE_URL", "RECORD", "MAX_TOKENS"] {
        command.env_remove(format!("STRUCTOUT_{name}"));
    }
    command
}

/// A line of a table, with single spaces.
#[track_caller]
pub(crate) fn has_row(table: &str, row: &str) {
    let mut rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    assert!(rows.any(|line| line == row), "no row {row:?} in:\n{table}");
}
