use structout_core::backend::{Backend, BackendError};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, Mode, Outcome, Task};

use crate::{BAD, GOOD, INPUT, Review, SECOND, named, texts};

fn pair(first: Vec<Step>, second: Step) -> (Task<Review>, Scripted) {
    let mut profile = named("second");
    profile.modes = vec![Mode::Json];
    let second = Scripted::new([second]).with_profile(profile);
    let first = Scripted::new(first).with_profile(named("first"));
    (Extractor::new(first).fallback(second.clone()).task(), second)
}

#[tokio::test]
async fn after_invalid_replies_the_next_backend_starts_afresh_in_its_own_mode() {
    let (task, second) = pair(BAD.map(Step::text).into(), GOOD.into());
    let record = task.run(INPUT).await.unwrap().record;
    let asked: Vec<_> = record.attempts.iter().map(|at| (&*at.model, at.mode)).collect();
    assert_eq!(asked[2..], [("first", Mode::Strict), ("second", Mode::Json)]);
    assert_eq!(record.outcome(), Outcome::AskedAgain);
    assert_eq!(texts(&second.requests()[0]), [INPUT]);
}

#[tokio::test]
async fn an_outage_falls_back() {
    for kind in [ErrorKind::Transport, ErrorKind::Timeout, ErrorKind::RateLimit, ErrorKind::Quota] {
        let (task, _) = pair(vec![Step::error(kind, "down")], GOOD.into());
        let record = task.run(INPUT).await.unwrap().record;
        assert_eq!((record.outcome(), record.requests()), (Outcome::FirstTry, 2));
    }
}

#[tokio::test]
async fn a_refusal_or_a_mistake_in_the_setup_does_not() {
    use ErrorKind::{Auth, BadInput, Configuration, Filtered};
    let errors = [Auth, BadInput, Configuration, Filtered].map(|kind| Step::error(kind, "no"));
    for step in errors.into_iter().chain([Step::refusal("no"), Step::cut_off("{")]) {
        let (task, second) = pair(vec![step], GOOD.into());
        task.run(INPUT).await.unwrap_err();
        assert!(second.requests().is_empty());
    }
}

#[tokio::test]
async fn the_cap_on_requests_covers_fallbacks() {
    let (task, second) = pair(BAD.map(Step::text).into(), GOOD.into());
    let error = task.max_requests(3).run(INPUT).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert!(second.requests().is_empty());
}

#[tokio::test]
async fn the_deadline_covers_fallbacks() {
    let outage = || Step::error(ErrorKind::Transport, "down").after(3 * SECOND);
    let (task, second) = pair(vec![outage()], Step::text(GOOD).after(3 * SECOND));
    let error = task.deadline(5 * SECOND).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), error.record().elapsed), (ErrorKind::Timeout, 5 * SECOND));
    assert_eq!(second.elapsed(), 2 * SECOND);

    let (task, second) = pair(vec![outage()], GOOD.into());
    assert_eq!(task.deadline(SECOND).run(INPUT).await.unwrap_err().kind(), ErrorKind::Timeout);
    assert!(second.requests().is_empty());
}

fn rate_limit(seconds: u32) -> Step {
    BackendError::new(ErrorKind::RateLimit, "slow down").with_retry_after(seconds * SECOND).into()
}

/// The models that one call asks, and the seconds that it takes.
async fn asked(task: &Task<Review>) -> (String, u64) {
    let record = task.run(INPUT).await.map_or_else(|error| error.record().clone(), |it| it.record);
    let models: Vec<_> = record.attempts.iter().map(|at| &*at.model).collect();
    (models.join(" "), record.elapsed.as_secs())
}

#[tokio::test]
async fn new_calls_pass_over_a_rate_limited_backend_until_its_pause_ends() {
    let first = Scripted::new([rate_limit(60), GOOD.into()]).with_profile(named("first"));
    let second = Scripted::new([GOOD, GOOD]).with_profile(named("second"));
    let task = Extractor::new(first.clone()).fallback(second).task();
    assert_eq!(asked(&task).await, ("first second".into(), 0));
    assert_eq!(asked(&task).await, ("second".into(), 0));
    first.sleep(60 * SECOND).await;
    assert_eq!(asked(&task).await, ("first".into(), 0));
}

#[tokio::test]
async fn a_backend_that_was_passed_over_is_still_asked_when_the_others_fail() {
    let first = Scripted::new([rate_limit(60), GOOD.into()]).with_profile(named("first"));
    let down = Step::error(ErrorKind::Transport, "down");
    let second = Scripted::new([rate_limit(10), down]).with_profile(named("second"));
    let task = Extractor::new(first).fallback(second).task();
    assert_eq!(asked(&task).await, ("first second".into(), 0));
    assert_eq!(asked(&task).await.0, "second first");
}
