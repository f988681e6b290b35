//! A value's constraints one by one, and the words for those that no keyword carries.

use std::fmt::{self, Display, Formatter};

use super::remarks::on_one_line;
use crate::graph::{Bound, Integer, Kind, Length, Number};
use crate::text::{Format, Pattern};

/// Up to here, a double holds every integer.
pub(super) const LARGEST_EXACT: i64 = (1 << 53) - 1;

#[derive(Debug, Clone, Copy)]
pub(super) enum Constraint<'a> {
    Min(Measure, Amount),
    Max(Measure, Amount),
    Above(Amount),
    Below(Amount),
    MultipleOf(Amount),
    Format(Format),
    Pattern(&'a Pattern),
    UniqueItems,
    UniqueKeys,
}

/// What a bound applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Integer,
    Number,
    Chars,
    Items,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Amount {
    Whole(i128),
    Real(f64),
}

impl<'a> Constraint<'a> {
    /// Those of `kind` itself, and not of the values inside it.
    pub(super) fn all(kind: &'a Kind) -> Vec<Self> {
        match kind {
            Kind::Integer(integer) => Self::of_integer(integer).collect(),
            Kind::Number(number) => Self::of_number(number).collect(),
            Kind::Text(text) => (text.format.map(Self::Format).into_iter())
                .chain(text.patterns.iter().map(Self::Pattern))
                .chain(Self::of_length(text.length, Measure::Chars))
                .collect(),
            Kind::List(list) => Self::of_length(list.length, Measure::Items)
                .chain(list.unique.then_some(Self::UniqueItems))
                .collect(),
            Kind::Entries(entries) => {
                Self::of_length(entries.length, Measure::Items).chain([Self::UniqueKeys]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A wide type's own bounds are left out: they tell a model nothing, and they break grammars.
    fn of_integer(integer: &Integer) -> impl Iterator<Item = Self> {
        let (least, most) = (*integer.capacity.start(), *integer.capacity.end());
        let narrow = most <= u16::MAX.into();
        let min = integer.min.map(|min| min.max(least)).or((narrow || least >= 0).then_some(least));
        let max = integer.max.map(|max| max.min(most)).or(narrow.then_some(most));
        let steps = integer.multiple_of.iter().map(|&step| Amount::Whole(step.into()));
        (min.map(|min| Self::Min(Measure::Integer, Amount::Whole(min))).into_iter())
            .chain(max.map(|max| Self::Max(Measure::Integer, Amount::Whole(max))))
            .chain(steps.map(Self::MultipleOf))
    }

    fn of_number(number: &Number) -> impl Iterator<Item = Self> {
        let finite = |bound: &Bound| bound.value.is_finite();
        let min = number.min.filter(finite).map(|Bound { value, exclusive }| {
            if exclusive {
                Self::Above(value.into())
            } else {
                Self::Min(Measure::Number, value.into())
            }
        });
        let max = number.max.filter(finite).map(|Bound { value, exclusive }| {
            if exclusive {
                Self::Below(value.into())
            } else {
                Self::Max(Measure::Number, value.into())
            }
        });
        let steps = number.multiple_of.iter().map(|&step| Self::MultipleOf(step.into()));
        min.into_iter().chain(max).chain(steps)
    }

    fn of_length(length: Length, measure: Measure) -> impl Iterator<Item = Self> {
        let min = (length.min > 0).then_some(Self::Min(measure, Amount::Whole(length.min as i128)));
        min.into_iter().chain(length.max.map(|max| Self::Max(measure, Amount::Whole(max as i128))))
    }
}

/// Constraints in few words: `1..20, multiple of 5`.
pub(super) fn in_words(constraints: &[Constraint<'_>]) -> String {
    use Constraint::{Above, Below, Max, Min, MultipleOf, UniqueItems, UniqueKeys};

    let mut phrases = Vec::new();
    let mut constraints = constraints.iter().copied().peekable();
    while let Some(constraint) = constraints.next() {
        phrases.push(match constraint {
            Min(measure, min) => match constraints.next_if(|next| matches!(next, Max(..))) {
                Some(Max(_, max)) if min == max => format!("exactly {}", measure.of(max)),
                Some(Max(_, max)) => format!("{min}..{}", measure.of(max)),
                _ => format!("min {}", measure.of(min)),
            },
            Max(measure, max) => format!("max {}", measure.of(max)),
            Above(min) => format!("above {min}"),
            Below(max) => format!("below {max}"),
            MultipleOf(step) => format!("multiple of {step}"),
            Constraint::Format(format) => format_in_words(format).into(),
            Constraint::Pattern(pattern) => format!("/{}/", on_one_line(pattern.source())),
            UniqueItems => "unique items".into(),
            UniqueKeys => "unique keys".into(),
        });
    }
    phrases.join(", ")
}

/// The bare name will do, except where it has a looser everyday meaning.
fn format_in_words(format: Format) -> &'static str {
    match format {
        Format::Date => "date YYYY-MM-DD",
        Format::DateTime => "RFC 3339 date-time",
        Format::Time => "RFC 3339 time with offset",
        Format::Duration => "ISO 8601 duration",
        _ => format.name(),
    }
}

impl Measure {
    fn of(self, amount: Amount) -> String {
        let plural = if amount == Amount::Whole(1) { "" } else { "s" };
        match self {
            Self::Integer | Self::Number => amount.to_string(),
            Self::Chars => format!("{amount} char{plural}"),
            Self::Items => format!("{amount} item{plural}"),
        }
    }
}

impl From<f64> for Amount {
    #[allow(clippy::cast_possible_truncation, reason = "the value is whole and in range")]
    fn from(value: f64) -> Self {
        let whole = value as i64;
        if value.fract() == 0.0 && (-LARGEST_EXACT..=LARGEST_EXACT).contains(&whole) {
            Self::Whole(whole.into())
        } else {
            Self::Real(value)
        }
    }
}

impl Display for Amount {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value) => value.fmt(f),
            // `Display` would write 1e300 out in full.
            Self::Real(value) => write!(f, "{value:?}"),
        }
    }
}
