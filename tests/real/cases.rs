//! What both servers must do.

use futures_util::TryStreamExt;
use serde::Deserialize;
use serde_json::Value;
use structout_core::backend::{Backend, Chunk, Finish, Output, Reply, Request, ToolCall};
use structout_core::{
    Error, ErrorKind, Event, Extracted, Extractor, LlmSchema, Message, Messages, Mode, Task,
};
use structout_openai::{Api, Client};

use crate::local::{Local, Program};

/// No text of any length is allowed, so a grammar always brings the reply to an end.
#[derive(Debug, Deserialize, LlmSchema)]
struct Review {
    mood: Mood,
    recommends: bool,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Mood {
    Happy,
    Angry,
}

const REVIEW: &str = "I love this kettle.";

fn reviews(client: &Client, mode: Mode) -> Task<Review> {
    Extractor::new(client.clone()).task().mode(mode).attempts(1)
}

/// Runs the task, after checking that the request asks for `format` and describes the type.
async fn review(
    local: &Local,
    mode: Mode,
    format: Option<&str>,
) -> Result<Extracted<Review>, Error> {
    let (client, task) = (local.client(), reviews(&local.client(), mode));
    let body: Value =
        serde_json::from_str(&client.body(&task.request(REVIEW).unwrap()).unwrap()).unwrap();
    assert_eq!(body["response_format"]["type"].as_str(), format);
    assert!(body["messages"][0]["content"].as_str().unwrap().contains("recommends"));
    assert_eq!(body["messages"][1]["content"], REVIEW);
    task.run(REVIEW).await
}

/// The model's text, whether or not it was a review.
fn value_or_bad_reply(result: &Result<Extracted<Review>, Error>) -> &str {
    match result {
        Ok(done) => &done.reply().text,
        Err(error) => {
            assert!(matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Truncated), "{error}");
            error.reply().unwrap()
        }
    }
}

