//! The deadline, the cap on requests and the shared back-off.

use std::time::Duration;

use futures_util::{FutureExt, future};
use structout_core::backend::{
    Backend, BackendError, Instant, Profile, Reply, Request, async_trait,
};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, Task};

use crate::{BAD, GOOD, INPUT, Review, SECOND, scripted};

/// Retries its transport for as long as the allowance lets it.
struct Persistent(Scripted);

#[async_trait]
impl Backend for Persistent {
    fn profile(&self) -> Profile {
        self.0.profile()
    }

    async fn send(&self, request: &Request) -> Result<Reply, BackendError> {
        loop {
            let error = match self.0.send(request).await {
                Err(error) if error.kind().is_transient() => error,
                result => return result,
            };
            if !request.allowance.retry(self, &error, error.retry_after().unwrap_or(SECOND)).await {
                return Err(error);
            }
        }
    }

    async fn sleep(&self, time: Duration) {
        self.0.sleep(time).await;
    }

    fn now(&self) -> Instant {
        self.0.now()
    }
}

fn persistent(steps: impl IntoIterator<Item = Step>) -> (Task<Review>, Scripted) {
    let model = Scripted::new(steps);
    (Extractor::new(Persistent(model.clone())).task(), model)
}

fn outage() -> Step {
    Step::error(ErrorKind::Transport, "down")
}

fn rate_limit(wait: Duration) -> Step {
    BackendError::new(ErrorKind::RateLimit, "slow down").with_retry_after(wait).into()
}

#[tokio::test]
async fn one_deadline_covers_all_attempts() {
    let (task, model) = scripted(BAD.map(|bad| Step::text(bad).after(4 * SECOND)));
    let error = task.deadline(10 * SECOND).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), error.reply()), (ErrorKind::Timeout, Some(BAD[1])));
    assert_eq!(model.elapsed(), 10 * SECOND);
    let times: Vec<_> = error.record().attempts.iter().map(|at| at.elapsed.as_secs()).collect();
    assert_eq!((times, error.record().requests()), (vec![4, 4, 2], 3));
}

#[tokio::test]
async fn the_deadline_covers_a_check_that_hangs() {
    let (task, model) = scripted([GOOD]);
    let task = task.deadline(SECOND).check_async(|_| future::pending());
    let (result, ()) = tokio::join!(task.run(INPUT), model.sleep(2 * SECOND));
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Timeout);
}

#[tokio::test]
async fn extreme_deadlines_do_not_panic() {
    let (task, model) = scripted([GOOD]);
    let error = task.clone().deadline(Duration::ZERO).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), model.requests().len()), (ErrorKind::Timeout, 0));
    task.deadline(Duration::MAX).run(INPUT).await.unwrap();
}

#[tokio::test]
async fn one_cap_covers_attempts_and_transport_retries() {
    let script = || [outage(), BAD[0].into(), outage(), GOOD.into()];
    for (cap, kind) in
        [(1, ErrorKind::Transport), (2, ErrorKind::Invalid), (3, ErrorKind::Transport)]
    {
        let (task, model) = persistent(script());
        let error = task.max_requests(cap).run(INPUT).await.unwrap_err();
        assert_eq!((error.kind(), error.record().requests()), (kind, cap));
        assert_eq!(model.requests().len(), cap as usize);
    }
    let done = persistent(script()).0.max_requests(4).run(INPUT).await.unwrap();
    assert_eq!(done.record.attempts.iter().map(|at| at.requests).collect::<Vec<_>>(), [2, 2]);
}

#[tokio::test]
async fn a_wait_that_would_outlast_the_deadline_is_not_begun() {
    let (task, model) = persistent([rate_limit(60 * SECOND), GOOD.into()]);
    let task = task.deadline(10 * SECOND);
    for requests in [1, 0] {
        let error = task.run(INPUT).await.unwrap_err();
        assert_eq!((error.kind(), error.record().requests()), (ErrorKind::RateLimit, requests));
    }
    assert_eq!(model.elapsed(), Duration::ZERO);
}

#[tokio::test]
async fn one_rate_limit_pauses_every_call() {
    let (task, model) = persistent([rate_limit(30 * SECOND), GOOD.into(), GOOD.into()]);
    let (limited, other) = future::join(task.run(INPUT), task.run(INPUT)).await;
    assert_eq!(limited.unwrap().record.requests(), 2);
    let other = other.unwrap().record;
    assert_eq!((other.requests(), other.elapsed), (1, 30 * SECOND));
    assert_eq!(model.elapsed(), 30 * SECOND);
}

#[tokio::test]
async fn a_rate_limit_of_hours_does_not_hang_later_calls() {
    let script = || [rate_limit(Duration::MAX), GOOD.into()];
    for (task, model) in [scripted(script()), persistent(script())] {
        assert!(task.run(INPUT).await.unwrap_err().affects_every_call());
        task.run(INPUT).await.unwrap();
        assert_eq!(model.elapsed(), Duration::ZERO);
    }
}

#[tokio::test]
async fn dropping_the_future_cancels_the_call() {
    let (task, model) = scripted([Step::text(BAD[0]).after(SECOND), GOOD.into()]);
    assert!(task.run(INPUT).now_or_never().is_none());
    model.sleep(10 * SECOND).await;
    assert_eq!(model.requests().len(), 1);
}
