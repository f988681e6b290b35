//! The constraints that several layers put on one value, as the tightest of each kind.

use super::{Limit, Num};
use crate::text::Format;

/// One end of a range.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) value: f64,
    pub(crate) exclusive: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Merged {
    /// The range for a float.
    pub(crate) low: Option<Edge>,
    pub(crate) high: Option<Edge>,
    /// The range for an integer: exact and inclusive.
    pub(crate) min: i128,
    pub(crate) max: i128,
    /// The least common multiple of the whole `multiple_of`s, and the largest of them all.
    pub(crate) whole_step: i128,
    pub(crate) real_step: f64,
    pub(crate) min_length: i128,
    pub(crate) max_length: i128,
    pub(crate) format: Option<Format>,
    pub(crate) formats_differ: bool,
}

impl Merged {
    pub(crate) const NONE: Self = Self {
        low: None,
        high: None,
        min: i128::MIN,
        max: i128::MAX,
        whole_step: 1,
        real_step: 0.0,
        min_length: 0,
        max_length: i128::MAX,
        format: None,
        formats_differ: false,
    };

    pub(crate) const fn add(&mut self, limit: &Limit) {
        match *limit {
            Limit::Min(bound) => self.raise(bound, false),
            Limit::ExclusiveMin(bound) => self.raise(bound, true),
            Limit::Max(bound) => self.lower(bound, false),
            Limit::ExclusiveMax(bound) => self.lower(bound, true),
            Limit::MultipleOf(step) => {
                self.real_step = self.real_step.max(step.real());
                if step.floor() > 0 {
                    self.whole_step = least_common_multiple(self.whole_step, step.floor());
                }
            }
            Limit::MinLength(count) => self.min_length = larger(self.min_length, count.floor()),
            Limit::MaxLength(count) => self.max_length = smaller(self.max_length, count.floor()),
            Limit::Pattern(_) => {}
            Limit::Format(format) => {
                if let Some(earlier) = self.format.replace(format) {
                    self.formats_differ |= earlier as u8 != format as u8;
                }
            }
        }
    }

    const fn raise(&mut self, bound: Num, exclusive: bool) {
        let min = if exclusive { bound.floor().saturating_add(1) } else { bound.ceil() };
        self.min = larger(self.min, min);
        let value = bound.real();
        match self.low {
            Some(low) if low.value > value || (low.value >= value && low.exclusive) => {}
            _ => self.low = Some(Edge { value, exclusive }),
        }
    }

    const fn lower(&mut self, bound: Num, exclusive: bool) {
        let max = if exclusive { bound.ceil().saturating_sub(1) } else { bound.floor() };
        self.max = smaller(self.max, max);
        let value = bound.real();
        match self.high {
            Some(high) if high.value < value || (high.value <= value && high.exclusive) => {}
            _ => self.high = Some(Edge { value, exclusive }),
        }
    }

    /// The integers in range that a type with these bounds can hold.
    pub(crate) const fn integers(&self, min: i64, max: u64) -> (i128, i128) {
        (larger(self.min, min as i128), smaller(self.max, max as i128))
    }

    /// The lengths in range, for a type that may have a fixed one.
    pub(crate) const fn lengths(&self, fixed: Option<usize>) -> (i128, i128) {
        match fixed {
            Some(len) => {
                (larger(self.min_length, len as i128), smaller(self.max_length, len as i128))
            }
            None => (self.min_length, self.max_length),
        }
    }
}

const fn larger(a: i128, b: i128) -> i128 {
    if a > b { a } else { b }
}

const fn smaller(a: i128, b: i128) -> i128 {
    if a < b { a } else { b }
}

const fn least_common_multiple(a: i128, b: i128) -> i128 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
