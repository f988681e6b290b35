//! The const checks on a type without parameters, each pointing at the token that it judges.
//!
//! A constant reports only its first fault, so each check has a constant of its own.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::look::Look;
use crate::model::{Body, Field, Item};
use crate::tokens;

pub(super) fn of_item(item: &Item) -> TokenStream {
    let mut checks = Checks::default();
    match &item.body {
        Body::Struct(fields) => checks.fields(0, fields),
        Body::Newtype(field) => checks.fields(0, std::slice::from_ref(field)),
        Body::Enum { variants, .. } => {
            for (index, variant) in variants.iter().enumerate() {
                checks.fields(index, &variant.fields);
                if variant.is_untagged() {
                    checks.add(&variant.ident, &quote!(Untagged(#index)));
                }
            }
        }
        Body::Broken => return TokenStream::new(),
    }
    checks.add(&item.input.ident, &quote!(Whole));
    checks.0
}

#[derive(Default)]
struct Checks(TokenStream);

impl Checks {
    fn fields(&mut self, variant: usize, fields: &[Field]) {
        for (index, field) in fields.iter().enumerate() {
            let Some(ty) = field.wire() else { continue };
            if let Some(key) = field.attrs.key("entries") {
                self.add(key, &quote!(Entries(#variant, #index)));
            }
            if let Some(key) = field.attrs.key("local") {
                self.add(key, &quote!(Local(#variant, #index)));
            }
            if Look::of_field(field).is_some() {
                continue;
            }
            self.add(ty, &quote!(Field(#variant, #index)));
            let mut start = 0;
            for constraint in &field.attrs.constraints {
                let end = start + constraint.limits.len();
                self.add(&constraint.key, &quote!(Constraint(#variant, #index, #start, #end)));
                start = end;
            }
        }
    }

    /// Rustc underlines the call, so the call starts and ends where `at` does.
    fn add(&mut self, at: impl ToTokens, site: &TokenStream) {
        let (first, last) = tokens::extent(at);
        let mut arguments =
            Group::new(Delimiter::Parenthesis, quote!(&__LLM_SHAPE, __llm::Site::#site));
        arguments.set_span(last);
        let call = quote_spanned!(first=> __llm::verify #arguments);
        self.0.extend(quote!(const _: () = #call;));
    }
}
