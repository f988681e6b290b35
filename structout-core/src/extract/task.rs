//! A task, and how it is set up.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::check::{Awaited, Review, Whole};
use super::format::Read;
use super::job::Job;
use super::{Check, Mode};
use crate::{Reject, Schema};

/// What to ask a model for, what to tell it, and how hard to try.
///
/// Make one with an [`Extractor`](crate::Extractor) and keep it: its system message is rendered
/// once, and clones are cheap.
#[must_use]
pub struct Task<T> {
    pub(super) job: Job,
    pub(super) format: Arc<dyn Read<T>>,
    pub(super) checks: Vec<Arc<dyn Review<T>>>,
}

impl<T> Task<T> {
    pub(super) fn new(job: Job, format: Arc<dyn Read<T>>) -> Self {
        Self { job, format, checks: Vec::new() }
    }

    pub(crate) fn schema(&self) -> Option<&Schema<T>> {
        self.format.schema()
    }

    /// Makes each request a [sample](super::backend::Request::is_sample).
    pub(crate) fn sampled(mut self) -> Self {
        self.job.settings.samples = true;
        self
    }

    /// Adds your own rules to the system message.
    pub fn system(mut self, rules: impl Into<String>) -> Self {
        self.job.brief_mut().rules.push(rules.into());
        self
    }

    /// Shows the model an input with its right answer.
    ///
    /// An answer that fails the schema makes every call fail before it sends anything.
    pub fn example(mut self, input: impl Into<String>, answer: impl Into<String>) -> Self {
        self.job.brief_mut().examples.push((input.into(), answer.into()));
        self
    }

    /// Shows the model a reply to avoid, and says why.
    pub fn bad_example(mut self, reply: impl Into<String>, why: impl Into<String>) -> Self {
        self.job.brief_mut().bad_examples.push((reply.into(), why.into()));
        self
    }

    /// Describes the format in your own words instead of ours, in every mode.
    pub fn format_instructions(mut self, instructions: impl Into<String>) -> Self {
        self.job.brief_mut().instructions = Some(instructions.into());
        self
    }

    /// Uses this mode and no other. By default a task takes the best one that the backend offers,
    /// and steps down if the provider says that it is unsupported.
    ///
    /// Tasks for plain text and for tools have only one mode, and keep it.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.job.settings.mode = Some(mode);
        self
    }

    /// How many replies each backend may give, the first included. The default is 3.
    pub fn attempts(mut self, attempts: u32) -> Self {
        self.job.settings.attempts = attempts;
        self
    }

    /// Limits the time of a whole call: attempts, checks, transport retries and fallbacks.
    /// By default only the client's timeout limits each request.
    pub fn deadline(mut self, limit: Duration) -> Self {
        self.job.settings.deadline = Some(limit);
        self
    }

    /// Limits the requests of a whole call: attempts, transport retries and fallbacks.
    pub fn max_requests(mut self, limit: u32) -> Self {
        self.job.settings.max_requests = Some(limit);
        self
    }

    /// Refuses an input whose messages hold more characters than this. The default is ten million.
    pub fn max_input_chars(mut self, limit: usize) -> Self {
        self.job.settings.max_input_chars = limit;
        self
    }

    /// Keeps each reply's text in the [`Record`](crate::Record), which is then not safe to log.
    pub fn record_replies(mut self) -> Self {
        self.job.settings.record_replies = true;
        self
    }
}

impl<T: Sync> Task<T> {
    /// Adds a check on each value that passes the schema.
    ///
    /// Checks run in order, and all of them run unless one aborts, so that the model hears every
    /// objection at once.
    pub fn check(mut self, check: impl Check<T> + 'static) -> Self {
        self.checks.push(Arc::new(Whole(check)));
        self
    }

    /// Adds a check that copies what it needs from the value and returns a future.
    pub fn check_async<F>(self, check: impl Fn(&T) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<(), Reject>> + Send,
    {
        self.check(Awaited(check))
    }
}

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Self { job: self.job.clone(), format: self.format.clone(), checks: self.checks.clone() }
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task")
            .field("schema", &self.format.name())
            .field("settings", &self.job.settings)
            .field("checks", &self.checks.len())
            .finish_non_exhaustive()
    }
}
