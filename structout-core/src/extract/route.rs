//! A backend, with what an extractor's calls have learned about it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::backend::{Backend, BackendError, Backoff, Profile};
use super::{ErrorKind, Mode};

/// The pause after a rate limit that names none.
const DEFAULT_PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Route {
    pub(super) backend: Box<dyn Backend>,
    pub(super) profile: Profile,
    pub(super) backoff: Arc<Backoff>,
    /// How many of the profile's modes the provider has refused.
    refused: AtomicUsize,
}

impl Route {
    pub(super) fn new(backend: Box<dyn Backend>) -> Self {
        let profile = backend.profile();
        Self { backend, profile, backoff: Arc::default(), refused: AtomicUsize::new(0) }
    }

    /// Which of `routes` to ask after those in `asked`: the first that no rate limit holds back,
    /// or else the one whose pause ends soonest.
    pub(super) fn next(routes: &[Arc<Self>], asked: &[usize]) -> usize {
        let pause = |&at: &usize| routes[at].backoff.left(&*routes[at].backend);
        let left = (0..routes.len()).filter(|at| !asked.contains(at));
        left.min_by_key(pause).expect("a call ends with its last backend")
    }

    /// The best mode that the provider has not refused.
    pub(super) fn mode(&self) -> Mode {
        self.profile.modes.get(self.refused.load(Relaxed)).copied().unwrap_or(Mode::Prompt)
    }

    /// Remembers that `mode` is unsupported. Returns whether the profile has another after it.
    pub(super) fn step_down(&self, mode: Mode) -> bool {
        let modes = &self.profile.modes;
        let next = modes.iter().rposition(|offered| *offered == mode).map(|at| at + 1);
        let Some(next) = next.filter(|next| *next < modes.len()) else { return false };
        // Many calls may hear of the same refusal, and it is still one step.
        self.refused.fetch_max(next, Relaxed);
        true
    }

    /// Makes every call to this backend pause, if `error` is a rate limit.
    pub(super) fn back_off(&self, error: &BackendError) {
        if error.kind() == ErrorKind::RateLimit {
            self.backoff.hold(self.backend.now(), error.retry_after().unwrap_or(DEFAULT_PAUSE));
        }
    }
}
