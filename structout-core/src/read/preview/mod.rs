//! A reply while it arrives: one tree that grows in place, so that a chunk costs only its length.
//!
//! The [`machine`] resumes where the last chunk ended. It passes what is [`outside`] the answer,
//! follows the [`syntax`] as far as that is beyond doubt, and adds each [`container`] and [`leaf`]
//! to the [`tree`]. It judges nothing by itself: for that it [rereads](source) a finished value.

mod container;
mod item;
mod key;
mod leaf;
mod machine;
mod narrator;
mod outside;
mod partial;
mod source;
mod survey;
mod syntax;
mod tree;
mod typed;

use std::sync::Arc;

pub use item::Item;
use machine::Machine;
pub(crate) use narrator::{Narrator, News};
pub use partial::Partial;
use source::Source;
pub use typed::{ListOf, MapOf, PartialFields};

use super::Options;
use crate::graph::Graph;
use crate::tape::Tape;

pub(crate) struct Preview {
    source: Source,
    machine: Machine,
}

impl Preview {
    pub(crate) fn new(graph: &Arc<Graph>, options: Options) -> Self {
        let source = Source { graph: Arc::clone(graph), options, reply: String::new() };
        Self { source, machine: Machine::new() }
    }

    /// For JSON that we wrote ourselves. Its envelope and its entries add to its depth.
    pub(crate) fn lift_limits(&mut self) {
        (self.source.options.max_bytes, self.source.options.max_depth) = (usize::MAX, usize::MAX);
    }

    #[inline]
    pub(crate) fn push(&mut self, chunk: &str) {
        if self.source.reply.len() + chunk.len() > self.source.options.byte_limit() {
            return self.overflow(chunk);
        }
        self.source.reply.push_str(chunk);
        self.machine.take(&self.source, chunk);
    }

    /// Keeps one character past the limit, which is all that the reader needs to refuse the reply.
    #[cold]
    fn overflow(&mut self, chunk: &str) {
        if let Some(room) = self.source.options.byte_limit().checked_sub(self.source.reply.len()) {
            let end = (room + 1..=chunk.len()).find(|&end| chunk.is_char_boundary(end));
            self.source.reply.push_str(&chunk[..end.unwrap_or_default()]);
        }
    }

    pub(crate) fn reply(&self) -> &str {
        &self.source.reply
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.source.reply.len() > self.source.options.byte_limit()
    }

    pub(crate) fn resets(&self) -> usize {
        self.machine.resets
    }

    #[inline]
    pub(crate) fn partial<T>(&self) -> Partial<'_, T> {
        Partial::new(self, self.machine.shown.then_some(tree::ROOT))
    }

    /// What the tree's leaves point into.
    #[inline]
    fn tape(&self) -> Tape<'_> {
        self.machine.tree.tape(&self.source)
    }
}
