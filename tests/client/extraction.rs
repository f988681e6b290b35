//! The client under a task: what a user gets, and how many requests it took.

use std::time::Duration;

use futures_util::TryStreamExt;
use serde_json::json;
use structout_core::{Error, ErrorKind, Event, Extracted, Extractor, Mode, Task};
use structout_openai::{Api, Client};

use crate::fixtures::{
    DONE, INPUT, KETTLE, Product, completion, delta, error, message_item, response, says, sse,
    tool_call,
};
use crate::server::{Canned, End, Server};

const NEGATIVE: &str = r#"{"title":"Kettle","price":-1}"#;

fn task(client: Client) -> Task<Product> {
    Extractor::new(client).task()
}

/// Runs a task against `answers`, and checks that the record counts what the server saw.
async fn run(answers: &[Canned]) -> (Result<Extracted<Product>, Error>, Server) {
    let server = Server::scripted(answers);
    let result = task(server.client()).run(INPUT).await;
    let record = result.as_ref().map_or_else(Error::record, |done| &done.record);
    assert_eq!(record.requests() as usize, server.count());
    (result, server)
}

#[tokio::test]
async fn either_api_gives_a_value_and_its_record() {
    let answers =
        [says(KETTLE), Canned::json(200, &response(&[message_item(KETTLE, "final_answer")]))];
    for (api, answer) in [Api::Chat, Api::Responses].into_iter().zip(answers) {
        let server = Server::scripted([answer.header("x-request-id", "req_7")]);
        let done = task(server.client().api(api)).run(INPUT).await.unwrap();
        assert_eq!(done.value, Product { title: "Kettle".into(), price: 25.0 });
        let [attempt] = &done.record.attempts[..] else { panic!("{:?}", done.record) };
        assert_eq!((&*attempt.model, attempt.request_id.as_deref()), ("model-2027", Some("req_7")));
        assert_eq!((attempt.mode, attempt.usage.input), (Mode::Strict, Some(40)));
    }
}

#[tokio::test]
async fn the_type_is_in_the_prompt_unless_the_provider_shows_the_schema() {
    let server = Server::scripted([says(KETTLE)]);
    for (preset, is_in_prompt) in [("vllm", true), ("deepseek", true), ("openai", false)] {
        task(server.posing_as(preset)).run(INPUT).await.unwrap();
        let messages = server.bodies().pop().unwrap()["messages"].to_string();
        assert_eq!(messages.contains("price"), is_in_prompt, "{preset}");
    }
}

