//! The places in a type that are checked, and the two ways in: compile time and run time.

use super::fault::{Text, Verdict, attempt};
use super::field::{self, Maps};
use super::{SchemaError, constraint, flatten, overlap, survey};
use crate::shape::{Body, Def, Derived, Field, Plain, Shape, Tagging, each, flag};

/// A token of the user's that can be at fault. A field is given by the position of its variant,
/// which is 0 in a struct, and its own.
#[derive(Debug, Clone, Copy)]
pub enum Site {
    /// A field's type.
    Field(usize, usize),
    /// A field's `entries`.
    Entries(usize, usize),
    /// A field's `local`.
    Local(usize, usize),
    /// One of a field's constraints, as the start and end of its limits among the attributes.
    Constraint(usize, usize, usize, usize),
    /// An untagged variant.
    Untagged(usize),
    /// The type's name, which stands for its whole schema and for the fields that look right.
    Whole,
}

/// Fails the compilation, pointing at the caller, if the type is at fault at `site`.
///
/// # Panics
/// That is how const code reports an error.
#[track_caller]
pub const fn verify(shape: &'static Shape, site: Site) {
    let Def::Derived(derived) = &shape.def else { return };
    let verdict = match site {
        Site::Field(variant, index) => Scope::of(derived, variant).check(index, Maps::Refused),
        Site::Entries(variant, index) => field::entries(&Scope::of(derived, variant).fields[index]),
        Site::Local(variant, index) => field::local(&Scope::of(derived, variant).fields[index]),
        Site::Constraint(variant, index, start, end) => {
            constraint::check(&Scope::of(derived, variant).fields[index], start, end)
        }
        Site::Untagged(variant) => overlap::check(derived, variant),
        Site::Whole => match confirm_looks(derived) {
            Ok(()) => survey::at_compile_time(shape, derived),
            fault => fault,
        },
    };
    if let Err(fault) = verdict {
        let message = match site {
            Site::Whole if !fault.path.as_str().is_empty() => {
                Text::format("at `{}`: {}", &[fault.path.as_str(), fault.reason.as_str()])
            }
            _ => fault.reason,
        };
        panic!("{}", message.as_str());
    }
}

/// The faults of a root that no compile-time check has seen, because it is generic.
pub(crate) fn check_root(shape: &'static Shape) -> Result<(), SchemaError> {
    Ok(field::check_type(shape, "value", Maps::AtRoot)?)
}

/// Checks one instance of a generic type, whose definition could not be checked by itself.
pub(super) const fn check_instance(derived: &'static Derived, maps: Maps) -> Verdict {
    let mut variant = 0;
    while variant < Scope::count(derived) {
        let (scope, mut index) = (Scope::of(derived, variant), 0);
        each!(_ in scope.fields => {
            attempt!(scope.check_in_full(index, maps));
            index += 1;
        });
        attempt!(overlap::check(derived, variant));
        variant += 1;
    }
    Ok(())
}

/// Checks the fields that the derive passed by their spelling, if `String` or `Vec` is not what
/// it took it for.
const fn confirm_looks(derived: &'static Derived) -> Verdict {
    let (mut variant, count) = (0, Scope::count(derived));
    while variant < count {
        let (scope, mut index) = (Scope::of(derived, variant), 0);
        each!(field in scope.fields => {
            let seems = field.flags & flag::LOOKS;
            if seems != 0 && !matches!(field.shape.get().plain(), Some(Plain { look, .. }) if look == seems) {
                attempt!(scope.check_in_full(index, Maps::Refused));
            }
            index += 1;
        });
        variant += 1;
    }
    Ok(())
}

/// The fields of a struct or of one variant, and what else shares their object.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) fields: &'static [Field],
    pub(super) tag: Option<&'static str>,
    pub(super) deny_unknown: bool,
    has_keys: bool,
}

impl Scope {
    const fn count(derived: &Derived) -> usize {
        if let Body::Enum(body) = &derived.body { body.variants.len() } else { 1 }
    }

    const fn of(derived: &'static Derived, variant: usize) -> Self {
        let (fields, tag, has_keys) = match &derived.body {
            Body::Struct(fields) => (*fields, None, true),
            Body::Newtype(field) => (std::slice::from_ref(field), None, false),
            Body::Enum(body) => {
                let variant = &body.variants[variant];
                let tag = match body.tagging {
                    Tagging::Internal { tag } if variant.flags & flag::UNTAGGED == 0 => Some(tag),
                    _ => None,
                };
                (variant.fields, tag, variant.flags & flag::NEWTYPE == 0)
            }
        };
        Self { fields, tag, deny_unknown: derived.deny_unknown, has_keys }
    }

    /// A field's type and its constraints, with its key in the path.
    const fn check_in_full(&self, index: usize, maps: Maps) -> Verdict {
        let field = &self.fields[index];
        let mut verdict = self.check(index, maps);
        if verdict.is_ok() {
            verdict = constraint::check(field, 0, field.attrs.len());
        }
        match verdict {
            Err(fault) if self.has_keys && field.flags & flag::FLATTEN == 0 => {
                Err(fault.under(field.name))
            }
            verdict => verdict,
        }
    }

    const fn check(&self, index: usize, maps: Maps) -> Verdict {
        let field = &self.fields[index];
        if field.flags & flag::FLATTEN != 0 {
            attempt!(flatten::check(self, index));
        }
        let maps = if field.flags & flag::ENTRIES == 0 { maps } else { Maps::AsEntries };
        field::check_type(field.shape.get(), field.name, maps)
    }
}
