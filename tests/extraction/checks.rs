use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use structout_core::backend::async_trait;
use structout_core::{Check, ErrorKind, Reject, Verdict};

use crate::{BAD, GOOD, INPUT, Review, SECOND, scripted, texts, verdicts};

struct AtMost(u8);

#[async_trait]
impl Check<Review> for AtMost {
    async fn check(&self, review: &Review) -> Result<(), Reject> {
        tokio::time::sleep(Duration::from_millis(2)).await;
        if review.stars <= self.0 { Ok(()) } else { Err(Reject::retry("/stars", "too kind")) }
    }
}

#[tokio::test]
async fn a_retry_tells_the_model_why() {
    let (task, model) = scripted([GOOD, r#"{"stars":3}"#]);
    // Real time in a check must not make the virtual clock jump to the deadline.
    let done = task.check(AtMost(3)).deadline(SECOND).run(INPUT).await.unwrap();
    assert_eq!(done.value.stars, 3);
    assert_eq!(verdicts(&done.record), [Verdict::Rejected, Verdict::Accepted]);
    let fault = &done.record.attempts[0].violations[0];
    assert_eq!((&*fault.path, fault.rule), ("/stars", "check"));
    assert!(texts(&model.requests()[1])[2].contains("too kind"));
}

#[tokio::test]
async fn every_objection_is_heard_at_once() {
    let (task, _) = scripted([GOOD]);
    let task = task.check(|_: &Review| Err("first".into())).check_async(|review| {
        let stars = review.stars;
        async move { Err(Reject::retry("/stars", format!("second, about {stars}"))) }
    });
    let feedback = task.attempts(1).run(INPUT).await.unwrap_err().feedback().unwrap();
    assert!(feedback.contains("first") && feedback.contains("second, about 5"), "{feedback}");
}

#[tokio::test]
async fn a_flag_accepts_and_marks_only_the_final_value() {
    let (task, _) = scripted([GOOD, r#"{"stars":3}"#]);
    let task = task.check(|review: &Review| Err(Reject::flag("/stars", review.stars)));
    let done = task.check(AtMost(3)).run(INPUT).await.unwrap();
    let flags: Vec<_> = done.flags.iter().map(|f| (f.path().to_string(), f.why())).collect();
    assert_eq!(flags, [("/stars".to_owned(), "3")]);
    assert_eq!(done.record.flags, ["/stars"]);
}

#[tokio::test]
async fn an_abort_stops_unseen_by_the_model() {
    let (task, model) = scripted([GOOD, GOOD]);
    let task = task
        .check(AtMost(1))
        .check(|_: &Review| Err(Reject::abort(std::io::Error::other("database down"))))
        .check(|_: &Review| panic!("no check runs after an abort"));
    let error = task.run(INPUT).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Aborted);
    let cause = error.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!(cause.to_string(), "database down");
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn checks_see_only_values_that_pass_the_schema() {
    let seen = Arc::new(AtomicU32::new(0));
    let count = Arc::clone(&seen);
    let (task, _) = scripted([BAD[0], GOOD]);
    let task = task.check(move |_: &Review| {
        count.fetch_add(1, Relaxed);
        Ok(())
    });
    tokio::spawn(async move { task.run(INPUT).await }).await.unwrap().unwrap();
    assert_eq!(seen.load(Relaxed), 1);
}
