//! The constraint keywords that each dialect enforces. The rest go into descriptions.
//!
//! No dialect gets string lengths: a grammar would cut the text in mid-sentence, and the result
//! would pass as valid. Nor does any take `uniqueItems`.

use crate::Dialect;
use crate::text::Format::{
    self, Date, DateTime, Duration, Email, Hostname, Ipv4, Ipv6, Time, Uri, Uuid,
};

/// One dialect's row of the table.
#[derive(Debug)]
pub(crate) struct Keywords {
    pub(crate) integer_bounds: bool,
    /// An integer's bound that has no partner must be nearer to zero than this.
    pub(crate) lone_bound_below: u64,
    pub(crate) number_bounds: Bounds,
    pub(crate) multiple_of: bool,
    /// The values that `minItems` and `maxItems` may have are those below these.
    pub(crate) min_items_below: usize,
    pub(crate) max_items_below: usize,
    pub(crate) patterns: Patterns,
    pub(crate) formats: &'static [Format],
    pub(crate) tag: Tag,
    pub(crate) description_beside_ref: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bounds {
    None,
    Inclusive,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patterns {
    None,
    /// Sent as written, unless it has `\b` or a count above this one.
    AsWritten {
        largest_count: u32,
    },
    /// Pasted into a grammar of raw JSON text, in place of any format.
    Grammar,
}

/// How the one value of a variant's tag is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Const,
    Enum,
}

const OPENAI: Keywords = Keywords {
    integer_bounds: true,
    lone_bound_below: u64::MAX,
    number_bounds: Bounds::All,
    multiple_of: true,
    min_items_below: usize::MAX,
    max_items_below: usize::MAX,
    patterns: Patterns::AsWritten { largest_count: u32::MAX },
    formats: &[DateTime, Time, Date, Duration, Email, Hostname, Ipv4, Ipv6, Uuid],
    // Branches may share their first key when each gives it another `const`.
    tag: Tag::Const,
    description_beside_ref: false,
};

const ANTHROPIC: Keywords = Keywords {
    integer_bounds: false,
    lone_bound_below: u64::MAX,
    number_bounds: Bounds::None,
    multiple_of: false,
    min_items_below: 2,
    max_items_below: 0,
    // Only small counts are supported. No figure is published, so this one is ours.
    patterns: Patterns::AsWritten { largest_count: 64 },
    formats: &[DateTime, Time, Date, Duration, Email, Hostname, Ipv4, Ipv6, Uuid, Uri],
    tag: Tag::Enum,
    // An `anyOf` around the reference would count against the limit on unions.
    description_beside_ref: true,
};

const GEMINI: Keywords = Keywords {
    integer_bounds: true,
    lone_bound_below: u64::MAX,
    number_bounds: Bounds::Inclusive,
    multiple_of: false,
    // Large bounds end in a vague 400. No figure is published, so this one is ours.
    min_items_below: 101,
    max_items_below: 101,
    patterns: Patterns::None,
    formats: &[DateTime, Time, Date],
    tag: Tag::Enum,
    description_beside_ref: false,
};

/// What llama.cpp, Ollama and vLLM all enforce.
const LOCAL: Keywords = Keywords {
    integer_bounds: true,
    // llama.cpp's grammar for a minimum of 115 lacks 1000, so the model writes 1100.
    lone_bound_below: 100,
    number_bounds: Bounds::None,
    multiple_of: false,
    // A count is unrolled into grammar rules, and llama.cpp drops a grammar that has too many.
    min_items_below: 257,
    max_items_below: 257,
    patterns: Patterns::Grammar,
    formats: &[DateTime, Time, Date, Uuid],
    tag: Tag::Enum,
    description_beside_ref: false,
};

impl Keywords {
    pub(crate) const fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::OpenAi => &OPENAI,
            Dialect::Anthropic => &ANTHROPIC,
            Dialect::Gemini => &GEMINI,
            Dialect::Local => &LOCAL,
        }
    }
}
