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

impl Integer {
    #[inline]
    pub(crate) fn is_in_range(&self, value: i128) -> bool {
        self.capacity.contains(&value)
            && self.min.is_none_or(|min| min <= value)
            && self.max.is_none_or(|max| value <= max)
    }

    #[inline]
    pub(crate) fn is_on_step(&self, value: i128) -> bool {
        self.multiple_of.iter().all(|&step| value % i128::from(step.max(1)) == 0)
    }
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

impl Number {
    pub(crate) fn is_in_range(&self, value: f64) -> bool {
        // An `f32` must still be in range once it is rounded.
        #[allow(clippy::cast_possible_truncation)]
        let held = |value: f64| if self.single { f64::from(value as f32) } else { value };
        let is_below = |low: f64, high: f64, bound: Bound| {
            if bound.exclusive { held(low) < held(high) } else { low <= high }
        };
        held(value).is_finite()
            && self.min.is_none_or(|min| is_below(min.value, value, min))
            && self.max.is_none_or(|max| is_below(value, max.value, max))
    }

    /// `value` is the double nearest to `numeral`.
    pub(crate) fn is_on_step(&self, numeral: Numeral, value: f64) -> bool {
        self.steps.iter().all(|&step| {
            if numeral.rounded { Numeral::shortest(value) } else { numeral }.is_multiple_of(step)
        })
    }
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
    /// It holds a decimal number, whose digits a float would lose.
    pub(crate) decimal: bool,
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
