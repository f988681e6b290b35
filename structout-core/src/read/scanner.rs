//! The cursor over a reply, and the buffers that it fills.

use std::cell::Cell;
use std::mem;
use std::ops::Range;

use super::journal::Entry;
use super::outcome::{Repair, RepairKind};
use super::stop::{Cause, Scan, Stop, Stopped};
use super::token::{Skipped, Within};
use super::{MAX_ENCODINGS, Options};
use crate::graph::Graph;
use crate::tape::{Span, Tape, Token};

/// Reads one reply against one graph. `locate`, `fit` and `token` each add their methods.
pub(super) struct Scanner<'a> {
    pub(super) graph: &'a Graph,
    pub(super) text: &'a str,
    pub(super) pos: usize,
    pub(super) within: Within,
    pub(super) options: Options,
    /// How many containers are open.
    pub(super) depth: usize,
    /// How many strings this text was found inside.
    encodings: u8,
    pub(super) buffers: Buffers,
    /// The repairs of syntax. Those of values are in the journal.
    pub(super) repairs: Vec<Repair>,
    /// Why the last step that failed did.
    pub(super) stop: Stop,
    pub(super) skipped: Skipped,
    /// A run of wrappers that is known to end in an attempt at the type.
    pub(super) vouched: Range<usize>,
    /// Where the last search for a closing brace began and ended, and whether it found one.
    pub(super) brace_search: Option<(usize, usize, bool)>,
}

#[derive(Default)]
pub(super) struct Buffers {
    pub(super) tokens: Vec<Token>,
    /// The items of the lists that are open, and the unknown keys of the objects that are.
    pub(super) pending: Vec<Token>,
    pub(super) decoded: String,
    pub(super) journal: Vec<Entry>,
}

thread_local! {
    static SPARE: Cell<Buffers> = Cell::default();
}

impl Buffers {
    /// Larger buffers are freed, so that one huge reply does not stay with its thread.
    const KEPT_BYTES: usize = 1 << 20;

    #[inline]
    pub(super) fn take() -> Self {
        let mut buffers = SPARE.try_with(Cell::take).unwrap_or_default();
        buffers.tokens.clear();
        buffers.pending.clear();
        buffers.decoded.clear();
        buffers.journal.clear();
        buffers
    }

    #[inline]
    pub(super) fn put_back(self) {
        let bytes = (self.tokens.capacity() + self.pending.capacity()) * size_of::<Token>()
            + self.journal.capacity() * size_of::<Entry>()
            + self.decoded.capacity();
        if bytes <= Self::KEPT_BYTES {
            // This fails only while the thread ends, when nothing needs them.
            let _ = SPARE.try_with(|spare| spare.set(self));
        }
    }
}

