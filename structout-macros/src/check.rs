//! The mistakes that show in an item's spelling, without knowing its types.

use std::collections::HashSet;

use crate::errors::Errors;
use crate::look::Look;
use crate::model::{Body, Field, Item, Key, Tagging, Variant};
use crate::tokens;

pub(crate) fn item(item: &Item, errors: &Errors) {
    generics(item, errors);
    item.fields().into_iter().for_each(|each| field(each, errors));
    match &item.body {
        Body::Struct(fields) => distinct_fields(fields, errors),
        Body::Enum { tagging, names, variants } => {
            let tagged = || names.iter().chain(variants).filter(|variant| !variant.is_untagged());
            distinct("variant", tagged().map(|variant| &variant.key), errors);
            for variant in variants {
                distinct_fields(&variant.fields, errors);
            }
            match tagging {
                Tagging::External => names.iter().for_each(|name| literal(name, errors)),
                _ => tagged().for_each(|variant| literal(variant, errors)),
            }
        }
        Body::Newtype(_) | Body::Broken => {}
    }
}

fn generics(item: &Item, errors: &Errors) {
    let (ident, generics) = (&item.input.ident, &item.input.generics);
    for lifetime in generics.lifetimes() {
        errors.add(
            lifetime,
            format!("`{ident}` cannot borrow, because a value outlives the reply that it came in"),
            "remove the lifetime, and use owned types such as `String`",
        );
    }
    if generics.params.len() > generics.lifetimes().count() {
        for field in item.fields().into_iter().filter(|field| field.holds(ident)) {
            errors.add(
                field.wire(),
                format!("`{ident}` cannot be both generic and recursive"),
                "replace the parameter with the type that you use it for",
            );
        }
    }
}

fn field(field: &Field, errors: &Errors) {
    if let (Some(with), None) = (&field.with, field.attrs.key("as")) {
        errors.add(
            with,
            format!("`{}` is read by a function, so what it is in JSON is unknown", field.key.name),
            "name the type that the function reads, as in `#[llm(as = String)]`",
        );
    }
    let bare = tokens::inside(&field.ty, "Option").unwrap_or(&field.ty);
    if let (Some(wire), None, Some(_)) =
        (&field.attrs.wire, &field.with, tokens::inside(bare, "Vec"))
        && Look::of_type(wire).is_some_and(|look| look != Look::List)
    {
        errors.add(
            wire,
            format!("`as` stands for all of `{}`, which is a list", field.key.name),
            "name the list, as in `#[llm(as = Vec<String>)]`",
        );
    }
    if field.is_flattened() && !field.flags.contains(&"PAYLOAD") {
        for key in field.attrs.keys.iter().filter(|key| *key == "description" || *key == "example")
        {
            let problem = format!("`{key}` has nowhere to go, since a flattened field has no key");
            errors.add(key, problem, "move it to the fields inside, or to this type");
        }
    }
}

fn distinct_fields(fields: &[Field], errors: &Errors) {
    distinct("field", fields.iter().filter(|f| !f.is_flattened()).map(|f| &f.key), errors);
}

/// Serde gives a name that is taken twice to whichever has it first, even as an alias.
fn distinct<'a>(what: &str, keys: impl Iterator<Item = &'a Key>, errors: &Errors) {
    let mut taken = HashSet::new();
    for name in keys.flat_map(|key| [&key.name].into_iter().chain(&key.aliases)) {
        if !taken.insert(&name.value) {
            let problem = format!("two {what}s are called `{name}` in JSON");
            errors.add(name, problem, "give one of them another `rename` or `alias`");
        }
    }
}

fn literal(variant: &Variant, errors: &Errors) {
    let name = &variant.key.name;
    if name.value.contains(['"', '\n']) {
        errors.add(
            name,
            "strict mode refuses a quote or a line break in an enum value",
            "rename the variant, and keep this spelling as an `alias` if you need it",
        );
    }
}
