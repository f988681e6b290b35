//! How an attempt's reply is obtained.

use futures_util::future::BoxFuture;

use super::backend::{Backend, BackendError, Reply, Request};

/// Obtains the reply of each attempt. It is all that differs when a call is streamed.
pub(super) trait Source: Send {
    /// Called once for each attempt that sends a request.
    fn reply<'a>(
        &'a mut self,
        backend: &'a dyn Backend,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Reply, BackendError>>;
}

/// Waits for the whole reply.
pub(super) struct AtOnce;

impl Source for AtOnce {
    fn reply<'a>(
        &'a mut self,
        backend: &'a dyn Backend,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Reply, BackendError>> {
        backend.send(request)
    }
}
