use futures_util::future;
use serde::Deserialize;
use structout_core::backend::{BackendError, Output};
use structout_core::testing::{Scripted, Step};
use structout_core::{Dialect, ErrorKind, Extractor, LlmSchema, Message, Mode, Outcome, Verdict};

use crate::{BAD, GOOD, INPUT, Review, SECOND, named, scripted, system, verdicts};

fn unsupported() -> Step {
    BackendError::unsupported_mode("this response_format is unavailable").into()
}

#[test]
fn each_mode_asks_for_its_output_and_describes_the_type() {
    let (task, _) = scripted([GOOD]);
    let schema = Review::schema().json_schema(Dialect::Local).unwrap();
    for mode in [Mode::Strict, Mode::Json, Mode::Prompt, Mode::Tool] {
        let request = task.clone().mode(mode).request(INPUT).unwrap();
        assert!(system(&request).contains("Five is best"), "{mode}");
        match (mode, &request.output) {
            (Mode::Strict, Output::Schema(sent)) => assert_eq!(*sent, schema),
            (Mode::Json, Output::Json) => assert!(system(&request).contains("json")),
            (Mode::Prompt, Output::Text) => {}
            (Mode::Tool, Output::Tools { tools, required: true }) => {
                assert_eq!((&*tools[0].name, &tools[0].parameters), ("Review", &schema));
            }
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_schema_that_the_provider_shows_is_not_repeated() {
    let mut profile = named("hosted");
    profile.shows_schema = true;
    let task = Extractor::new(Scripted::new([GOOD]).with_profile(profile)).task::<Review>();
    assert_eq!(task.request(INPUT).unwrap().system, None);
    assert!(system(&task.mode(Mode::Json).request(INPUT).unwrap()).contains("stars"));
}

#[tokio::test]
async fn an_unsupported_mode_is_stepped_past_recorded_and_remembered() {
    let model = Scripted::new([unsupported(), unsupported(), GOOD.into(), GOOD.into()]);
    let extractor = Extractor::new(model);
    let record = extractor.task::<Review>().attempts(1).run(INPUT).await.unwrap().record;
    let tried: Vec<_> = record.attempts.iter().map(|attempt| attempt.mode).collect();
    assert_eq!(tried, [Mode::Strict, Mode::Json, Mode::Prompt]);
    assert_eq!(verdicts(&record), [Verdict::Unsupported, Verdict::Unsupported, Verdict::Accepted]);
    assert_eq!(record.outcome(), Outcome::FirstTry);

    let later = extractor.clone().extract::<Review>(INPUT).await.unwrap().record;
    assert_eq!((later.requests(), later.attempts[0].mode), (1, Mode::Prompt));
}

#[tokio::test]
async fn calls_that_hear_the_same_refusal_step_down_once() {
    let model = Scripted::from_fn(|request| match request.output {
        Output::Schema(_) => unsupported().after(SECOND),
        _ => GOOD.into(),
    });
    let task = Extractor::new(model).task::<Review>();
    for done in future::join_all([(); 4].map(|()| task.run(INPUT))).await {
        assert_eq!(done.unwrap().record.attempts[1].mode, Mode::Json);
    }
}

#[tokio::test]
async fn nothing_else_steps_down() {
    let (task, _) = scripted([Step::error(ErrorKind::Configuration, "bad schema"), unsupported()]);
    assert_eq!(task.run(INPUT).await.unwrap_err().record().requests(), 1);
    let error = task.clone().mode(Mode::Strict).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), error.record().requests()), (ErrorKind::Configuration, 1));
    assert!(matches!(task.request(INPUT).unwrap().output, Output::Schema(_)));
}

#[tokio::test]
async fn a_backend_that_refuses_every_mode_ends_the_call() {
    let error = Extractor::new(Scripted::from_fn(|_| unsupported())).extract::<Review>(INPUT).await;
    assert_eq!(error.unwrap_err().record().requests(), 3);
}

#[tokio::test]
async fn a_schema_that_the_dialect_refuses_is_an_error_with_a_remedy() {
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Tree {
        children: Vec<Tree>,
    }
    let mut profile = named("no recursion");
    profile.dialect = Dialect::Anthropic;
    let model = Scripted::new([r#"{"children":[]}"#]).with_profile(profile);
    let task = Extractor::new(model).task::<Tree>();
    let error = task.run(INPUT).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Configuration);
    assert!(error.to_string().contains("Mode::Json"), "{error}");
    assert!(task.mode(Mode::Json).run(INPUT).await.unwrap().value.children.is_empty());
}

#[tokio::test]
async fn a_forced_tool_gets_its_feedback_as_the_result() {
    let (task, model) = scripted([Step::call("Review", BAD[0]), Step::call("Review", GOOD)]);
    let done = task.mode(Mode::Tool).run(INPUT).await.unwrap();
    assert_eq!(done.message(), Message::assistant(GOOD));
    let [_, Message::Assistant { calls, .. }, Message::Tool { call_id, text }] =
        &model.requests()[1].messages[..]
    else {
        panic!("{:?}", model.requests());
    };
    assert_eq!(calls[0].id, *call_id);
    assert!(text.contains("stars"), "{text}");
}

#[tokio::test]
async fn a_forced_tool_takes_text_but_not_two_different_calls() {
    let two = Step::call("Review", GOOD).and_call("Review", r#"{"stars":1}"#);
    let (task, _) = scripted([two, GOOD.into()]);
    let done = task.mode(Mode::Tool).run(INPUT).await.unwrap();
    assert_eq!(verdicts(&done.record), [Verdict::Malformed, Verdict::Accepted]);
}

#[test]
fn only_a_forced_tool_is_named_in_the_prompt() {
    let (task, _) = scripted([GOOD]);
    let call = "Answer by calling `Review`. Its arguments have this type:\n";
    for mode in [Mode::Strict, Mode::Json, Mode::Prompt, Mode::Tool] {
        let request = task.clone().mode(mode).request(INPUT).unwrap();
        assert_eq!(system(&request).contains(call), mode == Mode::Tool, "{mode}");
    }
}
