//! The item as it is on the wire, with its own attributes and serde's side by side.
//!
//! A serde attribute that cannot be honoured is reported here, and what it spoils is left without
//! a type.

mod field;
mod variant;

use proc_macro2::Span;
use serde_derive_internals::ast::{self as serde, Data, Style};
use serde_derive_internals::attr::{Identifier, TagType};
use serde_derive_internals::name::Name;
use serde_derive_internals::{Ctxt, Derive};
use syn::ext::IdentExt;
use syn::{DeriveInput, Ident, WherePredicate, parse_quote};

use crate::attr::{Attrs, Place};
use crate::errors::Errors;
pub(crate) use field::Field;
pub(crate) use variant::Variant;

pub(crate) struct Item<'a> {
    pub(crate) input: &'a DeriveInput,
    pub(crate) attrs: Attrs,
    /// What `name` or serde's `rename` calls it.
    pub(crate) name: Option<String>,
    pub(crate) deny_unknown: bool,
    /// Its `Deserialize` may run the user's code, which can refuse a well-formed value.
    pub(crate) fallible: bool,
    /// The predicates of every `serde(bound)`.
    pub(crate) serde_bounds: Vec<WherePredicate>,
    pub(crate) body: Body,
}

pub(crate) enum Body {
    Struct(Vec<Field>),
    Newtype(Box<Field>),
    Enum {
        tagging: Tagging,
        /// The variants that are a bare string.
        names: Vec<Variant>,
        variants: Vec<Variant>,
    },
    /// An error has been reported.
    Broken,
}

pub(crate) enum Tagging {
    External,
    Internal { tag: String },
    Adjacent { tag: String, content: String },
}

/// The name of a field or a variant on the wire.
pub(crate) struct Key {
    pub(crate) name: Name,
    pub(crate) aliases: Vec<Name>,
}

impl Key {
    fn new<'a>(name: &Name, aliases: impl IntoIterator<Item = &'a Name>) -> Self {
        let aliases = aliases.into_iter().filter(|alias| *alias != name).cloned().collect();
        Self { name: name.clone(), aliases }
    }

    /// For an unnamed field, which messages call by the name of its type or variant.
    fn of(owner: &Ident) -> Self {
        Self::new(&Name::from(&owner.unraw()), [])
    }
}

impl<'a> Item<'a> {
    pub(crate) fn new(input: &'a DeriveInput, errors: &Errors) -> Self {
        let attrs = Attrs::new(&input.attrs, Place::Type, errors);
        let name = attrs.name.as_ref().map(syn::LitStr::value);
        let mut item = Self {
            input,
            attrs,
            name,
            deny_unknown: false,
            fallible: false,
            serde_bounds: Vec::new(),
            body: Body::Broken,
        };

        let context = Ctxt::new();
        let private = Ident::new("__private", Span::call_site());
        let container = serde::Container::from_ast(&context, input, Derive::Deserialize, &private);
        if let Some(container) = &container {
            let renamed = &container.attrs.name().deserialize_name().value;
            item.name =
                item.name.or_else(|| (input.ident.unraw() != renamed).then(|| renamed.clone()));
            item.deny_unknown = container.attrs.deny_unknown_fields();
            item.fallible = container.attrs.type_try_from().is_some()
                || container.attrs.remote().is_some()
                || item.attrs.wire.is_some()
                // A newtype's `Deserialize` is often written by hand, which a derive cannot see.
                || matches!(container.data, Data::Struct(Style::Newtype, _));
            item.serde_bounds = serde_bounds(container);
            item.body = body(container, &item.attrs, errors);
            item.move_constraints(errors);
            variant::refuse_tag_as_field(container, errors);
        }
        // Serde's derive says the same at the same place, and rustc shows it once.
        if errors.keep(context.check()).is_none() {
            item.body = Body::Broken;
        }
        item
    }

    pub(crate) fn fields(&self) -> Vec<&Field> {
        match &self.body {
            Body::Struct(fields) => fields.iter().collect(),
            Body::Newtype(field) => vec![field],
            Body::Enum { variants, .. } => variants.iter().flat_map(|v| &v.fields).collect(),
            Body::Broken => Vec::new(),
        }
    }

    /// Whether it borrows, or is generic and recursive. Neither can have a shape.
    pub(crate) fn is_refused_generic(&self) -> bool {
        let DeriveInput { ident, generics, .. } = self.input;
        generics.lifetimes().next().is_some()
            || (!generics.params.is_empty() && self.fields().iter().any(|field| field.holds(ident)))
    }

