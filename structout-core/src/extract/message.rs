//! One message and its parts.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::backend::ToolCall;

/// One message. The system message is not among them: it belongs to the task.
///
/// It is exhaustive, since a backend has no right way to pass over a message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Message {
    /// What the user said or attached.
    User {
        /// In the order in which the model reads them.
        parts: Vec<Part>,
    },
    /// What the model answered.
    Assistant {
        /// May be empty beside calls.
        text: String,
        /// The tools that it called.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        calls: Vec<ToolCall>,
        /// The reply's [`state`](super::backend::Reply::state), for the backend to echo.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        state: Option<serde_json::Value>,
    },
    /// The result of a tool call.
    Tool {
        /// The id of the call that this answers.
        call_id: String,
        /// What the model reads.
        text: String,
    },
}

impl Message {
    /// A user's message of text alone.
    pub fn user(text: impl Into<String>) -> Self {
        Self::User { parts: vec![Part::text(text)] }
    }

    /// A model's message of text alone.
    pub fn assistant(text: impl Into<String>) -> Self {
        Self::Assistant { text: text.into(), calls: Vec::new(), state: None }
    }

    /// The result of the tool call with this id.
    pub fn tool(call_id: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Tool { call_id: call_id.into(), text: text.into() }
    }

    /// The message's first text, or `""` if it has only attachments.
    pub fn text(&self) -> &str {
        match self {
            Self::User { parts } => parts.iter().find_map(Part::as_text).unwrap_or_default(),
            Self::Assistant { text, .. } | Self::Tool { text, .. } => text,
        }
    }

    pub(super) fn calls(&self) -> &[ToolCall] {
        match self {
            Self::Assistant { calls, .. } => calls,
            _ => &[],
        }
    }
}

/// A piece of a user's message. A backend refuses a kind that it does not know.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// Plain text.
    Text {
        /// Sent as it is.
        text: String,
    },
    /// A picture.
    Image {
        /// A `data:` URL, or an address that the provider fetches.
        url: String,
    },
    /// A PDF document.
    Pdf {
        /// The file name that the model is told.
        name: String,
        /// A `data:` URL.
        url: String,
    },
}

impl Part {
    /// Plain text.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    /// A picture, from its media type (such as `image/png`) and its bytes.
    pub fn image(media_type: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::Image { url: data_url(media_type, bytes.as_ref()) }
    }

    /// A picture that the provider fetches.
    pub fn image_url(url: impl Into<String>) -> Self {
        Self::Image { url: url.into() }
    }

    /// A PDF document, from its file name and its bytes.
    pub fn pdf(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self::Pdf { name: name.into(), url: data_url("application/pdf", bytes.as_ref()) }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text { text } => Some(text),
            _ => None,
        }
    }
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    let mut url = format!("data:{media_type};base64,");
    BASE64_STANDARD.encode_string(bytes, &mut url);
    url
}
