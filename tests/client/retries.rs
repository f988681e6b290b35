//! When a request is sent again, and how.

use std::time::{Duration, Instant};

use serde_json::json;
use structout_core::ErrorKind;
use structout_core::backend::Backend;

use crate::fixtures::{KETTLE, error, message_item, request, response, says};
use crate::server::{Canned, End, Server};

fn busy() -> Canned {
    Canned::json(429, &json!({ "error": { "message": "Slow down" } }))
}

#[tokio::test]
async fn a_rate_limit_and_an_outage_are_ridden_out() {
    let server = Server::scripted([busy().retry_soon(), error(503, "", "Down"), says(KETTLE)]);
    assert_eq!(server.client().send(&request()).await.unwrap().text, KETTLE);
    let bodies = server.bodies();
    assert_eq!(bodies, [&bodies[0]; 3].map(Clone::clone));
}

#[tokio::test]
async fn a_timeout_is_tried_again() {
    let server = Server::scripted([says("").then(End::Silent), says(KETTLE)]);
    let client = server.client().timeout(Duration::from_secs(2));
    assert_eq!(client.send(&request()).await.unwrap().text, KETTLE);
    assert_eq!(server.count(), 2);
}

#[tokio::test]
async fn the_number_of_retries_is_a_setting() {
    for retries in [0, 5] {
        let server = Server::scripted([busy().retry_soon()]);
        server.client().retries(retries).send(&request()).await.unwrap_err();
        assert_eq!(server.count(), retries as usize + 1);
    }
}

#[tokio::test]
async fn the_wait_is_the_hint_or_else_doubles_from_half_a_second() {
    for (answer, least) in [(busy().header("retry-after", "1"), 2000), (busy(), 375 + 750)] {
        let (server, started) = (Server::scripted([answer]), Instant::now());
        server.client().send(&request()).await.unwrap_err();
        assert!(started.elapsed() >= Duration::from_millis(least));
    }
}

#[tokio::test]
async fn each_form_of_hint_is_read() {
    let retry_info = json!([{ "error": { "code": 429, "details": [{ "retryDelay": "59s" }] } }]);
    for (answer, milliseconds) in [
        (busy().header("retry-after", "7"), Some(7000)),
        (busy().header("retry-after", "0.25"), Some(250)),
        (busy().header("retry-after", "7").header("retry-after-ms", "30"), Some(30)),
        (Canned::json(429, &retry_info), Some(59_000)),
        (busy().header("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT"), None),
        (busy().header("retry-after", "-1"), None),
        (busy().header("retry-after", "NaN"), None),
        (busy().header("retry-after", "soon"), None),
    ] {
        let server = Server::scripted([answer]);
        let error = server.client().retries(0).send(&request()).await.unwrap_err();
        assert_eq!(error.retry_after(), milliseconds.map(Duration::from_millis));
    }
}

#[tokio::test]
async fn a_hint_of_over_two_minutes_is_reported_instead_of_waited_for() {
    for hint in ["121", "1e300", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        let server = Server::scripted([busy().header("retry-after", hint)]);
        let error = server.client().send(&request()).await.unwrap_err();
        assert_eq!((error.kind(), server.count()), (ErrorKind::RateLimit, 1));
        assert!(error.retry_after() > Some(Duration::from_secs(120)));
    }
}

#[tokio::test]
async fn the_server_may_ask_for_a_retry_or_forbid_one_but_not_revive_a_spent_quota() {
    for (answer, should_retry, requests) in [
        (error(500, "", "Down"), "false", 1),
        (error(400, "", "Odd"), "true", 3),
        (error(429, "insufficient_quota", "Spent"), "true", 1),
    ] {
        let server = Server::scripted([answer.header("x-should-retry", should_retry)]);
        server.client().send(&request()).await.unwrap_err();
        assert_eq!(server.count(), requests);
    }
}

const NO_TEMPERATURE: &str = "Unsupported value: 'temperature' does not support 0 with this model. \
                              Only the default (1) value is supported.";

#[tokio::test]
async fn a_refused_default_is_left_out_from_then_on() {
    let no_max_tokens = "Unsupported parameter: 'max_tokens' is not supported with this model. \
                         Use 'max_completion_tokens' instead.";
    let server = Server::scripted([
        error(400, "unsupported_value", NO_TEMPERATURE),
        error(400, "unsupported_parameter", no_max_tokens),
        says(KETTLE),
    ]);
    let client = server.client().retries(0);
    client.send(&request()).await.unwrap();
    client.clone().send(&request()).await.unwrap();

    let sent = |name| server.bodies().iter().map(|body| !body[name].is_null()).collect::<Vec<_>>();
    assert_eq!(sent("temperature"), [true, false, false, false]);
    assert_eq!(sent("max_tokens"), [true, true, false, false]);
    assert_eq!(sent("max_completion_tokens"), [false, false, true, true]);
}

#[tokio::test]
async fn a_refusal_that_goes_on_ends_the_call() {
    let server = Server::scripted([error(400, "", NO_TEMPERATURE)]);
    let error = server.client().send(&request()).await.unwrap_err();
    assert_eq!((error.kind(), server.count()), (ErrorKind::Configuration, 2));
}

#[tokio::test]
async fn the_users_own_setting_is_never_dropped() {
    let too_many = "max_tokens is too large: 99999. This model supports at most 16384.";
    for message in [NO_TEMPERATURE, too_many] {
        let server = Server::scripted([error(400, "", message), says(KETTLE)]);
        let client = server.client().temperature(0.0).max_tokens(99_999);
        let error = client.send(&request()).await.unwrap_err();
        assert_eq!((error.kind(), server.count()), (ErrorKind::Configuration, 1), "{error}");
    }
}

#[tokio::test]
async fn the_default_cap_gives_way_to_a_short_context() {
    let message = "This model's maximum context length is 4096 tokens. However, you requested \
                   4136 tokens (40 in the messages, 4096 in the completion).";
    let server = Server::scripted([error(400, "", message), says(KETTLE)]);
    server.posing_as("vllm").send(&request()).await.unwrap();
    let caps: Vec<_> = server.bodies().iter().map(|body| body["max_tokens"].as_u64()).collect();
    assert_eq!(caps, [Some(4096), None]);
}

#[tokio::test]
async fn a_model_that_needs_responses_gets_it() {
    let message = "This model is only supported in v1/responses and not in v1/chat/completions.";
    let answer = Canned::json(200, &response(&[message_item(KETTLE, "final_answer")]));
    let server = Server::scripted([error(404, "", message), answer]);
    assert_eq!(server.posing_as("openai").send(&request()).await.unwrap().text, KETTLE);
    assert_eq!(server.paths(), ["/v1/chat/completions", "/v1/responses"]);
}
