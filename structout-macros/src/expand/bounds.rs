//! The where clause of a generic type's impl.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Generics, Type, WherePredicate, parse_quote};

use crate::model::Item;
use crate::tokens;

/// Bounds the types of the fields rather than the parameters, so that a parameter which is only
/// a marker, or is used through an associated type, needs no schema.
pub(super) fn generics(item: &Item) -> Generics {
    let mut generics = item.input.generics.clone();
    let bounds = &mut generics.make_where_clause().predicates;
    // Without the `for`, rustc would try to prove this at once for a type without parameters.
    bounds.push(parse_quote!(for<'__llm> Self: __llm::DeserializeOwned + 'static));
    bounds.extend(
        generic_wire_types(item)
            .map(|ty| -> WherePredicate { parse_quote!(#ty: __llm::LlmSchema) }),
    );
    for field in item.fields() {
        let ty = &field.ty;
        if field.with.is_none() && field.attrs.wire.is_some() && is_generic(ty, item) {
            bounds.push(parse_quote!(#ty: __llm::DeserializeOwned));
        }
    }
    // What serde's `bound` grants to a `with` function, the check that calls it needs too.
    for mut bound in item.serde_bounds.iter().cloned() {
        if let WherePredicate::Type(bound) = &mut bound
            && bound.lifetimes.is_none()
            && tokens::mentions(bound.to_token_stream(), &|ident, _| ident == "de")
        {
            bound.lifetimes = Some(parse_quote!(for<'de>));
        }
        if matches!(bound, WherePredicate::Type(_)) {
            bounds.push(bound);
        }
    }
    generics
}

/// The fields' types in JSON that depend on a parameter.
pub(super) fn generic_wire_types<'a>(item: &'a Item) -> impl Iterator<Item = &'a Type> {
    let types = item.fields().into_iter().filter_map(|field| field.wire());
    types.filter(|ty| !item.is_refused_generic() && is_generic(ty, item))
}

fn is_generic(ty: &Type, item: &Item) -> bool {
    let generics = &item.input.generics;
    let is_parameter = |ident: &Ident, qualified: bool| {
        !qualified
            && (generics.type_params().any(|parameter| parameter.ident == *ident)
                || generics.const_params().any(|parameter| parameter.ident == *ident))
    };
    tokens::mentions(ty.to_token_stream(), &is_parameter)
}
