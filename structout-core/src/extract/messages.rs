//! What was said so far, in a form that can be stored.

use std::ops::Deref;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Message, Part};

/// A task's input: one message or a whole conversation.
///
/// Strings, [`Part`]s and [`Message`]s convert into it. It serializes with a format version, and
/// derefs to a slice of its messages.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Messages {
    version: Version,
    messages: Vec<Message>,
}

impl Messages {
    /// A conversation in which nothing has been said.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a message at the end.
    pub fn push(&mut self, message: Message) {
        self.messages.push(message);
    }

    /// Forgets all but the last `turns` turns.
    ///
    /// A turn runs from what the user says until the user speaks again, so a tool call and its
    /// result stay together.
    pub fn keep_last(&mut self, turns: usize) {
        let from_user = |index: usize| matches!(self.messages[index], Message::User { .. });
        let end = self.messages.len();
        let starts = (0..end).filter(|&at| from_user(at) && (at == 0 || !from_user(at - 1)));
        let first_kept = starts.chain([end]).nth_back(turns).unwrap_or(0);
        self.messages.drain(..first_kept);
    }

    /// Replaces the answer that ends the conversation with `summary`, on one line. Weak models
    /// imitate, and start to fence, JSON that they see in the history.
    ///
    /// Returns `false`, and changes nothing, if the summary is blank or the last message is not
    /// an answer without tool calls.
    pub fn summarize_last(&mut self, summary: &str) -> bool {
        let line = summary.split_whitespace().collect::<Vec<_>>().join(" ");
        match self.messages.last_mut() {
            Some(last @ Message::Assistant { .. })
                if last.calls().is_empty() && !line.is_empty() =>
            {
                *last = Message::assistant(line);
                true
            }
            _ => false,
        }
    }
}

impl Deref for Messages {
    type Target = [Message];

    fn deref(&self) -> &[Message] {
        &self.messages
    }
}

impl Extend<Message> for Messages {
    fn extend<I: IntoIterator<Item = Message>>(&mut self, messages: I) {
        self.messages.extend(messages);
    }
}

impl IntoIterator for Messages {
    type Item = Message;
    type IntoIter = std::vec::IntoIter<Message>;

    fn into_iter(self) -> Self::IntoIter {
        self.messages.into_iter()
    }
}

impl From<Messages> for Vec<Message> {
    fn from(messages: Messages) -> Self {
        messages.messages
    }
}

impl From<Vec<Message>> for Messages {
    fn from(messages: Vec<Message>) -> Self {
        Self { version: Version, messages }
    }
}

impl From<&Messages> for Messages {
    fn from(messages: &Messages) -> Self {
        messages.clone()
    }
}

impl From<Message> for Messages {
    fn from(message: Message) -> Self {
        vec![message].into()
    }
}

impl From<Vec<Part>> for Messages {
    fn from(parts: Vec<Part>) -> Self {
        Message::User { parts }.into()
    }
}

impl<const N: usize> From<[Part; N]> for Messages {
    fn from(parts: [Part; N]) -> Self {
        Vec::from(parts).into()
    }
}

impl From<Part> for Messages {
    fn from(part: Part) -> Self {
        [part].into()
    }
}

impl From<String> for Messages {
    fn from(text: String) -> Self {
        Message::user(text).into()
    }
}

impl From<&String> for Messages {
    fn from(text: &String) -> Self {
        Message::user(text).into()
    }
}

impl From<&str> for Messages {
    fn from(text: &str) -> Self {
        Message::user(text).into()
    }
}

/// The stored form's version. It is written first, so that a newer file fails on it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Version;

impl Version {
    const NUMBER: u32 = 1;
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(Self::NUMBER)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            Self::NUMBER => Ok(Self),
            other => Err(D::Error::custom(format_args!(
                "these messages have format version {other}, but this release reads version {}",
                Self::NUMBER
            ))),
        }
    }
}
