//! Lists and sets.

use std::collections::hash_map::{Entry, HashMap};

use foldhash::fast::RandomState;

use super::plain::Halt;
use crate::graph::{Kind, Length, List, NodeId};
use crate::read::journal::Step;
use crate::read::outcome::Rule;
use crate::read::scanner::{Scanner, narrow};
use crate::read::stop::Scan;
use crate::read::token::Container;
use crate::tape::{Identity, Slot, Tape, Token};
use crate::text::Format;

impl Scanner<'_> {
    #[inline(never)]
    pub(super) fn list(&mut self, id: NodeId, list: &List) -> Scan<Token> {
        let (start, base) = (self.pos, self.buffers.pending.len());
        let outer = self.open(Container::List)?;
        let (plain, mut more) = (self.graph.plain(list.item), self.first()?);
        while more {
            let first = self.buffers.tokens.len();
            let halt = self.plain_items(plain);
            more = match halt {
                Halt::Closed => false,
                Halt::Untidy => self.next_with_repairs()?,
                Halt::AtKey | Halt::AtValue => true,
            };
            let len = self.buffers.tokens.len() - first;
            // Items that all came in one run stand side by side already.
            if !more && !list.unique && self.buffers.pending.len() == base {
                self.close(outer);
                self.check_count(id, list.length, len, start);
                return Ok(Token::List { first: narrow(first), len: narrow(len) });
            }
            if len > 0 {
                self.buffers.pending.extend(self.buffers.tokens.drain(first..));
            }
            if matches!(halt, Halt::AtValue) {
                more = self.other_item(list.item, base)?;
            }
        }
        self.close(outer);

        if list.unique {
            for (_, repeat) in self.repeats(list.item, base, 1) {
                let from = self.noted();
                self.fault(Rule::Unique, id, Token::Empty);
                self.enclose(from, Step::Index(narrow(repeat)))?;
            }
        }
        let len = self.buffers.pending.len() - base;
        self.check_count(id, list.length, len, start);
        Ok(Token::List { first: self.lay_out(base), len: narrow(len) })
    }

    /// Reads an item of the list that is pending from `base` on, and moves to the next.
    #[inline]
    fn other_item(&mut self, id: NodeId, base: usize) -> Scan<bool> {
        let from = self.noted();
        let token = self.other_value(id)?;
        if self.noted() != from {
            self.enclose(from, Step::Index(narrow(self.buffers.pending.len() - base)))?;
        }
        self.buffers.pending.push(token);
        self.next()
    }

    #[inline]
    pub(super) fn check_count(&mut self, id: NodeId, length: Length, count: usize, start: usize) {
        if !length.allows(count) {
            self.fault(Rule::Length(narrow(count)), id, self.since(start));
        }
    }

    /// Moves the pending tokens from `base` on to the tape, side by side.
    #[inline]
    pub(super) fn lay_out(&mut self, base: usize) -> Slot {
        let first = narrow(self.buffers.tokens.len());
        self.buffers.tokens.extend_from_slice(&self.buffers.pending[base..]);
        self.buffers.pending.truncate(base);
        first
    }

    /// Among every `stride`th pending token from `base`, each a `node`: the position of each
    /// one that is there already, after the position of its first.
    pub(super) fn repeats(&self, node: NodeId, base: usize, stride: usize) -> Vec<(usize, usize)> {
        if matches!(self.graph.wire(node), Kind::Text(text) if text.format == Some(Format::Uuid)) {
            return self.repeated_uuids(base, stride);
        }
        let tape = &self.tape();
        let tokens = self.buffers.pending[base..].iter().step_by(stride).copied();
        if tokens.len() <= FEW && are_different_texts(tape, tokens.clone()) {
            return Vec::new();
        }
        let whole = |token| tape.is_whole(token).then_some(Identity { tape, token });
        repeats(tokens.map(whole))
    }

    /// A UUID is the same in either letter case.
    fn repeated_uuids(&self, base: usize, stride: usize) -> Vec<(usize, usize)> {
        let tokens = self.buffers.pending[base..].iter().step_by(stride);
        repeats(tokens.map(|&token| self.tape().text(token).map(str::to_ascii_lowercase)))
    }
}

/// Up to this many texts are quicker to compare in pairs than to hash.
const FEW: usize = 12;

fn are_different_texts(tape: &Tape<'_>, tokens: impl Iterator<Item = Token>) -> bool {
    let mut seen = [""; FEW];
    tokens.enumerate().all(|(index, token)| {
        let text = tape.text(token).filter(|text| !seen[..index].contains(text));
        text.map(|text| seen[index] = text).is_some()
    })
}

fn repeats<T: Eq + std::hash::Hash>(
    values: impl ExactSizeIterator<Item = Option<T>>,
) -> Vec<(usize, usize)> {
    let mut repeats = Vec::new();
    if values.len() > 1 {
        let mut firsts = HashMap::with_capacity_and_hasher(values.len(), RandomState::default());
        for (index, value) in values.enumerate() {
            match value.map(|value| firsts.entry(value)) {
                Some(Entry::Occupied(first)) => repeats.push((*first.get(), index)),
                Some(Entry::Vacant(place)) => drop(place.insert(index)),
                None => {}
            }
        }
    }
    repeats
}
