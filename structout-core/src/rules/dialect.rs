//! The families of providers, and how large a schema each takes.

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

    pub(super) const fn limits(self) -> Limits {
        match self {
            Self::OpenAi => Limits {
                properties: 5_000,
                depth: 10,
                enum_values: 1_000,
                characters: 120_000,
                long_enum: 15_000,
                ..Limits::NONE
            },
            Self::Anthropic => Limits { unions: 16, recursion: Recursion::None, ..Limits::NONE },
            // Google publishes no numbers.
            Self::Gemini => Limits { recursion: Recursion::Optional, ..Limits::NONE },
            Self::Local => Limits { takes_ref_key: false, ..Limits::NONE },
        }
    }
}

/// An enum with more values than this falls under [`Limits::long_enum`].
pub(super) const LONG_ENUM: usize = 250;

/// The most that one schema may have.
pub(super) struct Limits {
    pub(super) properties: usize,
    /// The root is level 0, and each key and each list adds one.
    pub(super) depth: usize,
    pub(super) enum_values: usize,
    /// In the names of properties and definitions, and in enum values.
    pub(super) characters: usize,
    /// Characters in one long enum.
    pub(super) long_enum: usize,
    /// Properties that are an `anyOf`, as every nullable one is.
    pub(super) unions: usize,
    pub(super) recursion: Recursion,
    /// Whether a property may be called `$ref`.
    pub(super) takes_ref_key: bool,
}

pub(super) enum Recursion {
    Any,
    /// Every cycle must pass through a nullable value, or a list that may be empty.
    Optional,
    None,
}

impl Limits {
    const NONE: Self = Self {
        properties: usize::MAX,
        depth: usize::MAX,
        enum_values: usize::MAX,
        characters: usize::MAX,
        long_enum: usize::MAX,
        unions: usize::MAX,
        recursion: Recursion::Any,
        takes_ref_key: true,
    };
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
