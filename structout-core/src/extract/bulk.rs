//! Running one task on many inputs.

use std::fmt;
use std::iter::Fuse;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use futures_util::stream::{FuturesUnordered, Stream, StreamExt};

use super::failure::Failure;
use super::{Error, ErrorKind, Extracted, Messages, Task};

impl<T: Send + Sync + 'static> Task<T> {
    /// Runs the task on each keyed input, `concurrency` at a time, and yields each key with its
    /// result as the calls end.
    ///
    /// Inputs are taken only as calls can start, so memory does not grow with their number. After
    /// an error that [affects every call](Error::affects_every_call), no more are taken, and the
    /// calls under way are finished. Every input that was taken is yielded exactly once.
    pub fn run_all<I, K, M>(&self, inputs: I, concurrency: usize) -> RunAll<I::IntoIter, K, T>
    where
        I: IntoIterator<Item = (K, M)>,
        M: Into<Messages>,
    {
        RunAll {
            task: self.clone(),
            inputs: inputs.into_iter().fuse(),
            running: FuturesUnordered::new(),
            concurrency: concurrency.max(1),
            budget: None,
            tokens: 0,
            stopped: None,
        }
    }
}

/// The stream that [`Task::run_all`] returns.
#[must_use = "nothing runs until the stream is polled"]
pub struct RunAll<I, K, T> {
    task: Task<T>,
    inputs: Fuse<I>,
    running: FuturesUnordered<KeyedCall<K, T>>,
    concurrency: usize,
    budget: Option<u64>,
    tokens: u64,
    stopped: Option<Error>,
}

struct KeyedCall<K, T> {
    /// Kept until the call ends, to be handed back if it is cancelled. The key stays outside the
    /// box, so that it need be neither `Send` nor `'static`.
    input: Option<(K, Messages)>,
    call: BoxFuture<'static, Result<Extracted<T>, Error>>,
}

impl<K, T> Unpin for KeyedCall<K, T> {}

impl<K, T> Future for KeyedCall<K, T> {
    type Output = (K, Result<Extracted<T>, Error>);

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let result = ready!(self.call.as_mut().poll(context));
        let (key, _) = self.input.take().expect("a call ends once");
        Poll::Ready((key, result))
    }
}

impl<I, K, T> RunAll<I, K, T> {
    /// Starts no call once the providers have reported this many input and output tokens.
    ///
    /// The calls under way are finished. If inputs remain, the next one is yielded unsent with an
    /// [`ErrorKind::Quota`] error, so that the run cannot be taken for a complete one.
    pub fn token_budget(mut self, tokens: u64) -> Self {
        self.budget = Some(tokens);
        self
    }

    /// The input and output tokens reported for the results so far.
    pub fn tokens(&self) -> u64 {
        self.tokens
    }

    /// The error that made the run stop taking inputs.
    pub fn stopped(&self) -> Option<&Error> {
        self.stopped.as_ref()
    }

    /// Every input that has not been yielded. Calls that are still under way are cancelled, and
    /// their inputs come first.
    pub fn into_remaining<M: Into<Messages>>(self) -> impl Iterator<Item = (K, Messages)>
    where
        I: Iterator<Item = (K, M)>,
    {
        let cancelled: Vec<_> = self.running.into_iter().filter_map(|call| call.input).collect();
        cancelled.into_iter().chain(self.inputs.map(|(key, input)| (key, input.into())))
    }

    fn over_budget(&self) -> Option<Error> {
        let budget = self.budget.filter(|budget| self.tokens >= *budget)?;
        let why = format!("the run's budget of {budget} tokens is spent");
        Some(Failure::new(ErrorKind::Quota, why).into())
    }
}

/// Nothing in it is pinned in place: the calls are boxed.
impl<I, K, T> Unpin for RunAll<I, K, T> {}

impl<I, K, M, T> Stream for RunAll<I, K, T>
where
    I: Iterator<Item = (K, M)>,
    M: Into<Messages>,
    T: Send + Sync + 'static,
{
    type Item = (K, Result<Extracted<T>, Error>);

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let run = self.get_mut();
        while run.stopped.is_none() && run.running.len() < run.concurrency {
            let Some((key, input)) = run.inputs.next() else { break };
            if let Some(error) = run.over_budget() {
                run.stopped = Some(error.clone());
                return Poll::Ready(Some((key, Err(error))));
            }
            let (task, input): (_, Messages) = (run.task.clone(), input.into());
            let kept = Some((key, input.clone()));
            let call = Box::pin(async move { task.run(input).await });
            run.running.push(KeyedCall { input: kept, call });
        }

        let ended = ready!(run.running.poll_next_unpin(context));
        if let Some((_, result)) = &ended {
            let record = result.as_ref().map_or_else(Error::record, |done| &done.record);
            run.tokens = run.tokens.saturating_add(record.reported_tokens());
            if let Err(error) = result
                && error.affects_every_call()
            {
                run.stopped.get_or_insert_with(|| error.clone());
            }
        }
        Poll::Ready(ended)
    }
}

impl<I, K, T> fmt::Debug for RunAll<I, K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunAll")
            .field("running", &self.running.len())
            .field("tokens", &self.tokens)
            .field("stopped", &self.stopped)
            .finish_non_exhaustive()
    }
}
