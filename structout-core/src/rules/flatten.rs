//! `serde(flatten)`, and internally tagged newtype variants, which come to the same thing.

use super::fault::{Verdict, attempt, refuse};
use super::keys::{Keys, MAX_FLATTEN, spliced};
use super::site::Scope;
use crate::shape::{Def, Field, each, flag};

pub(super) const fn check(scope: &Scope, index: usize) -> Verdict {
    let field = &scope.fields[index];
    let (shape, is_payload) = (field.shape.get(), field.flags & flag::PAYLOAD != 0);
    let Some(inner) = shape.flat_fields() else {
        let template = match shape.wire().def {
            _ if is_payload => {
                "`{}` holds `{}`, but only a struct has room for an internal tag\n\
                 help: give the variant a named field, or add `content = \"..\"` beside `tag`"
            }
            Def::Option(_) => {
                "`{}` cannot flatten `{}`, since serde would turn bad values into `None`\n\
                 help: remove `flatten`, or flatten a struct whose fields are optional"
            }
            Def::Map { .. } => {
                "`{}` cannot flatten `{}`, since a strict schema must name every key in advance\n\
                 help: replace `#[serde(flatten)]` with `#[llm(entries)]`"
            }
            _ => "`{}` cannot flatten `{}`, which is not a struct\nhelp: remove `flatten`",
        };
        return refuse(template, &[field.name, shape.name]);
    };

    let nesting = nesting(inner, 1);
    if nesting > MAX_FLATTEN {
        return refuse(
            "`{}` flattens itself, or more than ten structs inside each other\nhelp: remove `flatten`",
            &[field.name],
        );
    }
    // Serde lets a struct that flattens another look at every key, and takes none of them away.
    if nesting > 1 && !is_payload && (scope.deny_unknown || shape.denies_unknown()) {
        return refuse(
            "`{}` flattens a struct that flattens another, so `deny_unknown_fields` would refuse \
             valid keys\nhelp: remove `deny_unknown_fields`",
            &[field.name],
        );
    }
    collisions(inner, scope, index)
}

const fn nesting(fields: &[Field], depth: u8) -> u8 {
    let mut deepest = depth;
    each!(field in fields => {
        if deepest <= MAX_FLATTEN && let Some(inner) = spliced(field, 0) {
            let nested = nesting(inner, depth + 1);
            deepest = if nested > deepest { nested } else { deepest };
        }
    });
    deepest
}

/// Compares the keys that `scope.fields[index]` brings with the rest of its object. Of two
/// flattened fields, the later one is at fault.
const fn collisions(fields: &'static [Field], scope: &Scope, index: usize) -> Verdict {
    let owner = &scope.fields[index];
    each!(field in fields => {
        if let Some(inner) = spliced(field, 0) {
            attempt!(collisions(inner, scope, index));
            continue;
        }
        if let Some(tag) = scope.tag && Keys::of(std::slice::from_ref(field)).has(tag) {
            return refuse(
                "`{}` has a field `{}`, which is also the enum's tag\nhelp: rename the field or the tag",
                &[owner.shape.get().name, tag],
            );
        }
        let mut position = 0;
        each!(sibling in scope.fields => {
            if (position < index || sibling.flags & flag::FLATTEN == 0)
                && let Some(key) = Keys::of(std::slice::from_ref(sibling)).shared(field.name, field.attrs)
            {
                return refuse(
                    "two fields are called `{}` in JSON once `{}` is flattened\n\
                     help: give one of them another `rename` or `alias`",
                    &[key, owner.name],
                );
            }
            position += 1;
        });
    });
    Ok(())
}
