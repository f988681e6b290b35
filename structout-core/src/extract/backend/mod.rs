//! What it takes to connect a provider. Users of an existing client need none of it.
//!
//! A [`Backend`] turns one [`Request`] into one [`Reply`], and may retry its transport within the
//! request's [`Allowance`]. Prompting, validating, asking again and falling back are the task's.

mod allowance;
mod error;
mod reply;
mod request;

use std::sync::Arc;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

pub use allowance::Allowance;
pub(crate) use allowance::Backoff;
pub use async_trait::async_trait;
pub use error::BackendError;
use futures_util::stream::{self, BoxStream};
pub use reply::{Chunk, Finish, Reply, ToolCall, Usage};
pub use request::{Output, Request, ToolDefinition};
// The standard clock panics in a browser.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use web_time::Instant;

use super::Mode;
use crate::Dialect;

/// A reply as it arrives. It ends with [`Chunk::Done`] or an error; any other end is a failure.
pub type Chunks = BoxStream<'static, Result<Chunk, BackendError>>;

/// One model at one provider.
#[async_trait]
pub trait Backend: Send + Sync {
    /// What the model can do. An extractor asks once.
    fn profile(&self) -> Profile;

    /// Sends the request and waits for the whole reply. Dropping the future cancels it.
    async fn send(&self, request: &Request) -> Result<Reply, BackendError>;

    /// Sends the request and yields the reply as it arrives. By default it arrives all at once.
    async fn stream(&self, request: &Request) -> Result<Chunks, BackendError> {
        let reply = self.send(request).await?;
        Ok(Box::pin(stream::iter(reply.into_chunks().into_iter().map(Ok))))
    }

    /// Waits. The core has no runtime, so this is its only timer.
    async fn sleep(&self, time: Duration);

    /// Waits for a deadline, beside other work. Only a virtual clock, which must not jump ahead
    /// to it, needs more than [`Backend::sleep`].
    async fn alarm(&self, time: Duration) {
        self.sleep(time).await;
    }

    /// The time on the clock by which [`Backend::sleep`] waits.
    fn now(&self) -> Instant {
        Instant::now()
    }
}

#[async_trait]
impl<B: Backend + ?Sized> Backend for Arc<B> {
    fn profile(&self) -> Profile {
        B::profile(self)
    }

    async fn send(&self, request: &Request) -> Result<Reply, BackendError> {
        B::send(self, request).await
    }

    async fn stream(&self, request: &Request) -> Result<Chunks, BackendError> {
        B::stream(self, request).await
    }

    async fn sleep(&self, time: Duration) {
        B::sleep(self, time).await;
    }

    async fn alarm(&self, time: Duration) {
        B::alarm(self, time).await;
    }

    fn now(&self) -> Instant {
        B::now(self)
    }
}

/// What a backend's model is called and what it can do.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The provider's name in spans, such as `openai`.
    pub provider: String,
    /// The model that is asked for.
    pub model: String,
    /// The JSON Schema that the provider takes.
    pub dialect: Dialect,
    /// The modes to try when the task names none, best first.
    pub modes: Vec<Mode>,
    /// Whether the provider shows a strict schema to the model. If not, the prompt describes it.
    pub shows_schema: bool,
}

impl Profile {
    /// A model about which nothing is known: it tries strict, JSON and prompt modes in turn, in
    /// the [`Dialect::Local`] dialect and with the type in the prompt.
    pub fn new(provider: impl Into<String>, model: impl Into<String>) -> Self {
        Self {
            provider: provider.into(),
            model: model.into(),
            dialect: Dialect::Local,
            modes: vec![Mode::Strict, Mode::Json, Mode::Prompt],
            shows_schema: false,
        }
    }
}
