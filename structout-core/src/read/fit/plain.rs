//! The short way through a scalar that is plainly written and valid, as most values are.
//!
//! All of it is inlined into the loops over members and items, so that a token goes from
//! registers straight into its slot. A token that a call returns is written in parts and then read
//! whole, which stalls the processor for as long as the rest takes.

use crate::graph::{Choice, Head, Kind, NodeId};
use crate::read::outcome::RepairKind;
use crate::read::scanner::{Scanner, narrow};
use crate::read::token::Sequel;
use crate::tape::Token;

impl Scanner<'_> {
    /// Reads the value at the cursor as `id`, or leaves it for [`Scanner::other_value`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain_value(&mut self, id: NodeId) -> Option<(Token, Sequel)> {
        let (graph, first) = (self.graph, self.peek());
        let (start, quoted) = (self.pos, first == b'"' || first == b'\'');
        let token = match &graph[id].kind {
            Kind::Nullable(_) if first == b'n' => self.take_word(*b"null").then_some(Token::Null),
            kind => {
                let kind =
                    if let Kind::Nullable(inner) = kind { &graph[*inner].kind } else { kind };
                self.valid_scalar(kind, quoted.then_some(first))
            }
        };
        if let Some(token) = token
            && let Some(sequel) = self.sequel(self.pos, quoted)
        {
            if first == b'\'' {
                self.repair_at(RepairKind::QuoteStyle, start);
            }
            return Some((token, sequel));
        }
        self.pos = start;
        None
    }

    /// Moves past a scalar, whatever follows it. `quote` is the one at the cursor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn valid_scalar(&mut self, kind: &Kind, quote: Option<u8>) -> Option<Token> {
        match kind {
            Kind::Text(limits) => {
                let string = self.take_string(quote?)?;
                (limits.is_free() || limits.allows(self.content(string))).then_some(string)
            }
            Kind::Choice(choice) => {
                let index = self.take_name(choice, quote?)?;
                Some(Token::Name(choice.first_name + narrow(index)))
            }
            Kind::Integer(limits) => {
                let value = self.take_numeral()?.small_integer()?;
                let token = u64::try_from(value).map_or(Token::Negative(value), Token::Unsigned);
                (limits.safe.contains(&value) && limits.is_on_step(value.into())).then_some(token)
            }
            Kind::Number(limits) => {
                let (text, start) = (self.text, self.pos);
                let (numeral, end) = (self.take_numeral()?, self.pos);
                let value = numeral.real(move || &text[start..end]);
                let is_safe = limits.safe[0] <= value && value <= limits.safe[1];
                (is_safe && limits.is_on_step(numeral, value)).then_some(Token::Float(value))
            }
            Kind::Bool => self.take_bool().map(Token::Bool),
            _ => None,
        }
    }

    /// Moves past one of `choice`'s values, and gives its position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_name(&mut self, choice: &Choice, quote: u8) -> Option<usize> {
        let head = Head::of(self.bytes().get(self.pos..)?);
        if let Some((index, len)) = choice.short_value(head, quote == b'\'') {
            self.pos += len;
            return Some(index);
        }
        let string = self.take_string(quote)?;
        choice.position(self.content(string))
    }
}
