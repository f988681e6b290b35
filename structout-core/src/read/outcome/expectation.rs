//! What a node wants, in words.

use std::fmt::{self, Display, Formatter};

use super::Rule;
use crate::graph::{Bound, Graph, Integer, Key, Kind, Length, NodeId, Number, Text};

/// With more values than this, the list would cost more tokens than it is worth.
const MOST_NAMES: usize = 50;

#[derive(Clone, Copy)]
pub(super) struct Expectation<'a> {
    pub(super) graph: &'a Graph,
    pub(super) node: NodeId,
    pub(super) nullable: bool,
    pub(super) rule: Rule,
}

impl Display for Expectation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.rule, self.graph.wire(self.node)) {
            (Rule::Unique, _) => f.write_str("an item that is not already in the list"),
            (Rule::DuplicateKey, _) => f.write_str("this key only once"),
            (Rule::MisspelledKey, _) => f.write_str("this key, spelled exactly so"),
            (Rule::SchemaEcho, _) => f.write_str("values, not the schema that describes them"),
            (Rule::Entry, _) => f.write_str(r#"an object with the keys "key", "value""#),
            (Rule::UnknownKey, Kind::Object(object)) => {
                one_of(f, object.fields.iter().map(|field| &field.key))
            }
            (Rule::Enum | Rule::Tag, Kind::Tagged(tagged)) => {
                one_of(f, tagged.values.values.iter().map(|value| &value.key))
            }
            (Rule::Length(_), Kind::Text(text)) => {
                length(f, "a string of ", text.length, "character")
            }
            (rule, kind) => {
                self.kind(f, kind)?;
                let offers_null = self.nullable && !matches!(rule, Rule::Length(_));
                f.write_str(if offers_null { ", or null" } else { "" })
            }
        }
    }
}

impl Expectation<'_> {
    fn kind(self, f: &mut Formatter<'_>, kind: &Kind) -> fmt::Result {
        match kind {
            Kind::Null => f.write_str("null"),
            Kind::Bool => f.write_str("true or false"),
            Kind::Scalar => f.write_str("a boolean, a string or a number that fits 64 bits"),
            Kind::Integer(limits) => integer(f, limits),
            Kind::Number(limits) => number(f, limits),
            Kind::Text(limits) => text(f, limits),
            Kind::Choice(choice) => one_of(f, choice.values.iter().map(|value| &value.key)),
            Kind::List(list) => {
                f.write_str("a list")?;
                length(f, " of ", list.length, "item")
            }
            Kind::Entries(map) => {
                f.write_str(r#"a list of {"key": .., "value": ..}"#)?;
                length(f, " with ", map.length, "item")
            }
            Kind::Object(object) if object.fields.is_empty() => f.write_str("an empty object"),
            Kind::Object(object) => {
                let plural = if object.fields.len() == 1 { "" } else { "s" };
                write!(f, "an object with the key{plural} ")?;
                names(f, object.fields.iter().map(|field| &field.key))
            }
            Kind::Tagged(tagged) => {
                write!(f, "an object whose {:?} is ", tagged.tag.name)?;
                one_of(f, tagged.values.values.iter().map(|value| &value.key))
            }
            Kind::Nullable(inner) => {
                self.kind(f, self.graph.wire(*inner))?;
                f.write_str(", or null")
            }
            Kind::Union(branches) => {
                branches.iter().take(MOST_NAMES).enumerate().try_for_each(|(index, &branch)| {
                    f.write_str(if index == 0 { "" } else { "; or " })?;
                    self.kind(f, self.graph.wire(branch))
                })
            }
            Kind::Newtype(newtype) => self.kind(f, self.graph.wire(newtype.inner)),
        }
    }
}

fn integer(f: &mut Formatter<'_>, limits: &Integer) -> fmt::Result {
    let (least, most) = (*limits.capacity.start(), *limits.capacity.end());
    let min = limits.min.map_or(least, |min| min.max(least));
    let max = limits.max.map_or(most, |max| max.min(most));
    write!(f, "an integer from {min} to {max}")?;
    multiples(f, &limits.multiple_of)
}

fn number(f: &mut Formatter<'_>, limits: &Number) -> fmt::Result {
    let finite = |bound: &Bound| bound.value.is_finite();
    match (limits.min.filter(finite), limits.max.filter(finite)) {
        (None, None) => f.write_str("a finite number")?,
        (Some(min), Some(max)) if !min.exclusive && !max.exclusive => {
            write!(f, "a number from {} to {}", min.value, max.value)?;
        }
        (min, max) => {
            f.write_str("a number")?;
            if let Some(Bound { value, exclusive }) = min {
                write!(f, " {} {value}", if exclusive { "above" } else { "of at least" })?;
            }
            if let Some(Bound { value, exclusive }) = max {
                let and = if min.is_some() { " and" } else { "" };
                write!(f, "{and} {} {value}", if exclusive { "below" } else { "of at most" })?;
            }
        }
    }
    multiples(f, &limits.multiple_of)
}

fn multiples(f: &mut Formatter<'_>, steps: &[impl Display]) -> fmt::Result {
    steps.iter().try_for_each(|step| write!(f, ", a multiple of {step}"))
}

fn text(f: &mut Formatter<'_>, limits: &Text) -> fmt::Result {
    f.write_str("a string")?;
    length(f, " of ", limits.length, "character")?;
    if let Some(format) = limits.format {
        write!(f, " in the {} format, like \"{}\"", format.name(), format.example())?;
    }
    limits.patterns.iter().try_for_each(|pattern| write!(f, " that matches /{}/", pattern.source()))
}

fn length(f: &mut Formatter<'_>, lead: &str, length: Length, unit: &str) -> fmt::Result {
    let (amount, last) = match (length.min, length.max) {
        (0, None) => return Ok(()),
        (min, None) => (format!("at least {min}"), min),
        (min, Some(max)) if min == max => (format!("exactly {max}"), max),
        (0, Some(max)) => (format!("at most {max}"), max),
        (min, Some(max)) => (format!("{min} to {max}"), max),
    };
    write!(f, "{lead}{amount} {unit}{}", if last == 1 { "" } else { "s" })
}

fn one_of<'a>(f: &mut Formatter<'_>, keys: impl ExactSizeIterator<Item = &'a Key>) -> fmt::Result {
    f.write_str(match keys.len() {
        0 => "none",
        1 => "",
        _ => "one of ",
    })?;
    names(f, keys)
}

fn names<'a>(f: &mut Formatter<'_>, keys: impl ExactSizeIterator<Item = &'a Key>) -> fmt::Result {
    let more = keys.len().saturating_sub(MOST_NAMES);
    for (index, key) in keys.take(MOST_NAMES).enumerate() {
        let name = serde_json::Value::from(key.name.as_str());
        write!(f, "{}{name}", if index == 0 { "" } else { ", " })?;
    }
    if more > 0 { write!(f, " and {more} more") } else { Ok(()) }
}
