//! A fault in a reply that had exactly one reading.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Path;

/// One thing that the reader put right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repair {
    kind: RepairKind,
    place: Place,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Place {
    Offset(usize),
    Path(Path),
}

impl Repair {
    #[inline]
    pub(crate) fn at_offset(kind: RepairKind, offset: usize) -> Self {
        Self { kind, place: Place::Offset(offset) }
    }

    pub(crate) fn at_path(kind: RepairKind, path: Path) -> Self {
        Self { kind, place: Place::Path(path) }
    }

    /// What was wrong.
    pub fn kind(&self) -> RepairKind {
        self.kind
    }

    /// The value that was repaired. A repair of syntax has an [`offset`](Self::offset) instead.
    pub fn path(&self) -> Option<&Path> {
        if let Place::Path(path) = &self.place { Some(path) } else { None }
    }

    /// The byte of the reply at which syntax was repaired.
    pub fn offset(&self) -> Option<usize> {
        if let Place::Offset(offset) = self.place { Some(offset) } else { None }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Offset(offset) => write!(f, "{} at byte {offset}", self.kind),
            Place::Path(path) if path.is_root() => write!(f, "{} at the root", self.kind),
            Place::Path(path) => write!(f, "{} at {path}", self.kind),
        }
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal,)*) => {
        /// What a [`Repair`] put right. It displays and serializes as its [`name`](Self::name).
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum RepairKind {
            $($(#[$doc])* #[serde(rename = $name)] $kind,)*
        }

        impl RepairKind {
            /// A stable name, such as `trailing_comma`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// A code fence around the answer.
    Fence = "fence",
    /// Text before or after the answer.
    Prose = "prose",
    /// Reasoning, with any drafts in it.
    Think = "think",
    /// A chat template's token, or another tag.
    SpecialToken = "special_token",
    /// A BOM, a zero-width character or a Unicode space outside strings.
    Invisible = "invisible",
    /// A comma before `}` or `]`.
    TrailingComma = "trailing_comma",
    /// No comma between members, or between objects in a list.
    MissingComma = "missing_comma",
    /// A `//`, `/* */` or `#` comment.
    Comment = "comment",
    /// Single or curly quotes around a string.
    QuoteStyle = "quote_style",
    /// A key without quotes.
    UnquotedKey = "unquoted_key",
    /// An enum value without quotes.
    BareEnum = "bare_enum",
    /// `True`, `False` or `None`.
    PythonLiteral = "python_literal",
    /// A raw line break or tab in a string, which is kept.
    RawControl = "raw_control",
    /// A backslash that starts no JSON escape.
    InvalidEscape = "invalid_escape",
    /// Full-width punctuation between tokens.
    Fullwidth = "fullwidth",
    /// Unescaped quotes in a string.
    InnerQuote = "inner_quote",
    /// No final `}` after the last field.
    MissingBrace = "missing_brace",
    /// A surplus `}`, or braces doubled as in a template.
    ExtraBrace = "extra_brace",
    /// The whole answer inside a JSON string.
    DoubleEncoded = "double_encoded",
    /// A list or an object inside a JSON string.
    NestedString = "nested_string",
    /// A single key around the value.
    Wrapper = "wrapper",
    /// A tool call, written as text, around the value.
    ToolEnvelope = "tool_envelope",
    /// A list of one object, where the object is wanted.
    SingletonArray = "singleton_array",
    /// A key in another letter case, or with other separators.
    KeyCase = "key_case",
    /// An enum value in another letter case.
    EnumCase = "enum_case",
    /// An unknown enum value, which the `serde(other)` variant took.
    OtherVariant = "other_variant",
    /// A number or a boolean in quotes, or `3.0` for an integer.
    ScalarType = "scalar_type",
    /// A number where a string is wanted, which is kept as it was written.
    NumberForString = "number_for_string",
    /// An absent `Option` field, which is `None`.
    MissingOption = "missing_option",
    /// An absent or null field, which has its serde default.
    Default = "default",
    /// An unknown key, which is dropped.
    ExtraKey = "extra_key",
    /// The answer, or a key, given again with an equal value.
    Repeated = "repeated",
}

impl fmt::Display for RepairKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
