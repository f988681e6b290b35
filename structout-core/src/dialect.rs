//! The families of providers.

use std::fmt;

/// The flavour of JSON Schema that a provider takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// OpenAI's strict mode, which most compatible services follow.
    OpenAi,
    /// Anthropic's structured outputs and strict tools.
    Anthropic,
    /// Google's Gemini.
    Gemini,
    /// Servers that compile the schema into a grammar: llama.cpp, Ollama and vLLM.
    Local,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::OpenAi, Self::Anthropic, Self::Gemini, Self::Local];

    /// The name for people to read, such as `OpenAI`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::OpenAi => "OpenAI",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
            Self::Local => "Local",
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
