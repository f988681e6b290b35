//! The user's own checks on a typed value.

use async_trait::async_trait;

use super::findings::{Findings, Place};
use crate::Reject;

/// A check on a value that has passed its schema: valid is not the same as right.
///
/// A closure `|value: &T| -> Result<(), Reject>` is one. Implement it, under
/// [`async_trait`](crate::backend::async_trait), for a check that awaits with the value in hand.
#[async_trait]
pub trait Check<T>: Send + Sync {
    /// Accepts `value`, or says what should happen to it.
    async fn check(&self, value: &T) -> Result<(), Reject>;
}

#[async_trait]
impl<T: Sync, F: Fn(&T) -> Result<(), Reject> + Send + Sync> Check<T> for F {
    async fn check(&self, value: &T) -> Result<(), Reject> {
        self(value)
    }
}

/// A closure that returns a future, as a check.
pub(super) struct Awaited<F>(pub(super) F);

#[async_trait]
impl<T, F, Verdict> Check<T> for Awaited<F>
where
    T: Sync,
    F: Fn(&T) -> Verdict + Send + Sync,
    Verdict: Future<Output = Result<(), Reject>> + Send,
{
    async fn check(&self, value: &T) -> Result<(), Reject> {
        self.0(value).await
    }
}

/// Runs a check on a value or on parts of it, and notes what it says.
#[async_trait]
pub(super) trait Review<T>: Send + Sync {
    async fn review(&self, value: &T, findings: &mut Findings);
}

/// Checks the value as a whole.
pub(super) struct Whole<C>(pub(super) C);

#[async_trait]
impl<T: Sync, C: Check<T>> Review<T> for Whole<C> {
    async fn review(&self, value: &T, findings: &mut Findings) {
        if let Err(reject) = self.0.check(value).await {
            findings.object(Place::Whole, reject);
        }
    }
}
