//! The derive: what it accepts, what it says at run time, and how it behaves in awkward places.
//!
//! Compile errors are in `tests/ui`, and crates that rename or re-export us in `tests/users`.
#![allow(dead_code, reason = "many types are here only for their schemas")]

mod attributes;
mod choices;
mod constraints;
mod examples;
mod generics;
mod hygiene;
mod large;
mod layout;
mod patterns;
mod rules;
mod run_time;
mod serde_attributes;
mod untagged;

use serde_json::Value;
use structout_core::{Dialect, LlmSchema, Schema};

#[track_caller]
fn schema<T: LlmSchema>() -> Value {
    serde_json::from_str(&T::schema().json_schema(Dialect::OpenAi).unwrap().to_string()).unwrap()
}

/// The schema of one of `T`'s fields.
#[track_caller]
fn property<T: LlmSchema>(key: &str) -> Value {
    schema::<T>()["properties"].get(key).expect(key).clone()
}

/// The keys of a struct, in order.
#[track_caller]
fn keys<T: LlmSchema>() -> Vec<String> {
    serde_json::from_value(schema::<T>()["required"].take()).unwrap()
}

/// The names under `$defs`, sorted.
#[track_caller]
fn definitions<T: LlmSchema>() -> Vec<String> {
    let mut names: Vec<_> = schema::<T>()["$defs"].as_object().unwrap().keys().cloned().collect();
    names.sort();
    names
}

#[track_caller]
fn read<T: LlmSchema>(reply: &str) -> T {
    T::schema().parse(reply).unwrap().value
}

/// The paths of the violations in `reply`, sorted.
#[track_caller]
fn faults<T: LlmSchema>(reply: &str) -> Vec<String> {
    faults_in(&T::schema(), reply)
}

#[track_caller]
fn faults_in<T: LlmSchema>(schema: &Schema<T>, reply: &str) -> Vec<String> {
    let Err(error) = schema.parse(reply) else { panic!("accepted {reply}") };
    let mut paths: Vec<_> = error.violations().iter().map(|v| v.path().to_string()).collect();
    paths.sort();
    paths
}
