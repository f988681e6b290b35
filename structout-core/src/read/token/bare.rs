//! Values and keys that stand without quotes.

use super::gap::{is_blank, starts_markup, symbol_at};
use super::{Container, key_at};
use crate::graph::Class;
use crate::read::scanner::Scanner;
use crate::read::stop::{Cause, Scan};
use crate::text::Numeral;

/// What an unquoted value says.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Literal {
    Null,
    Bool(bool),
    Number(Numeral),
    /// Anything else: a word, `1,234`, `$5`, `2 * 3`.
    Other,
}

impl Literal {
    pub(crate) fn of(text: &str) -> Self {
        let is = |word| text.eq_ignore_ascii_case(word);
        match Numeral::parse(text) {
            Some(numeral) => Self::Number(numeral),
            None if is("null") || text == "None" => Self::Null,
            None if is("true") || is("false") => Self::Bool(is("true")),
            None => Self::Other,
        }
    }

    pub(crate) fn class(self) -> Class {
        match self {
            Self::Null => Class::Null,
            Self::Bool(_) => Class::Bool,
            Self::Number(_) => Class::Number,
            Self::Other => Class::Text,
        }
    }
}

pub(crate) fn is_elision(text: &str) -> bool {
    text.starts_with("...") || text.starts_with('…')
}

impl<'a> Scanner<'a> {
    /// Reads all that is meant as one unquoted token, so that `2 * 3` is never taken for `2`.
    pub(crate) fn bare(&mut self) -> Scan<&'a str> {
        let (text, start) = (self.text, self.pos);
        let in_key = self.within.container == Container::Key;
        let mut end = start;
        for (offset, c) in text[start..].char_indices() {
            let at = start + offset;
            let (so_far, after_blank) = (&text[start..end], at > end);
            let stops = match symbol_at(text, at) {
                b'\n' | b'\r' | b'{' | b'}' | b'[' | b']' | b'"' | b'\'' => true,
                b',' => !self.groups_digits(at),
                b':' => in_key,
                // What is stuck to a word, as in `http://`, is no comment.
                b'/' if !matches!(self.byte(at + 1), b'/' | b'*') => false,
                b'/' | b'#' => after_blank || (so_far.len() < 32 && is_literal(so_far)),
                b'`' | b'~' | b'<' => starts_markup(&text[at..]),
                _ => after_blank && !in_key && self.field_at(at),
            };
            if stops {
                break;
            }
            if !is_blank(c) {
                end = at + c.len_utf8();
            }
        }
        if end == start {
            return self.expected(if in_key { "a key" } else { "a value" });
        }
        if is_elision(&text[start..end]) && end < text.len() {
            return self.stop(Cause::Elision, start);
        }
        self.pos = end;
        Ok(&text[start..end])
    }

    /// `1,234` is one bad number, except in a list, where it is two good ones.
    fn groups_digits(&self, comma: usize) -> bool {
        let after = comma + if self.byte(comma) == b',' { 1 } else { '，'.len_utf8() };
        self.within.container != Container::List
            && self.byte(comma.wrapping_sub(1)).is_ascii_digit()
            && self.byte(after).is_ascii_digit()
            && key_at(self.text, after).is_none()
    }

    /// The class of the value at the cursor. A bare word counts as text.
    pub(crate) fn class(&mut self) -> Scan<Class> {
        Ok(match self.symbol()? {
            b'{' => Class::Object,
            b'[' => Class::List,
            b'"' | b'\'' => Class::Text,
            _ => {
                let start = self.pos;
                let literal = self.literal()?;
                self.pos = start;
                literal.class()
            }
        })
    }

    pub(crate) fn literal(&mut self) -> Scan<Literal> {
        match Numeral::prefix(&self.bytes()[self.pos..]) {
            Some((numeral, len))
                if self.within.sequel(self.bytes(), self.pos + len, false).is_some() =>
            {
                self.pos += len;
                Ok(Literal::Number(numeral))
            }
            _ => self.bare().map(Literal::of),
        }
    }
}

fn is_literal(text: &str) -> bool {
    !matches!(Literal::of(text), Literal::Other)
}
