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
    /// Values that are surely in range. The graph works them out.
    pub(crate) safe: RangeInclusive<i64>,
    pub(crate) multiple_of: Vec<u64>,
    pub(crate) local: bool,
}

impl Integer {
    pub(super) fn prepare(&mut self) {
        let low = self.min.unwrap_or(i128::MIN).max(*self.capacity.start()).max(i64::MIN.into());
        let high = self.max.unwrap_or(i128::MAX).min(*self.capacity.end()).min(i64::MAX.into());
        self.safe = match (low.try_into(), high.try_into()) {
            (Ok(low), Ok(high)) => low..=high,
            _ => RangeInclusive::new(1, 0),
        };
    }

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
    /// Likewise, two values between which all are in range, however they are rounded.
    pub(crate) safe: [f64; 2],
    pub(crate) local: bool,
}

impl Number {
    #[allow(clippy::cast_possible_truncation)]
    pub(super) fn prepare(&mut self) {
        self.steps = self.multiple_of.iter().copied().map(Numeral::shortest).collect();
        let inside = |bound: Option<Bound>, inwards: fn(f32) -> f32| {
            bound.map(|it| if it.exclusive { inwards(it.value as f32).into() } else { it.value })
        };
        let (low, high) = (inside(self.min, f32::next_up), inside(self.max, f32::next_down));
        let largest = f64::from(f32::MAX);
        self.safe = [
            low.map_or(-largest, |low| low.max(-largest)),
            high.map_or(largest, |high| high.min(largest)),
        ];
    }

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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_on_step(&self, numeral: Numeral, value: f64) -> bool {
        self.steps.is_empty() || {
            let numeral = if numeral.rounded { Numeral::shortest(value) } else { numeral };
            self.steps.iter().all(|&step| numeral.is_multiple_of(step))
        }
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
