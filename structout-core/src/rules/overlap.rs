//! Untagged variants. Serde takes the first that fits, so none may fit a later one's values.

use super::fault::{Verdict, attempt, refuse};
use super::form::Form;
use super::keys::{Keys, answers_to, spliced};
use crate::shape::{Attr, Body, Derived, Field, Variant, each, flag, same_text};

/// More layers than this can only be an enum that holds itself.
const MAX_LAYERS: u8 = 48;

/// Why an earlier variant cannot be told from a later one.
#[derive(Clone, Copy)]
enum Clash {
    Both(&'static str),
    NoKeyOfItsOwn,
    ListAfterStruct,
    FirstKey(&'static str),
    /// The check of the whole schema reports this.
    Endless,
}

/// Compares the variant at `index`, if it is untagged, with all that serde tries before it.
pub(super) const fn check(derived: &'static Derived, index: usize) -> Verdict {
    let Body::Enum(body) = &derived.body else { return Ok(()) };
    let later = &body.variants[index];
    let mut position = 0;
    while later.flags & flag::UNTAGGED != 0
        && position <= index
        && let Some(earlier) = Form::of_enum(body, position)
    {
        position += 1;
        let Err(clash) = compare(&earlier, &Form::Variant(body.tagging, later), 0) else {
            continue;
        };
        let earlier = match earlier {
            Form::Variant(_, variant) | Form::Names([variant, ..]) => variant.name,
            _ => "",
        };
        return explain(clash, later.name, earlier);
    }
    Ok(())
}

const fn explain(clash: Clash, later: &str, earlier: &str) -> Verdict {
    match clash {
        Clash::Both(what) => refuse(
            "serde could take `{}` for `{}`, since both can be {}\n\
             help: merge the two, or remove `untagged` so that the model names its variant",
            &[later, earlier, what],
        ),
        Clash::NoKeyOfItsOwn => refuse(
            "serde could take `{}` for `{}`, which has no required key that `{}` lacks\n\
             help: give `{}` one, or replace `untagged` with `tag = \"type\"`",
            &[later, earlier, later, earlier],
        ),
        Clash::ListAfterStruct => refuse(
            "serde could take `{}` for `{}`, since it also reads a struct from a list\n\
             help: put `{}` before `{}`",
            &[later, earlier, later, earlier],
        ),
        Clash::FirstKey(key) => refuse(
            "`{}` and `{}` both start with the key `{}`, which strict mode refuses\n\
             help: in one of them, put another field first",
            &[later, earlier, key],
        ),
        Clash::Endless => Ok(()),
    }
}

const fn compare(earlier: &Form, later: &Form, layers: u8) -> Result<(), Clash> {
    if layers == MAX_LAYERS {
        return Err(Clash::Endless);
    }
    let mut index = 0;
    if earlier.has_parts() {
        while let Some(part) = earlier.part(index) {
            attempt!(compare(&part, later, layers + 1));
            index += 1;
        }
    } else if later.has_parts() {
        while let Some(part) = later.part(index) {
            attempt!(compare(earlier, &part, layers + 1));
            index += 1;
        }
    } else {
        return compare_plain(earlier, later);
    }
    Ok(())
}

const fn compare_plain(earlier: &Form, later: &Form) -> Result<(), Clash> {
    use Form::{Bool, External, List, Map, Names, Null, Number, NumericText, Struct, Tagged, Text};

    Err(match (earlier, later) {
        (Names([]), _) | (_, Names([])) => return Ok(()),
        (Null, Null) => Clash::Both("null"),
        (Bool, Bool) => Clash::Both("a boolean"),
        (Number | NumericText, Number) => Clash::Both("a number"),
        (Text | NumericText, Text | NumericText | Names(_)) => Clash::Both("a string"),
        // Any string after a few known ones is a deliberate catch-all.
        (Names(names), Text | NumericText) if has_other(names) => Clash::Both("a string"),
        (Names(names), Names(later)) if share_a_name(names, later) => {
            Clash::Both("the same string")
        }
        (List | Map { .. }, List | Map { .. }) => Clash::Both("a list"),
        (Struct(_) | Tagged(..), List) => Clash::ListAfterStruct,
        (Map { .. }, Struct(_) | External(_) | Tagged(..))
        | (Struct(_) | External(_) | Tagged(..), Map { .. })
        | (Names(_), Map { nullable_values: true }) => Clash::Both("an object"),
        (Names(names), Struct(keys) | External(keys)) if spells_a_name(names, keys) => {
            Clash::Both("an object with one key")
        }
        (Tagged(keys, variant), Tagged(later_keys, later)) if same_first_key(keys, later_keys) => {
            if !share_a_name(std::slice::from_ref(variant), std::slice::from_ref(later)) {
                return Ok(());
            }
            Clash::Both("an object with the same tag")
        }
        (
            Struct(keys) | External(keys) | Tagged(keys, _),
            Struct(later) | External(later) | Tagged(later, _),
        ) => match keys.first() {
            _ if !has_own_key(keys, later) => Clash::NoKeyOfItsOwn,
            Some(key) if same_first_key(keys, later) => Clash::FirstKey(key),
            _ => return Ok(()),
        },
        _ => return Ok(()),
    })
}

const fn same_first_key(a: &Keys, b: &Keys) -> bool {
    matches!((a.first(), b.first()), (Some(a), Some(b)) if same_text(a, b))
}

/// Whether `keys` requires a key that `later` does not have under any spelling.
const fn has_own_key(keys: &Keys, later: &Keys) -> bool {
    match keys.lead {
        Some((name, attrs)) => later.shared(name, attrs).is_none(),
        None => has_own_field(keys.fields, later, 0),
    }
}

const fn has_own_field(fields: &[Field], later: &Keys, depth: u8) -> bool {
    each!(field in fields => {
        let found = match spliced(field, depth) {
            Some(inner) => has_own_field(inner, later, depth + 1),
            None => field.is_required() && later.shared(field.name, field.attrs).is_none(),
        };
        if found {
            return true;
        }
    });
    false
}

/// Serde also reads a unit variant from `{"Name": null}`.
const fn spells_a_name(names: &[Variant], keys: &Keys) -> bool {
    if has_own_field(keys.fields, &Keys::of(&[]), 0) {
        return false;
    }
    each!(name in names => {
        if name.flags & flag::OTHER != 0 || keys.shared(name.name, name.attrs).is_some() {
            return true;
        }
    });
    false
}

const fn has_other(names: &[Variant]) -> bool {
    matches!(names, [.., last] if last.flags & flag::OTHER != 0)
}

const fn share_a_name(names: &[Variant], later: &[Variant]) -> bool {
    // Comparing every pair of two large enums would exhaust const evaluation.
    let mut sieve = [false; SIEVE];
    each!(name in names => {
        sieve[hash(name.name)] = true;
        each!(attr in name.attrs => {
            if let Attr::Alias(alias) = attr {
                sieve[hash(alias)] = true;
            }
        });
    });
    each!(name in later => {
        if takes(names, &sieve, name.name) {
            return true;
        }
        each!(attr in name.attrs => {
            if matches!(attr, Attr::Alias(alias) if takes(names, &sieve, alias)) {
                return true;
            }
        });
    });
    has_other(names)
}

const SIEVE: usize = 1 << 14;

const fn takes(names: &[Variant], sieve: &[bool; SIEVE], key: &str) -> bool {
    if sieve[hash(key)] {
        each!(name in names => {
            if answers_to(name.name, name.attrs, key) {
                return true;
            }
        });
    }
    false
}

const fn hash(key: &str) -> usize {
    let mut hash = 0;
    each!(byte in key.as_bytes() => { hash = (hash * 131 + *byte as usize) % SIEVE });
    hash
}
