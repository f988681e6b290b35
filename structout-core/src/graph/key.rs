//! The name of a field or of an enum value, and how near another spelling comes to it.

use crate::text::spelling;

/// A wire name, with the other spellings that serde takes for it.
#[derive(Debug, Clone)]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    /// `"name":`, as a clean reply writes it.
    label: Box<[u8]>,
    /// The label's first 16 bytes, and the mask that selects them.
    head: u128,
    mask: u128,
}

impl Key {
    pub(crate) fn new(name: &str, aliases: &[&str]) -> Self {
        let aliases = aliases.iter().filter(|alias| **alias != name).map(|&alias| alias.into());
        let label = format!("{}:", serde_json::Value::from(name)).into_bytes();
        let (mut head, mut mask) = ([0; 16], [0; 16]);
        let len = label.len().min(16);
        head[..len].copy_from_slice(&label[..len]);
        mask[..len].fill(0xff);
        Self {
            name: name.into(),
            aliases: aliases.collect(),
            label: label.into(),
            head: u128::from_le_bytes(head),
            mask: u128::from_le_bytes(mask),
        }
    }

    /// The length of `"name":`, if `text` starts with it.
    #[inline]
    pub(crate) fn label_at(&self, text: &[u8]) -> Option<usize> {
        let matches = match text.first_chunk() {
            Some(&head) => {
                u128::from_le_bytes(head) & self.mask == self.head
                    && (self.label.len() <= 16 || text.starts_with(&self.label))
            }
            None => text.starts_with(&self.label),
        };
        matches.then_some(self.label.len())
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