#[tokio::test]
async fn an_invalid_or_blank_reply_is_asked_about_again() {
    let null =
        Canned::json(200, &completion(&json!({ "content": null, "reasoning": KETTLE }), "stop"));
    for bad in [says(NEGATIVE), says("   \n"), null, says(r#"{"title": "Kettle"#)] {
        let (result, server) = run(&[bad, says(KETTLE)]).await;
        assert_eq!(result.unwrap().value.title, "Kettle");
        let [first, second] = &server.bodies()[..] else { panic!("{} requests", server.count()) };
        assert_eq!(second["messages"][1], first["messages"][1]);
        assert!(!second["messages"][2]["content"].as_str().unwrap().trim().is_empty());
        assert_eq!(second["messages"][3]["role"], "user");
    }
}

#[tokio::test]
async fn a_streamed_task_restarts_after_a_bad_reply() {
    let streamed = |text: &str| {
        let pieces: Vec<_> = text.chars().map(|c| delta(&json!({ "content": c }), None)).collect();
        Canned::events(sse(&pieces) + &sse(&[delta(&json!({}), Some("stop"))]) + DONE)
    };
    let server = Server::scripted([streamed(NEGATIVE), error(503, "", "Down"), streamed(KETTLE)]);
    let events: Vec<_> = task(server.client()).stream(INPUT).try_collect().await.unwrap();

    let mut shown = String::new();
    for event in &events {
        match event {
            Event::Text { delta, .. } => shown.push_str(delta),
            Event::Restart => shown.push('|'),
            _ => {}
        }
    }
    assert_eq!(shown, "Kettle|Kettle");
    let Some(Event::Done(done)) = events.last() else { panic!("{events:?}") };
    assert_eq!((done.record.requests(), server.count()), (3, 3));
}

#[tokio::test]
async fn groqs_bad_output_in_a_400_is_a_bad_reply() {
    for output in [NEGATIVE, ""] {
        let error = json!({ "code": "json_validate_failed", "message": "Failed", "failed_generation": output });
        let (result, server) =
            run(&[Canned::json(400, &json!({ "error": error })), says(KETTLE)]).await;
        assert_eq!((result.unwrap().record.attempts.len(), server.count()), (2, 2));
    }
}

#[tokio::test]
async fn a_cut_off_refused_or_filtered_reply_ends_the_call() {
    let refusal = json!({ "content": null, "refusal": "I cannot help with that." });
    for (message, reason, kind, words) in [
        (json!({ "content": KETTLE }), "length", ErrorKind::Truncated, "max_tokens"),
        (json!({ "content": KETTLE }), "content_filter", ErrorKind::Filtered, "filter"),
        (refusal, "stop", ErrorKind::Refused, "I cannot help with that."),
        (json!({ "content": KETTLE }), "refusal", ErrorKind::Refused, "refused"),
    ] {
        let (result, server) = run(&[Canned::json(200, &completion(&message, reason))]).await;
        let error = result.unwrap_err();
        assert_eq!((error.kind(), server.count()), (kind, 1), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[tokio::test]
async fn responses_tells_of_a_refusal_and_of_a_cut_that_a_local_server_hides() {
    let mut refusal = message_item("", "final_answer");
    refusal["content"] = json!([{ "type": "refusal", "refusal": "I cannot." }]);
    for (item, cap, kind) in [
        (refusal, 99, ErrorKind::Refused),
        (message_item(KETTLE, "final_answer"), 30, ErrorKind::Truncated),
    ] {
        let server = Server::scripted([Canned::json(200, &response(&[item]))]);
        let client = server.client().api(Api::Responses).max_tokens(cap);
        assert_eq!((task(client).run(INPUT).await.unwrap_err().kind(), server.count()), (kind, 1));
    }
}

#[tokio::test]
async fn unsupported_modes_are_stepped_down_from_once() {
    let unsupported = error(400, "", "This response_format type is unavailable now");
    let server = Server::scripted([unsupported.clone(), unsupported, says(KETTLE)]);
    let extractor = Extractor::new(server.client());
    for _ in 0..2 {
        extractor.extract::<Product>(INPUT).await.unwrap();
    }
    let bodies = server.bodies();
    let formats: Vec<_> =
        bodies.iter().map(|body| body["response_format"]["type"].as_str()).collect();
    assert_eq!(formats, [Some("json_schema"), Some("json_object"), None, None]);
    assert!(bodies[1]["messages"].to_string().to_lowercase().contains("json"));
}

#[tokio::test]
async fn a_bad_schema_is_not_hidden_by_stepping_down() {
    let (result, server) =
        run(&[error(500, "", "invalid JSON schema in format"), says(KETTLE)]).await;
    assert_eq!((result.unwrap_err().kind(), server.count()), (ErrorKind::Configuration, 1));
}

#[tokio::test]
async fn a_forced_tool_gives_the_value_also_where_it_cannot_be_forced() {
    let mut call = tool_call("call_1", KETTLE);
    call["function"]["name"] = json!("Product");
    let called = Canned::json(200, &completion(&json!({ "tool_calls": [call] }), "tool_calls"));
    let refused = error(400, "", "Thinking mode does not support this tool_choice");
    let server = Server::scripted([refused, called]);
    let done = task(server.client()).mode(Mode::Tool).run(INPUT).await.unwrap();
    assert_eq!(done.value.title, "Kettle");
    let choices: Vec<_> = server.bodies().iter().map(|body| body["tool_choice"].clone()).collect();
    assert_eq!(choices, [json!("required"), json!(null)]);
}

#[tokio::test]
async fn an_outage_falls_back_and_each_server_gets_only_its_own_key() {
    let (down, up) = (Server::scripted([error(503, "", "Down")]), Server::scripted([says(KETTLE)]));
    let extractor = Extractor::new(down.client().key("first")).fallback(up.client().key("second"));
    let done = extractor.extract::<Product>(INPUT).await.unwrap();
    assert_eq!((down.count(), up.count(), done.record.requests()), (3, 1, 4));
    assert_eq!(up.requests()[0].header("authorization"), Some("Bearer second"));
}

#[tokio::test]
async fn the_cap_on_requests_covers_the_clients_retries() {
    let server = Server::scripted([says(NEGATIVE), error(500, "", "Down")]);
    let error = task(server.client().retries(9)).max_requests(3).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), server.count()), (ErrorKind::Transport, 3));
}

#[tokio::test]
async fn no_retry_is_waited_for_past_the_deadline() {
    let server =
        Server::scripted([Canned::new(429, "text/plain", "").header("retry-after", "100")]);
    let error =
        task(server.client()).deadline(Duration::from_secs(90)).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), server.count()), (ErrorKind::RateLimit, 1));
    assert_eq!(error.retry_after(), Some(Duration::from_secs(100)));
}

#[tokio::test]
async fn the_deadline_cancels_a_request() {
    let server = Server::scripted([says("").then(End::Silent)]);
    let error =
        task(server.client()).deadline(Duration::from_secs(2)).run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), server.count()), (ErrorKind::Timeout, 1));
    server.hung_up().await;
}
