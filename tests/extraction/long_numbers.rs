//! A local server's grammar stops an integer at 16 digits.

use serde::Deserialize;
use structout_core::testing::{Scripted, Step};
use structout_core::{Dialect, ErrorKind, Extractor, LlmSchema, Mode, Outcome};

use crate::named;

const INPUT: &str = "Delete post 1790423358812345678.";
const CUT: &str = r#"{"id": 1790423358812345}"#;
const WHOLE: &str = r#"{"id": 1790423358812345678}"#;

#[derive(Debug, Deserialize, LlmSchema)]
struct Post {
    id: u64,
}

fn local(steps: impl IntoIterator<Item = impl Into<Step>>) -> Extractor {
    let mut profile = named("local");
    profile.dialect = Dialect::Local;
    Extractor::new(Scripted::new(steps).with_profile(profile))
}

#[tokio::test]
async fn a_cut_number_is_asked_for_again_without_the_grammar_in_that_call_alone() {
    let task = local([CUT, WHOLE, r#"{"id": 7}"#]).task::<Post>();
    let done = task.run(INPUT).await.unwrap();
    let modes: Vec<_> = done.record.attempts.iter().map(|at| at.mode).collect();
    assert_eq!(done.value.id, 1_790_423_358_812_345_678);
    assert_eq!(modes, [Mode::Strict, Mode::Prompt]);
    assert_eq!(done.record.outcome(), Outcome::AskedAgain);
    assert_eq!(task.run("Post 7").await.unwrap().record.attempts[0].mode, Mode::Strict);
}

#[tokio::test]
async fn it_is_an_error_when_the_call_may_not_ask_that_way() {
    #[derive(Debug, Deserialize, LlmSchema)]
    enum Tool {
        Delete(#[allow(dead_code)] Post),
    }

    let task = || local([CUT, WHOLE]).task::<Post>();
    let mut errors = vec![];
    for task in [task().mode(Mode::Json), task().attempts(1), task().max_requests(1)] {
        errors.push(task.run(INPUT).await.unwrap_err());
    }
    errors.push(local([Step::call("Delete", CUT)]).tools::<Tool>().run(INPUT).await.unwrap_err());
    for error in errors {
        assert_eq!((error.kind(), error.record().requests()), (ErrorKind::Truncated, 1));
        assert!(error.to_string().contains("16 digits") && !error.to_string().contains("1790"));
    }
}

#[tokio::test]
async fn sixteen_digits_are_no_fault_in_themselves() {
    for input in ["Post 1790423358812345", "1790423358812345678 or 1790423358812345", "Any post"] {
        let done = local([CUT]).extract::<Post>(input).await.unwrap();
        assert_eq!(done.value.id, 1_790_423_358_812_345);
    }
    let quoted = local([r#"{"value": "1790423358812345"}"#]);
    assert_eq!(quoted.extract::<String>(INPUT).await.unwrap().record.requests(), 1);
}
