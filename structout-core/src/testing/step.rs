//! What a scripted model does with one request.

use std::time::Duration;

use crate::ErrorKind;
use crate::backend::{BackendError, Finish, Reply, ToolCall, Usage};

/// What a [`Scripted`](super::Scripted) model does with one request.
///
/// Text, a [`Reply`] and a [`BackendError`] convert into it.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Step {
    pub(super) reply: Reply,
    pub(super) error: Option<BackendError>,
    pub(super) delay: Duration,
}

impl Step {
    /// Answers with `text`.
    pub fn text(text: impl Into<String>) -> Self {
        Reply::new(text).into()
    }

    /// Calls a tool.
    pub fn call(name: impl Into<String>, arguments: impl Into<String>) -> Self {
        Self::default().and_call(name, arguments)
    }

    /// Writes `text`, and then runs out of tokens.
    pub fn cut_off(text: impl Into<String>) -> Self {
        Reply { finish: Finish::CutOff, ..Reply::new(text) }.into()
    }

    /// Declines to answer, with these words.
    pub fn refusal(text: impl Into<String>) -> Self {
        Reply { refusal: Some(text.into()), ..Reply::default() }.into()
    }

    /// Fails, as a client does once its own retries are spent.
    pub fn error(kind: ErrorKind, message: impl Into<String>) -> Self {
        BackendError::new(kind, message).into()
    }

    /// Also calls a tool. The task gives the call an id.
    pub fn and_call(mut self, name: impl Into<String>, arguments: impl Into<String>) -> Self {
        let call = ToolCall { id: String::new(), name: name.into(), arguments: arguments.into() };
        self.reply.calls.push(call);
        self
    }

    /// Fails instead of finishing. A stream yields the text and the calls first.
    pub fn and_fail(mut self, error: BackendError) -> Self {
        self.error = Some(error);
        self
    }

    /// Takes this long first, on the virtual clock.
    pub fn after(mut self, delay: Duration) -> Self {
        self.delay = delay;
        self
    }

    /// Reports these token counts. Otherwise the usage is unknown.
    pub fn usage(mut self, input: u64, output: u64) -> Self {
        self.reply.usage = Usage::new(input, output);
        self
    }
}

impl From<Reply> for Step {
    fn from(reply: Reply) -> Self {
        Self { reply, ..Self::default() }
    }
}

impl From<BackendError> for Step {
    fn from(error: BackendError) -> Self {
        Self::default().and_fail(error)
    }
}

impl From<&str> for Step {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<String> for Step {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}
