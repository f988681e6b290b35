//! Asking a model for a value, and asking again until it is valid.
//!
//! An [`Extractor`] holds the backends and makes [`Task`]s. A task is a [`job`], which is the same
//! for every type, and a [`format`](mod@format), which knows the type. Each run is one [`call`].

pub mod backend;
mod brief;
mod bulk;
mod call;
mod check;
mod cut_number;
mod error;
mod error_kind;
mod extracted;
mod extractor;
mod failure;
mod findings;
mod format;
mod history;
mod input;
mod job;
mod message;
mod messages;
mod mode;
mod observer;
mod prose;
mod record;
mod route;
mod run;
mod source;
mod span;
mod stream;
mod system_message;
mod task;
mod tools;

pub use bulk::RunAll;
pub use check::Check;
pub use error::Error;
pub use error_kind::ErrorKind;
pub use extracted::Extracted;
pub use extractor::Extractor;
pub use message::{Message, Part};
pub use messages::Messages;
pub use mode::Mode;
pub use observer::{Answer, Observation, Observer};
pub use record::{Attempt, Outcome, Record, RecordedRepair, RecordedViolation, Verdict};
pub use stream::{Event, Events};
pub use task::Task;
pub use tools::{ToolUse, Tools, Turn};
