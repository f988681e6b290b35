//! Each way in which a provider fails: the kind of error, its words, and the requests that it took.

use std::io::Read;
use std::net::TcpListener;
use std::time::Duration;

use serde_json::{Value, json};
use structout_core::ErrorKind::{self, *};
use structout_core::backend::{Backend, BackendError, Finish};
use structout_openai::{Api, Client};

use crate::fixtures::{KETTLE, completion, error, message_item, request, response, says};
use crate::server::{Canned, End, Server};

/// The first request and the two retries.
const RETRIED: usize = 3;

fn body(status: u16, json: &Value) -> Canned {
    Canned::json(status, json).retry_soon()
}

async fn check(api: Api, answer: Canned, kind: ErrorKind, requests: usize, words: &str) {
    let server = Server::scripted([answer]);
    let error = server.client().api(api).send(&request()).await.unwrap_err();
    assert_eq!((error.kind(), server.count()), (kind, requests), "{error}");
    assert!(error.to_string().contains(words), "{error}");
    assert!(!error.is_unsupported_mode(), "{error}");
}

/// Makes a test of each row: `name: answer => kind, requests, words in the message`.
macro_rules! faults {
    ($api:expr; $($name:ident: $answer:expr => $kind:expr, $requests:expr, $words:expr;)*) => {$(
        #[tokio::test]
        async fn $name() {
            check($api, $answer, $kind, $requests, $words).await;
        }
    )*};
}

