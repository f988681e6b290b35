//! `#[llm(partial)]`: a twin of the type, `PartialX<'_>`, whose fields are views of a stream.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Type, parse_quote};

use crate::errors::Errors;
use crate::model::{Body, Field, Item, Tagging, Variant};
use crate::tokens;

pub(crate) fn check(item: &Item, errors: &Errors) {
    if let Some(key) = item.attrs.key("partial")
        && let Some(why) = obstacle(item)
    {
        let problem = format!("`partial` does not apply to `{}`, {why}", item.input.ident);
        errors.add(
            key,
            problem,
            "remove it; the type streams without it, through `done` and `get`",
        );
    }
}

fn obstacle(item: &Item) -> Option<String> {
    let fields = item.fields();
    let is_used = |parameter: &Ident| {
        let is_it = |ident: &Ident, qualified: bool| !qualified && ident == parameter;
        fields.iter().any(|field| tokens::mentions(viewed(field).to_token_stream(), &is_it))
    };
    match &item.body {
        Body::Broken => None,
        Body::Enum { variants, .. } if variants.iter().any(Variant::is_untagged) => {
            Some("since no name tells its untagged variants apart".into())
        }
        _ if fields.is_empty() => Some("which has no fields".into()),
        _ => (item.input.generics.type_params().find(|parameter| !is_used(&parameter.ident)))
            .map(|parameter| format!("since no field in its JSON uses `{}`", parameter.ident)),
    }
}

/// `allow` excuses the use of deprecated names.
pub(super) fn of_item(
    item: &Item,
    root: &TokenStream,
    allow: Option<&TokenStream>,
) -> Option<TokenStream> {
    item.attrs.key("partial")?;
    if obstacle(item).is_some() || item.is_refused_generic() {
        return None;
    }
    let (ident, vis, generics) = (&item.input.ident, &item.input.vis, &item.input.generics);
    let name = format_ident!("Partial{}", ident, span = Span::call_site());
    let twin = Twin { owner: ident, root };
    let mut with_lifetime = generics.clone();
    with_lifetime.params.insert(0, parse_quote!('a));
    let (parameters, arguments, bounds) = with_lifetime.split_for_impl();
    let (own_parameters, own_arguments, _) = generics.split_for_impl();
    let option = quote!(#root::__private::Option);

    let (definition, returned, value) = match &item.body {
        Body::Struct(fields) => {
            let (declared, built) = twin.named(fields, 0, true);
            let definition = quote!(struct #name #with_lifetime #bounds #declared);
            (definition, quote!(#name #arguments), quote!(#name #built))
        }
        Body::Newtype(field) => {
            let (vis, view) = (&field.vis, twin.view(field));
            let definition = quote!(struct #name #with_lifetime (#vis #view) #bounds;);
            (definition, quote!(#name #arguments), quote!(#name(__view.cast())))
        }
        Body::Enum { tagging, names, variants } => {
            let (declared, tests): (Vec<_>, Vec<_>) =
                names.iter().chain(variants).map(|v| twin.variant(&name, tagging, v)).unzip();
            let definition = quote!(enum #name #with_lifetime #bounds { #(#declared),* });
            (definition, quote!(#option<#name #arguments>), quote!(#(#tests)* #option::None))
        }
        Body::Broken => return None,
    };
    let doc = format!("As much of a [`{ident}`] as has arrived, from `Partial::fields`.");
    Some(quote! {
        #[doc = #doc]
        #[derive(::core::fmt::Debug)]
        #allow
        #vis #definition

        #[automatically_derived]
        impl #parameters ::core::marker::Copy for #name #arguments #bounds {}

        #[automatically_derived]
        impl #parameters ::core::clone::Clone for #name #arguments #bounds {
            fn clone(&self) -> Self {
                *self
            }
        }

        #[automatically_derived]
        #allow
        impl #own_parameters #root::PartialFields for #ident #own_arguments #bounds {
            type Fields<'a> = #returned;

            fn fields(__view: #root::Partial<'_>) -> Self::Fields<'_> {
                #value
            }
        }
    })
}

/// A `with` function is no `Deserialize`, so such a field is seen as its type in JSON.
fn viewed(field: &Field) -> &Type {
    field.attrs.wire.as_ref().filter(|_| field.with.is_some()).unwrap_or(&field.ty)
}

/// The user's name, placed in our expansion so that an unread field of the twin is no warning.
fn ours(ident: &Ident) -> Ident {
    let mut ident = ident.clone();
    ident.set_span(Span::call_site());
    ident
}

struct Twin<'a> {
    owner: &'a Ident,
    root: &'a TokenStream,
}

impl Twin<'_> {
    fn view(&self, field: &Field) -> TokenStream {
        let (root, ty) = (self.root, viewed(field).to_token_stream());
        let ty = tokens::replace_self(ty, self.owner);
        quote!(#root::Partial<'a, #ty>)
    }

    /// The braces that declare `fields`, and those that fill them from `__view`. They start at
    /// `first` in its object.
    fn named(
        &self,
        fields: &[Field],
        first: usize,
        has_visibility: bool,
    ) -> (TokenStream, TokenStream) {
        let both = fields.iter().zip(first..).map(|(field, index)| {
            let (ident, key) = (field.ident.as_ref().map(ours), &field.key.name.value);
            let (vis, view) = (has_visibility.then_some(&field.vis), self.view(field));
            let get = (!field.is_flattened()).then(|| quote!(.field(#index, #key)));
            let doc = format!("`{key}` so far.");
            (quote!(#[doc = #doc] #vis #ident: #view), quote!(#ident: __view #get.cast()))
        });
        let (declared, built): (Vec<_>, Vec<_>) = both.unzip();
        (quote!({ #(#declared),* }), quote!({ #(#built),* }))
    }

    /// A variant of the twin, and the statement that returns it if `__view` is that variant.
    fn variant(&self, twin: &Ident, tagging: &Tagging, of: &Variant) -> (TokenStream, TokenStream) {
        let (root, ident, key) = (self.root, ours(&of.ident), &of.key.name.value);
        let (some, is_unit) = (quote!(#root::__private::Some), of.flags.contains(&"UNIT"));
        let is_tagged = |tag| quote!(__view.get(#tag).text() == #some(#key));
        let (test, data) = match tagging {
            Tagging::External if is_unit => (quote!(__view.text() == #some(#key)), None),
            Tagging::External => (quote!(__view.get(#key).has_begun()), Some(key)),
            Tagging::Internal { tag } => (is_tagged(tag), None),
            Tagging::Adjacent { tag, content } => (is_tagged(tag), Some(content)),
        };
        let data = (data.filter(|_| !of.fields.is_empty()))
            .map(|key| quote!(let __view = __view.get(#key);));
        let (declared, built) = match &of.fields[..] {
            [] if is_unit => (TokenStream::new(), TokenStream::new()),
            [field] if field.ident.is_none() => {
                let view = self.view(field);
                (quote!((#view)), quote!((__view.cast())))
            }
            fields => self.named(fields, matches!(tagging, Tagging::Internal { .. }).into(), false),
        };
        let doc = format!("`{key}` so far.");
        let statement = quote!(if #test { #data return #some(#twin::#ident #built); });
        (quote!(#[doc = #doc] #ident #declared), statement)
    }
}
