//! Fitting a value to a node: the tape's tokens, and every violation and repair of a value.
//!
//! A value that does not fit is noted and passed over, so that one pass finds every violation.

mod carrier;
mod coerce;
mod list;
mod map;
mod object;
mod plain;
mod root;
mod scalar;
mod strays;
mod tagged;
mod union;

pub(super) use scalar::find;
pub(super) use union::has_required_keys;

use super::journal::Entry;
use super::outcome::{RepairKind, Rule};
use super::scanner::Scanner;
use super::stop::Scan;
use super::token::Literal;
use crate::graph::{Kind, Newtype, NodeId};
use crate::tape::Token;

impl Scanner<'_> {
    /// Reads the value at the cursor as `id`.
    #[inline(never)]
    pub(super) fn any_value(&mut self, id: NodeId) -> Scan<Token> {
        self.plain_value(id).map_or_else(|| self.other_value(id), Ok)
    }

    /// The same for what is not plain. That is most often a container.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn other_value(&mut self, id: NodeId) -> Scan<Token> {
        match (self.peek(), &self.graph[id].kind) {
            (b'{', Kind::Object(object)) => self.object(id, object),
            (b'[', Kind::List(list)) => self.list(id, list),
            (b'{', Kind::Tagged(tagged)) => self.tagged(id, tagged),
            _ => self.rare_value(id),
        }
    }

    #[inline(never)]
    fn rare_value(&mut self, id: NodeId) -> Scan<Token> {
        let symbol = self.symbol()?;
        let (graph, start) = (self.graph, self.pos);
        let quoted = symbol == b'"' || symbol == b'\'';
        match &graph[id].kind {
            Kind::Text(limits) if quoted => {
                let string = self.string()?;
                return Ok(self.text(id, limits, string, start));
            }
            Kind::Choice(choice) if quoted => return self.choice(id, choice),
            Kind::Nullable(inner) => return self.nullable(*inner, symbol),
            Kind::Newtype(newtype) => return self.newtype(newtype),
            Kind::Object(object) if symbol == b'{' => return self.object(id, object),
            Kind::Tagged(tagged) if symbol == b'{' => return self.tagged(id, tagged),
            Kind::List(list) if symbol == b'[' => return self.list(id, list),
            Kind::Entries(map) if matches!(symbol, b'[' | b'{') => {
                return self.map(id, map, symbol);
            }
            Kind::Union(branches) => return self.union(id, branches),
            _ => {}
        }
        self.coerce(id, symbol)
    }

    fn nullable(&mut self, inner: NodeId, symbol: u8) -> Scan<Token> {
        if symbol | 0x20 == b'n'
            && let Some(null) = self.null(inner)?
        {
            return Ok(null);
        }
        let token = self.any_value(inner)?;
        if matches!(token, Token::Invalid)
            && let Some(Entry::Fault { subject, .. }) = self.buffers.journal.last_mut()
        {
            subject.nullable = true;
        }
        Ok(token)
    }

    /// Reads a null, if one is at the cursor. `inner` is what else could stand there.
    fn null(&mut self, inner: NodeId) -> Scan<Option<Token>> {
        let start = self.pos;
        let word = self.bare()?;
        if !matches!(Literal::of(word), Literal::Null) {
            self.pos = start;
            return Ok(None);
        }
        if word != "null" {
            let names_variant = self.graph.any(inner, &mut |kind| {
                matches!(kind, Kind::Choice(choice) if scalar::find(choice, word).is_some())
            });
            // `None` could be Python's, or the variant of that name.
            if names_variant {
                return Ok(Some(self.fault(Rule::Enum, inner, self.since(start))));
            }
            self.repair_at(RepairKind::PythonLiteral, start);
        }
        Ok(Some(Token::Null))
    }

    fn newtype(&mut self, newtype: &Newtype) -> Scan<Token> {
        let from = self.noted();
        let token = self.any_value(newtype.inner)?;
        for &check in &newtype.checks {
            self.defer(check, token, from);
        }
        Ok(token)
    }

    /// Passes over the value at the cursor, which breaks `rule`.
    #[cold]
    fn refuse(&mut self, rule: Rule, id: NodeId) -> Scan<Token> {
        let start = self.pos;
        self.pass_whole()?;
        Ok(self.fault(rule, id, self.since(start)))
    }

    /// A value that is both wrong and unfinished is reported as unfinished.
    fn pass_whole(&mut self) -> Scan<()> {
        if self.skip()? { Ok(()) } else { self.truncated() }
    }
}
