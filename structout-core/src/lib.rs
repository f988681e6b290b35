#![doc = include_str!("../README.md")]

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
mod dialect;
mod extract;
mod graph;
mod read;
mod reject;
mod render;
pub mod report;
mod rules;
mod schema;
mod shape;
mod tape;
pub mod testing;
mod text;

pub use dialect::Dialect;
pub use extract::{
    Answer, Attempt, Check, Error, ErrorKind, Event, Events, Extracted, Extractor, Message,
    Messages, Mode, Observation, Observer, Outcome, Part, Record, RecordedRepair,
    RecordedViolation, RunAll, Task, ToolUse, Tools, Turn, Verdict, backend,
};
pub use read::{Flag, ParseError, ParseErrorKind, Parsed, Path, Repair, RepairKind, Violation};
pub use read::{Item, ListOf, MapOf, Partial, PartialFields};
pub use reject::Reject;
pub use render::{JsonSchema, OrderLost, Prompt};
pub use rules::SchemaError;
pub use schema::{Advice, AdviceKind, LlmSchema, ReplyStream, Scalar, Schema};
pub use structout_macros::LlmSchema;
