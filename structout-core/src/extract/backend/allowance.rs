//! The limits that all the requests of one call share.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Backend, BackendError, Instant};
use crate::ErrorKind;

/// What a call may still spend: time until its deadline, requests under its cap, and the back-off
/// that it shares with the extractor's other calls to the same backend.
///
/// The task has paid for a request's first sending, and cancels it at the deadline. A backend
/// that wants to send it again asks [`Allowance::retry`] first. The default sets no limit.
#[derive(Debug, Clone, Default)]
pub struct Allowance {
    /// On the clock of the backend that gets the request.
    pub(crate) deadline: Option<Instant>,
    pub(crate) max_requests: Option<u32>,
    pub(crate) sent: Arc<AtomicU32>,
    pub(crate) backoff: Arc<Backoff>,
}

impl Allowance {
    /// Waits before another try after `error`, for `wait` or as long as the shared back-off
    /// lasts. A rate limit makes the extractor's other calls wait too.
    ///
    /// Returns `false`, without waiting in vain, if the deadline or the cap leaves no room for
    /// another request, or `wait` is over two minutes. The backend then returns `error`.
    #[must_use]
    pub async fn retry(&self, backend: &dyn Backend, error: &BackendError, wait: Duration) -> bool {
        let now = backend.now();
        if error.kind() == ErrorKind::RateLimit {
            self.backoff.hold(now, wait);
        }
        if wait > Backoff::LONGEST || !self.has_requests() || !self.has_time(now, wait) {
            return false;
        }
        if !wait.is_zero() {
            backend.sleep(wait).await;
        }
        self.admit(backend).await
    }

    /// Sits out the shared back-off and counts a request, unless the deadline would pass first.
    pub(crate) async fn admit(&self, backend: &dyn Backend) -> bool {
        while let Some(wait) = self.backoff.left(backend) {
            if !self.has_time(backend.now(), wait) {
                return false;
            }
            backend.sleep(wait).await;
        }
        self.sent.fetch_add(1, Relaxed);
        true
    }

    pub(crate) fn sent(&self) -> u32 {
        self.sent.load(Relaxed)
    }

    pub(crate) fn has_requests(&self) -> bool {
        self.max_requests.is_none_or(|max| self.sent() < max)
    }

    fn has_time(&self, now: Instant, wait: Duration) -> bool {
        self.deadline.is_none_or(|deadline| wait < deadline.saturating_duration_since(now))
    }
}

/// The time before which no call should send to a backend that reported a rate limit.
#[derive(Debug, Default)]
pub(crate) struct Backoff(Mutex<Option<Instant>>);

impl Backoff {
    /// A provider that asks for more is out of service, and calls should fail instead of hanging.
    pub(crate) const LONGEST: Duration = Duration::from_secs(120);

    pub(crate) fn hold(&self, now: Instant, wait: Duration) {
        if wait <= Self::LONGEST {
            let mut until = self.until();
            *until = (*until).max(Some(now + wait));
        }
    }

    pub(crate) fn left(&self, backend: &dyn Backend) -> Option<Duration> {
        let until = (*self.until())?;
        until.checked_duration_since(backend.now()).filter(|wait| !wait.is_zero())
    }

    fn until(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
