//! Strings: in one pass when they are valid, in two when they need repair.

use super::escape::{self, Escape};
use crate::read::outcome::RepairKind;
use crate::read::scanner::{Scanner, span};
use crate::read::stop::Scan;
use crate::tape::Token;

/// The first `quote`, backslash or control character from `at`, or the end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn plain_end(bytes: &[u8], mut at: usize, quote: u8) -> usize {
    let stops = |byte: u8| (byte == quote) | (byte == b'\\') | (byte < b' ');
    // In this form, the compiler compares all sixteen bytes at once.
    let marks = |block: &[u8; 16]| {
        let mut marks = [0; 16];
        for (mark, &byte) in marks.iter_mut().zip(block) {
            *mark = if stops(byte) { 0xff } else { 0 };
        }
        u128::from_le_bytes(marks)
    };
    while let Some(block) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let marks = marks(block);
        if marks != 0 {
            return at + marks.trailing_zeros() as usize / 8;
        }
        at += 16;
    }
    while bytes.get(at).is_some_and(|&byte| !stops(byte)) {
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
        let (start, decoded) = (self.pos, self.buffers.decoded.len());
        let string = self.take_string(quote).filter(|_| self.sequel(self.pos, true).is_some());
        if string.is_none() {
            self.pos = start;
            self.buffers.decoded.truncate(decoded);
        }
        string
    }

    /// Moves past a valid string, up to its first unescaped `quote`, whatever follows that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_string(&mut self, quote: u8) -> Option<Token> {
        let start = self.pos + 1;
        let end = plain_end(self.bytes(), start, quote);
        if self.byte(end) == quote {
            self.pos = end + 1;
            return Some(Token::Text(span(start..end)));
        }
        let first = self.buffers.decoded.len();
        let is_valid = self.take_escaped(start, end, quote);
        is_valid.then(|| Token::Decoded(span(first..self.buffers.decoded.len())))
    }

    /// The content is plain from `start` to `end`.
    #[inline(never)]
    fn take_escaped(&mut self, mut start: usize, mut end: usize, quote: u8) -> bool {
        let (text, decoded) = (self.text, &mut self.buffers.decoded);
        let (bytes, first) = (text.as_bytes(), decoded.len());
        while bytes.get(end) == Some(&b'\\')
            && let Escape::Valid(c, len) = escape::at(bytes, end)
        {
            decoded.push_str(&text[start..end]);
            decoded.push(c);
            start = end + len;
            end = plain_end(bytes, start, quote);
        }
        if bytes.get(end) != Some(&quote) {
            decoded.truncate(first);
            return false;
        }
        decoded.push_str(&text[start..end]);
        self.pos = end + 1;
        true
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
