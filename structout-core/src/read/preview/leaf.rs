//! Strings, numbers and words. Text is shown as it grows, and all else once it is whole and valid.

use super::Source;
use super::container::{Target, narrowed};
use super::machine::{Inside, Machine};
use super::syntax::Expect;
use super::tree::Content;
use crate::graph::{Class, Kind, NodeId};
use crate::read::scanner::{Buffers, Scanner, narrow, span};
use crate::tape::{Slot, Span, Token};
use crate::text::Numeral;

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    /// Where it stands in the reply, with its quotes. The end is zero until it is known.
    pub(super) start: usize,
    pub(super) end: usize,
    /// Zero for a word.
    pub(super) quote: u8,
    /// A string's text so far: in the reply, or else among the decoded strings.
    pub(super) content: Span,
    pub(super) is_decoded: bool,
    /// It is written as JSON has it.
    pub(super) is_plain: bool,
    /// The node that shows it as it grows.
    growing: Option<Slot>,
}

impl Leaf {
    pub(super) const NONE: Self = Self {
        start: 0,
        end: 0,
        quote: 0,
        content: Span { start: 0, end: 0 },
        is_decoded: false,
        is_plain: true,
        growing: None,
    };

    /// It has ended, and waits for the next token to bear that out.
    pub(super) fn is_pending(&self) -> bool {
        self.end != 0
    }

    #[inline]
    fn text(&self) -> Token {
        match self.quote {
            0 => Token::Text(span(self.start..self.end)),
            _ if self.is_decoded => Token::Decoded(self.content),
            _ => Token::Text(self.content),
        }
    }
}

impl Machine {
    #[inline]
    pub(super) fn begin_word(&mut self) {
        self.leaf = Leaf { start: self.pos, ..Leaf::NONE };
        self.inside = Inside::Word;
    }

    #[inline]
    pub(super) fn begin_string(&mut self, source: &Source, quote: u8) {
        let (start, content) = (self.pos, span(self.pos + 1..self.pos + 1));
        self.leaf = Leaf { start, quote, content, is_plain: quote == b'"', ..Leaf::NONE };
        (self.inside, self.pos) = (Inside::String, start + 1);
        if self.expect == Expect::Value
            && let Some(target) = self.target.filter(|target| !target.is_hidden())
        {
            let (id, _) = narrowed(&source.graph, target.id, Class::Text);
            if matches!(source.graph[id].kind, Kind::Text(_) | Kind::Scalar) {
                self.leaf.growing =
                    Some(self.begin(target, Content::Leaf(Token::Text(content)), start));
                self.shown = true;
            }
        }
    }

    #[inline]
    pub(super) fn show_text(&mut self) {
        if let Some(slot) = self.leaf.growing {
            self.tree.node_mut(slot).content = Content::Leaf(self.leaf.text());
        }
    }

    /// The latest string's content, or the latest word.
    #[inline]
    pub(super) fn leaf_text<'a>(&'a self, source: &'a Source) -> &'a str {
        self.tree.tape(source).text(self.leaf.text()).unwrap_or_default()
    }

    /// Takes the pending leaf, if there is one, as a value.
    #[inline]
    pub(super) fn end_value(&mut self, source: &Source) {
        if self.leaf.is_pending() {
            match self.target {
                Some(target) => self.settle(source, target),
                None => self.survey_value(source),
            }
            self.leaf.end = 0;
        }
    }

    pub(super) fn settle(&mut self, source: &Source, target: Target) {
        let judged = self.judge_plain(source, target.id);
        let content = judged.map(Content::Leaf).or_else(|| self.judge(source, target.id));
        let slot = match self.leaf.growing {
            Some(slot) => slot,
            None => self.begin(target, content.unwrap_or(Content::Invalid), self.leaf.start),
        };
        if content.is_some() {
            self.tree.node_mut(slot).end = narrow(self.leaf.end);
            self.shown |= !target.is_hidden();
        }
        if !target.is_hidden() {
            self.end();
        }
    }

    /// The leaf's value, if it is plainly valid.
    #[inline]
    fn judge_plain(&self, source: &Source, id: NodeId) -> Option<Token> {
        let (graph, text) = (&*source.graph, self.leaf_text(source));
        let class = match (self.leaf.quote, text) {
            (0, "null") => {
                return matches!(graph[id].kind, Kind::Nullable(_)).then_some(Token::Null);
            }
            (0, "true" | "false") => Class::Bool,
            (0, _) => Class::Number,
            _ => Class::Text,
        };
        let (id, has_checks) = narrowed(graph, id, class);
        let scanner = || Scanner::new(graph, text, source.options, Buffers::default());
        let token = match (&graph[id].kind, class) {
            _ if has_checks || !self.leaf.is_plain => return None,
            (Kind::Text(limits), Class::Text) if limits.is_free() || limits.allows(text) => {
                self.leaf.text()
            }
            (Kind::Choice(choice), Class::Text) => {
                Token::Name(choice.first_name + narrow(choice.position(text)?))
            }
            (Kind::Bool, Class::Bool) => Token::Bool(text == "true"),
            (Kind::Integer(limits), Class::Number) => {
                let numeral = Numeral::parse(text).filter(|numeral| numeral.plain_integer)?;
                scanner().integer(id, limits, numeral, 0)
            }
            (Kind::Number(limits), Class::Number) => {
                let numeral = Numeral::parse(text)?;
                scanner().number(id, limits, numeral, numeral.real(|| text), 0)
            }
            _ => return None,
        };
        (!matches!(token, Token::Invalid)).then_some(token)
    }

    /// What the full reader makes of the leaf.
    #[inline(never)]
    fn judge(&self, source: &Source, id: NodeId) -> Option<Content> {
        source.reread(id, self.leaf.start..self.leaf.end, |_, token| {
            Some(match token {
                Token::Text(_) | Token::Decoded(_) => Content::Leaf(self.leaf.text()),
                Token::Object { .. } | Token::List { .. } | Token::Map { .. } => Content::Unread,
                scalar => Content::Leaf(scalar),
            })
        })
    }
}
