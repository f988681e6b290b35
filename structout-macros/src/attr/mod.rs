//! Reads `#[llm(..)]` and doc comments. Serde's attributes are read by serde's own parser.

mod constraint;
mod entry;

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Attribute, Expr, LitStr, Meta, Path, Type};

use crate::errors::{Errors, error, unknown};
pub(crate) use constraint::{Constraint, Limit};
use entry::Entry;

/// What an attribute stands on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Type,
    Variant,
    Field,
}

/// The keys that are no constraints, and where each may stand. A newtype may carry what its field
/// would; `model` refuses that on other types.
const KEYS: [(&str, &[Place]); 10] = [
    ("description", &[Place::Type, Place::Variant, Place::Field]),
    ("example", &[Place::Type, Place::Field]),
    ("validate", &[Place::Type, Place::Field]),
    ("local", &[Place::Field, Place::Type]),
    ("entries", &[Place::Field, Place::Type]),
    ("as", &[Place::Field, Place::Type]),
    ("name", &[Place::Type]),
    ("dialects", &[Place::Type]),
    ("partial", &[Place::Type]),
    ("crate", &[Place::Type]),
];

/// The keys that add up when they are repeated.
const REPEATABLE: [&str; 4] = ["example", "validate", "pattern", "each"];

const DIALECTS: [(&str, &str); 4] =
    [("openai", "OpenAi"), ("anthropic", "Anthropic"), ("gemini", "Gemini"), ("local", "Local")];

#[derive(Default)]
pub(crate) struct Attrs {
    /// Every key that was understood, in order.
    pub(crate) keys: Vec<Ident>,
    /// The lines of the doc comment. One may be a macro call.
    pub(crate) docs: Vec<Expr>,
    pub(crate) description: Option<TokenStream>,
    pub(crate) examples: Vec<TokenStream>,
    pub(crate) rules: Vec<TokenStream>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) wire: Option<Type>,
    pub(crate) name: Option<LitStr>,
    /// The names of `Dialect`'s variants.
    pub(crate) dialects: Option<Vec<&'static str>>,
    pub(crate) root: Option<Path>,
}

impl Attrs {
    pub(crate) fn new(attributes: &[Attribute], place: Place, errors: &Errors) -> Self {
        let mut attrs = Self::default();
        for attribute in attributes {
            match &attribute.meta {
                Meta::NameValue(doc) if doc.path.is_ident("doc") => {
                    attrs.docs.push(doc.value.clone());
                }
                Meta::List(list) if list.path.is_ident("llm") => {
                    for entry in Entry::split(list.tokens.clone(), errors) {
                        errors.keep(attrs.add(&entry, place, errors));
                    }
                }
                meta if meta.path().is_ident("llm") => {
                    errors.add(meta, "`llm` takes a list", "write `#[llm(description = \"..\")]`");
                }
                _ => {}
            }
        }
        attrs
    }

    pub(crate) fn key(&self, name: &str) -> Option<&Ident> {
        self.keys.iter().find(|key| *key == name)
    }

    /// The keys that say something about a value, and so need a single one to apply to.
    pub(crate) fn value_keys(&self) -> impl Iterator<Item = &Ident> {
        let is_about_value = |key: &&Ident| {
            ["local", "entries"].iter().chain(&constraint::KEYS).any(|name| *key == name)
        };
        self.keys.iter().filter(is_about_value)
    }

    fn add(&mut self, entry: &Entry, place: Place, errors: &Errors) -> syn::Result<()> {
        let (key, name) = (&entry.key, entry.name.as_str());
        check_place(entry, place)?;
        if self.key(name).is_some() && !REPEATABLE.contains(&name) {
            return Err(entry.repeated());
        }
        self.keys.push(key.clone());
        match name {
            "description" => self.description = Some(entry.value("\"..\"")?),
            "example" => self.examples.push(entry.value("\"..\"")?),
            "validate" => {
                self.rules.push(entry.path::<syn::ExprPath>("my_rule")?.to_token_stream());
            }
            "local" | "entries" | "partial" => entry.flag()?,
            "as" => self.wire = Some(entry.path("String")?),
            "name" => self.name = Some(schema_name(entry.string()?)?),
            "crate" => self.root = Some(entry.path("path::to::structout_core")?),
            "dialects" => {
                let entries = entry.list("openai, anthropic", errors)?;
                self.dialects =
                    Some(entries.iter().filter_map(|e| errors.keep(dialect(e))).collect());
            }
            _ => constraint::read(entry, 0, &mut self.constraints, errors)?,
        }
        Ok(())
    }
}

fn check_place(entry: &Entry, place: Place) -> syn::Result<()> {
    let name = entry.name.as_str();
    let places = match KEYS.iter().find(|(key, _)| *key == name) {
        Some((_, places)) => *places,
        None if constraint::KEYS.contains(&name) => &[Place::Field, Place::Type],
        None => {
            let known: Vec<_> = KEYS.iter().map(|(key, _)| *key).chain(constraint::KEYS).collect();
            return Err(match constraint::spelled_elsewhere(name) {
                Some(help) => error(&entry.key, format!("unknown attribute `{name}`"), help),
                None => unknown(&entry.key, "attribute", name, &known),
            });
        }
    };
    if places.contains(&place) {
        return Ok(());
    }
    let noun = |place| match place {
        Place::Type => "type",
        Place::Variant => "variant",
        Place::Field => "field",
    };
    let problem = format!("`{name}` does not apply to a {}", noun(place));
    Err(error(&entry.key, problem, format!("move it to the {}", noun(places[0]))))
}

fn schema_name(name: LitStr) -> syn::Result<LitStr> {
    let text = name.value();
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    if (1..=64).contains(&text.len()) && text.chars().all(is_allowed) {
        return Ok(name);
    }
    let help = "use 1 to 64 ASCII letters, digits, `_` and `-`";
    Err(error(name, format!("providers refuse the name {text:?}"), help))
}

fn dialect(entry: &Entry) -> syn::Result<&'static str> {
    entry.flag()?;
    entry::look_up(&entry.key, "dialect", &entry.name, &DIALECTS)
}
