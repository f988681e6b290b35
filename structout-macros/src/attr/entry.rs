//! The grammar inside `#[llm(..)]`: `key`, `key = value` and `key(..)`, between commas.
//!
//! Values stay tokens, so that any expression passes and one bad entry does not hide the next.

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::LitStr;
use syn::parse::Parse;

use crate::errors::{Errors, error, unknown};
use crate::tokens;

pub(super) struct Entry {
    pub(super) key: Ident,
    pub(super) name: String,
    rest: Vec<TokenTree>,
}

impl Entry {
    pub(super) fn split(tokens: TokenStream, errors: &Errors) -> Vec<Self> {
        let mut entries = Vec::new();
        let mut tokens = tokens.into_iter();
        while let Some(mut first) = tokens.next() {
            // A `$meta` of `macro_rules!` arrives in an invisible group.
            if let TokenTree::Group(group) = &first
                && group.delimiter() == Delimiter::None
            {
                let spliced: TokenStream = group.stream().into_iter().chain(tokens).collect();
                tokens = spliced.into_iter();
                let Some(inner) = tokens.next() else { break };
                first = inner;
            }
            let rest =
                until_comma(&mut tokens, matches!(&first, TokenTree::Ident(key) if key == "as"));
            match first {
                TokenTree::Ident(key) => entries.push(Self { name: key.to_string(), key, rest }),
                other => errors.add(other, "expected a key", "write `key = value` or `key(..)`"),
            }
        }
        entries
    }

    pub(super) fn flag(&self) -> syn::Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.misspelled("takes no value", "")) }
    }

    pub(super) fn value(&self, sample: &str) -> syn::Result<TokenStream> {
        match &self.rest[..] {
            [TokenTree::Punct(equals), value @ ..]
                if equals.as_char() == '=' && !value.is_empty() =>
            {
                Ok(tokens::parenthesize_fragments(value.iter().cloned().collect()))
            }
            _ => Err(self.misspelled("needs a value", &format!(" = {sample}"))),
        }
    }

    pub(super) fn string(&self) -> syn::Result<LitStr> {
        syn::parse2(self.value("\"..\"")?)
            .map_err(|_| self.misspelled("takes a string literal", " = \"..\""))
    }

    /// A path or a type, bare or in quotes as serde has them.
    pub(super) fn path<T: Parse>(&self, sample: &str) -> syn::Result<T> {
        let value = self.value(sample)?;
        let parsed = match syn::parse2::<LitStr>(value.clone()) {
            Ok(quoted) => quoted.parse(),
            Err(_) => syn::parse2(value),
        };
        parsed.map_err(|_| self.misspelled("takes a path", &format!(" = {sample}")))
    }

    pub(super) fn list(&self, sample: &str, errors: &Errors) -> syn::Result<Vec<Self>> {
        match &self.rest[..] {
            [TokenTree::Group(list)] if !list.stream().is_empty() => {
                Ok(Self::split(list.stream(), errors))
            }
            _ => Err(self.misspelled("takes a list", &format!("({sample})"))),
        }
    }

    pub(super) fn repeated(&self) -> syn::Error {
        error(&self.key, format!("`{}` is given twice", self.name), "keep one of them")
    }

    fn misspelled(&self, problem: &str, rest: &str) -> syn::Error {
        error(
            &self.key,
            format!("`{}` {problem}", self.name),
            format!("write `{}{rest}`", self.name),
        )
    }
}

/// The tokens before the next comma that is not between angle brackets. In an expression those
/// open only after `::`, since `<` also compares and shifts.
fn until_comma(tokens: &mut impl Iterator<Item = TokenTree>, is_type: bool) -> Vec<TokenTree> {
    let (mut depth, mut previous) = (0, (' ', Spacing::Alone));
    let is_inside = |token: &TokenTree| {
        let current = match token {
            TokenTree::Punct(punct) => (punct.as_char(), punct.spacing()),
            _ => (' ', Spacing::Alone),
        };
        match current.0 {
            '<' if is_type || depth > 0 || previous.0 == ':' => depth += 1,
            '>' if depth > 0 && previous != ('-', Spacing::Joint) => depth -= 1,
            _ => {}
        }
        previous = current;
        current.0 != ',' || depth > 0
    };
    tokens.take_while(is_inside).collect()
}

/// What `table` has for `word`.
pub(super) fn look_up(
    at: impl ToTokens,
    what: &str,
    word: &str,
    table: &[(&str, &'static str)],
) -> syn::Result<&'static str> {
    let found = table.iter().find(|(known, _)| *known == word).map(|(_, value)| *value);
    found.ok_or_else(|| unknown(at, what, word, &table.iter().map(|row| row.0).collect::<Vec<_>>()))
}
