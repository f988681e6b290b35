//! A planted key and a private string reach no error, `Debug`, record or span.

use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};

use serde_json::json;
use structout_core::Extractor;
use structout_openai::Client;
use tracing::instrument::WithSubscriber;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::fixtures::{Product, Streamed, completion, delta, error, says, sse};
use crate::server::{Canned, End, Server};

const KEY: &str = "sk-planted-0123456789abcdefghij";
const PRIVATE: &str = "private-diagnosis";

/// Everything that a program could log, with every span and event at every level.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

impl Log {
    fn add(&self, text: &dyn Debug) {
        writeln!(self.0.lock().unwrap(), "{text:?} {text:#?}").unwrap();
    }

    fn add_error(&self, error: &(dyn std::error::Error + 'static)) {
        for cause in std::iter::successors(Some(error), |error| error.source()) {
            self.add(&(cause.to_string(), cause));
        }
    }

    /// The text, in which not even half of the key may be.
    fn checked(&self) -> String {
        let text = self.0.lock().unwrap().clone();
        for secret in [&KEY[..15], &KEY[15..], PRIVATE] {
            assert!(!text.contains(secret), "{secret} is in:\n{text}");
        }
        text
    }
}

impl Subscriber for Log {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }
    fn new_span(&self, span: &Attributes<'_>) -> Id {
        self.add(span.values());
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, values: &Record<'_>) {
        self.add(values);
    }
    fn event(&self, event: &Event<'_>) {
        self.add(event);
    }
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

/// All that can be logged of a call that fails, whole and streamed.
async fn log_of_failure(client: Client) -> String {
    let log = Log::default();
    let extractor = Extractor::new(client.clone());
    let task = extractor.task::<Product>().system(PRIVATE);
    let calls = async {
        let error = task.run(PRIVATE).await.unwrap_err();
        log.add_error(&error);
        log.add(&(error.record(), serde_json::to_string(error.record()), error.backend_error()));
        if let Err(error) = Streamed::read(&client, &task.request(PRIVATE).unwrap()).await.outcome {
            log.add_error(&error);
        }
    };
    calls.with_subscriber(log.clone()).await;
    log.add(&(client, extractor, task));
    log.checked()
}

/// A client for each place where a key can be put.
fn keyed_clients(origin: &str) -> [Client; 7] {
    let at = |url: String| Client::new(url, "model").unwrap();
    let plain = || at(origin.to_owned());
    [
        plain().key(KEY),
        plain().preset("azure").unwrap().key(KEY),
        plain().header("x-gateway", format!("Token {KEY}")).unwrap(),
        plain().body_field("api_key", KEY),
        at(format!("{origin}/v1?key={KEY}")),
        at(format!("{origin}/{KEY}/v1")),
        at(origin.replace("://", &format!("://user:{KEY}@"))),
    ]
}

#[tokio::test]
async fn a_providers_words_are_shown_without_the_key() {
    let refusal = json!({ "refusal": format!("Its own words about {KEY}") });
    for answer in [
        error(401, "invalid_api_key", &format!("Its own words: {KEY}.")),
        error(500, "", &format!("Its own words: {}...", &KEY[..20])).header("x-request-id", KEY),
        Canned::new(400, "text/plain", format!("{}Its own words {KEY}", "x".repeat(970))),
        Canned::json(200, &completion(&refusal, "stop")),
    ] {
        let server = Server::scripted([answer]);
        for client in keyed_clients(&server.origin) {
            let log = log_of_failure(client).await;
            assert!(log.contains("Its own words") && log.contains("[redacted]"), "{log}");
        }
    }
}

#[tokio::test]
async fn no_failure_repeats_the_key_or_any_text() {
    let both = format!("{KEY} {PRIVATE}");
    let in_error = |status, error| Canned::json(status, &json!({ "error": error }));
    for answer in [
        says(&format!(r#"{{"title":"{both}","price":"{both}","{both}":1}}"#)),
        says(&both),
        Canned::json(200, &completion(&json!({ "content": both }), "length")),
        Canned::json(200, &json!({ "choices": both })),
        Canned::json(200, &json!({ "choices": [{ "message": { "refusal": [both] } }] })),
        Canned::new(502, "text/html", format!("<html>{both}</html>")),
        Canned::new(400, "application/json", format!(r#"{{"request":"{both}"#)),
        Canned::new(302, "text/plain", "").header("location", &format!("/{KEY}/{PRIVATE}")),
        Canned::events(sse(&[delta(&json!({ "content": both }), None)])).then(End::Break),
        in_error(400, json!({ "code": "json_validate_failed", "failed_generation": both })),
        in_error(500, json!({ "message": format!("Failed to parse input at pos 3: {both}") })),
        in_error(400, json!({ "message": format!("[{{'msg': 'Bad', 'input': '{both}'}}]") })),
        Canned::json(422, &json!({ "detail": [{ "msg": "Bad", "input": both }] })),
    ] {
        let server = Server::scripted([answer.retry_soon()]);
        for client in keyed_clients(&server.origin) {
            let log = log_of_failure(client).await;
            assert!(log.contains("gen_ai.request.model"), "the spans were not seen: {log}");
        }
    }
}

#[tokio::test]
async fn a_failed_connection_does_not_show_its_url() {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    for client in keyed_clients(&format!("http://{}", socket.local_addr().unwrap())) {
        assert!(log_of_failure(client.retries(0)).await.contains("could not connect"));
    }
}

#[tokio::test]
async fn a_success_leaves_no_text_in_its_record_or_spans() {
    let server = Server::scripted([says(&format!(r#"{{"title":"{PRIVATE}","price":"1"}}"#))]);
    let (log, extractor) = (Log::default(), Extractor::new(server.client().key(KEY)));
    let done = extractor.extract::<Product>(PRIVATE).with_subscriber(log.clone()).await.unwrap();
    assert_eq!(done.value.title, PRIVATE);
    log.add(&done.record);
    log.checked();
}

#[test]
fn a_key_in_the_wrong_argument_is_not_quoted() {
    let (log, client) = (Log::default(), Client::new("http://localhost/v1", "model").unwrap());
    for result in [
        Client::new(KEY, "model"),
        Client::new(format!("htp://{KEY}@localhost"), "model"),
        Client::from_vars(KEY, |_| None),
        Client::from_vars(&format!("{KEY}/model"), |_| None),
        Client::from_vars("openai/model", |_| Some(KEY.into())),
        client.clone().header(format!("Bearer {KEY}"), "x"),
        client.header("x-key", format!("{KEY}\0")),
    ] {
        log.add_error(&result.unwrap_err());
    }
    log.checked();
}
