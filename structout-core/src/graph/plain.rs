//! What is surely valid for a scalar node, flattened so that the reader can test it in a few steps.
//!
//! A value outside these bounds is not thereby invalid: the node's own limits decide.

use super::{Bound, Graph, Integer, Kind, NodeId, Number, Text};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Plain {
    pub(crate) form: Form,
    pub(crate) nullable: bool,
}

#[derive(Debug, Clone, Copy, Default)]
#[repr(u8)]
pub(crate) enum Form {
    /// A container, or a scalar with checks to run.
    #[default]
    Other,
    Bool,
    Integer {
        min: i64,
        max: i64,
    },
    Number {
        /// How many decimals it may have.
        places: u32,
        min: f64,
        max: f64,
    },
    /// Its length is in bytes. `node` has the limits.
    Text {
        node: NodeId,
        shortest: usize,
        longest: usize,
    },
    Choice(NodeId),
}

impl Plain {
    pub(super) fn of(graph: &Graph, node: NodeId) -> Self {
        let form = match &graph[node].kind {
            Kind::Nullable(inner) => return Self { nullable: true, ..Self::of(graph, *inner) },
            Kind::Newtype(newtype) if newtype.checks.is_empty() => {
                return Self::of(graph, newtype.inner);
            }
            Kind::Bool => Form::Bool,
            Kind::Integer(limits) => integer(limits).unwrap_or_default(),
            Kind::Number(limits) => number(limits).unwrap_or_default(),
            Kind::Text(limits) => text(limits, node),
            Kind::Choice(_) => Form::Choice(node),
            _ => Form::Other,
        };
        Self { form, nullable: false }
    }
}

fn integer(limits: &Integer) -> Option<Form> {
    let min = limits.min.unwrap_or(i128::MIN).max(*limits.capacity.start()).max(i64::MIN.into());
    let max = limits.max.unwrap_or(i128::MAX).min(*limits.capacity.end()).min(i64::MAX.into());
    let form = Form::Integer { min: min.try_into().ok()?, max: max.try_into().ok()? };
    limits.multiple_of.is_empty().then_some(form)
}

#[allow(clippy::cast_possible_truncation)]
fn number(limits: &Number) -> Option<Form> {
    let places = match limits.steps[..] {
        [] => u32::MAX,
        [step] if step.mantissa == 1 => (-step.exponent).try_into().ok()?,
        _ => return None,
    };
    // The next `f32` inwards is inside an exclusive bound, however a value is rounded.
    let inside = |bound: Bound, inwards: fn(f32) -> f32| {
        if bound.exclusive { inwards(bound.value as f32).into() } else { bound.value }
    };
    let largest = f64::from(f32::MAX);
    let min = limits.min.map_or(-largest, |min| inside(min, f32::next_up).max(-largest));
    let max = limits.max.map_or(largest, |max| inside(max, f32::next_down).min(largest));
    Some(Form::Number { places, min, max })
}

fn text(limits: &Text, node: NodeId) -> Form {
    let is_counted_only = limits.patterns.is_empty() && limits.format.is_none();
    // A character has one to four bytes.
    let shortest = limits.length.min.saturating_mul(4).saturating_sub(3);
    let shortest = if is_counted_only { shortest } else { usize::MAX };
    Form::Text { node, shortest, longest: limits.length.max.unwrap_or(usize::MAX) }
}
