//! The reader: what it recovers, what it refuses, and what it says.

mod corpus;
mod errors;
mod inner_quotes;
mod limits;
mod locating;
mod plain;
mod properties;
mod repairs;
mod strings;
mod surroundings;
mod types;
mod values;
mod wording;

use std::fmt::Debug;

use serde::Serialize;
use serde_json::Value;
use structout_core::{LlmSchema, ParseErrorKind};

/// Asserts that each reply gives `expected`.
#[track_caller]
fn gives<T: LlmSchema + Serialize + Debug>(expected: &Value, replies: &[&str]) {
    let wrong = |reply: &&str| match T::schema().parse(reply) {
        Ok(parsed) if serde_json::to_value(&parsed.value).unwrap() == *expected => None,
        other => Some(format!("{reply}\n  -> {other:?}")),
    };
    let wrong: Vec<_> = replies.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "not {expected}:\n{}", wrong.join("\n"));
}

/// Asserts that each reply is refused, as `kind` if one is given.
#[track_caller]
fn refuses<T: LlmSchema + Debug>(kind: Option<ParseErrorKind>, replies: &[&str]) {
    let wrong = |reply: &&str| match T::schema().parse(reply) {
        Err(error) if kind.is_none_or(|kind| kind == error.kind()) => None,
        other => Some(format!("{reply}\n  -> {other:?}")),
    };
    let wrong: Vec<_> = replies.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "not refused as {kind:?}:\n{}", wrong.join("\n"));
}

/// Each violation of `reply` as `path rule`.
#[track_caller]
fn violations<T: LlmSchema + Debug>(reply: &str) -> Vec<String> {
    let error = T::schema().parse(reply).unwrap_err();
    error.violations().iter().map(|v| format!("{} {}", v.path(), v.rule())).collect()
}
