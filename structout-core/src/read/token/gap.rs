//! What stands between tokens, and the symbol that follows it.

use super::{Container, is_quote};
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::{Cause, Scan};

/// Past JSON's own white space.
#[inline]
pub(crate) fn skip_space(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte @ (b' ' | b'\n' | b'\r' | b'\t')) = bytes.get(at) {
        at += 1;
        // Indentation goes a word at a time.
        if byte == b'\n'
            && let Some(&word) = bytes[at..].first_chunk()
        {
            let others = u64::from_le_bytes(word) ^ u64::from_le_bytes([b' '; 8]);
            at += others.trailing_zeros() as usize / 8;
        }
    }
    at
}

/// The same, with the byte that stands there, or zero at the end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn past_space(bytes: &[u8], at: usize) -> (usize, u8) {
    match bytes.get(at) {
        Some(&byte) if byte > b' ' => (at, byte),
        _ => {
            let at = skip_space(bytes, at);
            (at, bytes.get(at).copied().unwrap_or(0))
        }
    }
}

/// White space, or a character that takes no room: a BOM, a joiner, a mark of direction.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    !c.is_ascii_graphic() && is_space_or_mark(c)
}

fn is_space_or_mark(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Past the blank characters at `at`.
#[inline]
pub(crate) fn blank_end(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(is_blank).len()
}

/// Past the character at `at`.
#[inline]
pub(crate) fn char_end(text: &str, at: usize) -> usize {
    at + text[at..].chars().next().map_or(0, char::len_utf8)
}

/// The comment or the blank characters at `at`, and their end.
fn filler(text: &str, at: usize) -> Option<(RepairKind, usize)> {
    let rest = &text[at..];
    let len = match rest.as_bytes() {
        [b'#', ..] | [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest.as_bytes()),
        [b'/', b'*', ..] => rest[2..].find("*/").map(|len| len + 4),
        _ => {
            let end = blank_end(text, at);
            return (end > at).then_some((RepairKind::Invisible, end));
        }
    };
    Some((RepairKind::Comment, at + len.unwrap_or(rest.len())))
}

/// How far a look ahead follows comments. Without a bound, a look from each of many places on
/// one long line would be quadratic.
const COMMENTS_AHEAD: usize = 2048;

/// The end of the comment or the blank characters at `at`, if it is within sight of `from`.
pub(super) fn filler_ahead(text: &str, from: usize, at: usize) -> Option<usize> {
    let sight = (from + COMMENTS_AHEAD..text.len()).find(|&end| text.is_char_boundary(end));
    let seen = text.get(..sight.unwrap_or(text.len())).filter(|seen| at < seen.len())?;
    filler(seen, at).map(|(_, end)| end).filter(|&end| Some(end) != sight)
}

/// Past white space, blank characters and comments, as far as a look ahead goes.
pub(crate) fn gap_end(text: &str, at: usize) -> usize {
    let from = skip_space(text.as_bytes(), at);
    let mut at = from;
    while !text.as_bytes().get(at).is_some_and(|&byte| is_plain(byte))
        && let Some(end) = filler_ahead(text, from, at)
    {
        at = skip_space(text.as_bytes(), end);
    }
    at
}

/// The byte at `at`, with full-width punctuation as ASCII and any other quote as `'`. Zero at
/// the end.
#[inline]
pub(crate) fn symbol_at(text: &str, at: usize) -> u8 {
    match text.as_bytes().get(at) {
        Some(&byte) if byte.is_ascii() => byte,
        _ => wide_symbol_at(text, at),
    }
}

fn wide_symbol_at(text: &str, at: usize) -> u8 {
    match text[at..].chars().next() {
        None => 0,
        Some('｛') => b'{',
        Some('｝') => b'}',
        Some('［') => b'[',
        Some('］') => b']',
        Some('，') => b',',
        Some('：') => b':',
        Some(c) if is_quote(c) => b'\'',
        Some(_) => text.as_bytes()[at],
    }
}

/// A byte that is its own symbol, and cannot start a gap.
#[inline]
fn is_plain(byte: u8) -> bool {
    matches!(byte, b'!'..=b'~') && byte != b'#' && byte != b'/'
}

impl Scanner<'_> {
    /// Moves to the next token, and gives its first byte as [`symbol_at`] does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn symbol(&mut self) -> Scan<u8> {
        let byte = self.peek();
        if is_plain(byte) { Ok(byte) } else { self.symbol_past_gap() }
    }

    /// Moves past JSON's white space, and gives the next byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn peek(&mut self) -> u8 {
        let (at, byte) = past_space(self.bytes(), self.pos);
        self.pos = at;
        byte
    }

    #[cold]
    fn symbol_past_gap(&mut self) -> Scan<u8> {
        while let Some((kind, end)) = filler(self.text, self.pos) {
            let said = self.text[self.pos..end].trim_start_matches(['/', '*', '#']).trim_start();
            let collects = matches!(self.within.container, Container::List | Container::Map);
            if collects && super::bare::is_elision(said) {
                return self.stop(Cause::Elision, self.pos);
            }
            self.repair_at(kind, self.pos);
            self.pos = skip_space(self.bytes(), end);
        }
        Ok(symbol_at(self.text, self.pos))
    }

    /// Moves past the punctuation that [`Scanner::symbol`] gave.
    #[inline]
    pub(crate) fn take_symbol(&mut self) {
        if self.byte(self.pos).is_ascii() {
            self.pos += 1;
        } else {
            self.repair_at(RepairKind::Fullwidth, self.pos);
            self.pos += '，'.len_utf8();
        }
    }

    /// Fails because `what` is not at the cursor.
    #[cold]
    pub(crate) fn expected<T>(&mut self, what: &'static str) -> Scan<T> {
        let ended = self.pos == self.text.len() || starts_markup(&self.text[self.pos..]);
        self.stop(if ended { Cause::Truncated } else { Cause::Expected(what) }, self.pos)
    }

    /// Whether the JSON, still open, goes no further than `end`: after it come only the end of
    /// the reply, or a fence, a tag or a new line with no closing brace to follow.
    pub(crate) fn ends_at(&mut self, end: usize) -> bool {
        let next = gap_end(self.text, end);
        let rest = &self.text[next..];
        let prose = self.text[end..next].contains('\n') && rest.starts_with(char::is_alphabetic);
        rest.is_empty() || ((prose || starts_markup(rest)) && !self.is_closed_after(next))
    }

    /// The text is searched once. Later answers err towards yes, which only refuses more.
    fn is_closed_after(&mut self, at: usize) -> bool {
        if let Some((from, until, found)) = self.brace_search
            && at < until
        {
            return found || at != from;
        }
        let (rest, mut open) = (&self.bytes()[at..], 0_usize);
        let surplus = memchr::memchr2_iter(b'{', b'}', rest).find(|&i| {
            open = if rest[i] == b'{' { open + 1 } else { open.wrapping_sub(1) };
            open == usize::MAX
        });
        self.brace_search =
            Some((at, surplus.map_or(self.text.len(), |i| at + i), surplus.is_some()));
        surplus.is_some()
    }
}

/// A fence, a closing tag or a special token.
pub(super) fn starts_markup(text: &str) -> bool {
    ["```", "~~~", "</", "<|", "<｜"].iter().any(|markup| text.starts_with(markup))
}