/// A state of the scanner, to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) pos: usize,
    pub(super) journal: usize,
    within: Within,
    depth: usize,
    tokens: usize,
    pending: usize,
    decoded: usize,
    repairs: usize,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(graph: &'a Graph, text: &'a str, options: Options, buffers: Buffers) -> Self {
        Self {
            graph,
            text,
            pos: 0,
            within: Within::ROOT,
            options,
            depth: 0,
            encodings: 0,
            buffers,
            repairs: Vec::new(),
            stop: Stop { cause: Cause::NoAnswer, offset: 0 },
            skipped: Skipped::default(),
            vouched: 0..0,
            brace_search: None,
        }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &'a [u8] {
        self.text.as_bytes()
    }

    /// The byte at `at`, or zero past the end.
    #[inline]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.bytes().get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn tape(&self) -> Tape<'_> {
        let Buffers { tokens, decoded, .. } = &self.buffers;
        Tape { tokens, reply: self.text, decoded, names: self.graph.names() }
    }

    /// The content of a string token.
    #[inline]
    pub(super) fn content(&self, string: Token) -> &str {
        self.tape().text(string).unwrap_or_default()
    }

    /// The text from `start` to the cursor, as it stands in the reply.
    #[inline]
    pub(super) fn since(&self, start: usize) -> Token {
        Token::Text(span(start..self.pos))
    }

    #[cold]
    pub(super) fn stop<T>(&mut self, cause: Cause, offset: usize) -> Scan<T> {
        self.stop = Stop { cause, offset };
        Err(Stopped)
    }

    pub(super) fn repair_at(&mut self, kind: RepairKind, offset: usize) {
        note_repair(&mut self.repairs, kind, offset);
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark {
            pos: self.pos,
            journal: self.buffers.journal.len(),
            within: self.within,
            depth: self.depth,
            tokens: self.buffers.tokens.len(),
            pending: self.buffers.pending.len(),
            decoded: self.buffers.decoded.len(),
            repairs: self.repairs.len(),
        }
    }

    pub(super) fn rewind(&mut self, mark: Mark) {
        self.return_to(mark);
        self.buffers.journal.truncate(mark.journal);
        self.buffers.tokens.truncate(mark.tokens);
        self.buffers.pending.truncate(mark.pending);
        self.buffers.decoded.truncate(mark.decoded);
        self.repairs.truncate(mark.repairs);
    }

    /// Moves the cursor back, and keeps what was read.
    pub(super) fn return_to(&mut self, mark: Mark) {
        (self.pos, self.within, self.depth) = (mark.pos, mark.within, mark.depth);
    }

    /// Looks ahead with `read`, and leaves no trace.
    pub(super) fn look<R>(&mut self, read: impl FnOnce(&mut Self) -> Scan<R>) -> Option<R> {
        let (mark, stop) = (self.mark(), self.stop);
        let result = read(self);
        self.rewind(mark);
        self.stop = stop;
        result.ok()
    }

    /// Runs `read` on the content of `string`, which stands at `start`.
    pub(super) fn inside<R>(
        &mut self,
        string: Token,
        start: usize,
        read: impl FnOnce(&mut Scanner<'_>) -> Scan<R>,
    ) -> Scan<R> {
        if self.encodings == MAX_ENCODINGS {
            return self.stop(Cause::TooManyEncodings, start);
        }
        let text = self.content(string).to_owned();
        let mut inner = Scanner::new(self.graph, &text, self.options, mem::take(&mut self.buffers));
        (inner.depth, inner.encodings) = (self.depth, self.encodings + 1);
        inner.within.top = self.within.top;
        let result = read(&mut inner);

        self.buffers = inner.buffers;
        for repair in inner.repairs {
            self.repair_at(repair.kind(), start);
        }
        result.or_else(|Stopped| self.stop(inner.stop.cause, start))
    }

    /// Reads a value from the content of `string`, and makes its spans this scanner's own.
    pub(super) fn value_inside(
        &mut self,
        string: Token,
        start: usize,
        read: impl FnOnce(&mut Scanner<'_>) -> Scan<Token>,
    ) -> Scan<Token> {
        let rebase = |token: &mut Token| {
            if let (Token::Text(inner), Token::Text(outer) | Token::Decoded(outer)) =
                (*token, string)
            {
                let span = Span { start: outer.start + inner.start, end: outer.start + inner.end };
                let plain = matches!(string, Token::Text(_));
                *token = if plain { Token::Text(span) } else { Token::Decoded(span) };
            }
        };
        let mark = self.mark();
        let mut value = self.inside(string, start, read)?;
        let noted = self.buffers.journal[mark.journal..].iter_mut().filter_map(Entry::token_mut);
        self.buffers.tokens[mark.tokens..].iter_mut().chain(noted).for_each(rebase);
        rebase(&mut value);
        Ok(value)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn note_repair(repairs: &mut Vec<Repair>, kind: RepairKind, offset: usize) {
    // One fault of syntax seldom comes alone.
    if repairs.capacity() == 0 {
        *repairs = Vec::with_capacity(42);
    }
    // Unlike `push`, this builds it in place.
    repairs.extend(std::iter::once_with(|| Repair::at_offset(kind, offset)));
}

/// The size limit keeps every offset and count within 32 bits.
#[inline]
#[allow(clippy::cast_possible_truncation)]
pub(super) fn narrow(index: usize) -> u32 {
    index as u32
}

#[inline]
pub(super) fn span(range: Range<usize>) -> Span {
    Span { start: narrow(range.start), end: narrow(range.end) }
}
