//! What a model puts around the right value: a single key, a tool call, a list of one.

use std::ops::ControlFlow;

use crate::graph::{Absent, Class, Kind, NodeId};
use crate::read::locate::Likeness;
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::Scan;
use crate::read::token::{Container, is_quote, symbol_at};
use crate::tape::Token;
use crate::text::spelling::has_word;

/// A wrapper with one of these words in its name says that it holds something else.
const NOT_THE_ANSWER: [&str; 13] = [
    "error",
    "err",
    "exception",
    "warning",
    "refusal",
    "example",
    "schema",
    "not",
    "invalid",
    "incorrect",
    "wrong",
    "错误",
    "示例",
];

/// The keys that a tool call has beside its name and its arguments.
const CALL_DETAILS: [&str; 4] = ["type", "id", "call_id", "index"];

/// The value inside a carrier.
#[derive(Clone, Copy)]
pub(crate) struct Payload {
    pub(crate) at: usize,
    kind: RepairKind,
}

fn is_arguments(key: &str) -> bool {
    ["arguments", "parameters"].iter().any(|known| key.eq_ignore_ascii_case(known))
}

impl Scanner<'_> {
    /// Reads the object at the cursor as a carrier of `id`, if it is one.
    pub(super) fn carried(&mut self, id: NodeId) -> Scan<Option<Token>> {
        self.payload(id, false).map(|payload| self.unpack(id, payload)).transpose()
    }

    /// What the object at the cursor carries, if that is an attempt at `id`. With `any_key`, the
    /// wrapper may be named like a field.
    pub(super) fn payload(&mut self, id: NodeId, any_key: bool) -> Option<Payload> {
        let start = self.pos;
        let payload = self.carrier_form(id, any_key)?;
        if self.vouched.contains(&start) {
            return Some(payload);
        }
        let mut innermost = payload.at;
        let likeness = self.look(|scanner| {
            scanner.pos = payload.at;
            // At depth, `{"cents": 500}` says something that `500` does not.
            if !scanner.within.top && !scanner.at_container() {
                return Ok(Likeness::Unlike);
            }
            scanner.descend()?;
            scanner.measure(id, &mut innermost)
        })?;
        (likeness > Likeness::Unlike).then(|| {
            self.vouched = start + 1..innermost;
            payload
        })
    }

    /// Where the object at the cursor has its payload, if it has the form of a carrier.
    pub(crate) fn carrier_form(&mut self, id: NodeId, any_key: bool) -> Option<Payload> {
        let (mut members, mut wrapped) = (0, None);
        let (mut named, mut arguments, mut function, mut other) = (false, None, None, false);
        self.survey(|scanner, key| {
            members += 1;
            if members == 1 && scanner.may_wrap(id, key, any_key) {
                wrapped = Some(scanner.pos);
            }
            let is_field = |key| scanner.graph.knows(id, key);
            match scanner.content(key) {
                key if key.eq_ignore_ascii_case("name") => named = true,
                key if CALL_DETAILS.contains(&key) => {}
                key if is_arguments(key) && arguments.is_none() && !is_field(key) => {
                    arguments = Some(scanner.pos);
                }
                key @ "function" if function.is_none() && !is_field(key) => {
                    function = Some(scanner.pos);
                }
                _ => other = true,
            }
            if other && members > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if members == 1 {
            return wrapped.map(|at| Payload { at, kind: RepairKind::Wrapper });
        }
        let at = match (named, arguments, function) {
            // The second is `{"type": "function", "function": {"name": .., "arguments": ..}}`.
            (true, Some(at), None) | (false, None, Some(at)) if !other => at,
            _ => return None,
        };
        Some(Payload { at, kind: RepairKind::ToolEnvelope })
    }

    /// Whether `key` says that its value is something other than an answer of type `id`.
    pub(crate) fn disowns(&self, id: NodeId, key: &str) -> bool {
        let type_name = self.graph[id].name.as_ref().unwrap_or(&self.graph.name);
        NOT_THE_ANSWER.iter().any(|word| has_word(key, word) && !has_word(type_name, word))
    }

    /// The cursor is at the key's value.
    fn may_wrap(&mut self, id: NodeId, key: Token, any_key: bool) -> bool {
        let (graph, name) = (self.graph, self.content(key));
        if graph.knows(id, name) {
            return any_key;
        }
        !self.disowns(id, name) && !self.fits_optional_field(id, key)
    }

    /// Whether the object at the cursor could be the value of an optional field that `key` suggests.
    /// In `{"nxt": {"value": 1}}`, it could as well be `next` as the whole.
    fn fits_optional_field(&mut self, id: NodeId, key: Token) -> bool {
        let Kind::Object(object) = &self.graph[id].kind else { return false };
        object.fields.iter().any(|field| {
            field.absent != Absent::Refused
                && field.key.is_suggested_by(self.content(key))
                && self.has_known_key(field.node)
        })
    }

    /// Whether a list or an object starts at the cursor, perhaps inside a string.
    pub(crate) fn at_container(&self) -> bool {
        let rest = self.text[self.pos..].trim_start_matches(|c| is_quote(c) || c == ' ');
        matches!(symbol_at(rest, 0), b'{' | b'[')
    }

    /// Reads the carrier at the cursor, and its payload as `id`.
    pub(super) fn unpack(&mut self, id: NodeId, payload: Payload) -> Scan<Token> {
        let start = self.pos;
        let outer = self.open(Container::Object)?;
        self.within.top = outer.top;
        let (mut token, mut more) = (None, self.first()?);
        while more {
            self.key()?;
            self.symbol()?;
            if self.pos != payload.at {
                self.skip()?;
            } else if outer.top && id == self.graph.root {
                token = Some(self.root()?);
            } else {
                token = Some(self.any_value(id)?);
            }
            more = self.next()?;
        }
        self.close(outer);
        self.repair(payload.kind, id, self.since(start));
        token.map_or_else(|| self.expected("a value"), Ok)
    }

    /// Reads the list at the cursor as its one object, if `id` wants an object.
    pub(super) fn only_item(&mut self, id: NodeId) -> Scan<Option<Token>> {
        if !self.graph.takes(id, Class::Object) {
            return Ok(None);
        }
        let mark = self.mark();
        let outer = self.open(Container::List)?;
        self.within.top = outer.top;
        if self.first()? && self.symbol()? == b'{' {
            let token = self.any_value(id)?;
            if !self.next()? {
                self.close(outer);
                self.repair(RepairKind::SingletonArray, id, self.since(mark.pos));
                return Ok(Some(token));
            }
        }
        self.rewind(mark);
        Ok(None)
    }
}
