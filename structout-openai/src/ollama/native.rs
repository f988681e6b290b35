//! The two questions that only Ollama's own API answers. `None` means that it did not answer.

use serde_json::{Value, json};
use structout_core::backend::{Output, Request, ToolCall};
use structout_core::{Message, Part};

use crate::Client;

/// The context with which `model` is loaded.
pub(super) async fn context_length(client: &Client, model: &str) -> Option<u64> {
    let loaded = client.ask("/api/ps", None).await?;
    let untagged = |name: &str| name.trim_end_matches(":latest").to_lowercase();
    let entry = loaded["models"]
        .as_array()?
        .iter()
        .find(|entry| entry["name"].as_str().map(untagged) == Some(untagged(model)));
    entry?["context_length"].as_u64().filter(|tokens| *tokens > 0)
}

/// Whether the whole prompt fits. This costs one token: a prompt that fits is in the server's
/// cache by now, and one that does not is refused unread.
pub(super) async fn fits(client: &Client, model: &str, request: &Request) -> Option<bool> {
    let system = request.system.iter().map(|text| json!({ "role": "system", "content": &**text }));
    let mut body = json!({
        "model": model,
        "messages": system.chain(request.messages.iter().flat_map(messages)).collect::<Vec<_>>(),
        "truncate": false,
        "stream": false,
        "options": { "num_predict": 1 },
    });
    if let Output::Tools { tools, .. } = &request.output {
        body["tools"] =
            tools.iter().map(|tool| json!({ "type": "function", "function": tool })).collect();
    }
    let answer = client.ask("/api/chat", Some(body)).await?;
    match answer["error"].as_str() {
        Some(error) => (error.contains("exceed") && error.contains("context")).then_some(false),
        None => answer["done"].as_bool().map(|_| true),
    }
}

/// A message as Ollama's `/v1` passes it on, which is one for each part.
fn messages(message: &Message) -> Vec<Value> {
    let user = |part: &Part| match part {
        Part::Text { text } => json!({ "role": "user", "content": text }),
        Part::Image { url } | Part::Pdf { url, .. } => {
            json!({ "role": "user", "images": [url.rsplit(',').next()] })
        }
        _ => unreachable!("`Plan::body` refuses other parts"),
    };
    let call = |call: &ToolCall| {
        let arguments: Value = serde_json::from_str(&call.arguments).unwrap_or_default();
        json!({ "function": { "name": call.name, "arguments": arguments } })
    };
    match message {
        Message::User { parts } => parts.iter().map(user).collect(),
        Message::Assistant { text, calls, .. } => {
            vec![
                json!({ "role": "assistant", "content": text, "tool_calls": calls.iter().map(call).collect::<Vec<_>>() }),
            ]
        }
        Message::Tool { text, .. } => vec![json!({ "role": "tool", "content": text })],
    }
}
