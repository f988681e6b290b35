//! When two values on a tape are the same.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::{Tape, Token};

/// A value that compares and hashes by its content.
#[derive(Clone, Copy)]
pub(crate) struct Identity<'a> {
    pub(crate) tape: &'a Tape<'a>,
    pub(crate) token: Token,
}

impl Tape<'_> {
    pub(crate) fn same(&self, a: Token, b: Token) -> bool {
        use Token::{Bool, Default, Empty, Float, List, Map, Negative, Null, Object, Unsigned};

        let same_children = || {
            let (a, b) = (self.children(a), self.children(b));
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.same(a, b))
        };
        match (a, b) {
            (Empty | Default, Empty | Default) | (Null, Null) => true,
            (Bool(a), Bool(b)) => a == b,
            (Unsigned(a), Unsigned(b)) => a == b,
            (Negative(a), Negative(b)) => a == b,
            (Float(a), Float(b)) => a.partial_cmp(&b).is_some_and(std::cmp::Ordering::is_eq),
            (Object { first_name: a, .. }, Object { first_name: b, .. }) => {
                a == b && same_children()
            }
            (List { .. }, List { .. }) => same_children(),
            (Map { .. }, Map { .. }) => self.same_entries(self.children(a), self.children(b)),
            _ => self.text(a).is_some_and(|a| Some(a) == self.text(b)),
        }
    }

    /// In any order.
    fn same_entries(&self, a: &[Token], b: &[Token]) -> bool {
        let key = |pair: &[Token]| Identity { tape: self, token: pair[0] };
        let values: HashMap<_, _> = a.chunks_exact(2).map(|pair| (key(pair), pair[1])).collect();
        let is_in_a = |pair| values.get(&key(pair)).is_some_and(|&value| self.same(value, pair[1]));
        a.len() == b.len() && b.chunks_exact(2).all(is_in_a)
    }

    /// No part of it failed to be read. A value that is not whole is the same as no other.
    pub(crate) fn is_whole(&self, token: Token) -> bool {
        !matches!(token, Token::Invalid) && self.children(token).iter().all(|&t| self.is_whole(t))
    }
}

impl PartialEq for Identity<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tape.same(self.token, other.token)
    }
}

impl Eq for Identity<'_> {}

impl Hash for Identity<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.token {
            Token::Bool(value) => value.hash(state),
            Token::Unsigned(value) => value.hash(state),
            Token::Negative(value) => value.hash(state),
            // Adding zero turns -0.0 into the 0.0 that it equals.
            Token::Float(value) => (value + 0.0).to_bits().hash(state),
            Token::Map { .. } => {
                let part = |&token| FixedState::default().hash_one(Self { token, ..*self });
                let parts = self.tape.children(self.token).iter().map(part);
                parts.fold(0, u64::wrapping_add).hash(state);
            }
            token => {
                if let Some(text) = self.tape.text(token) {
                    return text.hash(state);
                }
                let children = self.tape.children(token);
                (children.len(), matches!(token, Token::Null)).hash(state);
                for &token in children {
                    Self { token, ..*self }.hash(state);
                }
            }
        }
    }
}
