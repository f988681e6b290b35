//! How large a schema each dialect takes.

use crate::Dialect;

impl Dialect {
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
