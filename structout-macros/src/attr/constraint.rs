//! `range`, `multiple_of`, `length`, `pattern`, `format` and `each`.

use proc_macro2::{Ident, TokenStream};
use syn::LitStr;

use super::entry::{Entry, look_up};
use crate::errors::{Errors, error, unknown};
use crate::pattern;

pub(super) const KEYS: [&str; 6] = ["range", "multiple_of", "length", "pattern", "format", "each"];

// Each table gives the name in the attribute, then the name of a variant in `structout-core`.
const RANGE: [(&str, &str); 4] = [
    ("min", "Min"),
    ("max", "Max"),
    ("exclusive_min", "ExclusiveMin"),
    ("exclusive_max", "ExclusiveMax"),
];
const LENGTH: [(&str, &str); 2] = [("min", "MinLength"), ("max", "MaxLength")];
const FORMATS: [(&str, &str); 10] = [
    ("date-time", "DateTime"),
    ("time", "Time"),
    ("date", "Date"),
    ("duration", "Duration"),
    ("email", "Email"),
    ("hostname", "Hostname"),
    ("ipv4", "Ipv4"),
    ("ipv6", "Ipv6"),
    ("uuid", "Uuid"),
    ("uri", "Uri"),
];

/// One key, such as `range(min = 1, max = 5)`.
pub(crate) struct Constraint {
    pub(crate) key: Ident,
    /// How many `each(..)` are around it.
    pub(crate) depth: u8,
    pub(crate) limits: Vec<Limit>,
}

pub(crate) enum Limit {
    /// The kind of limit, and a literal or a constant.
    Number(&'static str, TokenStream),
    Pattern(LitStr),
    Format(&'static str),
}

pub(super) fn read(
    entry: &Entry,
    depth: u8,
    constraints: &mut Vec<Constraint>,
    errors: &Errors,
) -> syn::Result<()> {
    let limits = match entry.name.as_str() {
        "range" => bounds(entry, &RANGE, errors)?,
        "length" => bounds(entry, &LENGTH, errors)?,
        "multiple_of" => vec![number("MultipleOf", entry)?],
        "pattern" => {
            let source = entry.string()?;
            pattern::check(&source.value())
                .map_err(|(problem, help)| error(&source, problem, help))?;
            vec![Limit::Pattern(source)]
        }
        "format" => {
            let format = entry.string()?;
            vec![Limit::Format(look_up(&format, "format", &format.value(), &FORMATS)?)]
        }
        "each" => {
            for inner in entry.list("length(max = 20)", errors)? {
                errors.keep(read(&inner, depth.saturating_add(1), constraints, errors));
            }
            return Ok(());
        }
        other => return Err(unknown(&entry.key, "constraint", other, &KEYS)),
    };
    if !limits.is_empty() {
        constraints.push(Constraint { key: entry.key.clone(), depth, limits });
    }
    Ok(())
}

fn bounds(
    entry: &Entry,
    table: &[(&str, &'static str)],
    errors: &Errors,
) -> syn::Result<Vec<Limit>> {
    let entries = entry.list("min = 1, max = 10", errors)?;
    let bound = |(index, entry): (usize, &Entry)| {
        let kind = look_up(&entry.key, "bound", &entry.name, table)?;
        if entries[..index].iter().any(|earlier| earlier.name == entry.name) {
            return Err(entry.repeated());
        }
        number(kind, entry)
    };
    Ok(entries.iter().enumerate().filter_map(|entry| errors.keep(bound(entry))).collect())
}

fn number(kind: &'static str, entry: &Entry) -> syn::Result<Limit> {
    let value = entry.value("10")?;
    match syn::parse2::<LitStr>(value.clone()) {
        Ok(text) => {
            Err(error(text, format!("`{}` takes a number", entry.name), "remove the quotes"))
        }
        Err(_) => Ok(Limit::Number(kind, value)),
    }
}

/// Help for the keys that people bring from JSON Schema, serde and other validators.
pub(super) fn spelled_elsewhere(key: &str) -> Option<String> {
    let ours = match key {
        "min" | "minimum" => "llm(range(min = ..))",
        "max" | "maximum" => "llm(range(max = ..))",
        "min_length" | "min_items" => "llm(length(min = ..))",
        "max_length" | "max_items" => "llm(length(max = ..))",
        "regex" => "llm(pattern = \"..\")",
        "email" => "llm(format = \"email\")",
        "url" => "llm(format = \"uri\")",
        "inner" | "items" => "llm(each(..))",
        "with" => "llm(as = Type)",
        "desc" | "doc" => "llm(description = \"..\")",
        "title" => "llm(name = \"..\")",
        "custom" => "llm(validate = ..)",
        "skip" | "default" | "flatten" => return Some(format!("write `#[serde({key})]`")),
        "rename" | "alias" => return Some(format!("write `#[serde({key} = \"..\")]`")),
        _ => return None,
    };
    Some(format!("write `#[{ours}]`"))
}
