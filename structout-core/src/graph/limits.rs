//! The constraints on a value, merged from its type, its newtypes and its field.
//!
//! `local` marks constraints that are described and checked, but kept out of a provider's grammar.

use std::ops::RangeInclusive;

use crate::text::{Format, Numeral, Pattern};

#[derive(Debug, Clone)]
pub(crate) struct Integer {
    /// What the Rust type holds.
    pub(crate) capacity: RangeInclusive<i128>,
    /// Declared bounds, made inclusive.
    pub(crate) min: Option<i128>,
    pub(crate) max: Option<i128>,
    pub(crate) multiple_of: Vec<u64>,
    pub(crate) local: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Number {
    /// An `f32`, which overflows sooner.
    pub(crate) single: bool,
    pub(crate) min: Option<Bound>,
    pub(crate) max: Option<Bound>,
    /// Each stands for its shortest decimal: `0.01` is exactly a hundredth.
    pub(crate) multiple_of: Vec<f64>,
    /// Those decimals. The graph works them out.
    pub(crate) steps: Vec<Numeral>,
    pub(crate) local: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Bound {
    pub(crate) value: f64,
    pub(crate) exclusive: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Text {
    pub(crate) length: Length,
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) format: Option<Format>,
    pub(crate) local: bool,
}

impl Text {
    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        self.length == Length::default() && self.patterns.is_empty() && self.format.is_none()
    }

    #[inline]
    pub(crate) fn allows(&self, text: &str) -> bool {
        self.length.allows_text(text)
            && self.patterns.iter().all(|pattern| pattern.is_match(text))
            && self.format.is_none_or(|format| format.accepts(text))
    }
}

/// A count of Unicode scalar values, or of items.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Length {
    pub(crate) min: usize,
    pub(crate) max: Option<usize>,
}

impl Length {
    #[inline]
    pub(crate) fn allows(self, count: usize) -> bool {
        self.min <= count && self.max.is_none_or(|max| count <= max)
    }

    /// A character has one to four bytes, so most strings need no counting.
    #[inline]
    pub(crate) fn allows_text(self, text: &str) -> bool {
        (self.min <= text.len().div_ceil(4) && self.max.is_none_or(|max| text.len() <= max))
            || self.allows(text.chars().count())
    }
}
