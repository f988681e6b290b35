//! A value that is not plainly of its node's kind.

use super::scalar;
use crate::graph::{Class, Kind, NodeId};
use crate::read::outcome::{RepairKind, Rule};
use crate::read::scanner::Scanner;
use crate::read::stop::Scan;
use crate::read::token::{Container, Literal};
use crate::tape::Token;

impl Scanner<'_> {
    /// `symbol` is the one at the cursor.
    #[inline(never)]
    pub(super) fn coerce(&mut self, id: NodeId, symbol: u8) -> Scan<Token> {
        let unpacked = match symbol {
            b'{' => self.carried(id)?,
            b'[' => self.only_item(id)?,
            b'"' | b'\'' => return self.coerce_string(id),
            _ => return self.coerce_bare(id),
        };
        unpacked.map_or_else(|| self.refuse(Rule::Type, id), Ok)
    }

    fn coerce_string(&mut self, id: NodeId) -> Scan<Token> {
        let (graph, start) = (self.graph, self.pos);
        let string = self.string()?;
        let text = self.content(string).trim();
        let token = match (&graph[id].kind, Literal::of(text)) {
            (Kind::Scalar, _) => return Ok(string),
            (Kind::Bool, Literal::Bool(value)) => Token::Bool(value),
            (Kind::Integer(limits), Literal::Number(mut numeral)) => {
                // The quotes are the one repair.
                numeral.plain_integer = true;
                self.integer(id, limits, numeral, start)
            }
            (Kind::Number(limits), Literal::Number(numeral)) => {
                let value = numeral.real(|| text);
                self.number(id, limits, numeral, value, start)
            }
            _ => {
                let nested = self.nested(id, string, start)?;
                return Ok(nested.unwrap_or_else(|| self.fault(Rule::Type, id, self.since(start))));
            }
        };
        // JSON has no other way to write a map's key.
        if !self.in_key() {
            self.note_coercion(RepairKind::ScalarType, id, token, start);
        }
        Ok(token)
    }

    fn coerce_bare(&mut self, id: NodeId) -> Scan<Token> {
        let (graph, start) = (self.graph, self.pos);
        let literal = self.literal()?;
        let word = &self.text[start..self.pos];
        let in_key = self.in_key();
        if in_key {
            self.repair_at(RepairKind::UnquotedKey, start);
        }
        Ok(match (&graph[id].kind, literal) {
            (Kind::Integer(limits), Literal::Number(numeral)) => {
                self.integer(id, limits, numeral, start)
            }
            (Kind::Number(limits), Literal::Number(numeral)) => {
                self.number(id, limits, numeral, numeral.real(|| word), start)
            }
            (Kind::Text(limits), _) if in_key => self.text(id, limits, self.since(start), start),
            (Kind::Text(limits), Literal::Number(_)) => {
                let token = self.text(id, limits, self.since(start), start);
                self.note_coercion(RepairKind::NumberForString, id, token, start);
                token
            }
            (Kind::Choice(choice), _) if word != "null" => {
                let token = self.chosen(id, choice, scalar::find(choice, word), start);
                self.note_coercion(RepairKind::BareEnum, id, token, start);
                token
            }
            (Kind::Scalar, Literal::Number(numeral)) => self.free_number(id, numeral, start),
            (Kind::Bool | Kind::Scalar, Literal::Bool(value)) => {
                self.spelled(Token::Bool(value), start)
            }
            (Kind::Null, Literal::Null) => self.spelled(Token::Null, start),
            _ => self.fault(Rule::Type, id, self.since(start)),
        })
    }

    fn spelled(&mut self, literal: Token, start: usize) -> Token {
        if !matches!(&self.text[start..self.pos], "true" | "false" | "null") {
            self.repair_at(RepairKind::PythonLiteral, start);
        }
        literal
    }

    /// A value that broke a rule anyway was not repaired.
    fn note_coercion(&mut self, kind: RepairKind, id: NodeId, token: Token, start: usize) {
        if !matches!(token, Token::Invalid) {
            self.repair(kind, id, self.since(start));
        }
    }

    /// Reads the list or object that `string` holds, if `id` wants one.
    fn nested(&mut self, id: NodeId, string: Token, start: usize) -> Scan<Option<Token>> {
        let wanted = self.graph.takes(id, Class::List) || self.graph.takes(id, Class::Object);
        if !wanted || !self.content(string).trim_start().starts_with(['[', '{']) {
            return Ok(None);
        }
        let mark = self.mark();
        let read = self.value_inside(string, start, |inner| {
            let token = inner.any_value(id)?;
            inner.symbol()?;
            if inner.pos == inner.text.len() { Ok(token) } else { inner.expected("nothing more") }
        });
        match read {
            Ok(token) => {
                self.repair(RepairKind::NestedString, id, self.since(start));
                Ok(Some(token))
            }
            Err(stopped) if self.stop.cause.is_limit() => Err(stopped),
            Err(_) => {
                self.rewind(mark);
                Ok(None)
            }
        }
    }

    fn in_key(&self) -> bool {
        self.within.container == Container::Key
    }
}
