//! The types that a field may have.

use super::fault::{Fault, Text, Verdict, attempt, refuse};
use super::site::check_instance;
use crate::shape::{Def, Derived, Field, Shape, each};

/// Whether a map may stand here.
#[derive(Clone, Copy)]
pub(super) enum Maps {
    Refused,
    AsEntries,
    /// Outside any struct there is no field to put `entries` on, so it goes without saying.
    AtRoot,
}

/// Looks as far as the next derived types, which have checks of their own unless they are generic.
pub(super) const fn check_type(shape: &'static Shape, field: &str, maps: Maps) -> Verdict {
    match &shape.def {
        Def::Refused { why, help } => {
            refuse("`{}` cannot hold `{}`: {}\nhelp: {}", &[field, shape.name, why, help])
        }
        Def::Option(inner) if matches!(inner.get().def, Def::Option(_)) => refuse(
            "`{}` cannot be an `Option<Option<_>>`, since strict mode cannot tell absent from null\n\
             help: use one `Option`, or an enum that names the three cases",
            &[field],
        ),
        Def::Option(inner) => check_type(inner.get(), field, maps),
        Def::List { item, .. } => under("*", check_type(item.get(), field, maps)),
        Def::Map { .. } if matches!(maps, Maps::Refused) => refuse(
            "`{}` cannot be used in a strict schema, which must name every key in advance\n\
             help: add `#[llm(entries)]` to send it as a list of keys and values, or use a struct",
            &[shape.name],
        ),
        Def::Map { key, value } => {
            attempt!(under("*", under("key", check_type(key.get(), field, maps))));
            under("*", under("value", check_type(value.get(), field, maps)))
        }
        Def::Derived(derived @ Derived { generic: Some(_), .. }) => {
            let maps = if matches!(maps, Maps::AtRoot) { Maps::Refused } else { maps };
            let Err(Fault { path, reason }) = check_instance(derived, maps) else { return Ok(()) };
            Err(Fault { path, reason: Text::format("in `{}`, {}", &[shape.name, reason.as_str()]) })
        }
        _ => Ok(()),
    }
}

#[allow(clippy::large_types_passed_by_value, reason = "it is passed on")]
const fn under(segment: &str, verdict: Verdict) -> Verdict {
    if let Err(fault) = &verdict { Err(fault.under(segment)) } else { Ok(()) }
}

pub(super) const fn entries(field: &Field) -> Verdict {
    if holds_map(field.shape.get()) {
        return Ok(());
    }
    refuse(
        "`entries` applies to maps, but `{}` has the type `{}`\nhelp: remove `entries`",
        &[field.name, field.shape.get().name],
    )
}

/// A struct or an enum has one schema for all its uses, which `local` on one of them cannot change.
pub(super) const fn local(field: &Field) -> Verdict {
    let mut shape = field.shape.get().wire();
    if let Def::Option(inner) = shape.def {
        shape = inner.get().wire();
    }
    if !matches!(shape.def, Def::Derived(_)) {
        return Ok(());
    }
    refuse(
        "`local` applies to the constraints of `{}` itself, and does not reach inside `{}`\n\
         help: move it to the fields whose constraints you mean",
        &[field.name, shape.name],
    )
}

const fn holds_map(shape: &Shape) -> bool {
    match &shape.def {
        Def::Option(inner) | Def::List { item: inner, .. } => holds_map(inner.get()),
        Def::Derived(Derived { generic: Some(generic), .. }) => {
            each!(shape in generic.shapes => {
                if holds_map(shape.get()) {
                    return true;
                }
            });
            false
        }
        def => matches!(def, Def::Map { .. } | Def::Refused { .. } | Def::Broken),
    }
}
