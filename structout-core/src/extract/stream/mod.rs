//! A call that is told while it runs.
//!
//! It is the same [`Call`](super::call::Call) as any other. That only [hands over](relay) each
//! attempt's chunks and waits for the reply, so that a chunk does not pass through the whole loop.

mod catch_up;
mod event;
mod relay;
mod watcher;

use std::collections::VecDeque;
use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use futures_util::stream::{FusedStream, Stream};

use super::backend::{BackendError, Chunk, Chunks, Reply};
use super::{Error, ErrorKind, Extracted, Messages, Task};
use crate::read::News;
pub use event::Event;
use relay::Relay;
use watcher::Watcher;

/// After this many chunks without a pause, the call gets to look at its deadline.
const CHUNKS_IN_A_ROW: u32 = 64;

impl<T: Send + Sync + 'static> Task<T> {
    /// [`Task::run`], told as it happens. The last item is [`Event::Done`] or an error, with the
    /// same value, checks and [`Record`](crate::Record) as `run` gives.
    ///
    /// Nothing is sent until the stream is polled, and dropping it cancels the call.
    pub fn stream(&self, input: impl Into<Messages>) -> Events<T> {
        let (task, input, relay) = (self.clone(), input.into(), Relay::default());
        let mut source = relay.clone();
        Events {
            call: Some(Box::pin(async move { task.run_from(&mut source, input).await })),
            relay,
            chunks: None,
            in_a_row: 0,
            has_replied: false,
            watcher: Watcher::new(Arc::clone(&self.format) as _),
            news: VecDeque::new(),
            end: None,
        }
    }
}

/// The stream of a call's [`Event`]s, from [`Task::stream`]. It is `Send`, `Unpin` and `'static`.
#[must_use = "streams do nothing unless polled"]
pub struct Events<T> {
    call: Option<BoxFuture<'static, Result<Extracted<T>, Error>>>,
    relay: Relay,
    /// The reply that is arriving.
    chunks: Option<Chunks>,
    in_a_row: u32,
    has_replied: bool,
    watcher: Watcher,
    /// What is still to be yielded before `end`.
    news: VecDeque<News>,
    end: Option<Result<Box<Extracted<T>>, Error>>,
}

impl<T> Events<T> {
    /// The next event, for callers who have no `StreamExt` at hand.
    pub async fn next(&mut self) -> Option<Result<Event<T>, Error>> {
        std::future::poll_fn(|context| Pin::new(&mut *self).poll_next(context)).await
    }

    /// Takes one chunk. Pending also if there is no reply under way.
    fn poll_chunk(&mut self, context: &mut Context<'_>) -> Poll<()> {
        let Some(chunks) = &mut self.chunks else { return Poll::Pending };
        match ready!(chunks.as_mut().poll_next(context)) {
            Some(Ok(Chunk::Done(reply))) => self.end_reply(Ok(*reply)),
            Some(Ok(chunk)) => {
                if let Some(too_large) = self.watcher.take(chunk, &mut self.news) {
                    self.end_reply(Ok(*too_large));
                }
            }
            Some(Err(error)) => self.end_reply(Err(error)),
            None => {
                let why = "the stream ended before the reply was complete";
                self.end_reply(Err(BackendError::new(ErrorKind::Transport, why)));
            }
        }
        Poll::Ready(())
    }

    #[cold]
    fn end_reply(&mut self, reply: Result<Reply, BackendError>) {
        self.chunks = None;
        self.relay.give_reply(reply);
    }

    /// Ready when the call has ended, or has begun another reply.
    #[inline(never)]
    fn poll_call(&mut self, context: &mut Context<'_>) -> Poll<()> {
        let Some(call) = &mut self.call else { return Poll::Ready(()) };
        if let Poll::Ready(end) = call.as_mut().poll(context) {
            if let Ok(done) = &end {
                catch_up::tell_rest(&self.watcher, done.reply(), done.findings(), &mut self.news);
            }
            (self.call, self.chunks, self.end) = (None, None, Some(end.map(Box::new)));
            return Poll::Ready(());
        }
        let Some(chunks) = self.relay.take_chunks() else { return Poll::Pending };
        self.news.extend(self.has_replied.then_some(News::Restart));
        (self.chunks, self.has_replied, self.watcher) = (Some(chunks), true, self.watcher.anew());
        Poll::Ready(())
    }
}

impl<T> Stream for Events<T> {
    type Item = Result<Event<T>, Error>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = self.get_mut();
        loop {
            if let Some(news) = this.news.pop_front() {
                return Poll::Ready(Some(Ok(Event::of(news))));
            }
            if this.call.is_none() {
                return Poll::Ready(this.end.take().map(|end| end.map(Event::Done)));
            }
            if this.poll_chunk(context).is_pending() {
                this.in_a_row = 0;
                ready!(this.poll_call(context));
            } else if this.in_a_row == CHUNKS_IN_A_ROW {
                this.in_a_row = 0;
                let _ = this.poll_call(context);
            } else {
                this.in_a_row += 1;
            }
        }
    }
}

impl<T> FusedStream for Events<T> {
    fn is_terminated(&self) -> bool {
        self.call.is_none() && self.news.is_empty() && self.end.is_none()
    }
}

impl<T> fmt::Debug for Events<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").field("ended", &self.is_terminated()).finish_non_exhaustive()
    }
}
