//! Streams of both APIs. Unless a test says otherwise, the server sends one byte at a time.

use std::time::Duration;

use serde_json::{Value, json};
use structout_core::ErrorKind;
use structout_core::backend::{Finish, Usage};
use structout_openai::Api;

use crate::fixtures::{
    DONE, KETTLE, Streamed, delta, error, message_item, request, response, says, sse,
};
use crate::server::{Canned, End, Server};

async fn stream(api: Api, body: impl Into<String>) -> Streamed {
    let server = Server::scripted([Canned::events(body).byte_by_byte()]);
    let streamed = Streamed::read(&server.client().api(api), &request()).await;
    assert_eq!(server.count(), 1, "a stream that has begun is never sent again");
    assert_eq!(server.bodies()[0]["stream"], true);
    streamed
}

fn text(text: &str) -> Value {
    delta(&json!({ "content": text }), None)
}

fn finish(reason: &str) -> Value {
    delta(&json!({}), Some(reason))
}

fn text_event(index: u32, text: &str) -> Value {
    json!({ "type": "response.output_text.delta", "output_index": index, "delta": text })
}

fn item_event(event: &str, index: u32, item: &Value) -> Value {
    json!({ "type": format!("response.output_item.{event}"), "output_index": index, "item": item })
}

fn completed(output: &[Value]) -> Value {
    json!({ "type": "response.completed", "response": response(output) })
}

#[tokio::test]
async fn chat_gives_text_as_it_comes_and_usage_after_the_finish_reason() {
    let azure = json!({ "choices": [], "id": "", "model": "", "prompt_filter_results": [] });
    let thought = delta(&json!({ "content": null, "reasoning_content": "Hmm" }), None);
    let usage = json!({ "choices": [], "usage": { "prompt_tokens": 40, "completion_tokens": 9 } });
    let events = sse(&[azure, thought, text("水壶 "), text("🫖"), finish("stop"), usage]);
    let padded = format!("\u{feff}: OPENROUTER PROCESSING\n\n\n{events}: keep-alive\n\n{DONE}");

    for body in [padded.replace('\n', "\r\n"), padded.trim_end().to_owned(), padded] {
        let streamed = stream(Api::Chat, body).await;
        assert_eq!(streamed.texts(), ["水壶 ", "🫖"]);
        let reply = streamed.outcome.unwrap();
        assert_eq!((&*reply.text, reply.usage), ("水壶 🫖", Usage::new(40, 9)));
        assert_eq!(reply.model.as_deref(), Some("model-2027"));
    }
}

#[tokio::test]
async fn responses_gives_the_answer_but_not_the_commentary() {
    let (aside, answer) = (message_item("Hmm", "commentary"), message_item("水壶", "final_answer"));
    let body = sse(&[
        json!({ "type": "response.created", "response": { "status": "in_progress" } }),
        item_event("added", 0, &aside),
        text_event(0, "Hmm"),
        json!({ "type": "keepalive" }),
        json!({ "type": "response.from_next_year", "delta": { "a": 1 } }),
        item_event("added", 1, &answer),
        text_event(1, "水"),
        text_event(1, "壶"),
        completed(&[aside, answer]),
    ]);
    let streamed = stream(Api::Responses, body).await;
    assert_eq!(streamed.texts(), ["水", "壶"]);
    let reply = streamed.outcome.unwrap();
    assert_eq!((&*reply.text, reply.usage.total()), ("水壶", Some(70)));
}

#[tokio::test]
async fn a_last_event_without_its_items_keeps_those_that_were_streamed() {
    let answer = message_item(KETTLE, "final_answer");
    let body = sse(&[text_event(0, KETTLE), item_event("done", 0, &answer), completed(&[])]);
    assert_eq!(stream(Api::Responses, body).await.outcome.unwrap().text, KETTLE);
}

#[tokio::test]
async fn a_cut_off_or_refused_stream_says_so() {
    let reply = stream(Api::Chat, sse(&[text("{"), finish("length")]) + DONE).await.outcome;
    assert_eq!(reply.unwrap().finish, Finish::CutOff);

    let incomplete = json!({ "type": "response.incomplete", "response": { "output": [] } });
    let reply = stream(Api::Responses, sse(&[text_event(0, "{"), incomplete])).await.outcome;
    assert_eq!(reply.unwrap().finish, Finish::CutOff);

    let refusal = |words| delta(&json!({ "refusal": words }), None);
    let body = sse(&[refusal("I can"), refusal("not."), finish("stop")]) + DONE;
    let reply = stream(Api::Chat, body).await.outcome;
    assert_eq!(reply.unwrap().refusal.as_deref(), Some("I cannot."));
}

