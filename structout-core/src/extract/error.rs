//! Why a call gave no value.

use std::fmt;
use std::time::Duration;

use super::backend::{BackendError, Backoff};
use super::failure::Failure;
use super::{Answer, ErrorKind, Record};
use crate::{ParseError, Violation};

/// Why a call gave no value.
///
/// Its `Display` and `Debug` are safe to log. Apart from a provider's own message and a refusal,
/// they hold no text of the user's or the model's.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    failure: Failure,
    record: Record,
    reply: Option<String>,
    rejection: Option<ParseError>,
}

impl Error {
    pub(super) fn new(failure: Failure, mut record: Record, last: Option<&Answer>) -> Self {
        record.error = Some(failure.kind);
        let reply = last.map(|answer| answer.raw().into_owned());
        let rejection = last.and_then(|answer| answer.error.clone());
        Self(Box::new(Details { failure, record, reply, rejection }))
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.failure.kind
    }

    /// Whether the same call may well succeed later.
    pub fn is_transient(&self) -> bool {
        self.kind().is_transient()
    }

    /// Whether any other input would have failed too: a bad key or setting, a spent quota, or a
    /// rate limit that lasts more than two minutes. Such an error ends a bulk run.
    pub fn affects_every_call(&self) -> bool {
        match self.kind() {
            ErrorKind::Auth | ErrorKind::Quota | ErrorKind::Configuration => true,
            ErrorKind::RateLimit => self.retry_after().is_some_and(|wait| wait > Backoff::LONGEST),
            _ => false,
        }
    }

    /// How long the provider asks to be left alone.
    pub fn retry_after(&self) -> Option<Duration> {
        self.backend_error()?.retry_after()
    }

    /// The backend's own error, if that ended the call.
    pub fn backend_error(&self) -> Option<&BackendError> {
        self.0.failure.cause.as_ref()
    }

    /// What was wrong with the last reply, if it was read.
    pub fn violations(&self) -> &[Violation] {
        self.0.rejection.as_ref().map_or(&[], ParseError::violations)
    }

    /// The same as a message to the model, for asking again by hand.
    pub fn feedback(&self) -> Option<String> {
        self.0
            .rejection
            .as_ref()
            .filter(|_| !self.violations().is_empty())
            .map(ParseError::feedback)
    }

    /// The last reply as the model wrote it: its text, or the arguments of its calls.
    pub fn reply(&self) -> Option<&str> {
        self.0.reply.as_deref()
    }

    /// What happened during the call.
    pub fn record(&self) -> &Record {
        &self.0.record
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::new(failure, Record::default(), None)
    }
}

/// An error of a call that never reached a task, so its record has no attempts.
impl From<BackendError> for Error {
    fn from(error: BackendError) -> Self {
        Failure::from(error).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.failure.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.kind())
            .field("message", &self.0.failure.message)
            .field("source", &std::error::Error::source(self))
            .field("requests", &self.record().requests())
            .finish_non_exhaustive()
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self.kind() {
            ErrorKind::Aborted => self.0.rejection.as_ref()?.source(),
            _ => self.backend_error()?.source(),
        }
    }
}
