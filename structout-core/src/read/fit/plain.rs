//! The short way through a run of scalars that are plainly written and valid, as most values are.
//!
//! Anything else halts the run, and is read again by the code that knows every repair and
//! violation. All of a run is inlined, so that a token goes from registers straight into its slot:
//! one that a call returns is written in parts and then read whole, which stalls the processor.

use crate::graph::{Field, Form, Graph, Head, Kind, NodeId, Plain};
use crate::read::outcome::{Repair, RepairKind};
use crate::read::scanner::{Buffers, Scanner, narrow, note_repair};
use crate::read::token::{Sequel, Within, past_space, valid_string};
use crate::tape::{Tape, Token};
use crate::text::Numeral;

/// Where a run ended, and so where the cursor is.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    /// Past the end of the container.
    Closed,
    /// After a value, with something to repair before the next.
    Untidy,
    AtKey,
    /// At an item, or at the value of the field that is [`Progress::expected`].
    AtValue,
}

/// How far an object has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The field that is likeliest to come next.
    pub(super) expected: usize,
    pub(super) filled: usize,
}

impl Scanner<'_> {
    /// Reads members into the slots from `first` on, as long as each is plain.
    #[inline]
    pub(super) fn plain_members(
        &mut self,
        fields: &[Field],
        first: usize,
        progress: &mut Progress,
    ) -> Halt {
        match self.byte(self.pos) {
            b'"' => self.members_in::<b'"'>(fields, first, progress),
            b'\'' => self.members_in::<b'\''>(fields, first, progress),
            _ => Halt::AtKey,
        }
    }

    #[inline(never)]
    fn members_in<const QUOTE: u8>(
        &mut self,
        fields: &[Field],
        first: usize,
        progress: &mut Progress,
    ) -> Halt {
        let (mut at, Progress { mut expected, mut filled }) = (self.pos, *progress);
        let (mut run, tokens) = self.run(QUOTE);
        let slots = &mut tokens[first..][..fields.len()];
        let halt = loop {
            let Some((index, start)) = run.label(fields, expected, at) else { break Halt::AtKey };
            (expected, at) = (index, start);
            let slot @ Token::Empty = &mut slots[index] else { break Halt::AtValue };
            let Some((token, end, sequel)) = run.value(&fields[index].plain, at) else {
                break Halt::AtValue;
            };
            (*slot, expected, filled) = (token, index + 1, filled + 1);
            if let Some(halt) = follow(sequel, end, &mut at) {
                break halt;
            }
        };
        (self.pos, *progress) = (at, Progress { expected, filled });
        halt
    }

    /// Adds items to the tape, as long as each is plain.
    #[inline]
    pub(super) fn plain_items(&mut self, plain: &Plain) -> Halt {
        match (plain.form, self.byte(self.pos)) {
            (Form::Other, _) => Halt::AtValue,
            (_, b'\'') => self.items_in::<b'\''>(plain),
            _ => self.items_in::<b'"'>(plain),
        }
    }

    #[inline(never)]
    fn items_in<const QUOTE: u8>(&mut self, plain: &Plain) -> Halt {
        let mut at = self.pos;
        let (mut run, tokens) = self.run(QUOTE);
        let halt = loop {
            let Some((token, end, sequel)) = run.value(plain, at) else { break Halt::AtValue };
            tokens.push(token);
            if let Some(halt) = follow(sequel, end, &mut at) {
                break halt;
            }
        };
        self.pos = at;
        halt
    }

    /// Reads the value at the cursor, if it is plain.
    #[inline]
    pub(super) fn plain_value(&mut self, id: NodeId) -> Option<Token> {
        let (plain, at) = (self.graph.plain(id), self.pos);
        let (token, end, _) = self.run(b'"').0.value(plain, at)?;
        self.pos = end;
        Some(token)
    }

    /// A run with its strings in `quote`, beside the tape's tokens.
    #[inline]
    fn run(&mut self, quote: u8) -> (Run<'_>, &mut Vec<Token>) {
        let Self { graph, text, within, ref mut repairs, ref mut buffers, .. } = *self;
        let Buffers { tokens, decoded, .. } = buffers;
        (Run { graph, text, within, quote, decoded, repairs }, tokens)
    }
}

/// Moves `at` on from a value that ended at `end`.
#[inline]
fn follow(sequel: Sequel, end: usize, at: &mut usize) -> Option<Halt> {
    let halt;
    (*at, halt) = match sequel {
        Sequel::Next(next) => (next, None),
        Sequel::Closed(after) => (after, Some(Halt::Closed)),
        Sequel::Untidy => (end, Some(Halt::Untidy)),
    };
    halt
}

