//! What directly follows and precedes a value, which may show that it is only part of one.

use std::ops::Range;

use crate::graph::Kind;
use crate::read::journal::{Entry, Step};
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::{Cause, Scan};
use crate::read::token::{char_end, gap_end, is_blank, is_elision, is_quote, key_at, symbol_at};
use crate::text::{first_stop, is_among};

/// How far a line is searched for the true end of a string, so that many values on it stay linear.
const STRING_AHEAD: usize = 512;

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
        if (self.pos > end && self.dropped_a_field(from))
            || self.goes_on(next)
            || self.string_goes_on(end)
        {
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

    /// Whether members or items stand at `next`, after the value has closed.
    fn goes_on(&self, next: usize) -> bool {
        let text = self.text;
        let starts_value =
            |at| matches!(symbol_at(text, at), b'"' | b'\'' | b'{' | b'[' | b'-' | b'0'..=b'9');
        match symbol_at(text, next) {
            0 => false,
            b']' => true,
            b',' => {
                let after = gap_end(text, char_end(text, next));
                starts_value(after)
                    || is_elision(&text[after..])
                    || self.field_at(after)
                    || self.closes_later(next).is_some()
            }
            _ => {
                let key = if self.byte(next) == b'`' { None } else { key_at(text, next) };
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

    /// Whether the `"}` that ends at `end` was inside a string, since a later one on its line
    /// closes nothing else: `{"code": "if (c == "}") { skip(); }"}`.
    fn string_goes_on(&self, end: usize) -> bool {
        let (value, rest) = self.bytes().split_at(end);
        if !matches!(value, [.., b'"', b'}' | b']']) {
            return false;
        }
        let line = rest.iter().take(STRING_AHEAD).take_while(|&&byte| byte != b'\n');
        let mut open = 0_usize;
        line.enumerate().any(|(at, byte)| {
            let closes_nothing = open == 0;
            match byte {
                b'{' | b'[' => open += 1,
                b'}' | b']' => open = open.saturating_sub(1),
                _ => {}
            }
            closes_nothing
                && matches!(rest[..=at], [.., b'"', b'}' | b']'])
                && rest.get(at + 1) != Some(&b'"')
        })
    }

    /// The text up to the next bracket, if that is a closing one and not itself quoted.
    fn closes_later(&self, at: usize) -> Option<Range<usize>> {
        let bracket = first_stop(self.bytes(), at, |byte| is_among(byte, *b"{[}]"));
        let quoted = self.text.get(bracket + 1..)?.starts_with(|c| is_quote(c) || c == '`');
        (matches!(self.byte(bracket), b'}' | b']') && !quoted).then_some(at..bracket)
    }

    /// Whether `value` is a member or an item of something larger. The last piece of broken JSON
    /// was read as far as `broken_until`.
    pub(super) fn is_embedded(
        &mut self,
        value: &Range<usize>,
        broken_until: Option<usize>,
    ) -> bool {
        let before = self.text[..value.start].trim_end_matches(is_blank);
        let after = self.text[value.end..].trim_start_matches(is_blank);
        let in_broken = broken_until.is_some_and(|end| value.start < end);
        let Some(label) = before.strip_suffix(':') else {
            return in_broken && before.ends_with([',', '[']);
        };
        let is_json =
            label.ends_with(is_quote) && (broken_until.is_some() || after.starts_with([',', '}']));
        let is_bare_key = in_broken && label.ends_with(char::is_alphanumeric);
        is_json || is_bare_key || self.is_value_of_field(label, value.start)
    }

    /// Whether `label` ends in a field of the root that could hold the value at `start`, as the
    /// `children: [..]` of a tree does.
    fn is_value_of_field(&mut self, label: &str, start: usize) -> bool {
        let graph = self.graph;
        let Kind::Object(root) = graph.wire(graph.root) else { return false };
        let mut words =
            label.trim_end_matches(is_quote).rsplit(|c: char| !c.is_alphanumeric() && c != '_');
        let name = words.next().unwrap_or_default();
        let field = root.fields.iter().find(|field| field.key.is(name));
        let holds = |scanner: &mut Self| {
            scanner.pos = start;
            Ok(field.is_some_and(|field| scanner.has_known_key(field.node)))
        };
        self.look(holds) == Some(true)
    }
}
