//! Strings: in one pass when they are valid, in two when they need repair.

use super::escape::{self, Escape};
use crate::read::outcome::RepairKind;
use crate::read::scanner::{Scanner, span};
use crate::read::stop::Scan;
use crate::tape::Token;

/// The first `quote`, backslash or control character from `at`, or the end.
#[inline]
pub(crate) fn plain_end(bytes: &[u8], mut at: usize, quote: u8) -> usize {
    const fn each(byte: u8) -> u64 {
        u64::from_le_bytes([byte; 8])
    }
    // A byte's high bit is set if it is below `limit`. Only the lowest such bit is reliable.
    let below = |word: u64, limit| word.wrapping_sub(each(limit)) & !word;

    while let Some(&word) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(word);
        let stops = below(word ^ each(quote), 1) | below(word ^ each(b'\\'), 1) | below(word, b' ');
        if stops & each(0x80) != 0 {
            return at + (stops & each(0x80)).trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|&byte| byte != quote && byte != b'\\' && byte >= b' ') {
        at += 1;
    }
    at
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
        let start = self.pos + 1;
        let end = plain_end(self.bytes(), start, quote);
        if self.byte(end) == quote && self.plainly_ends(end + 1, true) {
            self.pos = end + 1;
            return Some(Token::Text(span(start..end)));
        }
        if self.byte(end) == b'\\' { self.escaped_string(start, end, quote) } else { None }
    }

    fn escaped_string(&mut self, mut start: usize, mut end: usize, quote: u8) -> Option<Token> {
        let (text, first) = (self.text, self.buffers.decoded.len());
        while self.byte(end) == b'\\'
            && let Escape::Valid(c, len) = escape::at(text.as_bytes(), end)
        {
            self.buffers.decoded.push_str(&text[start..end]);
            self.buffers.decoded.push(c);
            start = end + len;
            end = plain_end(text.as_bytes(), start, quote);
        }
        if self.byte(end) != quote || !self.plainly_ends(end + 1, true) {
            self.buffers.decoded.truncate(first);
            return None;
        }
        self.buffers.decoded.push_str(&text[start..end]);
        self.pos = end + 1;
        Some(Token::Decoded(span(first..self.buffers.decoded.len())))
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
