use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::json;
use structout_core::backend::{Reply, Usage};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, LlmSchema, Observation, Outcome, Verdict};

use crate::{BAD, GOOD, INPUT, Review, SECOND, scripted, verdicts};

#[tokio::test]
async fn the_outcome_says_how_much_help_was_needed() {
    for (script, outcome) in [
        (vec![GOOD], Outcome::FirstTry),
        (vec!["{stars: 5,}"], Outcome::Repaired),
        (vec![BAD[0], "{stars: 5,}"], Outcome::AskedAgain),
        (BAD.into(), Outcome::Failed),
    ] {
        let result = scripted(script).0.run(INPUT).await;
        let record = result.map_or_else(|error| error.record().clone(), |done| done.record);
        assert_eq!(record.outcome(), outcome);
    }
}

#[tokio::test]
async fn a_record_serializes_each_attempt() {
    let mut reply = Reply::new(GOOD);
    (reply.model, reply.request_id) = (Some("m-2026".into()), Some("r7".into()));
    let (task, _) = scripted([Step::from(reply).usage(10, 2).after(SECOND)]);
    let expected = json!({
        "schema": "Review", "elapsed_ms": 1000.0, "error": null, "flags": [],
        "attempts": [{
            "model": "m-2026", "mode": "strict", "request_id": "r7", "requests": 1,
            "elapsed_ms": 1000.0, "verdict": "accepted", "repairs": [], "violations": [],
            "usage": {"input": 10, "output": 2, "cached": null, "reasoning": null},
        }],
    });
    assert_eq!(serde_json::to_value(task.run(INPUT).await.unwrap().record).unwrap(), expected);
}

#[tokio::test]
async fn unknown_usage_is_not_zero() {
    let (task, _) = scripted([Step::text(BAD[0]).usage(10, 2), Step::text(GOOD).usage(20, 3)]);
    assert_eq!(task.run(INPUT).await.unwrap().record.usage(), Usage::new(30, 5));

    let (task, _) = scripted([Step::text(BAD[0]).usage(10, 2), GOOD.into()]);
    let record = task.run(INPUT).await.unwrap().record;
    assert_eq!((record.usage().total(), record.reported_tokens()), (None, 12));
}

#[tokio::test]
async fn format_faults_stand_apart_from_broken_constraints_and_business_rules() {
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Votes {
        #[llm(each(range(max = 5)), validate = not_empty)]
        #[expect(dead_code)]
        stars: Vec<u8>,
    }
    #[expect(clippy::ptr_arg, reason = "a rule takes the field's own type")]
    fn not_empty(stars: &Vec<u8>) -> Result<(), &'static str> {
        if stars.is_empty() { Err("someone voted") } else { Ok(()) }
    }
    let model = Scripted::new(["No idea.", r#"{"stars":[1,9]}"#, r#"{"stars":[]}"#]);
    let error = Extractor::new(model).extract::<Votes>(INPUT).await.unwrap_err();
    assert_eq!(verdicts(error.record()), [Verdict::Malformed, Verdict::Invalid, Verdict::Rejected]);
    let fault = &error.record().attempts[1].violations[0];
    assert_eq!((&*fault.path, &*fault.field), ("/stars/1", "/stars/*"));
}

#[tokio::test]
async fn observers_hear_every_ending_and_can_read_the_replies() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let extractor =
        Extractor::new(Scripted::new([Step::from(BAD[0]), GOOD.into(), Step::cut_off("{")]))
            .observe(move |call: &Observation<'_>| {
                let answers = call.answers().iter();
                let answers: Vec<_> =
                    answers.map(|a| (a.raw().into_owned(), a.error.is_some())).collect();
                let input = call.input().iter().map(|message| message.text().to_owned()).collect();
                log.lock().unwrap().push((input, answers, call.record().error));
            });
    for input in ["a", "b", ""] {
        let _ = extractor.extract::<Review>(input).await;
    }
    let expected: [(String, Vec<(String, _)>, _); 3] = [
        ("a".into(), vec![(BAD[0].into(), true), (GOOD.into(), false)], None),
        ("b".into(), vec![("{".into(), false)], Some(ErrorKind::Truncated)),
        (String::new(), vec![], Some(ErrorKind::BadInput)),
    ];
    assert_eq!(*heard.lock().unwrap(), expected);
}