faults! { Api::Chat;
    bad_key: error(401, "invalid_api_key", "Incorrect API key provided") => Auth, 1, "`Client::key`";
    forbidden: error(403, "unsupported_country_region_territory", "Country not supported") => Auth, 1, "Country";
    no_credit: error(429, "insufficient_quota", "You exceeded your current quota") => Quota, 1, "add credit";
    spend_limit: error(429, "project_spend_limit_exceeded", "Limit reached") => Quota, 1, "Limit reached";
    billing_inactive: error(429, "billing_not_active", "Not active") => Quota, 1, "add credit";
    rate_limit: error(429, "slow_down", "Too many requests") => RateLimit, RETRIED, "fewer requests";
    request_timeout: error(408, "", "Request timed out") => Timeout, RETRIED, "408";
    conflict: error(409, "", "Try again") => Transport, RETRIED, "409";
    server_error: error(500, "", "The server had an error") => Transport, RETRIED, "had an error";
    overloaded: error(503, "server_is_overloaded", "Overloaded") => Transport, RETRIED, "Overloaded";
    overloaded_529: error(529, "overloaded_error", "Overloaded") => Transport, RETRIED, "529";
    unknown_model: error(404, "model_not_found", "No such model") => Configuration, 1, "model's name";
    bad_request: error(400, "", "Invalid value for 'seed'") => Configuration, 1, "'seed'";
    bad_schema: error(400, "", "Invalid schema for response_format 'Product': In context=(), 'oneOf' is not permitted.")
        => Configuration, 1, "'oneOf'";
    context_overflow: error(400, "context_length_exceeded", "This model's maximum context length is 8192 tokens.")
        => BadInput, 1, "shorten";
    body_too_large: Canned::new(413, "text/plain", "Request Entity Too Large") => BadInput, 1, "shorten";
    bad_image: error(400, "image_parse_error", "You uploaded an unsupported image.") => BadInput, 1, "image";

    html_error_page: Canned::new(502, "text/html", "<html><h1>Bad Gateway</h1></html>").retry_soon()
        => Transport, RETRIED, "502: an HTML page";
    html_in_a_200: Canned::new(200, "text/html", "<!doctype html>Sign in").retry_soon()
        => Transport, RETRIED, "base URL";
    empty_error: Canned::new(500, "text/plain", "").retry_soon() => Transport, RETRIED, "no reason given";
    empty_body: Canned::new(200, "application/json", "").retry_soon() => Transport, RETRIED, "empty";
    not_json: Canned::new(200, "text/plain", "OK").retry_soon() => Transport, RETRIED, "not the API's JSON";
    half_a_body: Canned::new(200, "application/json", r#"{"choices":[{"#).retry_soon().then(End::Break)
        => Transport, RETRIED, "broke";
    empty_choices: body(200, &json!({ "choices": [] })) => Transport, RETRIED, "without choices";
    null_choices: body(200, &json!({ "choices": null })) => Transport, RETRIED, "without choices";

    azure_blocks_the_prompt: error(400, "content_filter", "The response was filtered") => Filtered, 1, "filter";
    deepseek_has_no_balance: error(402, "", "Insufficient Balance") => Quota, 1, "Insufficient Balance";
    deepseek_runs_out_of_resources: body(200, &completion(&json!({ "content": "{" }), "insufficient_system_resource"))
        => Transport, RETRIED, "stopped early";
    qwen_is_in_arrears: error(400, "Arrearage", "Access denied") => Quota, 1, "add credit";
    qwen_calls_a_rate_limit_a_quota: error(429, "insufficient_quota",
        "Allocated quota exceeded. For details, see: https://help.aliyun.com/zh/model-studio/error-code#token-limit")
        => RateLimit, RETRIED, "Allocated quota";
    qwen_blocks_the_prompt: error(400, "data_inspection_failed", "Inappropriate content") => Filtered, 1, "filter";
    groq_flex_tier_is_full: error(498, "capacity_exceeded", "At capacity") => Transport, RETRIED, "capacity";
    openrouter_fails_inside_a_200: body(200, &json!({ "error": { "code": 502, "message": "Upstream failed" } }))
        => Transport, RETRIED, "Upstream failed";
    openrouter_has_no_credit_inside_a_200: body(200, &json!({ "error": { "code": 402, "message": "No credit" } }))
        => Quota, 1, "No credit";
    openrouter_fails_beside_a_choice: body(200, &json!({
        "error": { "code": 429, "message": "Slow down" }, "choices": [{ "message": { "content": KETTLE } }],
    })) => RateLimit, RETRIED, "Slow down";
    openrouter_moderates: body(403, &json!({ "error": { "code": 403, "message": "Your input was flagged" } }))
        => Filtered, 1, "flagged";
    openrouter_passes_an_error_on: body(400, &json!({ "error": {
        "code": 400, "message": "Provider returned error",
        "metadata": { "raw": r#"{"error":{"message":"prompt is too long: 210000 tokens"}}"# },
    } })) => BadInput, 1, "210000";
    gemini_gives_400_for_a_bad_key: body(400, &json!([{ "error": {
        "code": 400, "message": "API key not valid.", "status": "INVALID_ARGUMENT",
        "details": [{ "reason": "API_KEY_INVALID" }],
    } }])) => Auth, 1, "API key not valid";
    xai_gives_400_for_a_bad_key: body(400, &json!({
        "code": "Client specified an invalid argument", "error": "Incorrect API key provided: xa***yz",
    })) => Auth, 1, "Incorrect API key";
    mistral_refuses_a_field: body(422, &json!({ "object": "error", "message": { "detail": [
        { "type": "extra_forbidden", "loc": ["body", "store"], "msg": "Extra inputs are not permitted" },
    ] } })) => Configuration, 1, "body.store: Extra inputs";
    vllm_cannot_compile_the_schema: body(400, &json!({
        "object": "error", "code": 400,
        "message": "The provided JSON schema contains features not supported by xgrammar.",
    })) => Configuration, 1, "xgrammar";
    ollama_blames_itself_for_a_bad_schema: error(500, "", "invalid JSON schema in format")
        => Configuration, 1, "dialect";
    llamacpp_is_loading: body(503, &json!({ "error": { "code": 503, "message": "Loading model" } }))
        => Transport, RETRIED, "Loading model";
}

faults! { Api::Responses;
    responses_unknown_model: error(400, "model_not_found", "No such model") => Configuration, 1, "model's name";
    responses_is_not_served: error(404, "", "Invalid URL (POST /v1/responses)") => Configuration, 1, "base URL";
    response_failed: body(200, &json!({
        "status": "failed", "output": [], "error": { "code": "server_error", "message": "It failed" },
    })) => Transport, RETRIED, "It failed";
    response_is_not_finished: body(200, &json!({ "status": "queued", "output": [] })) => Transport, RETRIED, "queued";
    response_has_no_output: body(200, &json!({ "status": "completed" })) => Transport, RETRIED, "without output";
}

#[tokio::test]
async fn only_a_recognised_reply_means_that_a_mode_is_unsupported() {
    for message in [
        "This response_format type is unavailable now",
        "Invalid parameter: 'response_format' of type 'json_schema' is not supported with this model.",
        "This model does not support response format `json_schema`.",
        "response_format value as json_schema is enabled only for api versions 2024-08-01-preview and later",
        "registry.ollama.ai/library/gemma:latest does not support tools",
    ] {
        let server = Server::scripted([error(400, "", message)]);
        let error = server.client().send(&request()).await.unwrap_err();
        assert!(error.is_unsupported_mode(), "{error}");
        assert_eq!(server.count(), 1);
    }
}

#[tokio::test]
async fn a_silent_or_stalled_server_times_out() {
    for end in [End::Silent, End::Stall] {
        let server = Server::scripted([Canned::new(200, "application/json", "\n\n").then(end)]);
        let client = server.client().timeout(Duration::from_millis(200)).retries(0);
        let error = client.send(&request()).await.unwrap_err();
        assert_eq!(error.kind(), Timeout, "{error}");
        assert!(error.to_string().contains("Client::timeout"), "{error}");
        assert!(server.count() <= 1);
    }
}

#[tokio::test]
async fn a_refused_connection_names_the_address() {
    // Bound and not listening: the port is ours, and refuses.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let origin = format!("http://{}", socket.local_addr().unwrap());
    let client = Client::new(&origin, "model").unwrap().retries(0);
    let error = client.send(&request()).await.unwrap_err();
    assert_eq!(error.kind(), Transport);
    assert!(error.to_string().starts_with(&format!("could not connect to {origin}")), "{error}");
}

#[tokio::test]
async fn a_connection_that_closes_unanswered_is_tried_again() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        for socket in listener.incoming().take(2) {
            socket.unwrap().read_exact(&mut [0]).unwrap();
        }
    });
    let client = Client::new(url, "model").unwrap().retries(1);
    let error = client.send(&request()).await.unwrap_err();
    assert!(error.kind() == Transport && error.to_string().contains("broke"), "{error}");
    server.join().unwrap();
}

