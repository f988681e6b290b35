//! Why a backend gave no value, and the words for it.

use std::time::Duration;

use super::ErrorKind;
use super::backend::{BackendError, Finish, Reply};
use super::cut_number::MOST_DIGITS;
use crate::ParseError;

/// The reason for an [`Error`](super::Error), before the call has given up.
#[derive(Clone)]
pub(super) struct Failure {
    pub(super) kind: ErrorKind,
    pub(super) message: String,
    pub(super) cause: Option<BackendError>,
    /// The reply would have been whole without the provider's grammar.
    pub(super) blames_grammar: bool,
}

impl Failure {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), cause: None, blames_grammar: false }
    }

    /// Why `reply` must not be read at all, if so.
    pub(super) fn of_unusable(reply: &Reply) -> Option<Self> {
        if let Some(refusal) = reply.refusal.as_deref().filter(|text| !text.trim().is_empty()) {
            return Some(Self::new(ErrorKind::Refused, format!("the model refused: {refusal}")));
        }
        match reply.finish {
            Finish::Complete => None,
            Finish::CutOff => Some(Self::truncated(reply)),
            Finish::Filtered => Some(Self::new(
                ErrorKind::Filtered,
                "the provider's content filter stopped the reply",
            )),
        }
    }

    fn truncated(reply: &Reply) -> Self {
        let after = match (reply.usage.output, reply.usage.reasoning) {
            (Some(all), Some(reasoning @ 1..)) => {
                format!(" after {all} tokens, {reasoning} of them reasoning")
            }
            (Some(all), _) => format!(" after {all} tokens"),
            (None, _) => String::new(),
        };
        let remedy = "raise the client's `max_tokens`, or ask for less at a time";
        Self::new(ErrorKind::Truncated, format!("the reply was cut off{after}: {remedy}"))
    }

    pub(super) fn cut_number() -> Self {
        let why = format!(
            "the server's grammar cut a number from the input at {MOST_DIGITS} digits: \
             make its field a `String`"
        );
        Self { blames_grammar: true, ..Self::new(ErrorKind::Truncated, why) }
    }

    /// `ending` says why the model is not asked once more.
    pub(super) fn invalid(ending: &str, error: &ParseError) -> Self {
        Self::new(ErrorKind::Invalid, format!("{ending}: {error}"))
    }

    pub(super) fn aborted() -> Self {
        Self::new(ErrorKind::Aborted, "a check stopped the call")
    }

    pub(super) fn deadline(limit: Duration) -> Self {
        Self::new(ErrorKind::Timeout, format!("no valid reply within the deadline of {limit:?}"))
    }

    pub(super) fn held_back() -> Self {
        let why = "the provider asked for a pause that would outlast the deadline";
        Self::new(ErrorKind::RateLimit, why)
    }

    pub(super) fn is_unsupported_mode(&self) -> bool {
        self.cause.as_ref().is_some_and(BackendError::is_unsupported_mode)
    }

    /// Whether another backend should be asked. It must neither get round a refusal nor hide a
    /// mistake in the setup.
    pub(super) fn allows_fallback(&self) -> bool {
        self.kind.is_transient() || matches!(self.kind, ErrorKind::Invalid | ErrorKind::Quota)
    }
}

impl From<BackendError> for Failure {
    fn from(error: BackendError) -> Self {
        let failure = Self::new(error.kind(), error.to_string());
        Self { cause: Some(error), ..failure }
    }
}
