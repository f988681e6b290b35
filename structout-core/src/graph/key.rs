//! The name of a field or of an enum value, and how near another spelling comes to it.

use super::label::{Head, Label};
use crate::shape::Attr;
use crate::text::spelling;

/// A wire name, with the other spellings that serde takes for it.
#[derive(Debug, Clone)]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    /// `"name":` as a clean reply writes it, and `'name':`.
    labels: [Label; 2],
}

impl Key {
    pub(crate) fn new(name: &str, aliases: &[&str]) -> Self {
        let aliases = aliases.iter().filter(|alias| **alias != name).map(|&alias| alias.into());
        let double = serde_json::Value::from(name).to_string();
        // A name with a quote in it has no one way to stand in single quotes.
        let single =
            if name.contains(['"', '\'']) { double.clone() } else { double.replace('"', "'") };
        let labels = [Label::new(&double), Label::new(&single)];
        Self { name: name.into(), aliases: aliases.collect(), labels }
    }

    /// The key of a field or a variant, with the aliases among its `attrs`.
    pub(crate) fn declared(name: &str, attrs: &[Attr]) -> Self {
        let alias = |attr: &Attr| if let Attr::Alias(alias) = attr { Some(*alias) } else { None };
        Self::new(name, &attrs.iter().filter_map(alias).collect::<Vec<_>>())
    }

    #[inline]
    pub(crate) fn label(&self, single_quoted: bool) -> &Label {
        &self.labels[usize::from(single_quoted)]
    }

    /// The length of `"name":` or `'name':`, if `text` starts with it.
    #[inline]
    pub(crate) fn label_at(&self, text: &[u8]) -> Option<usize> {
        let label = self.label(text.first() == Some(&b'\''));
        label.starts(text, Head::of(text)).then_some(label.len())
    }

    /// Serde would take `text` for this name.
    #[inline]
    pub(crate) fn is(&self, text: &str) -> bool {
        self.name == text || self.aliases.iter().any(|alias| alias == text)
    }

    /// `text` is this name but for letter case.
    pub(crate) fn is_in_any_case(&self, text: &str) -> bool {
        self.spellings().any(|name| spelling::same_but_for_case(name, text))
    }

    /// `text` is this name but for letter case and separators.
    pub(crate) fn resembles(&self, text: &str) -> bool {
        self.spellings().any(|name| spelling::same_letters(name, text))
    }

    /// `text` may well have been meant as this name: it is one edit away, or shares a word.
    pub(crate) fn is_suggested_by(&self, text: &str) -> bool {
        self.spellings()
            .any(|name| spelling::within_one_edit(name, text) || spelling::share_a_word(name, text))
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }
}
