//! Writes the impl: one constant shape, and the const checks on it.
//!
//! Generated code reaches everything through the alias `__llm`.

mod attrs;
mod bounds;
mod checks;
pub(crate) mod partial;
mod shape;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Meta};

use crate::model::{Body, Item};
use crate::tokens;

pub(crate) fn item(item: &Item) -> TokenStream {
    let ident = &item.input.ident;
    let root =
        item.attrs.root.as_ref().map_or_else(|| quote!(::structout_core), |root| quote!(#root));
    let shape = shape::of_item(item);
    // A broken item may have no `Deserialize`. Under a where clause, that is no second error.
    let items = if item.input.generics.params.is_empty() && !matches!(item.body, Body::Broken) {
        // Only a `static` can be pointed to before it is evaluated, which recursion needs.
        let shape = tokens::replace_self(shape, ident);
        let checks = checks::of_item(item);
        quote! {
            static __LLM_SHAPE: __llm::Shape = #shape;
            #[automatically_derived]
            impl __llm::LlmSchema for #ident {
                const SHAPE: __llm::ShapeRef = __llm::ShapeRef::new(&__LLM_SHAPE);
            }
            #checks
        }
    } else {
        let generics = bounds::generics(item);
        let (parameters, arguments, bounds) = generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #parameters __llm::LlmSchema for #ident #arguments #bounds {
                const SHAPE: __llm::ShapeRef = __llm::ShapeRef::new(&#shape);
            }
        }
    };
    // Other types get no `allow`, which a user's `forbid` would refuse.
    let allow = excuses_deprecation(item.input).then(|| quote!(#[allow(deprecated)]));
    let partial = partial::of_item(item, &root, allow.as_ref());
    quote! {
        #partial
        #allow
        const _: () = {
            use #root::__private as __llm;
            #items
        };
    }
}

/// Whether the item or a variant is deprecated, or allows that. Serde's derive looks there too.
fn excuses_deprecation(input: &DeriveInput) -> bool {
    let mut attributes: Vec<_> = input.attrs.iter().collect();
    if let Data::Enum(data) = &input.data {
        attributes.extend(data.variants.iter().flat_map(|variant| &variant.attrs));
    }
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(lints) if lints.path.is_ident("allow") || lints.path.is_ident("expect") => {
            tokens::mentions(lints.tokens.clone(), &|lint, _| lint == "deprecated")
        }
        meta => meta.path().is_ident("deprecated"),
    })
}
