//! Exchanges recorded from real Ollama and llama.cpp servers, played back.

use serde_json::{Value, json};
use structout_core::backend::{Backend, BackendError, Finish, Output, Reply, Request};
use structout_core::{ErrorKind, Message};

use crate::fixtures::{Streamed, shared};
use crate::server::{Canned, Server};

/// The outcome of the capture, and how many completions were asked for.
///
/// A stream must give the same pieces as it was recorded, whole, byte by byte and cut at random.
async fn replay(name: &str) -> Option<(Result<Reply, BackendError>, usize)> {
    let capture = shared(&format!("captures/{name}.json"))?;
    let sent = &capture["request"]["body"];
    let texts = sent["messages"].as_array().unwrap().iter().map(|message| &message["content"]);
    let prompt: String = texts.filter_map(Value::as_str).collect();
    let request = Request::new(vec![Message::user(prompt)], Output::Text);

    let headers = capture["headers"].as_array().unwrap();
    let media_type = &headers.iter().find(|header| header[0] == "Content-Type").unwrap()[1];
    let answer = Canned::new(
        serde_json::from_value(capture["status"].clone()).unwrap(),
        media_type.as_str().unwrap(),
        capture["body"].as_str().unwrap(),
    );
    if sent["stream"] != true {
        let server = Server::scripted([answer]);
        let outcome = server.client().send(&request).await;
        return Some((
            outcome,
            server.paths().iter().filter(|path| path.starts_with("/v1")).count(),
        ));
    }

    let recorded =
        answer.clone().cut(serde_json::from_value(capture["chunk_lengths"].clone()).unwrap());
    let mut random = fastrand::Rng::with_seed(7);
    let mut answers = vec![recorded, answer.clone(), answer.clone().byte_by_byte()];
    answers.extend(
        (0..20).map(|_| answer.clone().cut((0..99).map(|_| random.usize(1..200)).collect())),
    );
    let (ways, server) = (answers.len(), Server::scripted(answers));
    let (client, outcome) =
        (server.client(), |streamed: &Streamed| format!("{:?}", streamed.outcome));
    let first = Streamed::read(&client, &request).await;
    for _ in 1..ways {
        let again = Streamed::read(&client, &request).await;
        assert_eq!((&again.pieces, outcome(&again)), (&first.pieces, outcome(&first)));
    }
    if let Ok(reply) = &first.outcome {
        assert_eq!(first.texts().concat(), reply.text);
        assert_eq!(
            first.arguments(0).concat(),
            reply.calls.first().map_or("", |call| &call.arguments)
        );
    }
    assert_eq!(server.count(), ways);
    Some((first.outcome, 1))
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[tokio::test]
async fn answers() {
    for (name, price, input, output) in [
        ("llamacpp-json-schema", 25.0, 42, 23),
        ("llamacpp-stream", 25.0, 42, 23),
        ("ollama-json-schema", 100.0, 21, 24),
        ("ollama-stream", 100.0, 21, 24),
    ] {
        let Some((reply, requests)) = replay(name).await else { return };
        let reply = reply.unwrap();
        assert_eq!(parsed(&reply.text), json!({ "name": "Kettle", "price": price }), "{name}");
        assert_eq!((reply.usage.input, reply.usage.output), (Some(input), Some(output)), "{name}");
        assert_eq!((reply.finish, requests), (Finish::Complete, 1), "{name}");
    }
}

#[tokio::test]
async fn tool_calls() {
    for name in ["llamacpp-tools", "llamacpp-tools-stream", "ollama-tools-stream"] {
        let Some((reply, _)) = replay(name).await else { return };
        let [call] = &reply.unwrap().calls[..] else { panic!("{name} has one call") };
        assert!(call.name == "Product" && !call.id.is_empty(), "{name}");
        assert_eq!(parsed(&call.arguments), json!({ "name": "Kettle", "price": 25 }), "{name}");
    }
}

#[tokio::test]
async fn unfinished_answers() {
    for (name, text, finish) in [
        ("llamacpp-length", "{\n  \"name\": \"", Finish::CutOff),
        ("ollama-stop-incomplete", r#"{"v": [1, "]}"#, Finish::Complete),
    ] {
        let Some((reply, _)) = replay(name).await else { return };
        let reply = reply.unwrap();
        assert_eq!((&*reply.text, reply.finish), (text, finish));
    }
}

#[tokio::test]
async fn errors() {
    for (name, kind, requests, words) in [
        ("llamacpp-bad-schema", ErrorKind::Configuration, 1, "JSON schema conversion failed"),
        ("llamacpp-context-overflow", ErrorKind::BadInput, 1, "2130 tokens"),
        ("llamacpp-stream-error", ErrorKind::Transport, 1, "Failed to parse input at pos 32;"),
        ("ollama-bad-schema", ErrorKind::Configuration, 1, "invalid JSON schema"),
        // The recording has no answer for Ollama's own routes, so the client checks through `/v1`.
        ("ollama-context-overflow", ErrorKind::BadInput, 2, "OLLAMA_CONTEXT_LENGTH"),
    ] {
        let Some((outcome, sent)) = replay(name).await else { return };
        let error = outcome.unwrap_err();
        assert_eq!((error.kind(), sent), (kind, requests), "{name}: {error}");
        assert!(error.to_string().contains(words) && !error.is_unsupported_mode(), "{error}");
    }
}
