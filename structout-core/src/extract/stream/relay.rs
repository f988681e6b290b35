//! Where a call and the stream that polls it meet: chunks go out, and the reply comes back.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use futures_util::future::BoxFuture;

use crate::extract::backend::{Backend, BackendError, Chunks, Reply, Request};
use crate::extract::source::Source;

/// It wakes nobody: the stream looks here after each poll of the call, and polls the call after
/// each reply.
#[derive(Clone, Default)]
pub(super) struct Relay(Arc<Mutex<Exchange>>);

#[derive(Default)]
struct Exchange {
    chunks: Option<Chunks>,
    reply: Option<Result<Reply, BackendError>>,
}

impl Relay {
    pub(super) fn take_chunks(&self) -> Option<Chunks> {
        self.lock().chunks.take()
    }

    pub(super) fn give_reply(&self, reply: Result<Reply, BackendError>) {
        self.lock().reply = Some(reply);
    }

    fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Relay {
    fn reply<'a>(
        &'a mut self,
        backend: &'a dyn Backend,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Reply, BackendError>> {
        Box::pin(async move {
            let chunks = backend.stream(request).await?;
            *self.lock() = Exchange { chunks: Some(chunks), reply: None };
            poll_fn(|_| self.lock().reply.take().map_or(Poll::Pending, Poll::Ready)).await
        })
    }
}
