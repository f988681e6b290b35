//! Reading a Chat Completions reply. A whole one is read like a stream of one event.

use std::collections::VecDeque;

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use structout_core::backend::{Chunk, Finish, ToolCall};

use super::completion::{CallDelta, Completion, Delta};
use crate::fault::{Fault, Report};
use crate::wire::{Answer, parse, usage};

/// Far more than any model makes in one turn.
const MOST_CALLS: usize = 1024;

pub(in crate::wire) fn decode(body: &[u8]) -> Result<Answer, Fault> {
    let mut events = Events::default();
    events.absorb(body, None)?;
    if !events.has_choice {
        return Err(Fault::broken("a reply without choices"));
    }
    Ok(events.finish())
}

/// The reply so far.
#[derive(Default)]
pub(in crate::wire) struct Events {
    answer: Answer,
    has_choice: bool,
    has_finish_reason: bool,
    /// For each call, the `index` by which the stream names it.
    indexes: Vec<Option<u64>>,
    /// For each call, the `extra_content` to be echoed with it.
    call_extras: Vec<Value>,
    /// The fields to be echoed with the message.
    echoed: Map<String, Value>,
}

type Chunks<'a> = Option<&'a mut VecDeque<Chunk>>;

impl Events {
    /// Reads one event's data, and returns the answer if it was the last.
    pub(in crate::wire) fn read(
        &mut self,
        data: &[u8],
        chunks: &mut VecDeque<Chunk>,
    ) -> Result<Option<Answer>, Fault> {
        if data != b"[DONE]" {
            self.absorb(data, Some(chunks))?;
            Ok(None)
        } else if self.has_finish_reason {
            Ok(Some(std::mem::take(self).finish()))
        } else {
            // A proxy ends its own stream tidily when the one behind it breaks.
            Err(Fault::broken("a stream that ended before the model had finished"))
        }
    }

    fn absorb(&mut self, json: &[u8], mut chunks: Chunks<'_>) -> Result<(), Fault> {
        let completion: Completion<'_> = parse(json)?;
        let (groq_usage, groq_error) =
            completion.x_groq.map_or((None, None), |groq| (groq.usage, groq.error));
        let reply = &mut self.answer.reply;
        if let Some(counts) = completion.usage.or(groq_usage) {
            reply.usage = usage::read(counts);
        }
        let mut choice =
            completion.choices.into_iter().flatten().find(|choice| choice.index.unwrap_or(0) == 0);
        // Older vLLM and Mistral send an error's fields bare.
        let bare_error =
            (completion.object.as_deref() == Some("error")).then(|| parse(json)).transpose()?;
        let choice_error = choice.as_mut().and_then(|choice| choice.error.take());
        if let Some(error) = completion.error.or(choice_error).or(groq_error).or(bare_error) {
            return Err(Report { usage: reply.usage, ..Report::from_json(&error) }.into());
        }
        // Azure opens its streams with an empty id and model.
        for (known, given) in
            [(&mut reply.request_id, completion.id), (&mut reply.model, completion.model)]
        {
            if known.is_none() {
                *known = given.filter(|text| !text.is_empty());
            }
        }
        self.answer.is_from_ollama |= completion.system_fingerprint.as_deref() == Some("fp_ollama");

        let Some(choice) = choice else { return Ok(()) };
        self.has_choice = true;
        let message =
            if chunks.is_some() { choice.delta.or(choice.message) } else { choice.message };
        if let Some(mut message) = message {
            for call in message.tool_calls.take().into_iter().flatten() {
                self.add_call(call, &mut chunks)?;
            }
            self.add_message(message, chunks);
        }
        choice
            .finish_reason
            .filter(|reason| !reason.is_empty())
            .map_or(Ok(()), |reason| self.set_finish(&reason))
    }

    fn add_message(&mut self, message: Delta<'_>, chunks: Chunks<'_>) {
        let reply = &mut self.answer.reply;
        let text = match message.content {
            Some(Value::String(text)) => text,
            // Mistral puts `thinking` parts beside the text.
            Some(Value::Array(parts)) => parts
                .iter()
                .filter(|part| part["type"] == "text")
                .filter_map(|part| part["text"].as_str())
                .collect(),
            _ => String::new(),
        };
        match chunks {
            None => reply.text = text,
            Some(_) if text.is_empty() => {}
            Some(chunks) => {
                reply.text.push_str(&text);
                chunks.push_back(Chunk::Text(text));
            }
        }
        if let Some(refusal) = message.refusal.filter(|refusal| !refusal.is_empty()) {
            reply.refusal.get_or_insert_default().push_str(&refusal);
        }
        for (name, more) in [
            ("reasoning_content", message.reasoning_content),
            ("reasoning", message.reasoning),
            ("reasoning_details", message.reasoning_details),
            ("extra_content", message.extra_content),
        ] {
            if let Some(more) = more {
                append(self.echoed.entry(name).or_insert(Value::Null), more);
            }
        }
    }

