//! The ways of holding a model to a format.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How the model is held to the format. Whichever it is, every reply is validated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// The provider constrains its output to the JSON Schema.
    Strict,
    /// The provider promises JSON, and the prompt describes the type.
    Json,
    /// The prompt alone describes the type.
    Prompt,
    /// The answer is the arguments of a tool that the model must call.
    Tool,
}

impl Mode {
    pub(super) const COUNT: usize = Self::Tool as usize + 1;

    /// The name under which the mode is serialized.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strict => "strict",
            Self::Json => "json",
            Self::Prompt => "prompt",
            Self::Tool => "tool",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
