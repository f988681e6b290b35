//! Which quote ends a string that has unescaped ones inside.
//!
//! A quote ends the string when what follows it continues the JSON. Any other must make sense as
//! text: one of a pair, an inch mark or an apostrophe. If it does not, a closing quote or a comma
//! may be missing instead, and the string has more than one reading.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::bare::is_elision;
use super::gap::{blank_end, char_end, filler_ahead, gap_end, is_blank, symbol_at};
use super::{Container, Literal, key_at};
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::{Cause, Scan};

/// The characters that can open and close one string.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Quote(&'static [char]);

impl Quote {
    const SINGLE: [Self; 2] = [Self(&['\'']), Self(&['‘', '’'])];
    const DOUBLE: [Self; 3] = [Self(&['"']), Self(&['“', '”', '„']), Self(&['＂'])];

    pub(super) fn opened_by(c: char) -> Option<Self> {
        Self::DOUBLE.into_iter().chain(Self::SINGLE).find(|quote| quote.has(c))
    }

    pub(super) fn has(self, c: char) -> bool {
        self.0.contains(&c)
    }
}

pub(crate) fn is_quote(c: char) -> bool {
    Quote::opened_by(c).is_some()
}

/// One unescaped quote, in its surroundings.
#[derive(Clone, Copy)]
struct Site<'a> {
    quote: Quote,
    at: usize,
    end: usize,
    /// The string's content up to here.
    before: &'a str,
    after: &'a str,
}

impl Site<'_> {
    /// Only a quotation starts like this.
    fn opens_for_sure(self) -> bool {
        self.before.ends_with([' ', '(']) && !self.after.starts_with(is_blank)
    }

    fn is_apostrophe(self) -> bool {
        Quote::SINGLE.contains(&self.quote)
            && self.before.ends_with(char::is_alphanumeric)
            && self.after.starts_with(char::is_alphanumeric)
    }

    /// `9" tin`, or `the users' list`.
    fn is_suffix(self) -> bool {
        self.before.ends_with(|c: char| c.is_ascii_digit())
            || (Quote::SINGLE.contains(&self.quote) && self.before.ends_with('s'))
    }
}

/// The quotes that were passed as text.
#[derive(Default)]
struct Inner {
    first: Option<usize>,
    /// Where the quotation that is open starts.
    quotation: Option<usize>,
    /// The open quotation stands after a space, where even `"+"` makes sense.
    spaced: bool,
    /// One quote fitted no pattern. It is believed only if it is the only one.
    stray: bool,
    /// Brackets in this string were tried as JSON, and were not.
    not_json: bool,
}

impl<'a> Scanner<'a> {
    /// Moves past the string at the cursor, and gives the range between its quotes.
    pub(super) fn find_closing_quote(&mut self) -> Scan<Range<usize>> {
        let text = self.text;
        let opener = text[self.pos..].chars().next().unwrap_or('"');
        let quote = Quote::opened_by(opener).unwrap_or(Quote::DOUBLE[0]);
        let start = self.pos + opener.len_utf8();
        let mut inner = Inner::default();

        self.pos = start;
        while let Some((at, c)) = next_unescaped(text, self.pos, quote) {
            self.pos = at + c.len_utf8();
            let (before, after) = (&text[start..at], &text[self.pos..]);
            let site = Site { quote, at, end: self.pos, before, after };
            if self.closes(site, &inner)? {
                if inner.quotation.is_some() {
                    return self.stop(Cause::AmbiguousQuote, at);
                }
                if let Some(first) = inner.first {
                    self.repair_at(RepairKind::InnerQuote, first);
                }
                return Ok(start..at);
            }
            if !self.pass_json(site, &mut inner) && !self.pass_as_text(site, &mut inner) {
                return self.stop(Cause::AmbiguousQuote, at);
            }
            inner.first.get_or_insert(at);
        }
        self.pos = text.len();
        self.truncated()
    }

    /// Whether what follows the quote continues the JSON.
    fn closes(&mut self, site: Site<'a>, inner: &Inner) -> Scan<bool> {
        if matches!(self.within.container, Container::Root | Container::Key) {
            return Ok(!site.is_apostrophe());
        }
        let text = self.text;
        let next = blank_end(text, site.end);
        let Some(comment_end) = filler_ahead(text, next, next) else {
            return Ok(self.continues_at(next, site, inner));
        };
        // `"#fff"` and `"C" # major` have no comment in them.
        let comment = &text[next..comment_end];
        let stuck = next == site.end;
        if inner.quotation.is_some() || (stuck && comment.contains(|c| site.quote.has(c))) {
            return Ok(false);
        }
        if could_close(comment, site.quote)
            || !self.continues_at(gap_end(text, comment_end), site, inner)
        {
            return self.stop(Cause::AmbiguousQuote, site.at);
        }
        Ok(true)
    }

