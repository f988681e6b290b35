//! What a backend got back.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::extract::prose;

/// One reply, in no provider's format. It holds the model's text, and its `Debug` shows it.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Reply {
    /// The answer, without what the provider marks as reasoning. It may be blank.
    pub text: String,
    /// The tools that the model calls, in order.
    pub calls: Vec<ToolCall>,
    /// Why the model stopped.
    pub finish: Finish,
    /// The model's words, if it declined to answer.
    pub refusal: Option<String>,
    /// The tokens spent.
    pub usage: Usage,
    /// The provider's id for the request.
    pub request_id: Option<String>,
    /// The model that answered, as the provider names it.
    pub model: Option<String>,
    /// What the provider needs echoed with this message, such as reasoning items. Only backends
    /// read it. After a fallback another backend may get it, so each should mark its own.
    pub state: Option<serde_json::Value>,
}

impl Reply {
    /// A complete reply of text alone.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Its text as an answer in words, without any reasoning at its start.
    pub(crate) fn prose(&self) -> &str {
        prose::of(&self.text)
    }

    /// The arguments of its calls, one to a line, or else its text.
    pub(crate) fn written(&self) -> Cow<'_, str> {
        match &self.calls[..] {
            [] => self.text.as_str().into(),
            [call] => call.arguments.as_str().into(),
            calls => {
                calls.iter().map(|call| &*call.arguments).collect::<Vec<_>>().join("\n").into()
            }
        }
    }

    /// The chunks of a stream in which this reply arrives all at once.
    pub fn into_chunks(self) -> Vec<Chunk> {
        let text = (!self.text.is_empty()).then(|| Chunk::Text(self.text.clone()));
        let calls = self.calls.iter().enumerate().map(|(index, call)| Chunk::Call {
            index,
            id: Some(call.id.clone()),
            name: Some(call.name.clone()),
            arguments: call.arguments.clone(),
        });
        let mut chunks: Vec<_> = text.into_iter().chain(calls).collect();
        chunks.push(Chunk::Done(Box::new(self)));
        chunks
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&str> for Reply {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

/// Why the model stopped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// It had finished its text or its calls.
    #[default]
    Complete,
    /// It ran out of output tokens or of context.
    CutOff,
    /// The provider's content filter stopped it.
    Filtered,
}

/// A call as the model wrote it, not yet checked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolCall {
    /// The provider's id for the call. The task makes one up if it is empty.
    pub id: String,
    /// The tool's name.
    pub name: String,
    /// Text that should be a JSON object.
    pub arguments: String,
}

/// Token counts. `None` means that the provider did not say, which is not zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// The whole prompt, cached or not.
    pub input: Option<u64>,
    /// All that was generated, reasoning included.
    pub output: Option<u64>,
    /// The part of `input` that came from the provider's cache.
    pub cached: Option<u64>,
    /// The part of `output` that was reasoning.
    pub reasoning: Option<u64>,
}

impl Usage {
    /// Known counts of input and output tokens.
    pub fn new(input: u64, output: u64) -> Self {
        Self { input: Some(input), output: Some(output), ..Self::default() }
    }

    /// Input and output together, if both are known.
    pub fn total(&self) -> Option<u64> {
        Some(self.input?.saturating_add(self.output?))
    }
}

/// A piece of a streamed reply.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Chunk {
    /// More of [`Reply::text`].
    Text(String),
    /// More of one tool call.
    Call {
        /// The call's place in [`Reply::calls`].
        index: usize,
        /// Given at least in the call's first chunk, if the provider has one.
        id: Option<String>,
        /// Given at least in the call's first chunk.
        name: Option<String>,
        /// More of [`ToolCall::arguments`].
        arguments: String,
    },
    /// The whole reply, with all the text and calls that came before. Nothing follows it.
    Done(Box<Reply>),
}
