//! The body of a Chat Completions request.

use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;
use serde_json::{Map, Value, json};
use structout_core::backend::{Output, ToolCall};
use structout_core::{Message, Part};

use crate::param::Param;
use crate::preset::Quirk;
use crate::wire::body::{Body, Function, StrictSchema};
use crate::wire::{Api, Plan, state};

pub(in crate::wire) fn encode(plan: &Plan<'_>) -> Vec<u8> {
    let (settings, request) = (plan.settings, plan.request);
    let system = request.system.as_deref().map(|content| Entry::System { content });
    let messages: Vec<_> = system
        .into_iter()
        .chain(request.messages.iter().map(|message| entry(message, plan)))
        .collect();

    let mut body = Body::new(&settings.body_fields);
    body.field("model", &settings.model);
    body.field("messages", messages);
    match &request.output {
        Output::Text => {}
        Output::Json => {
            let schema =
                settings.preset.has(Quirk::JsonNeedsSchema).then(|| json!({ "type": "object" }));
            body.field("response_format", Format::JsonObject { schema });
        }
        Output::Schema(schema) => {
            body.field(
                "response_format",
                Format::JsonSchema { json_schema: StrictSchema::new(schema) },
            );
        }
        Output::Tools { tools, .. } => {
            let strict = plan.sends(Param::StrictTools).then_some(true);
            let tools: Vec<_> =
                tools.iter().map(|tool| Tool { function: Function { tool, strict } }).collect();
            body.field("tools", tools);
            // The object form, which names the tool, silently becomes `auto` on llama.cpp.
            body.optional("tool_choice", plan.sends(Param::ToolChoice).then_some("required"));
        }
    }
    body.optional("temperature", plan.temperature());
    body.optional(
        if plan.sends(Param::MaxTokens) { "max_tokens" } else { "max_completion_tokens" },
        plan.cap(),
    );
    body.optional("reasoning_effort", settings.reasoning_effort.as_ref());
    body.optional("stream", plan.stream.then_some(true));
    if plan.sends(Param::StreamOptions) {
        body.member("stream_options", "include_usage", true);
    }
    body.finish()
}

fn entry<'a>(message: &'a Message, plan: &Plan<'_>) -> Entry<'a> {
    match message {
        Message::User { parts } => match parts.as_slice() {
            [Part::Text { text }] => Entry::User { content: Content::Text(text) },
            parts => Entry::User { content: Content::Parts(parts.iter().map(piece).collect()) },
        },
        Message::Assistant { text, calls, state } => assistant(text, calls, state.as_ref(), plan),
        Message::Tool { call_id, text } => {
            Entry::Tool { tool_call_id: fitting_id(call_id, plan), content: text }
        }
    }
}

/// After a fallback, or in a stored conversation, a call has the id that another provider gave it.
fn fitting_id<'a>(id: &'a str, plan: &Plan<'_>) -> Cow<'a, str> {
    let is_short = || id.len() == 9 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if plan.settings.preset.has(Quirk::ShortCallIds) && !is_short() {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(id);
        Cow::Owned(format!("{:09x}", hash >> 28))
    } else {
        Cow::Borrowed(id)
    }
}

fn piece(part: &Part) -> Piece<'_> {
    match part {
        Part::Text { text } => Piece::Text { text },
        Part::Image { url } => Piece::ImageUrl { image_url: ImageUrl { url } },
        Part::Pdf { name, url } => Piece::File { file: File { filename: name, file_data: url } },
        _ => unreachable!("`Plan::body` refuses other parts"),
    }
}

fn assistant<'a>(
    text: &'a str,
    calls: &'a [ToolCall],
    state: Option<&'a Value>,
    plan: &Plan<'_>,
) -> Entry<'a> {
    let preset = plan.settings.preset;
    // Outside tool use no provider needs past reasoning, and some refuse it.
    let uses_tools = plan.has_tools() || !calls.is_empty();
    let state =
        state::open(state, plan.settings, Api::Chat).filter(|_| uses_tools).unwrap_or(&Value::Null);
    let mut echoed = state["message"].as_object().cloned().unwrap_or_default();
    let call = |(index, call): (usize, &'a ToolCall)| Call {
        id: fitting_id(&call.id, plan),
        function: CallFunction { name: &call.name, arguments: &call.arguments },
        extra_content: state["calls"].get(index).filter(|extra| !extra.is_null()).cloned(),
    };
    let mut tool_calls: Vec<_> = calls.iter().enumerate().map(call).collect();

    // These stand in where another model, or the user, wrote the turn.
    if uses_tools && preset.has(Quirk::NeedsReasoningContent) {
        echoed.entry("reasoning_content").or_insert_with(|| json!(""));
    }
    if let Some(first) = tool_calls.first_mut().filter(|_| preset.has(Quirk::NeedsThoughtSignature))
    {
        let unsigned =
            || json!({ "google": { "thought_signature": "skip_thought_signature_validator" } });
        first.extra_content.get_or_insert_with(unsigned);
    }
    Entry::Assistant {
        content: (!text.is_empty() || calls.is_empty()).then_some(text),
        tool_calls,
        echoed,
    }
}

#[derive(Serialize)]
#[serde(tag = "role", rename_all = "snake_case")]
enum Entry<'a> {
    System {
        content: &'a str,
    },
    User {
        content: Content<'a>,
    },
    Assistant {
        content: Option<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tool_calls: Vec<Call<'a>>,
        #[serde(flatten)]
        echoed: Map<String, Value>,
    },
    Tool {
        tool_call_id: Cow<'a, str>,
        content: &'a str,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Text(&'a str),
    Parts(Vec<Piece<'a>>),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Piece<'a> {
    Text { text: &'a str },
    ImageUrl { image_url: ImageUrl<'a> },
    File { file: File<'a> },
}

#[derive(Serialize)]
struct ImageUrl<'a> {
    url: &'a str,
}

#[derive(Serialize)]
struct File<'a> {
    filename: &'a str,
    file_data: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct Call<'a> {
    id: Cow<'a, str>,
    function: CallFunction<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra_content: Option<Value>,
}

#[derive(Serialize)]
struct CallFunction<'a> {
    name: &'a str,
    arguments: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Format<'a> {
    JsonObject {
        #[serde(skip_serializing_if = "Option::is_none")]
        schema: Option<Value>,
    },
    JsonSchema {
        json_schema: StrictSchema<'a>,
    },
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct Tool<'a> {
    function: Function<'a>,
}