#[tokio::test]
async fn a_stream_that_ends_at_any_byte_before_its_last_event_fails() {
    let chat = sse(&[text(KETTLE), finish("stop")]) + DONE;
    let responses = sse(&[text_event(0, KETTLE), completed(&[])]);
    for (api, whole) in [(Api::Chat, chat), (Api::Responses, responses)] {
        let length = whole.trim_end().len();
        let server = Server::answering(move |seen| Canned::events(&whole[..seen.number]));
        let client = server.client().api(api);
        for end in 0..length {
            let error = Streamed::read(&client, &request()).await.outcome.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Transport, "{error} at {end}");
        }
        Streamed::read(&client, &request()).await.outcome.unwrap();
    }
}

#[tokio::test]
async fn done_without_a_finish_reason_is_no_success() {
    for (api, first) in [(Api::Chat, text(KETTLE)), (Api::Responses, text_event(0, KETTLE))] {
        let error = stream(api, sse(&[first]) + DONE).await.outcome.unwrap_err();
        assert!(error.to_string().contains("before the model had finished"), "{error}");
    }
}

#[tokio::test]
async fn an_error_in_mid_stream_follows_the_text_before_it() {
    use ErrorKind::{Quota, RateLimit, Transport};
    let failed =
        json!({ "status": "failed", "error": { "code": "server_error", "message": "Oh" } });
    let mut beside_a_choice = finish("error");
    beside_a_choice["error"] = json!({ "code": 429, "message": "Oh" });
    for (api, event, kind) in [
        (Api::Chat, json!({ "error": { "message": "Oh", "type": "server_error" } }), Transport),
        (Api::Chat, beside_a_choice, RateLimit),
        (Api::Chat, json!({ "choices": [], "x_groq": { "error": "Oh" } }), Transport),
        (
            Api::Responses,
            json!({ "type": "error", "code": "rate_limit_exceeded", "message": "Oh" }),
            RateLimit,
        ),
        (
            Api::Responses,
            json!({ "type": "error", "error": { "code": "insufficient_quota", "message": "Oh" } }),
            Quota,
        ),
        (Api::Responses, json!({ "type": "response.failed", "response": failed }), Transport),
    ] {
        let first = if api == Api::Chat { text("{") } else { text_event(0, "{") };
        let streamed = stream(api, sse(&[first, event, finish("stop")]) + DONE).await;
        assert_eq!(streamed.texts(), ["{"]);
        let error = streamed.outcome.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains("Oh"), "{error:?}");
    }
}

#[tokio::test]
async fn groq_sends_bad_output_as_an_error_event() {
    let error = json!({ "error": { "code": "tool_use_failed", "failed_generation": "<tool>" } });
    let streamed = stream(Api::Chat, format!("event: error\ndata: {error}\n\n")).await;
    assert_eq!(streamed.outcome.unwrap_err().output(), Some("<tool>"));
}

#[tokio::test]
async fn a_broken_or_stalled_connection_fails_after_the_text_that_came() {
    for (end, kind) in [(End::Break, ErrorKind::Transport), (End::Stall, ErrorKind::Timeout)] {
        let server = Server::scripted([Canned::events(sse(&[text("{")])).then(end)]);
        let client = server.client().timeout(Duration::from_secs(2));
        let streamed = Streamed::read(&client, &request()).await;
        assert_eq!(streamed.texts(), ["{"]);
        assert_eq!((streamed.outcome.unwrap_err().kind(), server.count()), (kind, 1));
    }
}

#[tokio::test]
async fn a_stream_ends_at_its_last_event_although_the_connection_stays_open() {
    for (api, body) in
        [(Api::Chat, sse(&[finish("stop")]) + DONE), (Api::Responses, sse(&[completed(&[])]))]
    {
        let server = Server::scripted([Canned::events(body).then(End::Stall)]);
        Streamed::read(&server.client().api(api), &request()).await.outcome.unwrap();
    }
}

#[tokio::test]
async fn an_endless_stream_is_refused_at_the_size_limit() {
    let thought = delta(&json!({ "reasoning": "Hmm" }), None);
    for endless in [
        sse(&[text(&"a".repeat(100))]).repeat(11),
        sse(&[thought]).repeat(200),
        format!("data: {}", "a".repeat(1001)),
    ] {
        let server = Server::scripted([Canned::events(endless).then(End::Stall)]);
        let streamed = Streamed::read(&server.client().max_reply_bytes(1000), &request()).await;
        assert!(streamed.outcome.unwrap_err().to_string().contains("max_reply_bytes"));
    }
}

