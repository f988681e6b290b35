//! The const checks on a type without parameters, each pointing at the token that it judges.
//!
//! A constant reports only its first fault, and each constant costs build time. So the checks
//! that look sure to pass share one, and any other gets its own. The look of a type can deceive,
//! but then only a second error waits for the next compilation.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;

use crate::attr::{Constraint, Limit};
use crate::model::{Body, Field, Item};
use crate::tokens;

#[derive(Default)]
struct Checks {
    shared: Vec<TokenStream>,
    separate: Vec<TokenStream>,
}

pub(super) fn of_item(item: &Item) -> TokenStream {
    let mut checks = Checks::default();
    match &item.body {
        Body::Struct(fields) => checks.fields(0, fields),
        Body::Newtype(field) => checks.fields(0, std::slice::from_ref(field)),
        Body::Enum { variants, .. } => {
            for (index, variant) in variants.iter().enumerate() {
                checks.fields(index, &variant.fields);
                if variant.is_untagged() {
                    checks.add(&variant.ident, &quote!(Untagged(#index)), false);
                }
            }
        }
        Body::Broken => return TokenStream::new(),
    }
    checks.add(&item.input.ident, &quote!(Whole), true);
    let Checks { shared, separate } = checks;
    quote! {
        #(const _: () = #separate;)*
        const _: () = { #(#shared;)* };
    }
}

impl Checks {
    fn fields(&mut self, variant: usize, fields: &[Field]) {
        for (index, field) in fields.iter().enumerate() {
            let Some(ty) = field.wire() else { continue };
            let site = quote!(Field(#variant, #index));
            self.add(ty, &site, !field.is_flattened() && looks_plain(ty));
            if let Some(key) = field.attrs.key("entries") {
                self.add(key, &quote!(Entries(#variant, #index)), false);
            }
            let (constraints, mut start) = (&field.attrs.constraints, 0);
            for constraint in constraints {
                let end = start + constraint.limits.len();
                let site = quote!(Constraint(#variant, #index, #start, #end));
                self.add(
                    &constraint.key,
                    &site,
                    constraints.len() == 1 && looks_right(constraint, ty),
                );
                start = end;
            }
        }
    }

    /// Rustc underlines the call, so the call starts and ends where `at` does.
    fn add(&mut self, at: impl ToTokens, site: &TokenStream, looks_fine: bool) {
        let (first, last) = tokens::extent(at);
        let mut arguments =
            Group::new(Delimiter::Parenthesis, quote!(&__LLM_SHAPE, __llm::Site::#site));
        arguments.set_span(last);
        let call = quote_spanned!(first=> __llm::verify #arguments);
        if looks_fine { &mut self.shared } else { &mut self.separate }.push(call);
    }
}

const NUMBERS: [&str; 12] =
    ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "f32", "f64"];

/// The name of `ty` inside an `Option`, and its argument.
fn unwrapped(ty: &Type) -> Option<(String, Option<&Type>)> {
    let (name, argument) = match tokens::head(ty)? {
        (name, Some(inner)) if name == "Option" => tokens::head(inner)?,
        other => other,
    };
    Some((name.to_string(), argument))
}

fn looks_plain(ty: &Type) -> bool {
    match unwrapped(ty) {
        Some((name, Some(item))) => name == "Vec" && looks_plain(item),
        Some((name, None)) => name == "String" || name == "bool" || NUMBERS.contains(&&*name),
        None => false,
    }
}

fn looks_right(constraint: &Constraint, ty: &Type) -> bool {
    let Some((name, _)) = unwrapped(ty).filter(|_| constraint.depth == 0) else { return false };
    let suits = match constraint.key.to_string().as_str() {
        "range" => NUMBERS.contains(&&*name),
        "length" => name == "String" || name == "Vec",
        "pattern" | "format" => return name == "String",
        _ => false,
    };
    // Every number type holds a literal from 0 to 127.
    let literal = |limit: &Limit| match limit {
        Limit::Number(kind, value) => Some((*kind, value.to_string().parse::<f64>().ok()?)),
        _ => None,
    };
    match constraint.limits.iter().map(literal).collect::<Option<Vec<_>>>().as_deref() {
        Some([("Max" | "MaxLength", max)]) => suits && *max >= 0.0,
        Some([("Min" | "MinLength", min)]) => suits && (0.0..=127.0).contains(min),
        Some([("Min" | "MinLength", min), ("Max" | "MaxLength", max)]) => {
            suits && (0.0..=max.min(127.0)).contains(min)
        }
        _ => false,
    }
}
