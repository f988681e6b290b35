//! The keys of an object, with its aliases and the fields that it flattens.

use crate::shape::{Attr, Field, each, flag, same_text};

/// How deep `flatten` may nest. It also ends the search in a struct that flattens itself.
pub(super) const MAX_FLATTEN: u8 = 10;

/// The fields that `field` splices into its parent, if it is flattened.
pub(super) const fn spliced(field: &Field, depth: u8) -> Option<&'static [Field]> {
    if field.flags & flag::FLATTEN == 0 {
        return None;
    }
    match field.shape.get().flat_fields() {
        Some(fields) if depth < MAX_FLATTEN => Some(fields),
        _ => Some(&[]),
    }
}

/// Whether serde takes `key` for something with this name and these attributes.
pub(super) const fn answers_to(name: &str, attrs: &[Attr], key: &str) -> bool {
    each!(attr in attrs => {
        if matches!(attr, Attr::Alias(alias) if same_text(alias, key)) {
            return true;
        }
    });
    same_text(name, key)
}

/// The keys of one object.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    /// A tag, or the name of an externally tagged variant, with its aliases.
    pub(super) lead: Option<(&'static str, &'static [Attr])>,
    /// The second key of an adjacently tagged variant.
    pub(super) content: Option<&'static str>,
    pub(super) fields: &'static [Field],
}

impl Keys {
    pub(super) const fn of(fields: &'static [Field]) -> Self {
        Self { lead: None, content: None, fields }
    }

    pub(super) const fn has(&self, key: &str) -> bool {
        matches!(self.lead, Some((name, attrs)) if answers_to(name, attrs, key))
            || matches!(self.content, Some(name) if same_text(name, key))
            || has(self.fields, key, 0)
    }

    /// The name, or one of the aliases among `attrs`, that is also a key here.
    pub(super) const fn shared(&self, name: &'static str, attrs: &[Attr]) -> Option<&'static str> {
        each!(attr in attrs => {
            if let Attr::Alias(alias) = attr && self.has(alias) {
                return Some(alias);
            }
        });
        if self.has(name) { Some(name) } else { None }
    }

    pub(super) const fn first(&self) -> Option<&'static str> {
        if let Some((name, _)) = self.lead { Some(name) } else { first(self.fields, 0) }
    }
}

const fn has(fields: &[Field], key: &str, depth: u8) -> bool {
    each!(field in fields => {
        let found = match spliced(field, depth) {
            Some(inner) => has(inner, key, depth + 1),
            None => answers_to(field.name, field.attrs, key),
        };
        if found {
            return true;
        }
    });
    false
}

const fn first(fields: &[Field], depth: u8) -> Option<&'static str> {
    each!(field in fields => {
        let Some(inner) = spliced(field, depth) else { return Some(field.name) };
        if let Some(name) = first(inner, depth + 1) {
            return Some(name);
        }
    });
    None
}
