//! Attributes, as expressions of type `Attr`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprLit, Lit};

use super::shape::ident;
use crate::attr::{Attrs, Limit};
use crate::model::{Field, Item, Key, Variant};
use crate::number::{Number, literal};
use crate::tokens;

/// The doc comment as one string, raw.
pub(super) fn doc(attrs: &Attrs) -> TokenStream {
    let text = |line: &Expr| match line {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    let lines = &attrs.docs;
    let literal = lines.iter().map(text).collect::<Option<Vec<_>>>();
    literal.map_or_else(
        || quote!(::core::concat!(#(#lines, "\n"),*)),
        |lines| lines.join("\n").into_token_stream(),
    )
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
pub(super) fn of_field(field: &Field, item: &Item) -> Vec<TokenStream> {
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

    // A generic item lacks serde's `Default` bounds here, and `with` or `as` has other JSON.
    let is_plain =
        item.input.generics.params.is_empty() && field.with.is_none() && field.attrs.wire.is_none();
    all.extend(field.default.iter().filter(|_| is_plain).map(|default| {
        quote!(__llm::Attr::Default(|__labels| __llm::Probe::<#ty>::new(#default).describe(__labels)))
    }));
    all
}

fn aliases(key: &Key) -> impl Iterator<Item = TokenStream> {
    key.aliases.iter().map(|alias| quote!(__llm::Attr::Alias(#alias)))
}

fn notes(attrs: &Attrs) -> Vec<TokenStream> {
    let description =
        attrs.description.iter().map(|text| quote!(__llm::Attr::Description(const { #text })));
    let example = |value: &TokenStream| {
        // Left to itself, a whole number would be an `i32`.
        let typed = match literal(value) {
            Some(Number::Whole(whole)) => quote!(#whole),
            Some(Number::Real(real)) => quote!(#real),
            None => value.clone(),
        };
        quote_spanned!(at(value)=> __llm::Attr::Example(|| __llm::to_json(&(#typed))))
    };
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
                __llm::judge::<#ty>(#read(__replay), |__value| {
                    __llm::RuleResult::into_verdict(#rule(__value))
                })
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
            let value = match literal(value) {
                Some(Number::Whole(whole)) => quote!(__llm::Num::Whole(#whole)),
                Some(Number::Real(real)) => quote!(__llm::Num::Real(#real)),
                // Without the block, only the simplest expressions could be borrowed for `'static`.
                None => quote_spanned! {at(value)=>
                    const {
                        let __number = __llm::Num::checked(#value, #value);
                        __llm::Num::of(__number, __number as __llm::Whole, __number as __llm::Real)
                    }
                },
            };
            quote!(#kind(#value))
        }
        Limit::Pattern(source) => quote!(Pattern(#source)),
        Limit::Format(format) => {
            let format = ident(format);
            quote!(Format(__llm::Format::#format))
        }
    }
}
