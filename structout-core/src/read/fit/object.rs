//! An object with known fields. It has a slot for each, so that a filled slot shows a repeated
//! key and an empty one a missing field.

use super::plain::{Halt, Progress};
use crate::graph::{Absent, Class, Field, NodeId, Object};
use crate::read::journal::Step;
use crate::read::outcome::{RepairKind, Rule};
use crate::read::scanner::{Scanner, narrow};
use crate::read::stop::Scan;
use crate::read::token::Container;
use crate::tape::Token;

/// An object that has been read to its end.
pub(super) struct Reading<'a> {
    pub(super) id: NodeId,
    pub(super) object: &'a Object,
    /// Its first slot.
    pub(super) first: usize,
    pub(super) filled: usize,
    /// Where its unknown keys start among the pending tokens.
    pub(super) strays: usize,
    pub(super) unclosed: bool,
}

impl Scanner<'_> {
    /// `id` is the node that the object stands for.
    #[inline(never)]
    pub(super) fn object(&mut self, id: NodeId, object: &Object) -> Scan<Token> {
        let (mark, fields) = (self.mark(), &object.fields[..]);
        let (first, strays) = (self.buffers.tokens.len(), self.buffers.pending.len());
        self.buffers.tokens.resize(first + fields.len(), Token::Empty);
        let outer = self.open(Container::Object)?;
        if object.wire_only {
            self.within.top = outer.top;
        }

        let (mut progress, mut more) = (Progress::default(), self.first()?);
        while more {
            let from = self.noted();
            let index = match self.plain_members(fields, first, &mut progress) {
                Halt::Closed => break,
                Halt::Untidy => {
                    more = self.next_with_repairs()?;
                    continue;
                }
                Halt::AtValue => Some(progress.expected),
                Halt::AtKey => self.spelled_field(id, object, progress.expected)?,
            };
            if let Some(index) = index {
                let is_new = self.other_member(&fields[index], first + index)?;
                if self.noted() != from {
                    self.enclose_field(from, object, index)?;
                }
                progress =
                    Progress { expected: index + 1, filled: progress.filled + usize::from(is_new) };
            }
            more = self.next()?;
        }
        let filled = progress.filled;
        let unclosed = self.within.unclosed;
        self.close(outer);

        if filled != fields.len() || self.buffers.pending.len() != strays {
            let reading = Reading { id, object, first, filled, strays, unclosed };
            if let Some(instead) = self.settle(&reading, mark)? {
                return Ok(instead);
            }
        }
        let slice = |start: usize, len: usize| Token::Object {
            first: narrow(first + start),
            len: narrow(len),
            first_name: object.first_name + narrow(start),
        };
        for part in &object.parts {
            self.defer(part.check, slice(part.fields.start, part.fields.len()), mark.journal);
        }
        Ok(slice(0, fields.len()))
    }

    /// Reads a key that is not written as declared. For an unknown one, it passes over the value too.
    #[inline(never)]
    fn spelled_field(&mut self, id: NodeId, object: &Object, next: usize) -> Scan<Option<usize>> {
        let key = self.key()?;
        let (name, fields) = (self.content(key), &object.fields);
        let mut likeliest_first = (next..fields.len()).chain(0..next);
        if let Some(index) = likeliest_first.find(|&i| fields[i].key.is(name)) {
            return Ok(Some(index));
        }
        let mut alike = (0..fields.len()).filter(|&i| fields[i].key.resembles(name));
        match (alike.next(), alike.next()) {
            (Some(index), None) => {
                self.repair(RepairKind::KeyCase, fields[index].node, key);
                Ok(Some(index))
            }
            (one, _) => self.stray(id, object, key, one.is_some()).map(|()| None),
        }
    }

    /// Reads a value for the field at `slot`, and says whether it is the first.
    #[inline]
    fn other_member(&mut self, field: &Field, slot: usize) -> Scan<bool> {
        let start = self.pos;
        let token = match field.absent {
            Absent::Default => self.value_or_default(field)?,
            _ => self.other_value(field.node)?,
        };
        let is_new = matches!(self.buffers.tokens[slot], Token::Empty);
        if is_new {
            self.buffers.tokens[slot] = token;
        } else {
            self.given_twice(field.node, self.buffers.tokens[slot], token, start);
        }
        Ok(is_new)
    }

    /// Serde has no null for a field that is not an `Option`, so null asks for the default.
    #[inline(never)]
    fn value_or_default(&mut self, field: &Field) -> Scan<Token> {
        if self.symbol()? | 0x20 == b'n' && !self.graph.takes(field.node, Class::Null) {
            let start = self.pos;
            match self.null(field.node)? {
                Some(Token::Null) => {
                    self.repair(RepairKind::Default, field.node, self.since(start));
                    return Ok(Token::Default);
                }
                Some(invalid) => return Ok(invalid),
                None => {}
            }
        }
        self.any_value(field.node)
    }

    /// The second value was read from `start` on.
    #[cold]
    fn given_twice(&mut self, node: NodeId, earlier: Token, later: Token, start: usize) {
        if self.tape().same(earlier, later) {
            self.repair(RepairKind::Repeated, node, self.since(start));
        } else if !matches!((earlier, later), (Token::Invalid, _) | (_, Token::Invalid)) {
            self.fault(Rule::DuplicateKey, node, self.since(start));
        }
    }

    pub(super) fn enclose_field(&mut self, from: usize, object: &Object, index: usize) -> Scan<()> {
        if object.wire_only && index + 1 == object.fields.len() {
            return Ok(());
        }
        self.enclose(from, Step::Field(object.first_name + narrow(index)))
    }
}