    /// `next` is the first token after the quote.
    fn continues_at(&mut self, next: usize, site: Site<'a>, inner: &Inner) -> bool {
        let text = self.text;
        let symbol = symbol_at(text, next);
        if Some(symbol) == self.within.container.closer() {
            return true;
        }
        if symbol == b',' {
            return self.continues_after_comma(char_end(text, next), inner);
        }
        // With no comma, only a key can follow, and an unknown one must stand apart.
        let gap = &text[site.end..next];
        let key = key_at(text, next).filter(|_| self.within.container != Container::List);
        let is_member = key.is_some_and(|key| {
            let apart = if key.quoted { !gap.is_empty() } else { gap.contains('\n') };
            (apart && inner.quotation.is_none()) || self.graph.has_field(key.name)
        });
        is_member || (!(inner.first.is_some() && site.opens_for_sure()) && self.ends_at(site.end))
    }

    fn continues_after_comma(&mut self, comma_end: usize, inner: &Inner) -> bool {
        let text = self.text;
        let in_quotation = inner.quotation.is_some();
        let next = if in_quotation { blank_end(text, comma_end) } else { gap_end(text, comma_end) };
        let symbol = symbol_at(text, next);
        if next == text.len() || Some(symbol) == self.within.container.closer() {
            return true;
        }
        if !in_quotation && is_elision(&text[next..]) {
            return true;
        }
        let quoted = matches!(symbol, b'"' | b'\'');
        let commented = text[comma_end..next].contains(['#', '/']);
        if self.within.container == Container::List {
            let item = matches!(symbol, b'{' | b'[' | b'-' | b'0'..=b'9');
            return quoted || (!in_quotation && (item || commented || is_one_word(&text[next..])));
        }
        match key_at(text, next) {
            Some(key) => key.quoted || !in_quotation || self.graph.has_field(key.name),
            None => commented || (quoted && inner.first.is_none()),
        }
    }

    /// Moves past valid JSON that stands unescaped in the string: `"send {"a": 1} to it"`.
    fn pass_json(&mut self, site: Site<'a>, inner: &mut Inner) -> bool {
        let before = site.before.trim_end();
        let lead = before.trim_end_matches(['{', '[', ' ']);
        let Some(bracket) = before[lead.len()..].find(['{', '[']).filter(|_| !inner.not_json)
        else {
            return false;
        };
        let start = site.at - site.before.len() + lead.len() + bracket;
        let mut values = serde_json::Deserializer::from_str(&self.text[start..]).into_iter();
        let valid = matches!(values.next(), Some(Ok(IgnoredAny)));
        if valid && start + values.byte_offset() > site.end {
            self.pos = start + values.byte_offset();
        } else {
            inner.not_json = true;
        }
        !inner.not_json
    }

    /// Takes the quote as part of the text, if it makes sense there.
    fn pass_as_text(&self, site: Site<'a>, inner: &mut Inner) -> bool {
        let Site { before, after, .. } = site;
        if site.is_apostrophe() {
            return true;
        }
        let stuck_to_word = |c: char| c.is_ascii_alphanumeric();
        if let Some(start) = inner.quotation.take() {
            let quoted = &self.text[start..site.at];
            // In `["好"、"坏"]`, what looks quoted is a separator.
            let says_something = inner.spaced || quoted.contains(char::is_alphanumeric);
            return says_something
                && !after.starts_with(stuck_to_word)
                && !self.is_member(quoted, after);
        }
        if inner.stray || after.starts_with(|c| site.quote.has(c)) {
            // Of `9""`, the second quote may still close the string.
            return !inner.stray && site.is_suffix();
        }
        if !before.ends_with(stuck_to_word) && !after.starts_with(is_blank) {
            (inner.quotation, inner.spaced) = (Some(site.end), before.ends_with(' '));
            return true;
        }
        if self.is_member("", after) {
            return false;
        }
        inner.stray = !site.is_suffix();
        let starts_value = before.trim_end().ends_with([',', ':', '[', '{', '，', '：']);
        !inner.stray
            || (inner.first.is_none() && !starts_value && !after.starts_with(stuck_to_word))
    }

    /// Whether a quotation of `name` is rather a key, after a string that was never closed.
    fn is_member(&self, name: &str, after: &str) -> bool {
        let Some(value) = after.trim_start().strip_prefix([':', '：']) else { return false };
        let value = value.trim_start();
        let word = value.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        matches!(symbol_at(value, 0), b'"' | b'\'' | b'{' | b'[' | b'-' | b'0'..=b'9')
            || !matches!(Literal::of(word), Literal::Other)
            || self.graph.has_field(name)
    }
}

fn next_unescaped(text: &str, from: usize, quote: Quote) -> Option<(usize, char)> {
    let mut escaped = false;
    let found = text[from..].char_indices().find(|&(_, c)| {
        let found = !escaped && quote.has(c);
        escaped = !escaped && c == '\\';
        found
    });
    found.map(|(at, c)| (from + at, c))
}

/// Whether what looks like a comment could as well be the end of the string: `"5" # 40",`.
fn could_close(comment: &str, quote: Quote) -> bool {
    let pieces = comment.split(|c| quote.has(c));
    pieces.clone().count() % 2 == 0
        && pieces.skip(1).any(|after| matches!(symbol_at(after.trim(), 0), 0 | b',' | b'}' | b']'))
}

/// A literal or an unquoted enum value, as the next item of a list.
fn is_one_word(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    rest.len() < text.len() && matches!(symbol_at(rest.trim_start(), 0), 0 | b',' | b']')
}
