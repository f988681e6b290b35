//! Answers that are not structs.

use serde::Deserialize;
use structout_core::backend::{BackendError, Output};
use structout_core::testing::{Scripted, Step};
use structout_core::{Extractor, LlmSchema, Mode, Reject};

use crate::{INPUT, Review, system};

async fn extract<T: LlmSchema + Send + Sync + 'static>(reply: &str) -> T {
    Extractor::new(Scripted::new([reply])).extract(INPUT).await.unwrap().value
}

#[tokio::test]
async fn lists_options_and_enums_are_unwrapped() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    enum Mood {
        Glad,
        Cross,
    }
    assert_eq!(extract::<Vec<Review>>(r#"{"items":[{"stars":2}]}"#).await, [Review { stars: 2 }]);
    assert_eq!(extract::<Option<Review>>(r#"{"value":null}"#).await, None);
    assert_eq!(extract::<Option<Review>>(r#"{"value":{"stars":1}}"#).await.unwrap().stars, 1);
    assert_eq!(extract::<Mood>(r#"{"value":"Cross"}"#).await, Mood::Cross);
}

#[tokio::test]
async fn plain_text_has_no_format_whatever_the_mode() {
    let model = Scripted::new(["It is \"fine\".\n"]);
    let task = Extractor::new(model.clone()).text().system("Be brief.").mode(Mode::Json);
    let done = task.run(INPUT).await.unwrap();
    assert_eq!((&*done.value, &*done.json()), ("It is \"fine\".\n", r#""It is \"fine\".\n""#));
    let request = &model.requests()[0];
    assert!(matches!(request.output, Output::Text));
    assert_eq!(system(request), "Be brief.");
}

#[tokio::test]
async fn plain_text_is_asked_for_again_when_blank_broken_or_rejected() {
    let broken = Step::from(BackendError::bad_output("tool_use_failed", "<call>"));
    let model = Scripted::new([" ".into(), broken, "Far too long".into(), "Short".into()]);
    let task = Extractor::new(model.clone()).text().attempts(4).check(|text: &String| {
        Err(if text.len() > 6 { "shorten it".into() } else { Reject::flag("", "terse") })
    });
    let done = task.run(INPUT).await.unwrap();
    assert_eq!((&*done.value, done.flags[0].why()), ("Short", "terse"));
    let feedback = model.requests()[3].messages[2].text().to_lowercase();
    assert!(feedback.contains("shorten it") && !feedback.contains("json"), "{feedback}");
}

#[tokio::test]
async fn json_keeps_the_wrapper_and_a_value_does_not() {
    let extractor = Extractor::new(Scripted::new(["[{stars: 2}]", "Hello."]));
    let done = extractor.extract::<Vec<Review>>(INPUT).await.unwrap();
    assert_eq!(done.json(), r#"{"items":[{"stars":2}]}"#);
    assert_eq!(done.to_value(), serde_json::json!([{"stars": 2}]));
    assert_eq!(extractor.text().run(INPUT).await.unwrap().to_value(), "Hello.");
}
