//! The type, the requests and the replies that most tests share.

use std::path::PathBuf;

use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::backend::{Backend, BackendError, Chunk, Output, Reply, Request};
use structout_core::{Dialect, LlmSchema, Message};
use structout_openai::Client;

use crate::server::Canned;

/// A product for sale. Its fields are not in alphabetical order.
#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
pub(crate) struct Product {
    pub(crate) title: String,
    #[llm(range(min = 0.0))]
    pub(crate) price: f64,
}

pub(crate) const INPUT: &str = "The Kettle costs $25.";
pub(crate) const KETTLE: &str = r#"{"title":"Kettle","price":25}"#;

/// What a shop assistant can do.
#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tool {
    /// Finds an order.
    LookUp {
        #[llm(range(min = 1))]
        order: u32,
    },
    /// Calls a person.
    HandOver,
}

/// A request for a product in strict mode.
pub(crate) fn request() -> Request {
    let schema = Product::schema().json_schema(Dialect::OpenAi).unwrap();
    Request::new(vec![Message::user(INPUT)], Output::Schema(schema))
}

/// A Chat Completions body.
pub(crate) fn completion(message: &Value, finish_reason: &str) -> Value {
    json!({
        "id": "chatcmpl-1", "object": "chat.completion", "model": "model-2027",
        "choices": [{ "index": 0, "message": message, "finish_reason": finish_reason }],
        "usage": { "prompt_tokens": 40, "completion_tokens": 9, "total_tokens": 49 },
    })
}

/// A complete Chat Completions reply.
pub(crate) fn says(text: &str) -> Canned {
    Canned::json(200, &completion(&json!({ "role": "assistant", "content": text }), "stop"))
}

/// A Responses body.
pub(crate) fn response(output: &[Value]) -> Value {
    json!({
        "id": "resp_a1", "object": "response", "model": "model-2027", "status": "completed",
        "error": null, "incomplete_details": null, "output": output,
        "usage": {
            "input_tokens": 40, "output_tokens": 30, "total_tokens": 70,
            "input_tokens_details": { "cached_tokens": 8 },
            "output_tokens_details": { "reasoning_tokens": 21 },
        },
    })
}

/// A message among a response's output items.
pub(crate) fn message_item(text: &str, phase: &str) -> Value {
    json!({
        "type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "phase": phase,
        "content": [{ "type": "output_text", "text": text, "annotations": [], "logprobs": [] }],
    })
}

/// A call among a response's output items.
pub(crate) fn call_item(id: &str, arguments: &str) -> Value {
    json!({
        "type": "function_call", "id": "fc_1", "status": "completed",
        "call_id": id, "name": "look_up", "arguments": arguments,
    })
}

/// Reasoning among a response's output items.
pub(crate) fn reasoning_item() -> Value {
    json!({ "type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed" })
}

/// A call in a Chat Completions message.
pub(crate) fn tool_call(id: &str, arguments: &str) -> Value {
    json!({ "id": id, "type": "function", "function": { "name": "look_up", "arguments": arguments } })
}

/// An error in OpenAI's shape.
pub(crate) fn error(status: u16, code: &str, message: &str) -> Canned {
    let error = json!({ "message": message, "type": "error", "param": null, "code": code });
    Canned::json(status, &json!({ "error": error })).retry_soon()
}

/// An event stream with one event for each value.
pub(crate) fn sse(events: &[Value]) -> String {
    let event = |data: &Value| match data["type"].as_str() {
        Some(name) => format!("event: {name}\ndata: {data}\n\n"),
        None => format!("data: {data}\n\n"),
    };
    events.iter().map(event).collect()
}

/// A Chat Completions event.
pub(crate) fn delta(delta: &Value, finish_reason: Option<&str>) -> Value {
    let choice = json!({ "index": 0, "delta": delta, "finish_reason": finish_reason });
    json!({ "id": "chatcmpl-1", "model": "model-2027", "choices": [choice], "usage": null })
}

pub(crate) const DONE: &str = "data: [DONE]\n\n";

/// All that a stream gave.
pub(crate) struct Streamed {
    pub(crate) pieces: Vec<Chunk>,
    pub(crate) outcome: Result<Reply, BackendError>,
}

impl Streamed {
    /// Reads the stream to its end, which must be exactly one reply or one error.
    pub(crate) async fn read(client: &Client, request: &Request) -> Self {
        let mut chunks: Vec<_> = match client.stream(request).await {
            Ok(chunks) => chunks.collect().await,
            Err(error) => vec![Err(error)],
        };
        let outcome = chunks.pop().expect("a stream is never empty").map(|last| match last {
            Chunk::Done(reply) => *reply,
            other => panic!("the stream ended with {other:?}"),
        });
        let pieces: Vec<_> = chunks.into_iter().map(Result::unwrap).collect();
        assert!(!pieces.iter().any(|piece| matches!(piece, Chunk::Done(_))));
        Self { pieces, outcome }
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        let texts = self.pieces.iter().filter_map(|piece| match piece {
            Chunk::Text(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }

    /// The pieces of the arguments of the call at `index`.
    pub(crate) fn arguments(&self, index: usize) -> Vec<&str> {
        let arguments = self.pieces.iter().filter_map(|piece| match piece {
            Chunk::Call { index: at, arguments, .. } if *at == index => Some(arguments.as_str()),
            _ => None,
        });
        arguments.collect()
    }
}

/// A JSON file that is kept outside the repository, or `None` after saying that the test is skipped.
pub(crate) fn shared(path: &str) -> Option<Value> {
    let Some(folder) = std::env::var_os("STRUCTOUT_SHARED") else {
        // Not `eprintln!`, which the test harness hides.
        let note =
            format!("skipped: a test needs {path} under STRUCTOUT_SHARED, which is not set\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
        return None;
    };
    Some(serde_json::from_slice(&std::fs::read(PathBuf::from(folder).join(path)).unwrap()).unwrap())
}
