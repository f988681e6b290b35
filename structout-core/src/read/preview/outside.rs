//! Passing over prose, fences and reasoning, up to the bracket that may open the answer.

use super::Source;
use super::machine::{Inside, Machine, Step};
use super::syntax::Expect;
use crate::graph::Class;
use crate::read::locate::markup;
use crate::read::locate::reasoning::{self, ANALYSIS, may_become_tag, may_start_tag};
use crate::read::token::symbol_at;

/// How far back a bracket's line is searched for a fence or a colon.
const LOOK_BACK: usize = 64;

impl Machine {
    #[inline(never)]
    pub(super) fn prose(&mut self, source: &Source) -> Step {
        // The last is the first byte of the full-width forms.
        let rest = self.skip_to(source, |byte| {
            may_start_tag(byte) || matches!(byte, b'{' | b'[' | b'}' | b']' | b'`' | 0xef)
        })?;
        if may_start_tag(rest.as_bytes()[0]) && self.take_tag(source, rest)? {
            return Some(());
        }
        match symbol_at(rest, 0) {
            b'{' | b'[' if self.unclosed > 0 => self.unclosed += 1,
            b'}' | b']' => self.unclosed = self.unclosed.saturating_sub(1),
            // A fence ends whatever the prose before it left open.
            b'`' if source.reply[..self.pos].ends_with("\n``") => self.unclosed = 0,
            symbol @ (b'{' | b'[') if !self.shown && self.may_open_answer(source, symbol) => {
                (self.inside, self.expect) = (Inside::Gap, Expect::Value);
                self.open_root(source, symbol);
                return Some(());
            }
            _ => {}
        }
        self.pass_symbol(source);
        Some(())
    }

    /// Whether `rest` starts with a tag of reasoning, or `None` if it is too soon to say.
    fn take_tag(&mut self, source: &Source, rest: &str) -> Option<bool> {
        if rest.starts_with(ANALYSIS) {
            self.inside = Inside::Analysis;
        } else if reasoning::opens(rest) {
            self.inside = Inside::Reasoning;
        } else if reasoning::closing_len(rest).is_some() {
            // All before a closing tag that stands alone was reasoning.
            self.resets += usize::from(self.shown);
            self.shown = false;
            self.leave();
        } else {
            return (!may_become_tag(rest)).then_some(false);
        }
        self.pass_symbol(source);
        Some(true)
    }

    #[inline(never)]
    pub(super) fn reasoning(&mut self, source: &Source) -> Step {
        let rest = self.skip_to(source, may_start_tag)?;
        if self.inside == Inside::Analysis && reasoning::ends_analysis(rest) {
            self.inside = Inside::Prose;
            return Some(());
        }
        if self.inside == Inside::Reasoning && reasoning::closing_len(rest).is_some() {
            self.inside = Inside::Prose;
        } else if may_become_tag(rest) {
            return None;
        }
        self.pass_symbol(source);
        Some(())
    }

    /// A list of scalars in a sentence is as often a citation. Keys will show what an object is.
    fn may_open_answer(&self, source: &Source, symbol: u8) -> bool {
        let graph = &*source.graph;
        let of_scalars = graph.item(graph.root).is_some_and(|item| graph.takes_scalars(item));
        symbol == b'{'
            || (graph.takes(graph.root, Class::List)
                && (!of_scalars || is_set_apart(source, self.pos)))
    }

    /// Moves to the first byte that passes `test`, and gives the text from there.
    pub(super) fn skip_to<'a>(
        &mut self,
        source: &'a Source,
        test: impl Fn(u8) -> bool,
    ) -> Option<&'a str> {
        let found = source.reply.as_bytes()[self.pos..].iter().position(|&byte| test(byte));
        self.pos = found.map_or(source.reply.len(), |len| self.pos + len);
        found.map(|_| &source.reply[self.pos..])
    }
}

/// Whether the value at `start` is presented, as far as the text before it shows.
pub(super) fn is_set_apart(source: &Source, start: usize) -> bool {
    let from =
        (start.saturating_sub(LOOK_BACK)..start).find(|&at| source.reply.is_char_boundary(at));
    markup::is_set_apart(&source.reply[from.unwrap_or(start)..start], "")
}