pub(crate) async fn strict_mode_gives_a_value(local: &Local) {
    let done = review(local, Mode::Strict, Some("json_schema")).await.unwrap();
    let Review { mood, recommends } = &done.value;
    assert_eq!(
        done.json(),
        format!(r#"{{"mood":"{mood:?}","recommends":{recommends}}}"#).to_lowercase()
    );
    assert_eq!(done.record.requests(), 1);
    assert!(done.record.usage().total() > Some(20), "{:?}", done.record);
}

pub(crate) async fn json_mode_gives_a_value_or_says_why_not(local: &Local) {
    let result = review(local, Mode::Json, Some("json_object")).await;
    assert!(value_or_bad_reply(&result).trim_start().starts_with('{'), "{result:?}");
}

pub(crate) async fn prompt_mode_gives_a_value_or_says_why_not(local: &Local) {
    assert_ne!(value_or_bad_reply(&review(local, Mode::Prompt, None).await), "");
}

pub(crate) async fn a_cut_off_reply_is_an_error(local: &Local) {
    for (api, mode) in [(Api::Chat, Mode::Strict), (Api::Responses, Mode::Prompt)] {
        let task = reviews(&local.client().api(api).max_tokens(3), mode).attempts(3);
        let error = task.run(REVIEW).await.unwrap_err();
        assert_eq!(
            (error.kind(), error.record().requests()),
            (ErrorKind::Truncated, 1),
            "{api:?}: {error}"
        );
    }
}

/// Each digit is one token.
pub(crate) fn digits(tokens: usize) -> Message {
    Message::user("1".repeat(tokens))
}

async fn assert_overflows(client: &Client, messages: Vec<Message>) {
    let error = Extractor::new(client.clone()).text().run(messages).await.unwrap_err();
    assert_eq!((error.kind(), error.record().requests()), (ErrorKind::BadInput, 1), "{error}");
    assert!(
        error.to_string().contains("context") && error.to_string().contains("shorten"),
        "{error}"
    );
}

pub(crate) async fn an_overflowing_prompt_is_an_error(local: &Local) {
    let (client, context) = local.unknown_client();
    for api in [Api::Chat, Api::Responses] {
        assert_overflows(&client.clone().api(api), vec![digits(context + 50)]).await;
    }
}

pub(crate) async fn a_prompt_that_nearly_fills_the_context_is_none(local: &Local) {
    let (client, _) = local.unknown_client();
    let request =
        Request::new(vec![digits(200), Message::assistant("1"), digits(10)], Output::Text);
    // The second time it is cached.
    for _ in 0..2 {
        assert!(client.send(&request).await.unwrap().usage.input > Some(211));
    }
}

pub(crate) async fn an_input_that_later_messages_push_out_is_an_error(local: &Local) {
    let (client, context) = local.unknown_client();
    assert_overflows(&client, vec![digits(context - 30), Message::assistant("1"), digits(40)])
        .await;
}

/// The reply, which the pieces before it must add up to, and their number.
async fn stream(client: &Client, request: &Request) -> (Reply, usize) {
    let mut chunks: Vec<_> = client.stream(request).await.unwrap().try_collect().await.unwrap();
    let Some(Chunk::Done(reply)) = chunks.pop() else { panic!("the stream had no end") };
    let (mut text, mut all_arguments) = (String::new(), String::new());
    for chunk in &chunks {
        match chunk {
            Chunk::Text(more) => text.push_str(more),
            Chunk::Call { arguments, .. } => all_arguments.push_str(arguments),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(text, reply.text);
    assert_eq!(all_arguments, reply.calls.iter().map(|call| &*call.arguments).collect::<String>());
    assert!(reply.usage.total().is_some(), "{reply:?}");
    (*reply, chunks.len())
}

pub(crate) async fn a_stream_adds_up_to_a_value(local: &Local) {
    let task = reviews(&local.client(), Mode::Strict);
    let (reply, pieces) = stream(&local.client(), &task.request(REVIEW).unwrap()).await;
    assert!(pieces > 3 && reply.finish == Finish::Complete, "{reply:?}");

    let events: Vec<_> = task.stream(REVIEW).try_collect().await.unwrap();
    let [Event::Value { path, .. }, .., Event::Done(done)] = &events[..] else {
        panic!("{events:?}")
    };
    assert_eq!((&*path.to_string(), done.record.requests()), ("/mood", 1));
}

pub(crate) async fn responses_works_whole_and_streamed(local: &Local) {
    let client = local.client().api(Api::Responses).max_tokens(32);
    let task = reviews(&client, Mode::Strict);
    let (reply, pieces) = stream(&client, &task.request(REVIEW).unwrap()).await;
    assert!(pieces > 3, "{reply:?}");
    for result in [task.run(REVIEW).await, task.accept(reply).await] {
        assert_ne!(value_or_bad_reply(&result), "");
        // llama.cpp does not enforce a schema through Responses.
        assert!(result.is_ok() || local.program == Program::LlamaCpp, "{result:?}");
    }
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Tool {
    /// Finds an order.
    LookUp { order: u32 },
}

/// Ollama cannot force a call, so past calls show the model what to do.
fn after_examples(question: &str) -> Messages {
    let mut history = Messages::new();
    for order in [3, 5] {
        let (id, arguments) = (format!("call_{order}"), format!(r#"{{"order":{order}}}"#));
        let call = ToolCall { id: id.clone(), name: "look_up".into(), arguments };
        history.extend([
            Message::user(format!("Where is order {order}?")),
            Message::Assistant { text: String::new(), calls: vec![call], state: None },
            Message::tool(id, "shipped"),
        ]);
    }
    history.push(Message::user(question));
    history
}

pub(crate) async fn a_tool_is_called_and_its_result_is_taken(local: &Local) {
    let tools = Extractor::new(local.client()).tools::<Tool>();
    let mut history = after_examples("Where is order 7?");
    let turn = tools.clone().require_call().resume(&mut history).await.unwrap().value;
    let (Tool::LookUp { order }, Some(Message::Assistant { calls, .. })) =
        (&turn.calls[0].tool, history.last())
    else {
        panic!("the call is not in the history");
    };
    assert_eq!(calls[0].arguments, format!(r#"{{"order":{order}}}"#));

    history.extend(turn.calls.iter().map(|call| call.result("shipped")));
    let reply = local.client().max_tokens(1).send(&tools.request(history).unwrap()).await.unwrap();
    assert!(reply.usage.input > Some(100), "{reply:?}");
}

pub(crate) async fn a_tool_call_streams(local: &Local) {
    let tools = Extractor::new(local.client()).tools::<Tool>().require_call();
    let request = tools.request(after_examples("Where is order 7?")).unwrap();
    let (reply, _) = stream(&local.client(), &request).await;
    assert_ne!(tools.accept(reply).await.unwrap().value.calls[0].id, "");
}

pub(crate) async fn a_task_streams_its_events(local: &Local) {
    let events = reviews(&local.client(), Mode::Strict).stream(REVIEW);
    let events: Vec<_> = events.try_collect().await.unwrap();
    let [told @ .., Event::Done(done)] = &events[..] else { panic!("{events:?}") };
    let (whole, mut paths) = (done.to_value(), Vec::new());
    for event in told {
        let Event::Value { path, json } = event else { panic!("{event:?}") };
        assert_eq!(whole.pointer(&path.to_string()), Some(json));
        paths.push(path.to_string());
    }
    assert_eq!(paths, ["/mood", "/recommends"]);
    assert!(done.record.attempts[0].usage.output > Some(3), "{:?}", done.record);
}

pub(crate) async fn a_number_that_the_grammar_cuts_is_an_error(local: &Local) {
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Post {
        #[expect(dead_code, reason = "no value may come of it")]
        id: u64,
    }

    let input = vec![
        Message::user("id: 111"),
        Message::assistant(r#"{"id": 111}"#),
        Message::user("id: 1790423358812345678"),
    ];
    let task = Extractor::new(local.client()).task::<Post>().format_instructions("");
    let error = task.mode(Mode::Strict).run(input).await.unwrap_err();
    assert!(error.to_string().contains("16 digits"), "{error}");
}
