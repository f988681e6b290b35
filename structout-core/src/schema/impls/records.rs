//! The standard library's structs and enums, each described by a twin that serde reads alike.
#![allow(dead_code, reason = "a twin only lends its shape")]

use serde::Deserialize;

use crate::LlmSchema;
use crate::shape::ShapeRef;

#[derive(Deserialize, LlmSchema)]
#[llm(crate = crate)]
struct Duration {
    secs: u64,
    #[llm(range(max = 999_999_999))]
    nanos: u32,
}
same_as!(Duration, for[] std::time::Duration);

#[derive(Deserialize, LlmSchema)]
#[llm(crate = crate)]
struct Range<T> {
    start: T,
    /// Exclusive.
    end: T,
}
same_as!(Range<T>, for[T: LlmSchema] std::ops::Range<T>);

#[derive(Deserialize, LlmSchema)]
#[llm(crate = crate)]
struct RangeInclusive<T> {
    start: T,
    /// Inclusive.
    end: T,
}
same_as!(RangeInclusive<T>, for[T: LlmSchema] std::ops::RangeInclusive<T>);

#[derive(Deserialize, LlmSchema)]
#[llm(crate = crate, name = "Result")]
enum Outcome<T, E> {
    Ok(T),
    Err(E),
}
same_as!(Outcome<T, E>, for[T: LlmSchema, E: LlmSchema] Result<T, E>);
