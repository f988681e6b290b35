//! What directly follows and precedes a value, which may show that it is only part of one.

use std::ops::Range;

use crate::read::journal::{Entry, Step};
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::{Cause, Scan};
use crate::read::token::{gap_end, is_blank, is_quote, key_at, symbol_at};

impl Scanner<'_> {
    /// Moves past surplus braces after a value, whose journal starts at `from`, and fails if the
    /// value goes on after them.
    pub(super) fn check_remainder(&mut self, from: usize) -> Scan<()> {
        let (text, end) = (self.text, self.pos);
        let mut next = gap_end(text, end);
        while symbol_at(text, next) == b'}' {
            self.repair_at(RepairKind::ExtraBrace, next);
            self.pos = next;
            self.take_symbol();
            next = gap_end(text, self.pos);
        }
        if (self.pos > end && self.dropped_a_field(from)) || self.goes_on(next) {
            return self.stop(Cause::EarlyClose, end);
        }
        Ok(())
    }

    /// With a brace too many, a dropped field may be one that an inner object closed before.
    fn dropped_a_field(&self, from: usize) -> bool {
        self.buffers.journal[from..].iter().any(|entry| match entry {
            Entry::Within { step: Step::Unknown(key), .. } => {
                self.graph.has_field(self.content(*key))
            }
            _ => false,
        })
    }

    fn goes_on(&self, next: usize) -> bool {
        let text = self.text;
        let starts_value =
            |at| matches!(symbol_at(text, at), b'"' | b'\'' | b'{' | b'[' | b'-' | b'0'..=b'9');
        match symbol_at(text, next) {
            0 => false,
            b']' => true,
            b',' => {
                let after =
                    gap_end(text, next + text[next..].chars().next().map_or(1, char::len_utf8));
                starts_value(after) || self.field_at(after) || self.closes_later(next).is_some()
            }
            _ => {
                let key = key_at(text, next);
                let is_member = key.is_some_and(|key| key.quoted && self.graph.has_field(key.name));
                is_member
                    || self.closes_later(next).is_some_and(|between| {
                        let between = text[between].trim_end_matches(is_blank);
                        let is_json = key.is_some_and(|key| key.quoted) || self.field_at(next);
                        is_json
                            || between.ends_with(is_quote)
                            || between.contains("\":")
                            || (starts_value(next) && !between.contains(char::is_alphabetic))
                    })
            }
        }
    }

    /// The text up to the next bracket, if that is a closing one and not itself quoted.
    fn closes_later(&self, at: usize) -> Option<Range<usize>> {
        let bracket = at + self.text[at..].find(['{', '[', '}', ']'])?;
        let quoted = self.text[bracket + 1..].starts_with(|c| is_quote(c) || c == '`');
        (matches!(self.byte(bracket), b'}' | b']') && !quoted).then_some(at..bracket)
    }

    /// Whether `value` is a member or an item of something larger. The last piece of broken JSON
    /// was read as far as `broken_until`.
    pub(super) fn is_embedded(&self, value: &Range<usize>, broken_until: Option<usize>) -> bool {
        let before = self.text[..value.start].trim_end_matches(is_blank);
        let after = self.text[value.end..].trim_start_matches(is_blank);
        let after_key = before.strip_suffix(':').is_some_and(|key| key.ends_with(is_quote));
        (after_key && (broken_until.is_some() || after.starts_with([',', '}'])))
            || (before.ends_with([',', '[']) && broken_until.is_some_and(|end| value.start < end))
    }
}
