//! Questions about how something is spelled.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericArgument, PathArguments, Type};

/// Whether any identifier in `tokens` passes `test`, which is also told if `::` comes before it.
pub(crate) fn mentions(tokens: TokenStream, test: &impl Fn(&Ident, bool) -> bool) -> bool {
    let mut colons = 0;
    tokens.into_iter().any(|token| {
        let qualified = std::mem::take(&mut colons) == 2;
        match token {
            TokenTree::Ident(ident) => test(&ident, qualified),
            TokenTree::Group(group) => mentions(group.stream(), test),
            TokenTree::Punct(punct) if punct.as_char() == ':' => {
                colons = if punct.spacing() == proc_macro2::Spacing::Joint { 1 } else { 2 };
                false
            }
            _ => false,
        }
    })
}

/// Spells `Self` as `name`, for use in a `static`, which has no `Self`.
pub(crate) fn replace_self(tokens: TokenStream, name: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => {
            let mut name = name.clone();
            name.set_span(name.span().located_at(ident.span()));
            name.into()
        }
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), name));
            replaced.set_span(group.span());
            replaced.into()
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}

/// The spans of the first and the last token. On stable Rust, no one span can cover both.
pub(crate) fn extent(tokens: impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.into_token_stream().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// The last name in a type's path, and its first type argument: `Vec` and `T` in `std::vec::Vec<T>`.
pub(crate) fn head(ty: &Type) -> Option<(&Ident, Option<&Type>)> {
    let Type::Path(path) = serde_derive_internals::ungroup(ty) else { return None };
    let last = path.path.segments.last()?;
    let argument = match &last.arguments {
        PathArguments::AngleBracketed(arguments) => match arguments.args.first() {
            Some(GenericArgument::Type(argument)) => Some(argument),
            _ => None,
        },
        _ => None,
    };
    Some((&last.ident, argument))
}
