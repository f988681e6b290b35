//! The loop at the exact edge of each limit, and the details that it hands on.

use std::error::Error as _;
use std::time::Duration;

use serde::Deserialize;
use structout_core::backend::{BackendError, Chunk, Finish, Reply, ToolCall, Usage};
use structout_core::testing::{Scripted, Step};
use structout_core::{Dialect, ErrorKind, Extractor, LlmSchema, Message, Messages, Part, Reject};

use crate::{BAD, GOOD, INPUT, SECOND, named, scripted};

fn call(id: &str, name: &str, arguments: &str) -> ToolCall {
    ToolCall { id: id.into(), name: name.into(), arguments: arguments.into() }
}

fn calling(calls: Vec<ToolCall>) -> Message {
    Message::Assistant { text: String::new(), calls, state: None }
}

fn reply_with(calls: Vec<ToolCall>) -> Reply {
    let mut reply = Reply::new("");
    reply.calls = calls;
    reply
}

fn rate_limit(wait: Duration) -> Step {
    BackendError::new(ErrorKind::RateLimit, "slow down").with_retry_after(wait).into()
}

#[tokio::test]
async fn a_rate_limit_holds_the_next_call_for_up_to_two_minutes() {
    for (step, pause, ends_a_run) in [
        (Step::error(ErrorKind::RateLimit, "slow down"), SECOND / 2, false),
        (rate_limit(120 * SECOND), 120 * SECOND, false),
        (rate_limit(121 * SECOND), Duration::ZERO, true),
        (Step::error(ErrorKind::Transport, "down"), Duration::ZERO, false),
    ] {
        let (task, model) = scripted([step, GOOD.into()]);
        assert_eq!(task.run(INPUT).await.unwrap_err().affects_every_call(), ends_a_run);
        task.run(INPUT).await.unwrap();
        assert_eq!(model.elapsed(), pause);
    }
}

#[tokio::test]
async fn a_pause_that_ends_at_the_deadline_is_not_begun() {
    let (task, model) = scripted([rate_limit(10 * SECOND), GOOD.into()]);
    task.run(INPUT).await.unwrap_err();
    let error = task.clone().deadline(10 * SECOND).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), model.elapsed()), (ErrorKind::RateLimit, Duration::ZERO));
    task.deadline(11 * SECOND).run(INPUT).await.unwrap();
}

