//! What a backend is asked to send.

use std::sync::Arc;

use serde::Serialize;

use super::Allowance;
use crate::{JsonSchema, Message};

/// One request, in no provider's format. It holds the user's text, and its `Debug` shows it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Request {
    /// The one system message, if there is anything to say in it.
    pub system: Option<Arc<str>>,
    /// The conversation, oldest first.
    pub messages: Vec<Message>,
    /// The form that the reply should take.
    pub output: Output,
    /// The reply is one of several samples, so it should not be the likeliest one every time.
    pub is_sample: bool,
    /// What is left for the backend's own retries.
    pub allowance: Allowance,
}

impl Request {
    /// A request with no system message and no limits.
    pub fn new(messages: Vec<Message>, output: Output) -> Self {
        Self { system: None, messages, output, is_sample: false, allowance: Allowance::default() }
    }
}

/// What the provider is asked to enforce. It is exhaustive, since a backend must handle each.
#[derive(Debug, Clone)]
pub enum Output {
    /// Nothing.
    Text,
    /// Any JSON object. The system message contains the word "json".
    Json,
    /// This schema, strictly.
    Schema(JsonSchema),
    /// Text, or calls to these tools.
    Tools {
        /// Each is fit to be sent as a strict tool.
        tools: Arc<[ToolDefinition]>,
        /// The model must call one.
        required: bool,
    },
}

/// A tool as a provider is told of it. It serializes as OpenAI's function object.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ToolDefinition {
    /// Matches `[a-zA-Z0-9_-]{1,64}`.
    pub name: String,
    /// When to call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The arguments, always an object.
    pub parameters: JsonSchema,
}
