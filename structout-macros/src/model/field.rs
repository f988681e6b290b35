//! One field.

use quote::ToTokens;
use serde_derive_internals::ast as serde;
use serde_derive_internals::attr::Default as SerdeDefault;
use syn::spanned::Spanned;
use syn::{Expr, ExprPath, Ident, Token, Type, Visibility, parse_quote, parse_quote_spanned};

use super::{Key, refuse_skipped};
use crate::attr::{Attrs, Place};
use crate::errors::Errors;
use crate::tokens;

pub(crate) struct Field {
    pub(crate) key: Key,
    pub(crate) ident: Option<Ident>,
    pub(crate) vis: Visibility,
    pub(crate) ty: Type,
    pub(crate) attrs: Attrs,
    /// Serde's `with` or `deserialize_with`.
    pub(crate) with: Option<ExprPath>,
    /// What serde gives it when it is left out.
    pub(crate) default: Option<Expr>,
    /// The names of the constants in `shape::flag` that serde's attributes call for.
    pub(crate) flags: Vec<&'static str>,
}

impl Field {
    pub(super) fn plain(key: Key, ty: Type) -> Self {
        let (ident, vis) = (None, Visibility::Public(<Token![pub]>::default()));
        Self {
            key,
            ident,
            vis,
            ty,
            attrs: Attrs::default(),
            with: None,
            default: None,
            flags: Vec::new(),
        }
    }

    /// The fields of a struct that serde reads.
    pub(super) fn named(
        fields: &[serde::Field],
        of_struct: &SerdeDefault,
        errors: &Errors,
    ) -> Vec<Self> {
        let read = |field: &serde::Field| {
            if field.attrs.skip_deserializing() {
                refuse_skipped(&field.original.attrs, Place::Field, errors);
                return None;
            }
            let key = Key::new(field.attrs.name().deserialize_name(), field.attrs.aliases());
            let mut new = Self::new(key, field, errors);
            if field.attrs.flatten() {
                new.flags.push("FLATTEN");
            } else {
                // Bound first, so that the access is all ours and a deprecated field is no warning.
                let member = &field.member;
                new.default = default(field.attrs.default(), field.ty).or_else(|| {
                    default(of_struct, &parse_quote!(Self))
                        .map(|all| parse_quote!({ let __all = #all; __all.#member }))
                });
                new.flags.extend(new.default.as_ref().map(|_| "DEFAULT"));
            }
            Some(new)
        };
        fields.iter().filter_map(read).collect()
    }

    /// The one field of a newtype. Serde's `default` means nothing here.
    pub(super) fn unnamed(field: &serde::Field, owner: &Ident, errors: &Errors) -> Self {
        Self::new(Key::of(owner), field, errors)
    }

    fn new(key: Key, field: &serde::Field, errors: &Errors) -> Self {
        let mut new = Self::plain(key, field.ty.clone());
        (new.ident, new.vis) = (field.original.ident.clone(), field.original.vis.clone());
        new.attrs = Attrs::new(&field.original.attrs, Place::Field, errors);
        new.with = field.attrs.deserialize_with().cloned();
        let is_option = |ty: &Type| tokens::inside(ty, "Option").is_some();
        if new.with.is_some() {
            new.flags.push("NEEDS_KEY");
        } else if is_option(&new.ty)
            && let Some(wire) = new.attrs.wire.as_mut().filter(|wire| !is_option(wire))
        {
            // Like a constraint, `as` reaches through an `Option`.
            *wire = parse_quote_spanned!(wire.span()=> __llm::Option<#wire>);
        }
        new
    }

    pub(crate) fn is_flattened(&self) -> bool {
        self.flags.contains(&"FLATTEN")
    }

    /// The type in JSON, unless an error has been reported about it.
    pub(crate) fn wire(&self) -> Option<&Type> {
        let is_own = self.with.is_none() && self.attrs.key("as").is_none();
        self.attrs.wire.as_ref().or(is_own.then_some(&self.ty))
    }

    /// Whether the type in JSON names `owner` or `Self`.
    pub(crate) fn holds(&self, owner: &Ident) -> bool {
        let is_owner =
            |ident: &Ident, qualified: bool| !qualified && (ident == owner || ident == "Self");
        tokens::mentions(self.wire().to_token_stream(), &is_owner)
    }
}

fn default(attribute: &SerdeDefault, ty: &Type) -> Option<Expr> {
    match attribute {
        SerdeDefault::None => None,
        SerdeDefault::Default => Some(parse_quote!(<#ty as __llm::Default>::default())),
        SerdeDefault::Path(function) => Some(parse_quote!(#function())),
    }
}
