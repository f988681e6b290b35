//! A graph as a compact, TypeScript-like type, for a model that cannot see the JSON Schema.

mod block;
mod build;
mod draft;

use std::fmt::{self, Display, Formatter};
use std::ops::Deref;
use std::sync::Arc;

use crate::graph::Graph;
pub(crate) use build::prompt;

/// Text that tells a model what to answer. Clones share one copy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prompt(Arc<str>);

/// The prompt, with the rules of the format around it.
///
/// Unless the type is fenced off as TypeScript, a small model repeats it instead of filling it in.
/// Some providers refuse JSON mode unless the messages have the word "json" in lower case.
pub(crate) fn instructions(graph: &Graph) -> String {
    format!(
        "Type:\n```ts\n{}\n```\n\
         Fill in one JSON object of this type from the user's message. Give every field one value; \
         where null is allowed, use null rather than a guess. \
         Write json only: no comments, code fences or prose.",
        prompt(graph)
    )
}

impl Prompt {
    pub(super) fn new(text: String) -> Self {
        Self(text.into())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Prompt {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Prompt {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl From<Prompt> for String {
    fn from(prompt: Prompt) -> Self {
        prompt.as_str().into()
    }
}

impl Display for Prompt {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
