//! Sorts a value's constraints into keywords and words.

use super::json::{Json, Member, member};
use super::pattern;
use crate::graph::Kind;
use crate::render::constraint::{Amount, Constraint, LARGEST_EXACT, Measure, in_words};
use crate::rules::keywords::{Bounds, Keywords, Patterns};

/// The keywords that constrain `kind` in this dialect, and the words for what they leave out.
pub(super) fn split(kind: &Kind, dialect: &Keywords) -> (Vec<Member>, String) {
    let constraints = Constraint::all(kind);
    let is_range = constraints.iter().copied().filter_map(integer_bound).count() == 2;
    let is_misread = |constraint| {
        !is_range && integer_bound(constraint).is_some_and(|it| it >= dialect.lone_bound_below)
    };
    let (mut members, mut rest) = (Vec::new(), Vec::new());
    for constraint in constraints {
        match keyword(constraint, dialect).filter(|_| !is_misread(constraint)) {
            Some(new) if !is_local(kind) && !clashes(&members, &new, dialect) => members.push(new),
            _ => rest.push(constraint),
        }
    }
    (members, in_words(&rest))
}

fn keyword(constraint: Constraint<'_>, dialect: &Keywords) -> Option<Member> {
    use Constraint::{Above, Below, Max, Min, MultipleOf, UniqueItems, UniqueKeys};

    let takes_bounds = |measure| match measure {
        Measure::Integer => dialect.integer_bounds,
        Measure::Number => dialect.number_bounds != Bounds::None,
        Measure::Chars | Measure::Items => false,
    };
    let below = |count, limit: usize| matches!(count, Amount::Whole(n) if n < limit as i128);
    let exclusive = dialect.number_bounds == Bounds::All;
    let (key, amount, taken) = match constraint {
        Min(Measure::Items, min) => ("minItems", min, below(min, dialect.min_items_below)),
        Max(Measure::Items, max) => ("maxItems", max, below(max, dialect.max_items_below)),
        Min(measure, min) => ("minimum", min, takes_bounds(measure)),
        Max(measure, max) => ("maximum", max, takes_bounds(measure)),
        Above(min) => ("exclusiveMinimum", min, exclusive),
        Below(max) => ("exclusiveMaximum", max, exclusive),
        MultipleOf(step) => ("multipleOf", step, dialect.multiple_of),
        Constraint::Format(format) => {
            return dialect.formats.contains(&format).then(|| member("format", format.name()));
        }
        Constraint::Pattern(source) => {
            return Some(member("pattern", Json::Text(pattern::write(source, dialect.patterns)?)));
        }
        UniqueItems | UniqueKeys => return None,
    };
    number(amount).filter(|_| taken).map(|number| member(key, number))
}

/// `None` for an integer so large that a server would round it, or overflow building its grammar.
fn number(amount: Amount) -> Option<Json> {
    match amount {
        Amount::Real(value) => Some(Json::Number(value)),
        Amount::Whole(value) if value.abs() > LARGEST_EXACT.into() => None,
        Amount::Whole(value) => value.try_into().ok().map(Json::Integer),
    }
}

/// How far from zero an integer's bound is, if it is one that can be sent.
fn integer_bound(constraint: Constraint<'_>) -> Option<u64> {
    let (Constraint::Min(Measure::Integer, bound) | Constraint::Max(Measure::Integer, bound)) =
        constraint
    else {
        return None;
    };
    let Json::Integer(bound) = number(bound)? else { return None };
    Some(bound.unsigned_abs())
}

/// A keyword stands once in a schema, and a grammar follows either a format or a pattern.
fn clashes(members: &[Member], (new, _): &Member, dialect: &Keywords) -> bool {
    let in_grammar = dialect.patterns == Patterns::Grammar;
    members.iter().any(|(old, _)| old == new || (in_grammar && old == "format"))
}

fn is_local(kind: &Kind) -> bool {
    match kind {
        Kind::Integer(integer) => integer.local,
        Kind::Number(number) => number.local,
        Kind::Text(text) => text.local,
        Kind::List(list) => list.local,
        Kind::Entries(entries) => entries.local,
        _ => false,
    }
}