    fn add_call(&mut self, delta: CallDelta<'_>, chunks: &mut Chunks<'_>) -> Result<(), Fault> {
        let calls = &mut self.answer.reply.calls;
        let function = delta.function.unwrap_or_default();
        let (id, name) =
            (delta.id.filter(|id| !id.is_empty()), function.name.filter(|name| !name.is_empty()));
        // Gemini and older Ollama send whole calls under no index or all under 0, so a new id, or
        // a second name where there are no ids, starts a new call.
        let same_index =
            self.indexes.iter().rposition(|index| delta.index.is_none() || *index == delta.index);
        let continued = same_index.filter(|at| match (&id, &calls[*at]) {
            _ if chunks.is_none() => false,
            (id, call) if !call.id.is_empty() => id.as_ref().is_none_or(|id| *id == call.id),
            (_, call) => name.is_none() || call.name.is_empty(),
        });
        let index = continued.unwrap_or(calls.len());
        if index == MOST_CALLS {
            return Err(Fault::broken("more tool calls than any model makes"));
        } else if continued.is_none() {
            calls.push(ToolCall::default());
            self.indexes.push(delta.index);
            self.call_extras.push(Value::Null);
        }

        // Arguments should be JSON inside a string, but some servers send the object itself.
        let raw = function.arguments.map_or("", RawValue::get);
        let arguments = serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned());
        let call = &mut calls[index];
        call.arguments.push_str(&arguments);
        for (known, given) in [(&mut call.id, &id), (&mut call.name, &name)] {
            if let Some(given) = given {
                known.clone_from(given);
            }
        }
        if let Some(extra) = delta.extra_content {
            self.call_extras[index] = extra;
        }
        if let Some(chunks) = chunks {
            chunks.push_back(Chunk::Call { index, id, name, arguments });
        }
        Ok(())
    }

    fn set_finish(&mut self, reason: &str) -> Result<(), Fault> {
        self.has_finish_reason = true;
        let reply = &mut self.answer.reply;
        // Gemini appends the category, as in `content_filter: RECITATION`.
        match reason.split(':').next().unwrap_or(reason).to_ascii_lowercase().as_str() {
            "length" | "model_length" | "max_tokens" | "model_context_window_exceeded" => {
                reply.finish = Finish::CutOff;
            }
            "content_filter" | "safety" | "recitation" | "sensitive" => {
                reply.finish = Finish::Filtered;
            }
            "refusal" => drop(reply.refusal.get_or_insert_with(|| "no reason given".into())),
            reason @ ("error" | "abort" | "aborted" | "insufficient_system_resource") => {
                let report =
                    Report::saying(&format!("the reply stopped early, for the reason `{reason}`"));
                return Err(Report { usage: reply.usage, ..report }.into());
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Answer {
        if !self.echoed.is_empty() || self.call_extras.iter().any(|extra| !extra.is_null()) {
            self.answer.reply.state =
                Some(json!({ "message": self.echoed, "calls": self.call_extras }));
        }
        self.answer
    }
}

/// Adds the next streamed piece of a field to what came before.
fn append(known: &mut Value, more: Value) {
    match (known, more) {
        (Value::String(known), Value::String(more)) => known.push_str(&more),
        (Value::Array(known), Value::Array(more)) => {
            for block in more {
                append_block(known, block);
            }
        }
        (known, more) => *known = more,
    }
}

/// OpenRouter streams a block of reasoning in pieces, and its signature covers their joined text.
fn append_block(blocks: &mut Vec<Value>, block: Value) {
    let is_text = block["type"] == "reasoning.text" || block["type"] == "reasoning.summary";
    let last = blocks
        .last_mut()
        .filter(|last| is_text && last["type"] == block["type"] && last["index"] == block["index"]);
    match (last, block) {
        (Some(last), Value::Object(fields)) => {
            for (name, value) in
                fields.into_iter().filter(|(_, value)| !value.is_null() && value != "")
            {
                match name.as_str() {
                    "text" | "summary" => append(&mut last[name], value),
                    _ => last[name] = value,
                }
            }
        }
        (_, block) => blocks.push(block),
    }
}