#[tokio::test]
async fn giving_up_names_the_limit_that_was_reached() {
    let task = || scripted(BAD).0;
    for (task, start) in [
        (task().attempts(1), "gave up after 1 attempt: "),
        (task().attempts(2), "gave up after 2 attempts: "),
        (task().max_requests(2), "gave up at `max_requests` (2): "),
    ] {
        let error = task.run(INPUT).await.unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[tokio::test]
async fn a_cut_off_says_where_the_tokens_went() {
    for (output, reasoning, start) in [
        (None, None, "the reply was cut off: "),
        (Some(64), Some(0), "the reply was cut off after 64 tokens: "),
        (Some(64), Some(60), "the reply was cut off after 64 tokens, 60 of them reasoning: "),
    ] {
        let mut reply = Reply::new("{");
        reply.finish = Finish::CutOff;
        (reply.usage.output, reply.usage.reasoning) = (output, reasoning);
        let error = scripted([reply]).0.run(INPUT).await.unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
        assert_eq!((error.feedback(), error.violations().len()), (None, 0));
    }
}

#[tokio::test]
async fn a_blank_refusal_or_model_name_counts_as_none() {
    let mut reply = Reply::new(GOOD);
    (reply.refusal, reply.model) = (Some(" ".into()), Some(String::new()));
    let model = Scripted::new([reply]).with_profile(named("asked"));
    let done = Extractor::new(model).extract::<crate::Review>(INPUT).await.unwrap();
    assert_eq!((done.value.stars, &*done.record.attempts[0].model), (5, "asked"));
}

#[tokio::test]
async fn a_failed_attempt_counts_towards_usage_if_it_can_have_spent_tokens() {
    let outage = || BackendError::new(ErrorKind::Transport, "down");
    for (last, total) in [
        (Step::from(outage()), Some(12)),
        (outage().with_usage(Usage::new(5, 1)).into(), Some(18)),
        (Step::cut_off("{"), None),
        (Step::refusal("No."), None),
    ] {
        let (task, _) = scripted([Step::text(BAD[0]).usage(10, 2), last]);
        assert_eq!(task.run(INPUT).await.unwrap_err().record().usage().total(), total);
    }
}

#[tokio::test]
async fn cached_and_reasoning_tokens_add_up() {
    let usage = |times: u64| {
        let mut usage = Usage::new(10 * times, 5 * times);
        (usage.cached, usage.reasoning) = (Some(4 * times), Some(3 * times));
        usage
    };
    let replies = [BAD[0], GOOD].map(|text| {
        let mut reply = Reply::new(text);
        reply.usage = usage(1);
        reply
    });
    assert_eq!(scripted(replies).0.run(INPUT).await.unwrap().record.usage(), usage(2));
}

#[tokio::test]
async fn a_backend_error_hands_on_its_source_and_its_request_id() {
    let cause = BackendError::new(ErrorKind::Transport, "down")
        .with_source(std::io::Error::other("reset"))
        .with_request_id("r1");
    let error = scripted([cause]).0.run(INPUT).await.unwrap_err();
    assert_eq!(error.source().unwrap().to_string(), "reset");
    assert_eq!(error.record().attempts[0].request_id.as_deref(), Some("r1"));
    assert_eq!((error.kind().to_string(), error.kind().name()), ("transport".into(), "transport"));
}

#[test]
fn every_text_of_a_conversation_counts_towards_its_limit() {
    let input = Messages::from(vec![
        Message::User { parts: vec![Part::text("é"), Part::text("é")] },
        Message::assistant("abc"),
        Message::user("a"),
        calling(vec![call("1", "look", "{}"), call("2", "look", "{}")]),
        Message::tool("2", "seen"),
        Message::tool("1", ""),
    ]);
    let (task, _) = scripted([GOOD]);
    let request = task.clone().max_input_chars(14).request(&input).unwrap();
    assert_eq!(request.messages, Vec::from(input.clone()));
    let error = task.max_input_chars(13).request(&input).unwrap_err();
    assert!(error.to_string().contains("14 characters, but the limit is 13"), "{error}");
}

#[test]
fn attachments_share_one_limit() {
    let half = || Part::image_url("a".repeat((25 << 20) / 3 * 4));
    let (task, _) = scripted([GOOD]);
    assert!(task.request([Part::text(" "), half(), half()]).is_ok());
    let error = task.request([half(), half(), Part::image_url("abcd")]).unwrap_err();
    assert!(error.to_string().contains("more than 50 MiB"), "{error}");
    let error = task.request(Part::image_url("")).unwrap_err();
    assert!(error.to_string().contains("an attachment is empty"), "{error}");
}

#[test]
fn a_whole_reply_streams_as_its_text_its_calls_and_itself() {
    let text = Reply::from("a");
    assert_eq!(text.clone().into_chunks(), [Chunk::Text("a".into()), Chunk::Done(text.into())]);

    let calls = reply_with(vec![call("c1", "look", "{}")]);
    let (id, name) = (Some("c1".into()), Some("look".into()));
    let chunk = Chunk::Call { index: 0, id, name, arguments: "{}".into() };
    assert_eq!(calls.clone().into_chunks(), [chunk, Chunk::Done(calls.into())]);
}

#[derive(Debug, Deserialize, LlmSchema)]
enum Tool {
    Look,
    Delete {
        #[expect(dead_code)]
        ids: Vec<i64>,
    },
}

#[tokio::test]
async fn a_made_up_call_id_follows_those_in_the_history() {
    let model = Scripted::new([reply_with(vec![call("", "Look", "{}"), call("", "Look", "{}")])]);
    let earlier = calling(vec![call("call00007", "Look", "{}")]);
    let input = vec![Message::user("a"), earlier, Message::tool("call00007", "seen")];
    let turn = Extractor::new(model).tools::<Tool>().run(input).await.unwrap().value;
    let ids: Vec<_> = turn.calls.iter().map(|call| &*call.id).collect();
    assert_eq!(ids, ["call00008", "call00009"]);
}

#[tokio::test]
async fn a_bad_call_is_echoed_in_a_form_that_providers_take() {
    let long = "x".repeat(65);
    let bad = vec![call("1", "", "[]"), call("2", "a.b-é", "{}"), call("3", &long, "{")];
    let model = Scripted::new([reply_with(bad), "Done.".into()]);
    Extractor::new(model.clone()).tools::<Tool>().run(INPUT).await.unwrap();
    let echo = vec![call("1", "_", "{}"), call("2", "a_b-_", "{}"), call("3", &long[..64], "{}")];
    assert_eq!(model.requests()[1].messages[1], calling(echo));
}

#[tokio::test]
async fn a_cut_number_is_noticed_in_a_list_and_from_a_tool_s_result() {
    let input = vec![
        Message::user("Delete my last post."),
        calling(vec![call("1", "Look", "{}")]),
        Message::tool("1", "post -1790423358812345678"),
    ];
    let run = |dialect| {
        let mut profile = named("model");
        profile.dialect = dialect;
        let model = Scripted::new([Step::call("Delete", r#"{"ids": [1, -1790423358812345]}"#)]);
        let (task, input) = (Extractor::new(model.with_profile(profile)).tools::<Tool>(), &input);
        async move { task.run(input.clone()).await.err().map(|error| error.kind()) }
    };
    assert_eq!(run(Dialect::Local).await, Some(ErrorKind::Truncated));
    assert_eq!(run(Dialect::OpenAi).await, None);
}

#[tokio::test]
async fn a_bad_call_is_echoed_with_its_arguments_unless_they_are_too_large() {
    let arguments = r#"{"ids": ["the first"]}"#;
    for (max_bytes, echoed) in [(100, arguments), (10, "{}")] {
        let model = Scripted::new([reply_with(vec![call("1", "Delete", arguments)]), "No.".into()]);
        let schema = Tool::schema().max_bytes(max_bytes);
        Extractor::new(model.clone()).tools_with(&schema).run(INPUT).await.unwrap();
        let messages = &model.requests()[1].messages;
        assert_eq!(messages[1], calling(vec![call("1", "Delete", echoed)]));
        assert!(!messages[2].text().contains("Its arguments were"), "{messages:?}");
    }
}

#[tokio::test]
async fn a_flag_from_the_type_s_own_rule_reaches_the_result_and_the_record() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[llm(validate = doubts)]
    struct Rating {
        stars: u8,
    }
    fn doubts(rating: &Rating) -> Result<(), Reject> {
        if rating.stars == 5 { Err(Reject::flag("/stars", "too kind")) } else { Ok(()) }
    }

    let done = Extractor::new(Scripted::new([GOOD])).extract::<Rating>(INPUT).await.unwrap();
    let flags: Vec<_> = done.flags.iter().map(ToString::to_string).collect();
    assert_eq!(flags, ["/stars: too kind"]);
    assert_eq!(done.record.flags, ["/stars"]);
}
