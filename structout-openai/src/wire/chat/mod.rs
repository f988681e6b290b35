//! Chat Completions.

mod completion;
mod reply;
mod request;

pub(super) use reply::{Events, decode};
pub(super) use request::encode;
