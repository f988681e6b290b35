//! Names for types that every provider takes: `[a-zA-Z0-9_-]{1,64}`, each used once.

use std::collections::HashSet;

use crate::shape::{Attr, Derived, Shape};

const MAX_LEN: usize = 64;

#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// `Item`, or `Page_Item` for `Page<Item>`, with `_2` after it if another type has that name.
    pub(super) fn claim(&mut self, shape: &Shape, derived: &Derived) -> String {
        let given = |attr: &Attr| if let Attr::Name(name) = attr { Some(*name) } else { None };
        let base = derived.attrs.iter().find_map(given).unwrap_or(shape.name);
        let type_name = derived.generic.map_or("", |generic| (generic.type_name)());
        let stem = match type_name.split_once('<') {
            Some((_, arguments)) => of_type(&format!("{base}<{arguments}")),
            None => of_type(base),
        };

        let mut name = stem.clone();
        let mut count = 1;
        while !self.0.insert(name.clone()) {
            count += 1;
            let suffix = format!("_{count}");
            name = format!("{stem:.width$}{suffix}", width = MAX_LEN - suffix.len());
        }
        name
    }
}

/// `alloc::vec::Vec<shop::Item>` gives `Vec_Item`.
pub(super) fn of_type(type_name: &str) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let words: Vec<_> = type_name
        .split(['<', '>', ',', ';'])
        .filter_map(|path| path.rsplit("::").next())
        .flat_map(|name| name.split(|c| !is_allowed(c)))
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() { "Value".into() } else { format!("{:.MAX_LEN$}", words.join("_")) }
}
