//! Keeping bad replies, and reading them again later.

mod entry;
mod replay;
mod write;

pub use replay::{Change, Replay};
pub use write::FailureLog;
