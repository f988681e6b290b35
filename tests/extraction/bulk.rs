use std::cell::Cell;

use futures_util::StreamExt;
use structout_core::backend::BackendError;
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, Task};

use crate::{BAD, GOOD, Review, SECOND};

/// A task whose inputs are numbers, each answered by `answer`.
fn numbered(mut answer: impl FnMut(u32) -> Step + Send + 'static) -> (Task<Review>, Scripted) {
    let model =
        Scripted::from_fn(move |request| answer(request.messages[0].text().parse().unwrap()));
    (Extractor::new(model.clone()).task(), model)
}

fn inputs(count: u32) -> impl Iterator<Item = (u32, String)> {
    (0..count).map(|key| (key, key.to_string()))
}

#[tokio::test]
async fn inputs_are_taken_only_as_calls_can_start() {
    let (task, model) = numbered(|_| Step::text(GOOD).after(SECOND));
    let taken = Cell::new(0);
    let mut run = task.run_all(inputs(40).inspect(|_| taken.set(taken.get() + 1)), 4);
    assert_eq!(taken.get(), 0);
    let mut ended = 0;
    while let Some((_, result)) = run.next().await {
        result.unwrap();
        assert!(taken.get() - ended <= 4);
        ended += 1;
    }
    assert_eq!((ended, model.elapsed()), (40, 10 * SECOND));
    assert!(run.stopped().is_none());
}

#[tokio::test]
async fn under_random_faults_each_input_ends_once_with_its_own_result() {
    let mut random = fastrand::Rng::with_seed(6);
    let (task, _) = numbered(move |key| {
        let step = match random.u8(..10) {
            0 => Step::error(ErrorKind::RateLimit, "slow down"),
            1 => Step::error(ErrorKind::Transport, "down"),
            2 | 3 => BAD[random.usize(..3)].into(),
            _ => format!(r#"{{"stars":{}}}"#, key % 5 + 1).into(),
        };
        step.after(random.u32(..3) * SECOND)
    });
    let mut results =
        tokio::spawn(task.run_all(inputs(1000), 16).collect::<Vec<_>>()).await.unwrap();
    results.sort_by_key(|(key, _)| *key);
    assert!(results.iter().map(|(key, _)| *key).eq(0..1000));
    let values: Vec<_> =
        results.iter().filter_map(|(key, r)| Some((key, r.as_ref().ok()?))).collect();
    assert!((600..1000).contains(&values.len()));
    assert!(values.iter().all(|(key, done)| u32::from(done.value.stars) == *key % 5 + 1));
}

#[tokio::test]
async fn an_error_that_every_call_would_hit_stops_the_run_and_loses_nothing() {
    for kind in [ErrorKind::Auth, ErrorKind::Quota, ErrorKind::Configuration] {
        let (task, _) = numbered(move |key| match key {
            5 => Step::error(kind, "no").after(SECOND),
            _ => Step::text(GOOD).after(2 * SECOND),
        });
        let mut run = task.run_all(inputs(100), 4);
        let mut keys: Vec<_> = run.by_ref().map(|(key, _)| key).collect().await;
        assert_eq!((keys.len(), run.stopped().unwrap().kind()), (8, kind));
        keys.extend(run.into_remaining().map(|(key, _)| key));
        keys.sort_unstable();
        assert!(keys.into_iter().eq(0..100));
    }
}

#[tokio::test]
async fn a_rate_limit_pauses_the_whole_run() {
    let (task, _) = numbered(|key| match key {
        0 => BackendError::new(ErrorKind::RateLimit, "slow").with_retry_after(9 * SECOND).into(),
        _ => GOOD.into(),
    });
    let results: Vec<_> = task.run_all(inputs(3), 3).collect().await;
    for (_, result) in &results[1..] {
        assert_eq!(result.as_ref().unwrap().record.elapsed, 9 * SECOND);
    }
}

#[tokio::test]
async fn a_spent_budget_starts_no_further_call_and_says_so() {
    let (task, model) = numbered(|key| match key {
        0 => Step::cut_off("{").usage(90, 10),
        _ => Step::text(GOOD).usage(90, 10),
    });
    let mut run = task.run_all(inputs(10), 1).token_budget(300);
    let mut results: Vec<_> = run.by_ref().collect().await;
    let (key, unsent) = results.pop().unwrap();
    assert_eq!((key, unsent.unwrap_err().kind()), (3, ErrorKind::Quota));
    assert_eq!((model.requests().len(), run.tokens()), (3, 300));
    assert_eq!(run.into_remaining().count(), 6);

    let mut exact = task.run_all(inputs(3), 0).token_budget(300);
    assert_eq!(exact.by_ref().count().await, 3);
    assert!(exact.stopped().is_none());
}

#[tokio::test]
async fn leaving_a_run_early_hands_back_the_calls_under_way() {
    let (task, _) = numbered(|key| Step::text(GOOD).after((key + 1) * SECOND));
    let mut run = task.run_all(inputs(10), 4);
    assert_eq!(run.next().await.unwrap().0, 0);
    let mut left: Vec<_> = run.into_remaining().collect();
    left.sort_by_key(|(key, _)| *key);
    assert_eq!(left, inputs(10).skip(1).map(|(key, text)| (key, text.into())).collect::<Vec<_>>());
}
