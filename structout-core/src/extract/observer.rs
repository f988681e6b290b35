//! Hearing how calls end.

use std::borrow::Cow;
use std::fmt;

use super::backend::Reply;
use super::{Error, Message, Record};
use crate::ParseError;

/// Is told how each call ends. A closure that takes an [`Observation`] is one.
///
/// It runs on the caller's task before the call returns, so it should be quick. It does not hear
/// of a call that was cancelled.
pub trait Observer: Send + Sync {
    /// Takes note of one call.
    fn observe(&self, call: &Observation<'_>);
}

impl<F: Fn(&Observation<'_>) + Send + Sync> Observer for F {
    fn observe(&self, call: &Observation<'_>) {
        self(call);
    }
}

/// A call that has ended. Its text is lent to those who ask for it, and `Debug` leaves it out.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub(super) record: &'a Record,
    pub(super) error: Option<&'a Error>,
    pub(super) input: &'a [Message],
    pub(super) answers: &'a [Answer],
}

impl<'a> Observation<'a> {
    /// What happened, without any text.
    pub fn record(&self) -> &'a Record {
        self.record
    }

    /// Why the call failed, if it did.
    pub fn error(&self) -> Option<&'a Error> {
        self.error
    }

    /// The user's input. It is empty under [`Task::accept`](crate::Task::accept).
    pub fn input(&self) -> &'a [Message] {
        self.input
    }

    /// Every reply that arrived, in order.
    pub fn answers(&self) -> &'a [Answer] {
        self.answers
    }
}

impl fmt::Debug for Observation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Observation").field("record", self.record).finish_non_exhaustive()
    }
}

/// A reply, and what was wrong with it. It holds the model's text, and its `Debug` shows it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Answer {
    /// Its place in [`Record::attempts`].
    pub attempt: usize,
    /// The reply as it came.
    pub reply: Reply,
    /// What the reader and the checks found. A refused or cut-off reply is never read.
    pub error: Option<ParseError>,
}

impl Answer {
    /// What the model wrote: the arguments of its calls, one to a line, or else its text.
    pub fn raw(&self) -> Cow<'_, str> {
        self.reply.written()
    }
}
