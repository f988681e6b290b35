//! The types that most fields have. Const evaluation is slow, so checks take these in one step.

use super::{Def, Shape, flag};

/// A boolean, a number or a string, perhaps in lists and options, with no type of the user's.
pub(crate) struct Plain {
    /// The `LOOKS_` flag for what it is inside any `Option`.
    pub(crate) look: u16,
    pub(crate) nullable: bool,
    pub(crate) lists: usize,
}

impl Shape {
    pub(crate) const fn plain(&self) -> Option<Plain> {
        let look = match self.def {
            Def::Text => flag::LOOKS_TEXT,
            Def::Integer { .. } => flag::LOOKS_INTEGER,
            Def::Number { .. } => flag::LOOKS_FLOAT,
            Def::Bool => flag::LOOKS_BOOL,
            Def::Option(inner) => {
                let Some(inner @ Plain { nullable: false, .. }) = inner.get().plain() else {
                    return None;
                };
                return Some(Plain { nullable: true, ..inner });
            }
            Def::List { item, len: None, .. } => {
                let Some(Plain { lists, .. }) = item.get().plain() else { return None };
                return Some(Plain { look: flag::LOOKS_LIST, nullable: false, lists: lists + 1 });
            }
            _ => return None,
        };
        Some(Plain { look, nullable: false, lists: 0 })
    }
}
