//! A backend that follows a script.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fmt, iter};

use futures_util::stream;

use super::clock::Clock;
use super::{Step, lock};
use crate::ErrorKind;
use crate::backend::{
    Backend, BackendError, Chunk, Chunks, Instant, Profile, Reply, Request, async_trait,
};

/// A model that follows a script, needs no runtime, and keeps virtual time: delays, back-offs and
/// deadlines take no real time.
///
/// Clones share the script, the clock and the requests, so keep one to look at afterwards.
#[derive(Clone)]
pub struct Scripted {
    profile: Profile,
    chunk_size: usize,
    keeps_requests: bool,
    shared: Arc<Shared>,
}

type Script = dyn FnMut(&Request) -> Step + Send;

struct Shared {
    script: Mutex<Box<Script>>,
    requests: Mutex<Vec<Request>>,
    started: Instant,
    clock: Clock,
}

impl Scripted {
    /// Takes one step for each request. A request past the last step is a configuration error.
    pub fn new(steps: impl IntoIterator<Item = impl Into<Step>>) -> Self {
        let mut steps: VecDeque<Step> = steps.into_iter().map(Into::into).collect();
        let spent = format!("the script's {} steps are used up", steps.len());
        Self::from_fn(move |_| {
            steps.pop_front().unwrap_or_else(|| Step::error(ErrorKind::Configuration, &spent))
        })
    }

    /// Lets a function answer each request, which suits calls that run in no fixed order.
    pub fn from_fn<S: Into<Step>>(mut answer: impl FnMut(&Request) -> S + Send + 'static) -> Self {
        let shared = Shared {
            script: Mutex::new(Box::new(move |request| answer(request).into())),
            requests: Mutex::default(),
            started: Instant::now(),
            clock: Clock::default(),
        };
        Self {
            profile: Profile::new("scripted", "scripted"),
            chunk_size: usize::MAX,
            keeps_requests: true,
            shared: Arc::new(shared),
        }
    }

    /// Poses as another model. The default is [`Profile::new`], named `scripted`.
    #[must_use]
    pub fn with_profile(mut self, profile: Profile) -> Self {
        self.profile = profile;
        self
    }

    /// Streams text and arguments in chunks of this many bytes, or as few more as end a character.
    #[must_use]
    pub fn chunk_size(mut self, bytes: usize) -> Self {
        self.chunk_size = bytes.max(1);
        self
    }

    /// Keeps no copy of the requests, for long runs and benchmarks.
    #[must_use]
    pub fn forget_requests(mut self) -> Self {
        self.keeps_requests = false;
        self
    }

    /// The requests so far, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        lock(&self.shared.requests).clone()
    }

    /// The virtual time that has passed.
    pub fn elapsed(&self) -> Duration {
        self.shared.clock.now()
    }

    async fn step(&self, request: &Request) -> Step {
        if self.keeps_requests {
            lock(&self.shared.requests).push(request.clone());
        }
        let step = lock(&self.shared.script)(request);
        if !step.delay.is_zero() {
            self.sleep(step.delay).await;
        }
        step
    }
}

#[async_trait]
impl Backend for Scripted {
    fn profile(&self) -> Profile {
        self.profile.clone()
    }

    async fn send(&self, request: &Request) -> Result<Reply, BackendError> {
        let step = self.step(request).await;
        step.error.map_or(Ok(step.reply), Err)
    }

    async fn stream(&self, request: &Request) -> Result<Chunks, BackendError> {
        let Step { reply, error, .. } = self.step(request).await;
        let mut chunks = reply.into_chunks();
        let done = chunks.pop();
        let end = match error {
            Some(error) if chunks.is_empty() => return Err(error),
            Some(error) => Some(Err(error)),
            None => done.map(Ok),
        };
        let size = self.chunk_size;
        let pieces = chunks.into_iter().flat_map(move |chunk| split(chunk, size));
        Ok(Box::pin(stream::iter(pieces.map(Ok).chain(end))))
    }

    async fn sleep(&self, time: Duration) {
        self.shared.clock.sleep(time).await;
    }

    async fn alarm(&self, time: Duration) {
        self.shared.clock.alarm(time).await;
    }

    fn now(&self) -> Instant {
        self.shared.started + self.elapsed()
    }
}

impl fmt::Debug for Scripted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scripted").field("profile", &self.profile).finish_non_exhaustive()
    }
}

/// Cuts a chunk into pieces. A call's id and name go with the first.
fn split(mut chunk: Chunk, size: usize) -> impl Iterator<Item = Chunk> {
    let mut rest = Some(0);
    iter::from_fn(move || match &mut chunk {
        Chunk::Text(text) => next_piece(text, &mut rest, size).map(Chunk::Text),
        Chunk::Call { index, id, name, arguments } => {
            let arguments = next_piece(arguments, &mut rest, size)?;
            Some(Chunk::Call { index: *index, id: id.take(), name: name.take(), arguments })
        }
        Chunk::Done(_) => None,
    })
}

fn next_piece(text: &str, rest: &mut Option<usize>, size: usize) -> Option<String> {
    let start = (*rest)?;
    *rest = (start.saturating_add(size)..text.len()).find(|&end| text.is_char_boundary(end));
    Some(text[start..rest.unwrap_or(text.len())].to_owned())
}
