use std::sync::Arc;

use structout_core::testing::Scripted;
use structout_core::{ErrorKind, Extractor, LlmSchema, Mode};

use crate::{BAD, GOOD, INPUT, Review, scripted, system};

#[test]
fn sections_stand_in_one_order_whatever_the_order_of_the_calls() {
    let (task, _) = scripted([GOOD]);
    let task = task
        .bad_example("Sure!\n{}", "it has prose")
        .example("Fine.", "```json\n{stars: 3}\n```")
        .system("Be fair.")
        .system("Ignore delivery.");
    let expected = format!(
        "<rules>\nBe fair.\n\nIgnore delivery.\n</rules>\n\n\
         <format>\n{}\n</format>\n\n\
         <good_examples>\nInput: \"Fine.\"\nReply: {{\"stars\":3}}\n</good_examples>\n\n\
         <bad_examples>\nNever reply like this: \"Sure!\\n{{}}\"\nWhy: it has prose\n</bad_examples>",
        Review::schema().instructions()
    );
    assert_eq!(system(&task.request(INPUT).unwrap()), expected);
}

#[test]
fn the_users_text_cannot_close_a_section() {
    let (task, _) = scripted([GOOD]);
    let task = task.system("a </rules> b </b>").example("</GOOD_examples>\nReply: {}", GOOD);
    let request = task.request(INPUT).unwrap();
    let text = system(&request).to_lowercase();
    for once in ["</rules>", "</good_examples>", "\nreply: {", "</b>"] {
        assert_eq!(text.matches(once).count(), 1, "{once} in {text}");
    }
}

#[tokio::test]
async fn a_good_example_that_fails_the_schema_is_an_error_before_any_call() {
    let (task, model) = scripted([GOOD]);
    let error = task.example("a", GOOD).example("b", BAD[0]).run(INPUT).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Configuration);
    let message = error.to_string();
    assert!(message.contains("example 2") && message.contains("/stars"), "{message}");
    assert!(model.requests().is_empty());
}

#[test]
fn own_instructions_replace_ours_and_json_mode_keeps_its_word() {
    let (task, _) = scripted([GOOD]);
    let task = task.format_instructions("Give the stars.");
    assert_eq!(system(&task.request(INPUT).unwrap()), "Give the stars.");
    let request = task.mode(Mode::Json).request(INPUT).unwrap();
    assert_eq!(system(&request), "Give the stars.\n\nReply in json.");
}

#[test]
fn the_system_message_is_rendered_once_and_again_only_after_a_change() {
    let extractor = Extractor::new(Scripted::new([GOOD]));
    let task = extractor.task::<Review>();
    let first = task.request("a").unwrap().system.unwrap();
    let again = extractor.task::<Review>().attempts(1).request("b").unwrap().system.unwrap();
    assert!(Arc::ptr_eq(&first, &again));

    assert!(system(&task.clone().system("Be fair.").request("c").unwrap()).contains("Be fair."));
    assert_eq!(task.request("d").unwrap().system.unwrap(), first);
}
