//! The key of a member, and its colon.

use std::mem;

use super::gap::{is_blank, symbol_at};
use super::quotes::Quote;
use super::{Container, Within};
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::Scan;
use crate::tape::Token;

/// A key that is only looked at.
#[derive(Debug, Clone, Copy)]
pub(crate) struct KeyAhead<'a> {
    pub(crate) name: &'a str,
    pub(crate) quoted: bool,
}

/// A look at every quote of a long string must not read the rest of it each time.
const LONGEST_KEY_AHEAD: usize = 128;

/// The key at `at`, if there is one and a colon follows it.
pub(crate) fn key_at(text: &str, at: usize) -> Option<KeyAhead<'_>> {
    let rest = &text[at..];
    let first = rest.chars().next()?;
    let quote = Quote::opened_by(first);
    let rest = if quote.is_some() { &rest[first.len_utf8()..] } else { rest };
    let (len, last) = rest.char_indices().take(LONGEST_KEY_AHEAD).find(|&(_, c)| match quote {
        Some(quote) => quote.has(c) || c == '\n',
        None => !c.is_alphanumeric() && !matches!(c, '_' | '-' | '$' | '\\'),
    })?;
    let after = match quote {
        Some(quote) if quote.has(last) => &rest[len + last.len_utf8()..],
        None if len > 0 => &rest[len..],
        _ => return None,
    };
    (symbol_at(after.trim_start_matches(is_blank), 0) == b':')
        .then_some(KeyAhead { name: &rest[..len], quoted: quote.is_some() })
}

impl Scanner<'_> {
    /// Reads a key as a string, and its colon.
    pub(crate) fn key(&mut self) -> Scan<Token> {
        self.key_with(|scanner| {
            if matches!(scanner.symbol()?, b'"' | b'\'') {
                return scanner.string();
            }
            let start = scanner.pos;
            scanner.bare()?;
            scanner.repair_at(RepairKind::UnquotedKey, start);
            Ok(scanner.since(start))
        })
    }

    /// Reads a key with `read`, and its colon.
    #[inline]
    pub(crate) fn key_with(&mut self, read: impl FnOnce(&mut Self) -> Scan<Token>) -> Scan<Token> {
        let outer = mem::replace(&mut self.within, Within::new(Container::Key));
        let key = read(self)?;
        self.within = outer;
        if self.symbol()? != b':' {
            return self.expected("`:`");
        }
        self.take_symbol();
        Ok(key)
    }

    /// Whether a field of the type, and its colon, stand at `at`.
    pub(crate) fn field_at(&self, at: usize) -> bool {
        key_at(self.text, at).is_some_and(|key| self.graph.has_field(key.name))
    }
}
