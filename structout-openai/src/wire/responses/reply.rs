//! Reading a Responses reply. Its items stay JSON values, since they may have to be sent back.

use std::collections::{HashMap, HashSet, VecDeque};

use serde_json::Value;
use structout_core::backend::{Chunk, Finish, Reply, ToolCall};

use crate::fault::{Fault, Report};
use crate::wire::{Answer, parse, usage};

pub(in crate::wire) fn decode(mut response: Value) -> Result<Answer, Fault> {
    let usage = usage::read(&response["usage"]);
    let finish =
        match (response["status"].as_str(), response["incomplete_details"]["reason"].as_str()) {
            _ if !response["error"].is_null() || response["object"] == "error" => {
                return Err(Report { usage, ..Report::from_json(&response) }.into());
            }
            (Some("completed") | None, _) => Finish::Complete,
            (Some("incomplete"), Some("content_filter")) => Finish::Filtered,
            (Some("incomplete"), _) => Finish::CutOff,
            (Some(status), _) => {
                return Err(Report {
                    usage,
                    ..Report::saying(&format!("the response has the status `{status}`"))
                }
                .into());
            }
        };
    let items = match response.get_mut("output").map(Value::take) {
        Some(Value::Array(items)) => items,
        _ if finish == Finish::Complete => return Err(Fault::broken("a reply without output")),
        _ => Vec::new(),
    };

    let mut reply = read_items(&items);
    reply.usage = usage;
    if finish != Finish::Complete {
        reply.finish = finish;
    }
    reply.request_id = response["id"].as_str().map(str::to_owned);
    reply.model = response["model"].as_str().map(str::to_owned);
    if items.iter().any(|item| item["type"] == "reasoning" || item["phase"].is_string()) {
        reply.state = Some(Value::Array(items));
    }
    // There is no fingerprint here, but Ollama alone numbers its responses with a few digits.
    let number =
        reply.request_id.as_deref().and_then(|id| id.strip_prefix("resp_")?.parse::<u32>().ok());
    Ok(Answer { is_from_ollama: number.is_some_and(|number| number < 1_000_000), reply })
}

/// The text, refusal and calls among a response's output items.
pub(super) fn read_items(items: &[Value]) -> Reply {
    let mut reply = Reply::default();
    for item in items {
        match item["type"].as_str() {
            Some("function_call") => reply.calls.push(call(item)),
            Some("message") => {
                for part in item["content"].as_array().into_iter().flatten() {
                    match part["type"].as_str() {
                        Some("output_text") if is_answer(item) => {
                            reply.text.push_str(text(&part["text"]));
                        }
                        Some("refusal") => {
                            reply.refusal.get_or_insert_default().push_str(text(&part["refusal"]));
                        }
                        _ => {}
                    }
                }
            }
            _ => continue,
        }
        if item["status"] == "incomplete" {
            reply.finish = Finish::CutOff;
        }
    }
    reply
}

/// Messages of other phases, such as `commentary`, are prose about the work.
fn is_answer(message: &Value) -> bool {
    message["phase"].as_str().is_none_or(|phase| phase == "final_answer")
}

fn call(item: &Value) -> ToolCall {
    let field = |name| text(&item[name]).to_owned();
    ToolCall { id: field("call_id"), name: field("name"), arguments: field("arguments") }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// What a stream's deltas belong to. The terminal event repeats the whole reply.
#[derive(Default)]
pub(in crate::wire) struct Events {
    /// The `output_index` of each message that is not the answer.
    commentary: HashSet<Option<u64>>,
    /// For a call's `output_index`, its place among the calls.
    calls: HashMap<Option<u64>, usize>,
    /// Not the length of `calls`: llama.cpp gives no `output_index`.
    call_count: usize,
    /// The finished items, for gateways that leave them out of the terminal event.
    items: Vec<Value>,
}

impl Events {
    /// Reads one event's data, and returns the answer if it was the last.
    pub(in crate::wire) fn read(
        &mut self,
        data: &[u8],
        chunks: &mut VecDeque<Chunk>,
    ) -> Result<Option<Answer>, Fault> {
        if data == b"[DONE]" {
            return Err(Fault::broken("a stream that ended before the model had finished"));
        }
        let mut event: Value = parse(data)?;
        let (place, item, delta) =
            (event["output_index"].as_u64(), &event["item"], text(&event["delta"]));
        match text(&event["type"]) {
            "response.output_item.added" if item["type"] == "function_call" => {
                let (index, ToolCall { id, name, arguments }) = (self.call_count, call(item));
                self.calls.insert(place, index);
                self.call_count += 1;
                chunks.push_back(Chunk::Call { index, id: Some(id), name: Some(name), arguments });
            }
            "response.output_item.added" if !is_answer(item) => drop(self.commentary.insert(place)),
            "response.output_text.delta" if !self.commentary.contains(&place) => {
                chunks.push_back(Chunk::Text(delta.to_owned()));
            }
            "response.function_call_arguments.delta" => {
                let more = |&index| Chunk::Call {
                    index,
                    id: None,
                    name: None,
                    arguments: delta.to_owned(),
                };
                chunks.extend(self.calls.get(&place).map(more));
            }
            "response.output_item.done" => self.items.push(event["item"].take()),
            kind @ ("response.completed" | "response.incomplete" | "response.failed") => {
                let status = Value::from(kind.trim_start_matches("response."));
                let Value::Object(mut response) = event["response"].take() else {
                    return Err(Fault::broken("a last event without the response"));
                };
                response.entry("status").or_insert(status);
                let output = response.entry("output").or_insert(Value::Null);
                if output.as_array().is_none_or(Vec::is_empty) {
                    *output = std::mem::take(&mut self.items).into();
                }
                return decode(response.into()).map(Some);
            }
            kind if kind == "error" || !event["error"].is_null() => {
                return Err(Report::from_json(&event).into());
            }
            _ => {}
        }
        Ok(None)
    }
}
