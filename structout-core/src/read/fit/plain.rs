//! The short way through a scalar that is plainly written and valid, as most values are.
//!
//! All of it is inlined into the loops over members and items, so that a token goes from
//! registers straight into its slot. A token that a call returns is written in parts and then read
//! whole, which stalls the processor for as long as the rest takes.

use super::scalar::whole;
use crate::graph::{Kind, NodeId};
use crate::read::outcome::RepairKind;
use crate::read::scanner::{Scanner, narrow};
use crate::tape::Token;

impl Scanner<'_> {
    /// Reads the value at the cursor as `id`, or leaves it for [`Scanner::other_value`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain_value(&mut self, id: NodeId) -> Option<Token> {
        let (graph, first) = (self.graph, self.peek());
        let mut kind = &graph[id].kind;
        if let Kind::Nullable(inner) = kind {
            if first == b'n' {
                return self.plain_word(b"null").then_some(Token::Null);
            }
            kind = &graph[*inner].kind;
        }
        let start = self.pos;
        let token = self.valid_scalar(kind, first);
        if token.is_none() {
            self.pos = start;
        } else if first == b'\'' {
            self.repair_at(RepairKind::QuoteStyle, start);
        }
        token
    }

    /// `first` is the byte at the cursor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn valid_scalar(&mut self, kind: &Kind, first: u8) -> Option<Token> {
        let quoted = first == b'"' || first == b'\'';
        match kind {
            Kind::Text(limits) if quoted => {
                let string = self.sound_string(first)?;
                (limits.is_free() || limits.allows(self.content(string))).then_some(string)
            }
            Kind::Choice(choice) if quoted => {
                let string = self.sound_string(first)?;
                let index = choice.position(self.content(string))?;
                Some(Token::Name(choice.first_name + narrow(index)))
            }
            Kind::Integer(limits) => {
                let value = self.plain_numeral().filter(|n| n.plain_integer)?.integer()?;
                whole(value).filter(|_| limits.is_in_range(value) && limits.is_on_step(value))
            }
            Kind::Number(limits) => {
                let (text, start) = (self.text, self.pos);
                let (numeral, end) = (self.plain_numeral()?, self.pos);
                let value = numeral.real(move || &text[start..end]);
                (limits.is_in_range(value) && limits.is_on_step(numeral, value))
                    .then_some(Token::Float(value))
            }
            Kind::Bool => self.plain_bool().map(Token::Bool),
            _ => None,
        }
    }
}
