//! The variants of an enum.

use serde_derive_internals::ast::{self as serde, Style};
use serde_derive_internals::attr::TagType;
use syn::Ident;

use super::{Body, Field, Key, Tagging, refuse_skipped};
use crate::attr::{Attrs, Place};
use crate::errors::Errors;

pub(crate) struct Variant {
    pub(crate) ident: Ident,
    pub(crate) position: u32,
    pub(crate) key: Key,
    pub(crate) attrs: Attrs,
    pub(crate) fields: Vec<Field>,
    /// Names of constants in `shape::flag`.
    pub(crate) flags: Vec<&'static str>,
}

pub(super) fn read_all(all: &[serde::Variant], tag: &TagType, errors: &Errors) -> Body {
    let (mut names, mut variants) = (Vec::new(), Vec::new());
    for (variant, position) in all.iter().zip(0..) {
        if variant.attrs.skip_deserializing() {
            refuse_skipped(&variant.original.attrs, Place::Variant, errors);
            continue;
        }
        let tag = if variant.attrs.untagged() { &TagType::None } else { tag };
        let variant = Variant::new(variant, position, tag, errors);
        let is_name = matches!(tag, TagType::External) && variant.flags.contains(&"UNIT");
        if is_name { &mut names } else { &mut variants }.push(variant);
    }
    let tagging = match tag {
        TagType::External | TagType::None => Tagging::External,
        TagType::Internal { tag } => Tagging::Internal { tag: tag.clone() },
        TagType::Adjacent { tag, content } => {
            Tagging::Adjacent { tag: tag.clone(), content: content.clone() }
        }
    };
    Body::Enum { tagging, names, variants }
}

/// Serde refuses this too, but points at the whole enum and offers no fix.
pub(super) fn refuse_tag_as_field(container: &serde::Container, errors: &Errors) {
    let TagType::Internal { tag } = container.attrs.tag() else { return };
    for variant in super::variants(container) {
        let is_read = !variant.attrs.untagged() && !variant.attrs.skip_deserializing();
        let named = variant.fields.iter().filter(|field| field.original.ident.is_some());
        let read = named.filter(|field| is_read && !field.attrs.skip_deserializing());
        for name in read.flat_map(|field| field.attrs.aliases()).filter(|name| name.value == *tag) {
            let problem =
                format!("`{}` has a field `{tag}`, which is also the enum's tag", variant.ident);
            errors.add(name, problem, "rename the field or the tag");
        }
    }
}

impl Variant {
    fn new(variant: &serde::Variant, position: u32, tag: &TagType, errors: &Errors) -> Self {
        let ident = &variant.ident;
        let mut new = Self {
            ident: ident.clone(),
            position,
            key: Key::new(variant.attrs.name().deserialize_name(), variant.attrs.aliases()),
            attrs: Attrs::new(&variant.original.attrs, Place::Variant, errors),
            fields: Vec::new(),
            flags: Vec::new(),
        };
        let with = variant.attrs.deserialize_with();
        match (variant.style, &variant.fields[..]) {
            (Style::Newtype, [field]) if !field.attrs.skip_deserializing() => {
                let mut field = Field::unnamed(field, ident, errors);
                if let Some(with) = with {
                    field.with = Some(with.clone());
                    field.flags.push("NEEDS_KEY");
                }
                if let TagType::Internal { .. } = tag {
                    field.flags.extend(["FLATTEN", "PAYLOAD"]);
                } else {
                    new.flags.push("NEWTYPE");
                }
                new.fields.push(field);
            }
            (Style::Tuple, _) => new.refuse(
                "is a tuple, and a strict schema cannot give each place in a list a type of its own",
                "name the fields",
                errors,
            ),
            _ if with.is_some() => new.refuse(
                "is read by a function, so what it is in JSON is unknown",
                "give the variant one unnamed field, with `#[llm(as = ..)]`",
                errors,
            ),
            (Style::Struct, fields) => new.fields = Field::named(fields, &serde_derive_internals::attr::Default::None, errors),
            // To serde, a newtype variant whose field is skipped is a unit variant.
            (Style::Unit | Style::Newtype, fields) => {
                for field in fields {
                    refuse_skipped(&field.original.attrs, Place::Field, errors);
                }
                new.flags.push("UNIT");
            }
        }
        new.flags.extend(variant.attrs.other().then_some("OTHER"));
        new.flags.extend(matches!(tag, TagType::None).then_some("UNTAGGED"));
        new
    }

    pub(crate) fn is_untagged(&self) -> bool {
        self.flags.contains(&"UNTAGGED")
    }

    /// Leaves a newtype variant without a field, which every later check passes over.
    fn refuse(&mut self, problem: &str, help: &str, errors: &Errors) {
        errors.add(&self.ident, format!("`{}` {problem}", self.ident), help);
        self.flags.push("NEWTYPE");
    }
}
