//! Attributes, as expressions of type `Attr`.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprLit, ExprUnary, Lit, UnOp};

use super::shape::ident;
use crate::attr::{Attrs, Limit};
use crate::model::{Field, Item, Key, Variant};
use crate::tokens;

/// The doc comment as one string, raw.
pub(super) fn doc(attrs: &Attrs) -> TokenStream {
    let text = |line: &Expr| match line {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    let lines = &attrs.docs;
    match lines.iter().map(text).collect::<Option<Vec<_>>>() {
        Some(lines) => lines.join("\n").into_token_stream(),
        None => quote!(::core::concat!(#(#lines, "\n"),*)),
    }
}

pub(super) fn of_item(item: &Item) -> Vec<TokenStream> {
    let mut all = notes(&item.attrs);
    all.extend(item.name.iter().map(|name| quote!(__llm::Attr::Name(#name))));
    all.extend(item.fallible.then(|| conversion(&quote!(__llm::converts::<Self>))));
    all.extend(rules(&item.attrs, &quote!(Self), &quote!(__llm::read)));
    all
}

pub(super) fn of_variant(variant: &Variant) -> Vec<TokenStream> {
    aliases(&variant.key).chain(notes(&variant.attrs)).collect()
}

/// The limits come first and in order, so that a const check can name them by position.
pub(super) fn of_field(field: &Field) -> Vec<TokenStream> {
    let mut all = Vec::new();
    for constraint in &field.attrs.constraints {
        let depth = constraint.depth;
        let limits = constraint.limits.iter().map(limit);
        all.extend(limits.map(|limit| quote!(__llm::Attr::Limit(#depth, __llm::Limit::#limit))));
    }
    all.extend(aliases(&field.key).chain(notes(&field.attrs)));

    let ty = &field.ty;
    let read = field.with.as_ref().map_or_else(|| quote!(__llm::read), ToTokens::to_token_stream);
    if field.attrs.wire.is_some() {
        all.push(conversion(&quote!(|__replay| __llm::converted::<#ty>(#read(__replay)))));
    }
    all.extend(rules(&field.attrs, ty, &read));
    all
}

fn aliases(key: &Key) -> impl Iterator<Item = TokenStream> {
    key.aliases.iter().map(|alias| quote!(__llm::Attr::Alias(#alias)))
}

fn notes(attrs: &Attrs) -> Vec<TokenStream> {
    let description = attrs.description.iter().map(|text| quote!(__llm::Attr::Description(#text)));
    let example =
        |value| quote_spanned!(at(value)=> __llm::Attr::Example(|| __llm::to_json(&(#value))));
    description.chain(attrs.examples.iter().map(example)).collect()
}

fn conversion(function: &TokenStream) -> TokenStream {
    quote!(__llm::Attr::Check(__llm::Check::Conversion(#function)))
}

/// The rule is called, not passed, so that a `fn(&str)` can judge a `String`.
fn rules(
    attrs: &Attrs,
    ty: &impl ToTokens,
    read: &TokenStream,
) -> impl Iterator<Item = TokenStream> {
    attrs.rules.iter().map(move |rule| {
        quote_spanned! {at(rule)=>
            __llm::Attr::Check(__llm::Check::Rule(|__replay| {
                __llm::judge::<#ty, _>(#read(__replay), |__value| #rule(__value))
            }))
        }
    })
}

/// Generated code whose errors point at `tokens`.
fn at(tokens: &TokenStream) -> Span {
    Span::call_site().located_at(tokens::extent(tokens).0)
}

fn limit(limit: &Limit) -> TokenStream {
    match limit {
        Limit::Number(kind, value) => {
            let kind = ident(kind);
            let value = literal(value).unwrap_or_else(|| {
                quote_spanned!(at(value)=> of(#value, (#value) as __llm::Whole, (#value) as __llm::Real))
            });
            quote!(#kind(__llm::Num::#value))
        }
        Limit::Pattern(source) => quote!(Pattern(#source)),
        Limit::Format(format) => {
            let format = ident(format);
            quote!(Format(__llm::Format::#format))
        }
    }
}

/// A literal means what it says, whatever its suffix and however large.
fn literal(value: &TokenStream) -> Option<TokenStream> {
    let (sign, value) = match syn::parse2(value.clone()).ok()? {
        Expr::Unary(ExprUnary { op: UnOp::Neg(minus), expr, .. }) => (Some(minus), *expr),
        value => (None, value),
    };
    match value {
        Expr::Lit(ExprLit { lit: Lit::Int(whole), .. }) => {
            let whole = Literal::i128_unsuffixed(whole.base10_parse().ok()?);
            Some(quote!(Whole(#sign #whole)))
        }
        Expr::Lit(ExprLit { lit: Lit::Float(real), .. }) => {
            let real = real.base10_parse::<f64>().ok().filter(|real| real.is_finite())?;
            Some(quote!(Real(#sign #real)))
        }
        Expr::Group(group) => {
            literal(&quote!(#sign).into_iter().chain(group.expr.to_token_stream()).collect())
        }
        _ => None,
    }
}
