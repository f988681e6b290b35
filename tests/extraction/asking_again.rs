use structout_core::backend::BackendError;
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, LlmSchema, Message, Outcome, Verdict};

use crate::{BAD, GOOD, INPUT, Review, scripted, texts, verdicts};

#[tokio::test]
async fn a_valid_reply_takes_one_request() {
    let (task, model) = scripted([GOOD]);
    let done = task.run(INPUT).await.unwrap();
    assert_eq!(done.value, Review { stars: 5 });
    assert_eq!((&*done.json(), &*done.reply().text), (GOOD, GOOD));
    assert_eq!(model.requests().len(), 1);
    assert_eq!(model.requests()[0].messages, [Message::user(INPUT)]);
}

#[tokio::test]
async fn only_the_last_bad_reply_and_its_feedback_follow_the_input() {
    let (task, model) = scripted([BAD[0], BAD[1], GOOD]);
    assert_eq!(task.run(INPUT).await.unwrap().record.outcome(), Outcome::AskedAgain);

    let requests = model.requests();
    for (request, bad) in requests[1..].iter().zip(BAD) {
        let feedback = Review::schema().parse(bad).unwrap_err().feedback();
        let expected = [Message::user(INPUT), Message::assistant(bad), Message::user(feedback)];
        assert_eq!(request.messages, expected);
        assert_eq!(request.system, requests[0].system);
    }
}

#[tokio::test]
async fn three_bad_replies_are_an_error_that_keeps_the_last() {
    let (task, model) = scripted([BAD[0], BAD[1], BAD[2], GOOD]);
    let error = task.run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), error.is_transient()), (ErrorKind::Invalid, false));
    assert_eq!(error.reply(), Some(BAD[2]));
    assert_eq!(error.violations()[0].path().to_string(), "/stars");
    let message = error.to_string();
    assert!(message.contains("3 attempts") && message.contains("/stars"), "{message}");
    assert_eq!(model.requests().len(), 3);
}

#[tokio::test]
async fn the_number_of_attempts_can_be_set() {
    for attempts in 1..=3 {
        let (task, _) = scripted(BAD);
        let error = task.attempts(attempts).run(INPUT).await.unwrap_err();
        assert_eq!(error.record().requests(), attempts);
    }
}

#[tokio::test]
async fn a_reply_that_was_seen_before_ends_the_call() {
    let padded = format!(" {}\n", BAD[0]);
    for script in [vec![BAD[0], &padded], vec![BAD[0], BAD[1], BAD[0]], vec!["", "  "]] {
        let (task, model) = scripted(script.clone());
        let error = task.attempts(10).run(INPUT).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
        assert!(error.to_string().contains("repeated"), "{error}");
        assert_eq!(model.requests().len(), script.len());
    }
}

#[tokio::test]
async fn no_request_is_ever_sent_twice() {
    let replies = ["", " ", "no", BAD[0], BAD[1], "{", "[]", GOOD];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let (task, model) = scripted([(); 8].map(|()| replies[random.usize(..replies.len())]));
        let _ = task.attempts(8).run(INPUT).await;
        let requests = model.requests();
        for (at, request) in requests.iter().enumerate() {
            assert!(requests[..at].iter().all(|earlier| earlier.messages != request.messages));
        }
    }
}

#[tokio::test]
async fn a_blank_reply_is_not_echoed_as_an_empty_message() {
    let (task, model) = scripted(["   ", GOOD]);
    task.run(INPUT).await.unwrap();
    assert!(texts(&model.requests()[1]).iter().all(|text| !text.trim().is_empty()));
}

#[tokio::test]
async fn unfinished_json_that_the_provider_calls_complete_is_asked_for_again() {
    let (task, _) = scripted([r#"{"stars":4"#, GOOD]);
    let done = task.run(INPUT).await.unwrap();
    assert_eq!(done.value.stars, 5);
    assert_eq!(verdicts(&done.record), [Verdict::Malformed, Verdict::Accepted]);
}

#[tokio::test]
async fn bad_output_inside_an_error_is_a_bad_reply() {
    let refused = BackendError::bad_output("json_validate_failed", BAD[0]).with_request_id("r1");
    let (task, model) = scripted([Step::from(refused), GOOD.into()]);
    let done = task.run(INPUT).await.unwrap();
    assert_eq!(verdicts(&done.record), [Verdict::Invalid, Verdict::Accepted]);
    assert_eq!(done.record.attempts[0].request_id.as_deref(), Some("r1"));
    assert_eq!(texts(&model.requests()[1])[1], BAD[0]);
}

#[tokio::test]
async fn the_two_halves_work_without_sending() {
    let (task, model) = scripted([GOOD]);
    let request = task.request(INPUT).unwrap();
    assert_eq!(task.accept("```json\n{\"stars\": 2}\n```").await.unwrap().value.stars, 2);
    let error = task.accept(BAD[0]).await.unwrap_err();
    assert_eq!((error.kind(), error.record().requests()), (ErrorKind::Invalid, 0));
    assert!(error.feedback().unwrap().contains("stars"));
    assert!(model.requests().is_empty());

    task.run(INPUT).await.unwrap();
    assert_eq!(format!("{:?}", model.requests()[0].output), format!("{:?}", request.output));
    assert_eq!(model.requests()[0].system, request.system);
    assert_eq!(model.requests()[0].messages, request.messages);
}

#[tokio::test]
async fn replies_that_are_too_large_are_not_echoed_and_count_as_the_same() {
    let model = Scripted::new(["a", "b", "c"].map(|letter| letter.repeat(100)));
    let task = Extractor::new(model.clone()).task_with(Review::schema().max_bytes(50));
    assert_eq!(task.run(INPUT).await.unwrap_err().kind(), ErrorKind::Invalid);
    let [_, second] = &model.requests()[..] else { panic!("{:?}", model.requests()) };
    assert!(!texts(second).concat().contains("aaaa"));
}