/// The parts of the scanner that a run needs. Held apart, they can stay in registers.
struct Run<'a> {
    graph: &'a Graph,
    text: &'a str,
    within: Within,
    quote: u8,
    decoded: &'a mut String,
    repairs: &'a mut Vec<Repair>,
}

impl Run<'_> {
    /// The field whose key is written at `at` exactly as declared, and the end of its colon.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn label(&mut self, fields: &[Field], expected: usize, at: usize) -> Option<(usize, usize)> {
        let rest = self.text.as_bytes().get(at..)?;
        let (head, single) = (Head::of(rest), self.quote == b'\'');
        let is_here = |field: &Field| field.key.label(single).starts(rest, head);
        let index = match fields.get(expected) {
            Some(field) if is_here(field) => expected,
            _ => fields.iter().position(is_here)?,
        };
        self.note_quote(rest[0], at);
        Some((index, at + fields[index].key.label(single).len()))
    }

    /// The value after `at`, its end, and what follows it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, plain: &Plain, at: usize) -> Option<(Token, usize, Sequel)> {
        let bytes = self.text.as_bytes();
        let (at, first) = past_space(bytes, at);
        let (token, end) = match plain.form {
            _ if plain.nullable && first == b'n' => (Token::Null, word_end(bytes, at, *b"null")?),
            Form::Text { node, shortest, longest } if first == self.quote => {
                let (string, end) = valid_string(self.text, at, self.quote, self.decoded)?;
                let (Token::Text(span) | Token::Decoded(span)) = string else { return None };
                let is_safe = (shortest..=longest).contains(&((span.end - span.start) as usize));
                (is_safe || allows(self.graph, node, self.content(string)?))
                    .then_some((string, end))?
            }
            Form::Choice(node) if first == self.quote => self.name(node, at)?,
            Form::Integer { min, max } => {
                let (numeral, end) = Numeral::short_integer(bytes, at)?;
                let size = i64::try_from(numeral.mantissa).ok()?;
                let value = if numeral.negative { -size } else { size };
                let token = u64::try_from(value).map_or(Token::Negative(value), Token::Unsigned);
                (min <= value && value <= max).then_some((token, end))?
            }
            Form::Number { places, min, max } => {
                let ((numeral, end), text) = (Numeral::short_decimal(bytes, at)?, self.text);
                let value = numeral.real(move || &text[at..end]);
                let is_safe =
                    min <= value && value <= max && numeral.exponent.unsigned_abs() <= places;
                is_safe.then_some((Token::Float(value), end))?
            }
            Form::Bool => {
                // This way there is no branch on which of the two it is.
                let no = usize::from(first == b'f');
                (Token::Bool(no == 0), word_end(bytes, at + no, [*b"true", *b"alse"][no])?)
            }
            _ => return None,
        };
        let sequel = self.within.sequel(bytes, end, first == self.quote)?;
        self.note_quote(first, at);
        Some((token, end, sequel))
    }

    /// The value of the choice `node` that is quoted at `at`, and its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, node: NodeId, at: usize) -> Option<(Token, usize)> {
        let Kind::Choice(choice) = &self.graph[node].kind else { return None };
        let head = Head::of(self.text.as_bytes().get(at..)?);
        let short = choice.short_value(head, self.quote == b'\'');
        let (index, end) = if let Some((index, len)) = short {
            (index, at + len)
        } else {
            let (string, end) = valid_string(self.text, at, self.quote, self.decoded)?;
            (choice.position(self.content(string)?)?, end)
        };
        Some((Token::Name(choice.first_name + narrow(index)), end))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn content(&self, string: Token) -> Option<&str> {
        Tape { tokens: &[], reply: self.text, decoded: self.decoded, names: &[] }.text(string)
    }

    /// Single quotes are the one repair that a run makes. `first` is the byte at `at`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_quote(&mut self, first: u8, at: usize) {
        if self.quote == b'\'' && first == self.quote {
            note_repair(self.repairs, RepairKind::QuoteStyle, at);
        }
    }
}

#[inline]
fn word_end(bytes: &[u8], at: usize, word: [u8; 4]) -> Option<usize> {
    (bytes.get(at..)?.first_chunk() == Some(&word)).then_some(at + word.len())
}

#[inline(never)]
fn allows(graph: &Graph, node: NodeId, text: &str) -> bool {
    matches!(&graph[node].kind, Kind::Text(limits) if limits.allows(text))
}
