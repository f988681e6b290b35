//! Descriptions and examples.

use serde::de::IgnoredAny;

use super::docs;
use crate::graph::Notes;
use crate::shape::{Attr, Body, Def, Derived, Enum, Field, Shape, Variant};

/// The notes on something of type `shape`.
pub(super) fn read(doc: &str, attrs: &[Attr], shape: &Shape) -> Notes {
    let mut notes = Notes { description: Some(docs::clean(doc)), examples: Vec::new() };
    for attr in attrs {
        match attr {
            Attr::Description(text) => notes.description = Some((*text).into()),
            Attr::Example(json) => notes.examples.extend(json().map(|json| example(json, shape))),
            _ => {}
        }
    }
    notes.description.take_if(|text| text.is_empty());
    notes
}

pub(super) fn of_field(field: &Field) -> Notes {
    read(field.doc, field.attrs, field.shape.get())
}

pub(super) fn of_variant(variant: &Variant) -> Notes {
    read(variant.doc, variant.attrs, Shape::BROKEN.get())
}

/// What describes the struct in an internally tagged newtype variant, which has no node of its
/// own. Its examples lack the tag, so they would mislead.
pub(super) fn of_payload(field: &Field) -> Notes {
    let shape = field.shape.get();
    let mut notes = of_field(field);
    if let Def::Derived(derived) = &shape.def {
        notes = join(notes, read(derived.doc, derived.attrs, shape));
    }
    if let Some(inner) = shape.wrapped().filter(|_| !matches!(shape.wire().def, Def::Broken)) {
        notes = join(notes, of_payload(inner));
    }
    Notes { examples: Vec::new(), ..notes }
}

pub(super) fn join(mut outer: Notes, inner: Notes) -> Notes {
    outer.description = match (outer.description, inner.description) {
        (Some(outer), Some(inner)) if outer != inner => Some(format!("{outer}\n{inner}")),
        (outer, inner) => outer.or(inner),
    };
    outer.examples.extend(inner.examples);
    outer
}

/// A string given for what is not one holds JSON, so that a struct needs no `Serialize`.
fn example(json: String, shape: &Shape) -> String {
    match serde_json::from_str::<String>(&json) {
        Ok(text)
            if holds_json(&text, shape) && serde_json::from_str::<IgnoredAny>(&text).is_ok() =>
        {
            text.lines().map(str::trim).collect::<Vec<_>>().join(" ").trim().into()
        }
        _ => json,
    }
}

fn holds_json(text: &str, shape: &Shape) -> bool {
    match &shape.wire().def {
        Def::Option(inner) => holds_json(text, inner.get()),
        // An enum may be a string as well, and then `"12"` means that string.
        Def::Derived(Derived { body: Body::Enum(Enum { variants, .. }), .. }) => {
            !variants.is_empty() && text.trim_start().starts_with(['{', '['])
        }
        def => !matches!(def, Def::Text | Def::Scalar),
    }
}
