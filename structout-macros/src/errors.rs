//! Collects mistakes, so that one compilation reports them all.

use std::cell::RefCell;
use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

#[derive(Default)]
pub(crate) struct Errors(RefCell<Vec<syn::Error>>);

impl Errors {
    pub(crate) fn add(&self, at: impl ToTokens, problem: impl Display, help: impl Display) {
        self.push(error(at, problem, help));
    }

    pub(crate) fn push(&self, error: syn::Error) {
        self.0.borrow_mut().push(error);
    }

    /// The value, or nothing once the error is recorded.
    pub(crate) fn keep<T>(&self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    pub(crate) fn into_compile_errors(self) -> TokenStream {
        self.0.into_inner().into_iter().map(syn::Error::into_compile_error).collect()
    }
}

pub(crate) fn error(at: impl ToTokens, problem: impl Display, help: impl Display) -> syn::Error {
    syn::Error::new_spanned(at, format!("{problem}\nhelp: {help}"))
}

/// An error for a `word` that is none of the `known` ones, offering the nearest.
pub(crate) fn unknown(at: impl ToTokens, what: &str, word: &str, known: &[&str]) -> syn::Error {
    let distance = |other: &&&str| edit_distance(&word.to_lowercase(), other);
    let help = match known.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= word.len().div_ceil(3) => {
            format!("did you mean `{nearest}`?")
        }
        _ => format!("use one of `{}`", known.join("`, `")),
    };
    error(at, format!("unknown {what} `{word}`"), help)
}

fn edit_distance(from: &str, to: &str) -> usize {
    let mut row: Vec<_> = (0..=to.len()).collect();
    for a in from.bytes() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (i, b) in to.bytes().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[i] + 1).min(row[i + 1] + 1);
            diagonal = std::mem::replace(&mut row[i + 1], best);
        }
    }
    row[to.len()]
}
