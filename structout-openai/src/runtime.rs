//! Running requests for programs that have no Tokio runtime, or cannot await.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{panic, thread};

use structout_core::ErrorKind;
use structout_core::backend::BackendError;
use tokio::runtime::{Builder, Handle, Runtime};
use tracing::Instrument;
use tracing::instrument::WithSubscriber;

use crate::endpoint::Endpoint;

static OURS: OnceLock<Runtime> = OnceLock::new();

/// One thread for the whole process, which also notices when idle connections close.
fn ours() -> &'static Runtime {
    OURS.get_or_init(|| {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .thread_name("structout")
            .enable_all()
            .build();
        runtime.expect("the system refused to start a thread")
    })
}

/// Waits for a call in a program that is not async.
///
/// It works from any thread, any number of times, and also inside an async runtime, whose thread
/// it blocks.
///
/// ```no_run
/// use structout_core::Extractor;
/// use structout_openai::{Client, block_on};
///
/// let extractor = Extractor::new(Client::from_env("ollama/qwen3:8b")?);
/// let cities = block_on(extractor.extract::<Vec<String>>("Which cities? I flew from Oslo to Lima."))?.value;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// If `call` panics, or the system cannot start a thread.
pub fn block_on<F>(call: F) -> F::Output
where
    F: Future + Send,
    F::Output: Send,
{
    if Handle::try_current().is_err() {
        return ours().block_on(call);
    }
    // Tokio refuses to block a thread that already drives a runtime.
    let call = call.in_current_span().with_current_subscriber();
    thread::scope(|scope| scope.spawn(|| ours().block_on(call)).join())
        .unwrap_or_else(|p| panic::resume_unwind(p))
}

/// Lends `future` our runtime's sockets and timers if another kind of executor polls it.
pub(crate) async fn on_any_executor<F: Future>(future: F) -> F::Output {
    let mut future = pin!(future);
    poll_fn(|context| {
        let _entered = Handle::try_current().is_err().then(|| ours().enter());
        future.as_mut().poll(context)
    })
    .await
}

/// The HTTP clients behind a [`Client`](crate::Client).
#[derive(Clone)]
pub(crate) enum Pools {
    /// One for the caller's runtime and one for ours, each built when first used. The runtime that
    /// opened a connection drives it, so [`block_on`] would wait for ever on one that belongs to
    /// the runtime that it blocks.
    Ours(Arc<[OnceLock<Result<reqwest::Client, BackendError>>; 2]>),
    Users(reqwest::Client),
}

impl Default for Pools {
    fn default() -> Self {
        Self::Ours(Arc::default())
    }
}

impl Pools {
    /// The client for the current runtime.
    pub(crate) fn get(&self, endpoint: &Endpoint) -> Result<&reqwest::Client, BackendError> {
        match self {
            Self::Users(client) => Ok(client),
            Self::Ours(pools) => {
                let on_ours =
                    OURS.get().is_some_and(|ours| ours.handle().id() == Handle::current().id());
                pools[usize::from(on_ours)]
                    .get_or_init(|| build(endpoint))
                    .as_ref()
                    .map_err(Clone::clone)
            }
        }
    }
}

fn build(endpoint: &Endpoint) -> Result<reqwest::Client, BackendError> {
    let mut builder = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(Duration::from_secs(5));
    if endpoint.is_loopback() && endpoint.origin.starts_with("http:") {
        // A proxy cannot reach this machine's loopback, and a slim image has no certificates to load.
        builder = builder.no_proxy().tls_certs_only([]);
    }
    builder.build().map_err(|error| {
        let message = "the HTTP client could not be set up: check the system's certificates and proxy variables";
        BackendError::new(ErrorKind::Configuration, message).with_source(error.without_url())
    })
}