#[tokio::test]
async fn a_stream_that_fails_to_start_is_tried_again_and_may_come_whole() {
    let server = Server::scripted([error(429, "", "Slow down"), says(KETTLE)]);
    let streamed = Streamed::read(&server.client(), &request()).await;
    assert_eq!((streamed.texts(), server.count()), (vec![KETTLE], 2));
    assert_eq!(server.bodies()[1]["stream_options"], json!({ "include_usage": true }));
}

#[tokio::test]
async fn mistral_gets_no_stream_options_and_groq_no_streamed_schema() {
    let server = Server::scripted([says(KETTLE)]);
    for preset in ["mistral", "groq"] {
        assert_eq!(Streamed::read(&server.posing_as(preset), &request()).await.texts(), [KETTLE]);
    }
    let [mistral, groq] = &server.bodies()[..] else { panic!() };
    assert_eq!((&mistral["stream"], mistral.get("stream_options")), (&json!(true), None));
    assert_eq!(groq.get("stream"), None);
}

/// The id, name and arguments of each call, which the pieces must add up to.
fn calls(streamed: &Streamed) -> Vec<[&str; 3]> {
    let calls = &streamed.outcome.as_ref().unwrap().calls;
    for (index, call) in calls.iter().enumerate() {
        assert_eq!(streamed.arguments(index).concat(), call.arguments);
    }
    calls.iter().map(|call| [&*call.id, &*call.name, &*call.arguments]).collect()
}

async fn stream_calls(pieces: &[Value]) -> Streamed {
    let events: Vec<_> =
        pieces.iter().map(|piece| delta(&json!({ "tool_calls": [piece] }), None)).collect();
    stream(Api::Chat, sse(&events) + &sse(&[finish("stop")]) + DONE).await
}

#[tokio::test]
async fn chat_joins_the_pieces_of_interleaved_calls() {
    let streamed = stream_calls(&[
        json!({ "index": 0, "id": "a", "function": { "name": "f", "arguments": "" } }),
        json!({ "index": 1, "id": "b", "function": { "name": "g", "arguments": "{" } }),
        json!({ "index": 0, "function": { "arguments": "{\"x\":" } }),
        json!({ "index": 1, "id": "", "function": { "name": "g", "arguments": "}" } }),
        json!({ "index": 0, "id": "a", "function": { "name": null, "arguments": "1}" } }),
    ])
    .await;
    assert_eq!(calls(&streamed), [["a", "f", r#"{"x":1}"#], ["b", "g", "{}"]]);
}

#[tokio::test]
async fn whole_calls_stay_apart_without_an_index_or_an_id() {
    let streamed = stream_calls(&[
        json!({ "id": "", "function": { "name": "f", "arguments": "{}" } }),
        json!({ "id": "", "function": { "name": "f", "arguments": { "x": 1 } } }),
    ])
    .await;
    assert_eq!(calls(&streamed), [["", "f", "{}"], ["", "f", r#"{"x":1}"#]]);

    let whole =
        |id| json!({ "index": 0, "id": id, "function": { "name": "f", "arguments": "{}" } });
    let streamed = stream_calls(&[whole("a"), whole("b")]).await;
    assert_eq!(calls(&streamed), [["a", "f", "{}"], ["b", "f", "{}"]]);
}

#[tokio::test]
async fn responses_streams_calls_with_or_without_an_output_index() {
    for has_index in [true, false] {
        let call = |id, arguments| json!({ "type": "function_call", "call_id": id, "name": "f", "arguments": arguments });
        let mut events = Vec::new();
        for (index, id) in (1..).zip(["a", "b", "c"]) {
            let piece = |text| json!({ "type": "response.function_call_arguments.delta", "output_index": index, "delta": text });
            events.extend([item_event("added", index, &call(id, "")), piece("{"), piece("}")]);
        }
        for event in events.iter_mut().filter(|_| !has_index) {
            event["output_index"].take();
        }
        events.push(completed(&["a", "b", "c"].map(|id| call(id, "{}"))));
        let streamed = stream(Api::Responses, sse(&events)).await;
        assert_eq!(calls(&streamed), ["a", "b", "c"].map(|id| [id, "f", "{}"]));
    }
}
