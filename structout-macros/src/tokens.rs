//! Questions about how something is spelled.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, GenericArgument, PathArguments, Type};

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

/// Puts parentheses around each `$expr` that needs them. Rustc overlooks the invisible group once
/// it has passed through a derive, and `$max * 2` would lose its precedence.
pub(crate) fn parenthesize_fragments(tokens: TokenStream) -> TokenStream {
    let visit = |token| {
        let TokenTree::Group(group) = token else { return token };
        let inside = parenthesize_fragments(group.stream());
        if group.delimiter() == Delimiter::None
            && let Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Unary(_)) =
                syn::parse2(inside.clone())
        {
            return Group::new(Delimiter::Parenthesis, inside).into();
        }
        let mut same = Group::new(group.delimiter(), inside);
        same.set_span(group.span());
        same.into()
    };
    tokens.into_iter().map(visit).collect()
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

/// `T`, if `ty` is spelled `wrapper<T>`.
pub(crate) fn inside<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    head(ty).filter(|(name, _)| *name == wrapper)?.1
}
