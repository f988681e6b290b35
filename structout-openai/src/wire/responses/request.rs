//! The body of a Responses request.

use serde::Serialize;
use serde_json::Value;
use structout_core::backend::{Output, ToolCall};
use structout_core::{Message, Part};

use super::reply::read_items;
use crate::param::Param;
use crate::wire::body::{Body, Function, StrictSchema};
use crate::wire::{Api, Plan, state};

pub(in crate::wire) fn encode(plan: &Plan<'_>) -> Vec<u8> {
    let (settings, request) = (plan.settings, plan.request);
    // Not `instructions`: JSON mode looks for the word "json" in the input alone.
    let mut input: Vec<_> =
        request.system.iter().map(|text| message("system", Content::Text(text))).collect();
    for turn in &request.messages {
        match turn {
            Message::User { parts } => {
                input.push(message("user", Content::Parts(parts.iter().map(piece).collect())));
            }
            Message::Assistant { text, calls, state } => {
                let items =
                    state::open(state.as_ref(), settings, Api::Responses).and_then(Value::as_array);
                add_assistant(&mut input, text, calls, items.map_or(&[], Vec::as_slice));
            }
            Message::Tool { call_id, text } => {
                input.push(Item::FunctionCallOutput { call_id, output: text });
            }
        }
    }

    let mut body = Body::new(&settings.body_fields);
    body.field("model", &settings.model);
    body.field("store", false);
    body.field("input", input);
    match &request.output {
        Output::Text => {}
        Output::Json => body.member("text", "format", Format::JsonObject),
        Output::Schema(schema) => {
            body.member("text", "format", Format::JsonSchema(StrictSchema::new(schema)));
        }
        Output::Tools { tools, .. } => {
            let strict = Some(plan.sends(Param::StrictTools));
            let tools: Vec<_> =
                tools.iter().map(|tool| Tool::Function(Function { tool, strict })).collect();
            body.field("tools", tools);
            body.optional("tool_choice", plan.sends(Param::ToolChoice).then_some("required"));
        }
    }
    body.optional(
        "include",
        plan.sends(Param::EncryptedReasoning).then_some(["reasoning.encrypted_content"]),
    );
    body.optional("temperature", plan.temperature());
    body.optional("max_output_tokens", plan.cap());
    if let Some(effort) = &settings.reasoning_effort {
        body.member("reasoning", "effort", effort);
    }
    body.optional("stream", plan.stream.then_some(true));
    body.finish()
}

/// Replays a turn's own `items` if it can, and else says the turn anew.
fn add_assistant<'a>(
    input: &mut Vec<Item<'a>>,
    text: &'a str,
    calls: &'a [ToolCall],
    items: &'a [Value],
) {
    if can_replay(items, text, calls) {
        // The task may have repaired a call since.
        let mut calls = calls.iter();
        return input.extend(items.iter().map(|item| {
            let mut item = item.clone();
            if let Some(call) = (item["type"] == "function_call").then(|| calls.next()).flatten() {
                item["call_id"] = call.id.as_str().into();
                item["name"] = call.name.as_str().into();
                item["arguments"] = call.arguments.as_str().into();
            }
            Item::Replayed(item)
        }));
    }
    if !text.is_empty() || calls.is_empty() {
        let phase =
            items.iter().any(|item| item["phase"] == "final_answer").then_some("final_answer");
        input.push(Item::Message { role: "assistant", content: Content::Text(text), phase });
    }
    input.extend(calls.iter().map(|call| Item::FunctionCall {
        call_id: &call.id,
        name: &call.name,
        arguments: &call.arguments,
    }));
}

/// Nothing is stored, so reasoning can come back only with its encrypted content. Without it, an
/// id would make the server look for the reasoning that went before that item.
fn can_replay(items: &[Value], text: &str, calls: &[ToolCall]) -> bool {
    let is_lost =
        |item: &Value| item["type"] == "reasoning" && !item["encrypted_content"].is_string();
    let replied = read_items(items);
    let is_unchanged = replied.text == text && replied.calls.len() == calls.len();
    !items.is_empty() && is_unchanged && !items.iter().any(is_lost)
}

fn message<'a>(role: &'static str, content: Content<'a>) -> Item<'a> {
    Item::Message { role, content, phase: None }
}

fn piece(part: &Part) -> Piece<'_> {
    match part {
        Part::Text { text } => Piece::Text { text },
        Part::Image { url } => Piece::Image { image_url: url, detail: "auto" },
        Part::Pdf { name, url } => Piece::File { filename: name, file_data: url },
        _ => unreachable!("`Plan::body` refuses other parts"),
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Item<'a> {
    Message {
        role: &'static str,
        content: Content<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        phase: Option<&'static str>,
    },
    FunctionCall {
        call_id: &'a str,
        name: &'a str,
        arguments: &'a str,
    },
    FunctionCallOutput {
        call_id: &'a str,
        output: &'a str,
    },
    #[serde(untagged)]
    Replayed(Value),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Text(&'a str),
    Parts(Vec<Piece<'a>>),
}

#[derive(Serialize)]
#[serde(tag = "type")]
enum Piece<'a> {
    #[serde(rename = "input_text")]
    Text { text: &'a str },
    #[serde(rename = "input_image")]
    Image { image_url: &'a str, detail: &'static str },
    #[serde(rename = "input_file")]
    File { filename: &'a str, file_data: &'a str },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Format<'a> {
    JsonObject,
    JsonSchema(StrictSchema<'a>),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Tool<'a> {
    Function(Function<'a>),
}