#[tokio::test]
async fn a_reply_past_the_size_limit_is_refused_before_it_ends() {
    let endless = Canned::new(200, "application/json", " ".repeat((16 << 20) + 1)).then(End::Stall);
    check(Api::Chat, endless, Transport, 1, "max_reply_bytes").await;
}

#[tokio::test]
async fn a_long_message_is_shortened_to_one_line() {
    let server = Server::scripted([error(400, "", &"no\n\u{1b}[31m".repeat(100_000))]);
    let message = server.client().send(&request()).await.unwrap_err().to_string();
    assert!(message.len() < 1200 && !message.contains(char::is_control), "{message}");
}

#[tokio::test]
async fn an_error_keeps_the_status_and_the_request_id() {
    let server = Server::scripted([error(401, "", "No").header("x-request-id", "req_7")]);
    let error: BackendError = server.client().send(&request()).await.unwrap_err();
    assert_eq!((error.status(), error.request_id()), (Some(401), Some("req_7")));
}

#[tokio::test]
async fn each_finish_reason_is_read() {
    for (reason, finish) in [
        ("stop", Finish::Complete),
        ("a_reason_from_next_year", Finish::Complete),
        ("length", Finish::CutOff),
        ("model_length", Finish::CutOff),
        ("content_filter", Finish::Filtered),
        ("content_filter: RECITATION", Finish::Filtered),
    ] {
        let server =
            Server::scripted([body(200, &completion(&json!({ "content": KETTLE }), reason))]);
        assert_eq!(server.client().send(&request()).await.unwrap().finish, finish, "{reason}");
    }
    for (reason, finish) in
        [("max_output_tokens", Finish::CutOff), ("content_filter", Finish::Filtered)]
    {
        let mut incomplete = response(&[message_item(KETTLE, "final_answer")]);
        incomplete["status"] = json!("incomplete");
        incomplete["incomplete_details"] = json!({ "reason": reason });
        let server = Server::scripted([body(200, &incomplete)]);
        let reply = server.client().api(Api::Responses).send(&request()).await.unwrap();
        assert_eq!(reply.finish, finish, "{reason}");
    }
}

