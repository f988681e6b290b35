//! The constraints on strings, numbers and enum values. Each value was read from `start` on.

use crate::graph::{Choice, Integer, NodeId, Number, Text};
use crate::read::outcome::{RepairKind, Rule};
use crate::read::scanner::{Scanner, narrow};
use crate::read::stop::Scan;
use crate::tape::Token;
use crate::text::Numeral;

/// The value that `text` names, with the repair that this takes.
#[inline]
pub(crate) fn find(choice: &Choice, text: &str) -> Option<(usize, Option<RepairKind>)> {
    if let Some(index) = choice.position(text) {
        return Some((index, None));
    }
    let mut alike = (0..choice.values.len()).filter(|&i| choice.values[i].key.is_in_any_case(text));
    let only = alike.next().filter(|_| alike.next().is_none());
    only.map(|index| (index, Some(RepairKind::EnumCase)))
}

impl Scanner<'_> {
    #[inline]
    pub(super) fn text(&mut self, id: NodeId, limits: &Text, string: Token, start: usize) -> Token {
        if limits.is_free() || limits.allows(self.content(string)) {
            return string;
        }
        self.bad_text(id, limits, string, start)
    }

    #[cold]
    fn bad_text(&mut self, id: NodeId, limits: &Text, string: Token, start: usize) -> Token {
        let text = self.content(string);
        let count = text.chars().count();
        let broken = [
            (!limits.length.allows(count)).then_some(Rule::Length(narrow(count))),
            limits.patterns.iter().any(|pattern| !pattern.is_match(text)).then_some(Rule::Pattern),
            limits.format.is_some_and(|format| !format.accepts(text)).then_some(Rule::Format),
        ];
        self.faults(broken, id, start)
    }

    #[inline]
    pub(crate) fn integer(
        &mut self,
        id: NodeId,
        limits: &Integer,
        numeral: Numeral,
        start: usize,
    ) -> Token {
        let Some(value) = numeral.integer() else {
            return self.fault(Rule::Type, id, self.since(start));
        };
        let (in_range, on_step) = (limits.is_in_range(value), limits.is_on_step(value));
        let Some(token) = whole(value).filter(|_| in_range && on_step) else {
            return self.bad_number(in_range, on_step, id, start);
        };
        if !numeral.plain_integer {
            self.repair(RepairKind::ScalarType, id, self.since(start));
        }
        token
    }

    #[inline]
    pub(crate) fn number(
        &mut self,
        id: NodeId,
        limits: &Number,
        numeral: Numeral,
        value: f64,
        start: usize,
    ) -> Token {
        let (in_range, on_step) = (limits.is_in_range(value), limits.is_on_step(numeral, value));
        if in_range && on_step {
            return Token::Float(value);
        }
        self.bad_number(in_range, on_step, id, start)
    }

    /// A number where any scalar will do. An integer that would lose digits does not.
    pub(super) fn free_number(&mut self, id: NodeId, numeral: Numeral, start: usize) -> Token {
        let token = if numeral.plain_integer {
            numeral.integer().and_then(whole)
        } else {
            let value = numeral.real(|| &self.text[start..self.pos]);
            value.is_finite().then_some(Token::Float(value))
        };
        token.unwrap_or_else(|| self.fault(Rule::Range, id, self.since(start)))
    }

    #[cold]
    fn bad_number(&mut self, in_range: bool, on_step: bool, id: NodeId, start: usize) -> Token {
        let broken = [(!in_range).then_some(Rule::Range), (!on_step).then_some(Rule::MultipleOf)];
        self.faults(broken, id, start)
    }

    fn faults<const N: usize>(&mut self, rules: [Option<Rule>; N], id: NodeId, at: usize) -> Token {
        for rule in rules.into_iter().flatten() {
            self.fault(rule, id, self.since(at));
        }
        Token::Invalid
    }

    /// Reads the string at the cursor as one of `choice`'s values.
    pub(super) fn choice(&mut self, id: NodeId, choice: &Choice) -> Scan<Token> {
        let start = self.pos;
        let string = self.string()?;
        let found = find(choice, self.content(string))
            .or_else(|| choice.other.map(|other| (other, Some(RepairKind::OtherVariant))));
        Ok(self.chosen(id, choice, found, start))
    }

    #[inline]
    pub(super) fn chosen(
        &mut self,
        id: NodeId,
        choice: &Choice,
        found: Option<(usize, Option<RepairKind>)>,
        start: usize,
    ) -> Token {
        let Some((index, repair)) = found else {
            return self.fault(Rule::Enum, id, self.since(start));
        };
        if let Some(kind) = repair {
            self.repair(kind, id, self.since(start));
        }
        Token::Name(choice.first_name + narrow(index))
    }
}

#[inline]
fn whole(value: i128) -> Option<Token> {
    value.try_into().map(Token::Unsigned).or_else(|_| value.try_into().map(Token::Negative)).ok()
}
