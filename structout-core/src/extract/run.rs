//! The ways of running a task. This is the typed shell around a [`Call`].

use async_trait::async_trait;

use super::backend::{Reply, Request};
use super::call::{Accepted, Call, Examiner};
use super::findings::Findings;
use super::source::{AtOnce, Source};
use super::{Error, Extracted, Messages, Task};

impl<T: Send + Sync> Task<T> {
    /// Asks the model about `input`, and asks again until the answer passes the schema and the
    /// checks. Dropping the future cancels the call.
    ///
    /// # Errors
    /// When no valid value came of it. [`Error::kind`] says why.
    pub fn run(
        &self,
        input: impl Into<Messages>,
    ) -> impl Future<Output = Result<Extracted<T>, Error>> + Send {
        let input = input.into();
        async move { self.run_from(&mut AtOnce, input).await }
    }

    /// Runs the task on `history` and `input`, and adds the input and the answer to `history`.
    /// Failed attempts never enter it, and a failed or cancelled call leaves it as it was.
    ///
    /// # Errors
    /// As for [`Task::run`].
    pub async fn chat(
        &self,
        history: &mut Messages,
        input: impl Into<Messages>,
    ) -> Result<Extracted<T>, Error> {
        let input = input.into();
        let mut all = history.clone();
        all.extend(input.iter().cloned());
        let done = self.run(all).await?;
        history.extend(input.into_iter().chain([done.message()]));
        Ok(done)
    }

    /// [`Task::chat`] with nothing new to say, as when `history` ends with the results of tools.
    ///
    /// # Errors
    /// As for [`Task::run`].
    pub async fn resume(&self, history: &mut Messages) -> Result<Extracted<T>, Error> {
        self.chat(history, Messages::new()).await
    }

    /// The request that [`Task::run`] would send first. Nothing is sent.
    ///
    /// # Errors
    /// When the input, a setting or an example is bad.
    pub fn request(&self, input: impl Into<Messages>) -> Result<Request, Error> {
        Ok(self.job.request(&*self.format, input.into().into())?)
    }

    /// Judges a reply that was obtained elsewhere, as [`Task::run`] would, but never asks again.
    ///
    /// # Errors
    /// When the reply is invalid, cut off, refused or filtered, or a check aborts.
    pub async fn accept(&self, reply: impl Into<Reply>) -> Result<Extracted<T>, Error> {
        let mut examiner = Typed { task: self, value: None };
        let call = Call::new(&self.job, &*self.format, &mut examiner, Vec::new());
        let accepted = call.accept(reply.into()).await?;
        Ok(examiner.extracted(accepted))
    }

    /// A whole call, in which `source` obtains each reply.
    pub(super) async fn run_from(
        &self,
        source: &mut dyn Source,
        input: Messages,
    ) -> Result<Extracted<T>, Error> {
        let mut examiner = Typed { task: self, value: None };
        let call = Call::new(&self.job, &*self.format, &mut examiner, input.into());
        let accepted = call.run(source).await?;
        Ok(examiner.extracted(accepted))
    }
}

/// Holds the latest value, so that the call need not know its type.
struct Typed<'a, T> {
    task: &'a Task<T>,
    value: Option<T>,
}

impl<T> Typed<'_, T> {
    fn extracted(self, accepted: Accepted) -> Extracted<T> {
        Extracted::new(self.value.expect("an accepted reply has a value"), accepted)
    }
}

#[async_trait]
impl<T: Send + Sync> Examiner for Typed<'_, T> {
    async fn examine(&mut self, reply: &Reply) -> Findings {
        let mut findings;
        (self.value, findings) = self.task.format.read(reply);
        if let Some(value) = &self.value {
            for check in &self.task.checks {
                check.review(value, &mut findings).await;
                if findings.is_aborted() {
                    break;
                }
            }
        }
        findings
    }
}