#[tokio::test]
async fn reasoning_is_never_taken_for_the_answer() {
    let draft = r#"{"title":"Draft","price":1}"#;
    for message in [
        json!({ "content": KETTLE, "reasoning_content": draft }),
        json!({ "content": KETTLE, "reasoning": draft, "refusal": null, "tool_calls": null }),
        json!({ "content": [
            { "type": "thinking", "thinking": [{ "type": "text", "text": draft }] },
            { "type": "text", "text": KETTLE },
        ] }),
    ] {
        let server = Server::scripted([body(200, &completion(&message, "stop"))]);
        assert_eq!(server.client().send(&request()).await.unwrap().text, KETTLE, "{message}");
    }

    let thought = json!({ "type": "reasoning", "id": "rs_1", "summary": [{ "text": draft }] });
    let output = [thought, message_item(draft, "commentary"), message_item(KETTLE, "final_answer")];
    let server = Server::scripted([body(200, &response(&output))]);
    let reply = server.client().api(Api::Responses).send(&request()).await.unwrap();
    assert_eq!(reply.text, KETTLE);
    assert_eq!((reply.usage.cached, reply.usage.reasoning), (Some(8), Some(21)));
}

#[tokio::test]
async fn a_sparse_or_padded_reply_is_read_and_its_usage_is_unknown() {
    for usage in [json!(null), json!("plenty"), json!({ "prompt_tokens": -1 })] {
        let reply = json!({ "choices": [{ "message": { "content": KETTLE } }], "usage": usage });
        let server = Server::scripted([Canned::new(200, "text/plain", format!("\n\n{reply}"))]);
        let reply = server.client().send(&request()).await.unwrap();
        assert_eq!((&*reply.text, reply.usage.input, reply.usage.output), (KETTLE, None, None));
    }
    let server = Server::scripted([says(KETTLE).header("x-request-id", "req_7")]);
    let reply = server.client().send(&request()).await.unwrap();
    assert_eq!((reply.usage.total(), reply.request_id.as_deref()), (Some(49), Some("req_7")));
    assert_eq!(reply.model.as_deref(), Some("model-2027"));
}

#[tokio::test]
async fn no_damaged_body_panics() {
    let mut random = fastrand::Rng::with_seed(7);
    let call = json!({ "id": "a", "function": { "name": "f", "arguments": "{}" } });
    let whole = [
        completion(&json!({ "content": KETTLE, "tool_calls": [call] }), "stop"),
        response(&[message_item(KETTLE, "final_answer")]),
        json!({ "error": { "code": 400, "message": { "detail": [{ "loc": ["a"], "msg": "é" }] } } }),
    ];
    let answers: Vec<_> = (0..300)
        .map(|_| {
            let mut json = random.choice(&whole).unwrap().clone();
            damage(&mut json, &mut random);
            Canned::json(*random.choice(&[200, 200, 400]).unwrap(), &json)
        })
        .collect();
    let server = Server::scripted(answers);
    let client = server.client().retries(0);
    for api in [Api::Chat, Api::Responses].repeat(150) {
        if let Err(error) = client.clone().api(api).send(&request()).await {
            assert!(error.to_string().starts_with(&server.origin), "{error}");
        }
    }
    assert_eq!(server.count(), 300);
}

/// Replaces one value, at any depth, with one of another type.
fn damage(json: &mut Value, random: &mut fastrand::Rng) {
    let children: Vec<_> = match json {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    match random.choice(children) {
        Some(child) if random.u8(..5) > 0 => damage(child, random),
        _ => {
            *json =
                random.choice([json!(null), json!(-1), json!(""), json!([0]), json!({})]).unwrap();
        }
    }
}
