//! Constraints: each must suit its value's type, and together they must leave some value.

use super::fault::{Verdict, attempt, refuse};
use crate::shape::{Attr, Def, Edge, Field, Limit, Merged, Num, Shape, each};
use crate::text::Format;

/// Checks the limits among `field.attrs[start..end]`.
pub(super) const fn check(field: &Field, start: usize, end: usize) -> Verdict {
    let mut index = start;
    while index < end {
        if let Attr::Limit(depth, limit) = &field.attrs[index] {
            attempt!(check_limit(field, *depth, limit, field.attrs.split_at(index).0));
        }
        index += 1;
    }
    Ok(())
}

const fn check_limit(field: &Field, depth: u8, limit: &Limit, earlier: &[Attr]) -> Verdict {
    let mut target = Target { shape: field.shape.get(), name: "", depth, merged: Merged::NONE };
    target.gather(earlier);
    target.descend();
    if matches!(target.shape.def, Def::Broken | Def::Refused { .. }) {
        return Ok(());
    }

    let (key, applies_to, applies) = match (limit, &target.shape.def) {
        _ if target.depth > 0 => ("each", "lists and maps", false),
        (Limit::MinLength(_) | Limit::MaxLength(_), def) => (
            "length",
            "strings and lists",
            matches!(def, Def::Text | Def::List { .. } | Def::Map { .. }),
        ),
        (Limit::Pattern(_), def) => ("pattern", "strings", matches!(def, Def::Text)),
        (Limit::Format(_), def) => ("format", "strings", matches!(def, Def::Text)),
        (limit, def) => {
            let key = if matches!(limit, Limit::MultipleOf(_)) { "multiple_of" } else { "range" };
            (key, "numbers", matches!(def, Def::Integer { .. } | Def::Number { .. }))
        }
    };
    if !applies {
        let subject = if target.depth == depth { "" } else { "each item of " };
        let help = match target.shape.def {
            Def::List { .. } | Def::Map { .. } => "to limit its items, put it inside `each(..)`",
            _ => "remove it, or move it to the field that you meant to limit",
        };
        return refuse(
            "`{}` applies to {}, but {}`{}` has the type `{}`\nhelp: {}",
            &[key, applies_to, subject, field.name, target.name, help],
        );
    }
    attempt!(check_number(limit, &target.shape.def));

    // Only the limit that takes the last value away is at fault.
    let had_values = target.has_values();
    target.merged.add(limit);
    if had_values && !target.has_values() {
        return refuse(
            "this `{}` leaves no value for `{}`, given its type `{}` and its other limits\n\
             help: loosen or remove one of them",
            &[key, field.name, target.name],
        );
    }
    Ok(())
}

/// Whether the number in a limit makes sense by itself.
const fn check_number(limit: &Limit, def: &Def) -> Verdict {
    match *limit {
        Limit::MinLength(count) | Limit::MaxLength(count)
            if !count.is_whole() || count.floor() < 0 =>
        {
            refuse(
                "a length is a whole number, and not negative\nhelp: count characters or items",
                &[],
            )
        }
        Limit::MultipleOf(step) if !(step.real() > 0.0 && step.real().is_finite()) => {
            refuse("`multiple_of` must be above zero\nhelp: use a positive number", &[])
        }
        Limit::MultipleOf(step) if matches!(def, Def::Integer { .. }) && !step.is_whole() => {
            refuse(
                "`multiple_of` on an integer must be a whole number\nhelp: use one, or make the field a float",
                &[],
            )
        }
        Limit::Min(bound)
        | Limit::Max(bound)
        | Limit::ExclusiveMin(bound)
        | Limit::ExclusiveMax(bound)
            if !bound.real().is_finite() =>
        {
            refuse(
                "a bound must be finite, since JSON has no other numbers\nhelp: leave it out",
                &[],
            )
        }
        _ => Ok(()),
    }
}

/// The value that a limit lands on, and the other limits that land there.
struct Target {
    shape: &'static Shape,
    /// The outermost name of that value's type: a newtype's rather than its field's.
    name: &'static str,
    /// The lists that are still to be entered.
    depth: u8,
    merged: Merged,
}

impl Target {
    const fn gather(&mut self, attrs: &[Attr]) {
        each!(attr in attrs => {
            if let Attr::Limit(depth, limit) = attr && *depth == self.depth {
                self.merged.add(limit);
            }
        });
    }

    const fn descend(&mut self) {
        let (mut layers, mut is_outermost) = (0, true);
        while layers < Shape::MAX_LAYERS {
            if is_outermost {
                self.name = self.shape.name;
            }
            let inner = match (&self.shape.def, self.shape.wrapped()) {
                (_, Some(field)) => {
                    self.gather(field.attrs);
                    is_outermost = false;
                    field.shape
                }
                (Def::Option(inner), _) => *inner,
                (Def::List { item, .. } | Def::Map { value: item, .. }, _) if self.depth > 0 => {
                    (self.depth, is_outermost) = (self.depth - 1, true);
                    *item
                }
                _ => return,
            };
            (self.shape, layers) = (inner.get(), layers + 1);
        }
        self.shape = Shape::BROKEN.get();
    }

    const fn has_values(&self) -> bool {
        let merged = &self.merged;
        match self.shape.def {
            Def::Integer { min, max } => {
                let (min, max) = merged.integers(min, max);
                min <= max && max.rem_euclid(merged.whole_step) <= max - min
            }
            Def::Number { single } => {
                has_floats(merged, if single { f32::MAX as f64 } else { f64::MAX })
            }
            Def::List { len, .. } => {
                let (min, max) = merged.lengths(len);
                min <= max
            }
            _ => {
                let (shortest, longest) = format_lengths(merged.format);
                let (min, max) = merged.lengths(None);
                !merged.formats_differ && min <= max && min <= longest && shortest <= max
            }
        }
    }
}

#[allow(clippy::cast_precision_loss)]
const fn has_floats(merged: &Merged, largest: f64) -> bool {
    /// Decimal steps are not exact in binary, so a quotient this close to whole is whole.
    const SLACK: f64 = 1e-9;

    let low =
        if let Some(low) = merged.low { low } else { Edge { value: -largest, exclusive: false } };
    let high =
        if let Some(high) = merged.high { high } else { Edge { value: largest, exclusive: false } };
    let is_open = low.exclusive || high.exclusive;
    if low.value > high.value
        || (is_open && low.value >= high.value)
        || low.value > largest
        || high.value < -largest
    {
        return false;
    }
    let step = merged.real_step;
    // Without a step, or with more steps than can be counted, there is nothing more to rule out.
    if step <= 0.0 || (low.value / step).abs() > 1e6 {
        return true;
    }
    let first = Num::Real(low.value / step + if low.exclusive { SLACK } else { -SLACK }).ceil();
    first as f64 <= high.value / step + if high.exclusive { -SLACK } else { SLACK }
}

/// The shortest and the longest string in a format.
const fn format_lengths(format: Option<Format>) -> (i128, i128) {
    match format {
        Some(Format::Date) => (10, 10),
        Some(Format::Uuid) => (36, 36),
        Some(Format::Ipv4) => (7, 15),
        Some(Format::Ipv6) => (2, 45),
        Some(Format::DateTime) => (20, i128::MAX),
        Some(Format::Time) => (9, i128::MAX),
        Some(Format::Duration | Format::Email) => (3, i128::MAX),
        Some(Format::Hostname | Format::Uri) => (1, i128::MAX),
        None => (0, i128::MAX),
    }
}
