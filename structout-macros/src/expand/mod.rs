//! Writes the impl: one constant shape, and the const checks on it.
//!
//! Generated code reaches everything through the alias `__llm`.

mod attrs;
mod bounds;
mod checks;
mod shape;

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::Item;
use crate::tokens;

pub(crate) fn item(item: &Item) -> TokenStream {
    let ident = &item.input.ident;
    let root =
        item.attrs.root.as_ref().map_or_else(|| quote!(::structout_core), |root| quote!(#root));
    let shape = shape::of_item(item);
    let items = if item.input.generics.params.is_empty() {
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
    // A deprecated type may still derive. Other types get no `allow`, which `forbid` would refuse.
    let is_deprecated = item.input.attrs.iter().any(|attr| attr.path().is_ident("deprecated"));
    let allow = is_deprecated.then(|| quote!(#[allow(deprecated)]));
    quote! {
        #allow
        const _: () = {
            use #root::__private as __llm;
            #items
        };
    }
}
