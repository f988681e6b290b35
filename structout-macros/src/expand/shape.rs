//! The `Shape` of an item, as an expression.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;
use syn::ext::IdentExt;

use super::{attrs, bounds};
use crate::look::Look;
use crate::model::{Body, Field, Item, Tagging, Variant};
use crate::tokens;

pub(super) fn of_item(item: &Item) -> TokenStream {
    let name = item.input.ident.unraw().to_string();
    let Some(body) = body(item) else {
        return quote!(__llm::Shape { name: #name, def: __llm::Def::Broken });
    };
    let (site, generic, deny_unknown) = (site(&item.input.ident), generic(item), item.deny_unknown);
    let dialects =
        item.attrs.dialects.as_deref().unwrap_or(&["OpenAi"]).iter().map(|name| ident(name));
    let (doc, attrs) = (attrs::doc(&item.attrs), attrs::of_item(item));
    quote! {
        __llm::Shape {
            name: #name,
            def: __llm::Def::Derived(__llm::Derived {
                site: #site,
                module: __llm::module_path!(),
                generic: #generic,
                type_id: __llm::TypeId::of::<Self>,
                dialects: &[#(__llm::Dialect::#dialects),*],
                doc: #doc,
                attrs: &[#(#attrs),*],
                deny_unknown: #deny_unknown,
                body: #body,
            }),
        }
    }
}

pub(super) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

fn site(name: &Ident) -> u64 {
    let (mut hasher, span) = (DefaultHasher::new(), name.span().unwrap());
    (name, span.line(), span.column()).hash(&mut hasher);
    hasher.finish()
}

fn generic(item: &Item) -> TokenStream {
    let generics = &item.input.generics;
    if generics.params.is_empty() {
        return quote!(__llm::None);
    }
    let shapes = bounds::generic_wire_types(item).map(of_type);
    let consts = generics.const_params().map(|parameter| &parameter.ident);
    quote! {
        __llm::Some(&__llm::Generic {
            type_name: __llm::type_name::<Self>,
            shapes: &[#(#shapes),*],
            consts: &[#(#consts as _),*],
        })
    }
}

fn body(item: &Item) -> Option<TokenStream> {
    Some(match &item.body {
        _ if item.is_refused_generic() => return None,
        Body::Broken => return None,
        Body::Struct(fields) => {
            let fields = fields.iter().map(|it| field(it, item));
            quote!(__llm::Body::Struct(&[#(#fields),*]))
        }
        Body::Newtype(inner) => {
            let inner = field(inner, item);
            quote!(__llm::Body::Newtype(#inner))
        }
        Body::Enum { tagging, names, variants } => {
            let tagging = match tagging {
                Tagging::External => quote!(External),
                Tagging::Internal { tag } => quote!(Internal { tag: #tag }),
                Tagging::Adjacent { tag, content } => {
                    quote!(Adjacent { tag: #tag, content: #content })
                }
            };
            let variant = |it| variant(it, item);
            let (names, variants) = (names.iter().map(variant), variants.iter().map(variant));
            quote! {
                __llm::Body::Enum(__llm::Enum {
                    tagging: __llm::Tagging::#tagging,
                    names: &[#(#names),*],
                    variants: &[#(#variants),*],
                })
            }
        }
    })
}

fn variant(variant: &Variant, item: &Item) -> TokenStream {
    let (name, doc) = (&variant.key.name.value, attrs::doc(&variant.attrs));
    let (flags, attrs) = (flags(variant.flags.iter().copied()), attrs::of_variant(variant));
    let (position, fields) = (variant.position, variant.fields.iter().map(|it| field(it, item)));
    quote! {
        __llm::Variant {
            position: #position,
            name: #name,
            doc: #doc,
            flags: #flags,
            attrs: &[#(#attrs),*],
            fields: &[#(#fields),*],
        }
    }
}

fn field(field: &Field, item: &Item) -> TokenStream {
    let (name, doc) = (&field.key.name.value, attrs::doc(&field.attrs));
    let shape = field.wire().map_or_else(|| quote!(__llm::Shape::BROKEN), of_type);
    let own_flags = [("entries", "ENTRIES"), ("local", "LOCAL")];
    let own_flags = own_flags.iter().filter_map(|(key, flag)| field.attrs.key(key).map(|_| *flag));
    let look = Look::of_field(field).map(Look::flag);
    let flags = flags(field.flags.iter().copied().chain(own_flags).chain(look));
    let attrs = attrs::of_field(field, item);
    quote!(__llm::Field { name: #name, doc: #doc, shape: #shape, flags: #flags, attrs: &[#(#attrs),*] })
}

fn of_type(ty: &Type) -> TokenStream {
    let at = Span::call_site().located_at(tokens::extent(ty).0);
    quote_spanned!(at=> <#ty as __llm::LlmSchema>::SHAPE)
}

fn flags<'a>(names: impl Iterator<Item = &'a str>) -> TokenStream {
    let names: Vec<_> = names.map(ident).collect();
    if names.is_empty() { quote!(0) } else { quote!(#(__llm::flag::#names)|*) }
}