    /// Constraints on a newtype are constraints on its field.
    fn move_constraints(&mut self, errors: &Errors) {
        let keys = self.attrs.value_keys();
        match &mut self.body {
            Body::Newtype(field) => {
                field.attrs.keys.extend(keys.cloned());
                field.attrs.constraints.append(&mut self.attrs.constraints);
            }
            Body::Broken => {}
            _ => keys.for_each(|key| {
                let problem = format!("`{key}` applies to a field or a newtype");
                errors.add(key, problem, "move it to the field that it is meant for");
            }),
        }
    }
}

fn body(container: &serde::Container, own: &Attrs, errors: &Errors) -> Body {
    let (ident, attrs) = (&container.ident, &container.attrs);
    let refuse = |problem: &str, help: &str| {
        errors.add(ident, format!("`{ident}` {problem}"), help);
        Body::Broken
    };
    let newtype = |field| Body::Newtype(Box::new(field));

    if attrs.remote().is_some_and(|remote| !remote.is_ident("Self") && !remote.is_ident(ident)) {
        return refuse(
            "has `serde(remote)`, so it cannot be deserialized itself",
            "derive `LlmSchema` on a copy without `remote`, and name that in `#[llm(as = ..)]`",
        );
    }
    if own.key("as").is_some() && own.wire.is_none() {
        return Body::Broken;
    }
    if let Some(source) = own.wire.as_ref().or(attrs.type_from()).or(attrs.type_try_from()) {
        refuse_unread_attributes(container, errors);
        return newtype(Field::plain(Key::of(ident), source.clone()));
    }
    match &container.data {
        _ if !matches!(attrs.identifier(), Identifier::No) => refuse(
            "is a serde identifier, which is a key and not a value",
            "remove `field_identifier` or `variant_identifier`",
        ),
        Data::Enum(variants) => match variant::read_all(variants, attrs.tag(), errors) {
            Body::Enum { names, variants, .. } if names.is_empty() && variants.is_empty() => {
                refuse("has no variant that a model could choose", "add a variant")
            }
            body => body,
        },
        Data::Struct(..) if !matches!(attrs.tag(), TagType::External) => refuse(
            "is a struct, and serde does not check a struct's `tag` when it reads one",
            "remove `tag`, or make this the one variant of a tagged enum",
        ),
        Data::Struct(_, fields) if attrs.transparent() => {
            let (inner, rest): (Vec<_>, Vec<_>) =
                fields.iter().partition(|f| f.attrs.transparent());
            for field in rest {
                refuse_skipped(&field.original.attrs, Place::Field, errors);
            }
            inner
                .first()
                .map_or(Body::Broken, |field| newtype(Field::unnamed(field, ident, errors)))
        }
        Data::Struct(Style::Struct, fields) => {
            Body::Struct(Field::named(fields, attrs.default(), errors))
        }
        Data::Struct(Style::Newtype, fields) if !fields[0].attrs.skip_deserializing() => {
            let mut field = Field::unnamed(&fields[0], ident, errors);
            field.flags.push("NEEDS_KEY");
            newtype(field)
        }
        Data::Struct(Style::Unit, _) => newtype(Field::plain(Key::of(ident), parse_quote!(()))),
        Data::Struct(..) => refuse(
            "is a tuple, and a strict schema cannot give each place in a list a type of its own",
            "name the fields",
        ),
    }
}

/// With `from`, `try_from` or `as`, the schema has nothing of the type's own fields and variants.
fn refuse_unread_attributes(container: &serde::Container, errors: &Errors) {
    let fields = container.data.all_fields().map(|field| (&field.original.attrs, Place::Field));
    let variants = variants(container);
    for (attributes, place) in
        fields.chain(variants.iter().map(|v| (&v.original.attrs, Place::Variant)))
    {
        for key in Attrs::new(attributes, place, errors).keys {
            let problem = format!("`{key}` has no effect here: serde reads another type instead");
            errors.add(key, problem, format!("move it to `{}`, or to that type", container.ident));
        }
    }
}

fn refuse_skipped(attributes: &[syn::Attribute], place: Place, errors: &Errors) {
    for key in Attrs::new(attributes, place, errors).keys {
        errors.add(&key, format!("`{key}` has no effect on what serde skips"), "remove it");
    }
}

fn serde_bounds(container: &serde::Container) -> Vec<WherePredicate> {
    let of_fields = container.data.all_fields().map(|field| field.attrs.de_bound());
    let of_variants = variants(container).iter().map(|variant| variant.attrs.de_bound());
    let all = of_fields.chain(of_variants).chain([container.attrs.de_bound()]);
    all.flatten().flatten().cloned().collect()
}

fn variants<'a>(container: &'a serde::Container) -> &'a [serde::Variant<'a>] {
    match &container.data {
        Data::Enum(variants) => variants,
        Data::Struct(..) => &[],
    }
}
