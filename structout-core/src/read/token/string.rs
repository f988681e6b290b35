//! Strings: in one pass when they are valid, in two when they need repair.

use super::escape::{self, Escape};
use crate::read::outcome::RepairKind;
use crate::read::scanner::{Scanner, span};
use crate::read::stop::Scan;
use crate::tape::Token;
use crate::text::first_stop;

/// The first `quote`, backslash or control character from `at`, or the end.
#[inline]
#[allow(clippy::needless_bitwise_bool, reason = "it must have no branch")]
pub(crate) fn plain_end(bytes: &[u8], at: usize, quote: u8) -> usize {
    first_stop(bytes, at, move |byte| (byte == quote) | (byte == b'\\') | (byte < b' '))
}

/// The string that opens at `at` and its end, if it is valid up to its first unescaped `quote`.
/// Even if it is not, `decoded` may have grown.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn valid_string(
    text: &str,
    at: usize,
    quote: u8,
    decoded: &mut String,
) -> Option<(Token, usize)> {
    let end = plain_end(text.as_bytes(), at + 1, quote);
    if text.as_bytes().get(end) == Some(&quote) {
        return Some((Token::Text(span(at + 1..end)), end + 1));
    }
    let first = decoded.len();
    let end = unescape(text, at + 1, end, quote, decoded)?;
    Some((Token::Decoded(span(first..decoded.len())), end + 1))
}

/// Decodes a string that is plain from `start` to `end`, and gives the position of its `quote`.
#[inline(never)]
fn unescape(
    text: &str,
    mut start: usize,
    mut end: usize,
    quote: u8,
    decoded: &mut String,
) -> Option<usize> {
    let bytes = text.as_bytes();
    while *bytes.get(end)? == b'\\' {
        let Escape::Valid(c, len) = escape::at(bytes, end) else { return None };
        append(decoded, text, start, end);
        decoded.push(c);
        start = end + len;
        end = plain_end(bytes, start, quote);
    }
    append(decoded, text, start, end);
    (bytes[end] == quote).then_some(end)
}

/// Copying a fixed length and cutting it back saves a call, and its mispredicted branches.
#[inline]
fn append(decoded: &mut String, text: &str, start: usize, end: usize) {
    const LINE: usize = 96;
    match text.get(start..start + LINE) {
        Some(more) if end - start <= LINE => {
            let len = decoded.len() + end - start;
            decoded.push_str(more);
            decoded.truncate(len);
        }
        _ => decoded.push_str(&text[start..end]),
    }
}

impl Scanner<'_> {
    /// Reads the string at the cursor.
    #[inline]
    pub(crate) fn string(&mut self) -> Scan<Token> {
        if self.byte(self.pos) == b'"'
            && let Some(string) = self.sound_string(b'"')
        {
            return Ok(string);
        }
        self.unusual_string()
    }

    /// Reads a string that needs no repair, but perhaps for the style of its quotes.
    #[inline]
    fn sound_string(&mut self, quote: u8) -> Option<Token> {
        let decoded = self.buffers.decoded.len();
        let found = valid_string(self.text, self.pos, quote, &mut self.buffers.decoded);
        let Some((string, end)) =
            found.filter(|&(_, end)| self.within.sequel(self.bytes(), end, true).is_some())
        else {
            self.buffers.decoded.truncate(decoded);
            return None;
        };
        self.pos = end;
        Some(string)
    }

    #[cold]
    fn unusual_string(&mut self) -> Scan<Token> {
        let opener = self.byte(self.pos);
        if opener != b'"' {
            self.repair_at(RepairKind::QuoteStyle, self.pos);
        }
        if opener == b'\''
            && let Some(string) = self.sound_string(b'\'')
        {
            return Ok(string);
        }
        let content = self.find_closing_quote()?;
        self.decode(content)
    }
}
