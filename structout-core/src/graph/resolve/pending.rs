//! Constraints on their way down, through options, newtypes and lists, to the value they limit.

use crate::SchemaError;
use crate::graph::{Bound, Integer, Length, Number, Text};
use crate::shape::{Attr, Edge, Field, Limit, Merged, Num, flag};
use crate::text::Pattern;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Pending {
    /// Each with the number of lists that it has yet to enter.
    limits: Vec<(u8, Limit)>,
    pub(super) local: bool,
    decimal: bool,
    /// The narrowed newtypes passed on the way, outermost first.
    pub(super) narrowings: Vec<usize>,
}

impl Pending {
    /// Adds what `field` declares.
    pub(super) fn and(mut self, field: &Field) -> Self {
        self.local |= field.flags & flag::LOCAL != 0;
        self.decimal |= field.flags & flag::TAKES_NUMBERS != 0;
        for attr in field.attrs {
            if let Attr::Limit(depth, limit) = *attr
                && !self.limits.contains(&(depth, limit))
            {
                self.limits.push((depth, limit));
            }
        }
        self
    }

    pub(super) fn for_items(&self) -> Self {
        let inner = |&(depth, limit): &(u8, Limit)| Some((depth.checked_sub(1)?, limit));
        let limits = self.limits.iter().filter_map(inner).collect();
        Self { limits, local: self.local, ..Self::default() }
    }

    pub(super) fn integer(&self, min: i64, max: u64) -> Integer {
        let merged = self.merged();
        let (lowest, highest) = merged.integers(min, max);
        Integer {
            capacity: min.into()..=max.into(),
            min: merged.low.map(|_| lowest),
            max: merged.high.map(|_| highest),
            multiple_of: self.steps().filter_map(|step| step.floor().try_into().ok()).collect(),
            local: self.local,
        }
    }

    pub(super) fn number(&self, single: bool) -> Number {
        let merged = self.merged();
        let bound = |Edge { value, exclusive }| Bound { value, exclusive };
        Number {
            single,
            min: merged.low.map(bound),
            max: merged.high.map(bound),
            multiple_of: self.steps().map(Num::real).collect(),
            steps: Vec::new(),
            local: self.local,
        }
    }

    pub(super) fn text(&self) -> Result<Text, SchemaError> {
        let mut patterns = Vec::new();
        for limit in self.here() {
            if let Limit::Pattern(source) = *limit {
                patterns.push(Pattern::new(source).map_err(|error| {
                    SchemaError::new(
                        "",
                        format!("the pattern `{source}` does not compile: {error}"),
                    )
                })?);
            }
        }
        let format = self.merged().format;
        Ok(Text {
            length: self.length(None),
            patterns,
            format,
            decimal: self.decimal,
            local: self.local,
        })
    }

    pub(super) fn length(&self, fixed: Option<usize>) -> Length {
        let (min, max) = self.merged().lengths(fixed);
        Length { min: min.try_into().unwrap_or(usize::MAX), max: max.try_into().ok() }
    }

    fn here(&self) -> impl Iterator<Item = &Limit> {
        self.limits.iter().filter(|(depth, _)| *depth == 0).map(|(_, limit)| limit)
    }

    fn merged(&self) -> Merged {
        let mut merged = Merged::NONE;
        self.here().for_each(|limit| merged.add(limit));
        merged
    }

    fn steps(&self) -> impl Iterator<Item = Num> {
        self.here().filter_map(|limit| match *limit {
            Limit::MultipleOf(step) if step.real() > 0.0 => Some(step),
            _ => None,
        })
    }
}
