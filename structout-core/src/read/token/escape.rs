//! Backslashes and control characters in a string.

use std::ops::Range;

use super::Container;
use crate::read::outcome::RepairKind;
use crate::read::scanner::{Scanner, span};
use crate::read::stop::{Cause, Scan};
use crate::tape::Token;

pub(crate) enum Escape {
    /// One of JSON's, with its length.
    Valid(char, usize),
    /// None of JSON's, such as `\d`.
    Unknown,
    /// Half a surrogate pair, too few digits, or a backslash that ends its line.
    Broken,
}

/// The escape whose backslash is at `at`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn at(bytes: &[u8], at: usize) -> Escape {
    match bytes.get(at + 1) {
        Some(&byte) if SHORT[usize::from(byte)] != 0 => {
            Escape::Valid(SHORT[usize::from(byte)].into(), 2)
        }
        Some(b'u') => unicode(&bytes[at..]),
        Some(b'\n' | b'\r') | None => Escape::Broken,
        Some(_) => Escape::Unknown,
    }
}

/// What each byte stands for after a backslash, or zero. A `match` would be mispredicted.
const SHORT: [u8; 256] = {
    let (written, meant) = (br#""\/ntrbf"#, b"\"\\/\n\t\r\x08\x0c");
    let (mut table, mut i) = ([0; 256], 0);
    while i < written.len() {
        table[written[i] as usize] = meant[i];
        i += 1;
    }
    table
};

/// What an [`Escape::Unknown`] before `next` stands for, with its length.
pub(crate) fn unknown(next: u8, in_key: bool) -> (char, usize) {
    if next == b'\'' || (next == b'_' && in_key) { (next.into(), 2) } else { ('\\', 1) }
}

fn unicode(bytes: &[u8]) -> Escape {
    let Some(first) = code_unit(bytes) else {
        // `C:\users` has a backslash to keep, but `\u00e` was meant as an escape.
        let digits = bytes[2..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        let meant = digits >= 2 || bytes.get(2) == Some(&b'{');
        return if meant { Escape::Broken } else { Escape::Unknown };
    };
    if let Some(c) = char::from_u32(first.into()) {
        return Escape::Valid(c, 6);
    }
    match code_unit(&bytes[6..]).and_then(|second| char::decode_utf16([first, second]).next()) {
        Some(Ok(c)) => Escape::Valid(c, 12),
        _ => Escape::Broken,
    }
}

fn code_unit(bytes: &[u8]) -> Option<u16> {
    let digits = bytes.strip_prefix(b"\\u")?.first_chunk::<4>()?;
    let push = |unit: u32, &digit: &u8| Some(unit << 4 | char::from(digit).to_digit(16)?);
    digits.iter().try_fold(0, push)?.try_into().ok()
}

impl Scanner<'_> {
    /// The string whose text, between its quotes, is `content`.
    pub(super) fn decode(&mut self, content: Range<usize>) -> Scan<Token> {
        let raw = &self.text[content.clone()];
        if let Some(at) = raw.bytes().position(|byte| byte < b' ') {
            self.repair_at(RepairKind::RawControl, content.start + at);
        }
        if !raw.contains('\\') {
            return Ok(Token::Text(span(content)));
        }

        let first = self.buffers.decoded.len();
        let (mut done, mut invalid, mut kept, mut control) = (0, None, false, false);
        while let Some(slash) = raw[done..].find('\\').map(|at| done + at) {
            let next = raw.as_bytes().get(slash + 1).copied().unwrap_or(0);
            let (c, len) = match at(raw.as_bytes(), slash) {
                Escape::Valid(c, len) => {
                    control |= b"ntrbf".contains(&next);
                    (c, len)
                }
                Escape::Broken => return self.stop(Cause::AmbiguousEscape, content.start + slash),
                Escape::Unknown => {
                    invalid.get_or_insert(content.start + slash);
                    let in_key = self.within.container == Container::Key;
                    let (c, len) = unknown(next, in_key);
                    kept |= c == '\\';
                    (c, len)
                }
            };
            // In `C:\Work\new`, nothing says whether `\n` is a line break.
            if kept && control {
                return self.stop(Cause::AmbiguousEscape, content.start + slash);
            }
            self.buffers.decoded.push_str(&raw[done..slash]);
            self.buffers.decoded.push(c);
            done = slash + len;
        }
        self.buffers.decoded.push_str(&raw[done..]);
        if let Some(at) = invalid {
            self.repair_at(RepairKind::InvalidEscape, at);
        }
        Ok(Token::Decoded(span(first..self.buffers.decoded.len())))
    }
}
