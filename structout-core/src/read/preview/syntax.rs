//! The tokens of the answer, any of which a chunk may end inside.
//!
//! A string or a word counts only once the next token shows that it has ended: `"a "b" c"` is not
//! `"a "`, and `1,234` is not `1`.

use super::Source;
use super::machine::{Inside, Machine, Step};
use crate::read::scanner::narrow;
use crate::read::token::escape::{self, Escape};
use crate::read::token::{is_blank, plain_end, skip_space, symbol_at};

/// `\ud83d\ude00`
const LONGEST_ESCAPE: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    Key,
    Colon,
    Value,
    Comma,
}

impl Machine {
    /// Takes the next token's first character.
    #[inline]
    pub(super) fn gap(&mut self, source: &Source) -> Step {
        let bytes = source.reply.as_bytes();
        let mut byte = *bytes.get(self.pos)?;
        if byte <= b' ' {
            self.pos = skip_space(bytes, self.pos);
            byte = *bytes.get(self.pos)?;
        }
        if matches!(byte, b'#' | b'/' | 0x80..) {
            let Some(symbol) = self.unusual_gap(source, byte)? else { return Some(()) };
            byte = symbol;
        }
        self.symbol(source, byte)
    }

    #[inline]
    fn symbol(&mut self, source: &Source, symbol: u8) -> Step {
        let in_list = self.frames.last()?.is_list();
        match (self.expect, symbol) {
            (Expect::Key | Expect::Value, b'"' | b'\'') => self.begin_string(source, symbol),
            (Expect::Colon, b':') => {
                self.pass_symbol(source);
                self.expect = Expect::Value;
                self.end_key(source);
            }
            (Expect::Comma, b',') if !in_list && self.groups_digits(source)? => self.leave(),
            (Expect::Comma, b',') => {
                self.pass_symbol(source);
                self.end_member(source, in_list);
            }
            (Expect::Comma, b'}') if !in_list => self.end_member(source, in_list),
            (Expect::Comma, b']') if in_list => self.end_member(source, in_list),
            (Expect::Key, b'}') => self.close(source),
            (Expect::Value, b']') if in_list => self.close(source),
            (Expect::Value, b'{' | b'[') => self.open(source, symbol),
            // Of braces that are doubled as in a template, the inner may open the answer.
            (Expect::Key, b'{') if self.frames.len() == 1 && !self.shown => {
                self.frames.clear();
                self.leave();
            }
            (Expect::Key | Expect::Value, _) if is_in_word(symbol) => self.begin_word(),
            (Expect::Comma, _) if self.lacks_comma(symbol, in_list) => {
                self.end_member(source, in_list);
            }
            _ => self.leave(),
        }
        Some(())
    }

    #[inline]
    fn end_member(&mut self, source: &Source, in_list: bool) {
        self.expect = if in_list { Expect::Value } else { Expect::Key };
        self.end_value(source);
    }

    /// Whether the comma at the cursor stands between two digits. None until that shows.
    #[inline]
    fn groups_digits(&self, source: &Source) -> Option<bool> {
        let bytes = source.reply.as_bytes();
        Some(bytes[self.pos - 1].is_ascii_digit() && bytes.get(self.pos + 1)?.is_ascii_digit())
    }

    fn lacks_comma(&self, symbol: u8, in_list: bool) -> bool {
        if in_list {
            matches!(symbol, b'{' | b'[') && !self.leaf.is_pending()
        } else {
            matches!(symbol, b'"' | b'\'') && self.leaf.end != self.pos
        }
    }

    /// Moves into a comment or past a blank, or else gives a full-width symbol as ASCII.
    #[cold]
    #[expect(clippy::option_option, reason = "the outer one is a `Step`'s")]
    fn unusual_gap(&mut self, source: &Source, byte: u8) -> Option<Option<u8>> {
        let rest = &source.reply[self.pos..];
        match rest.as_bytes() {
            [b'/'] => return None,
            [b'#', ..] | [b'/', b'/', ..] => self.inside = Inside::LineComment,
            [b'/', b'*', ..] => (self.inside, self.pos) = (Inside::BlockComment, self.pos + 2),
            _ if rest.starts_with(is_blank) => self.pass_symbol(source),
            _ => match symbol_at(rest, 0) {
                symbol if symbol == byte || symbol == b'\'' => self.leave(),
                symbol => return Some(Some(symbol)),
            },
        }
        Some(None)
    }

    #[inline]
    pub(super) fn pass_symbol(&mut self, source: &Source) {
        // A character's first byte starts with as many ones as it has bytes, unless it is ASCII.
        let first = source.reply.as_bytes()[self.pos];
        self.pos += if first.is_ascii() { 1 } else { first.leading_ones() as usize };
    }

    #[cold]
    pub(super) fn comment(&mut self, source: &Source) -> Step {
        if self.inside == Inside::LineComment {
            self.skip_to(source, |byte| matches!(byte, b'\n' | b'\r'))?;
            self.inside = Inside::Gap;
        } else if *self.skip_to(source, |byte| byte == b'*')?.as_bytes().get(1)? == b'/' {
            (self.inside, self.pos) = (Inside::Gap, self.pos + 2);
        } else {
            self.pos += 1;
        }
        Some(())
    }

    #[inline]
    pub(super) fn word(&mut self, source: &Source) -> Step {
        while is_in_word(*source.reply.as_bytes().get(self.pos)?) {
            self.pos += 1;
        }
        self.end_token();
        Some(())
    }

    #[inline]
    pub(super) fn string(&mut self, source: &Source) -> Step {
        let bytes = source.reply.as_bytes();
        self.pass_text(source, plain_end(bytes, self.pos, self.leaf.quote) - self.pos);
        if *bytes.get(self.pos)? != self.leaf.quote {
            return self.escape(source);
        }
        self.pos += 1;
        self.end_token();
        Some(())
    }

    /// Adds the next `len` bytes to the string as they are.
    #[inline]
    pub(super) fn pass_text(&mut self, source: &Source, len: usize) {
        self.pos += len;
        self.leaf.content.end = narrow(if self.leaf.is_decoded {
            self.tree.decoded.push_str(&source.reply[self.pos - len..self.pos]);
            self.tree.decoded.len()
        } else {
            self.pos
        });
        self.show_text();
    }

    /// Takes the backslash or the control character at the cursor.
    #[inline(never)]
    fn escape(&mut self, source: &Source) -> Step {
        let rest = &source.reply.as_bytes()[self.pos..];
        let (c, len) = match (rest, escape::at(rest, 0)) {
            ([b'\\', ..], Escape::Valid(c, len)) => (c, len),
            ([b'\\'], _) => return None,
            ([b'\\', b'u', ..], _) if rest.len() < LONGEST_ESCAPE => return None,
            ([b'\\', ..], Escape::Broken) => {
                self.leave();
                return Some(());
            }
            ([b'\\', next, ..], Escape::Unknown) => {
                self.leaf.is_plain = false;
                escape::unknown(*next, self.expect == Expect::Key)
            }
            _ => {
                self.leaf.is_plain = false;
                (rest[0].into(), 1)
            }
        };
        if !self.leaf.is_decoded {
            let so_far = &source.reply[self.leaf.content.start as usize..self.pos];
            (self.leaf.is_decoded, self.leaf.content.start) =
                (true, narrow(self.tree.decoded.len()));
            self.tree.decoded.push_str(so_far);
        }
        self.tree.decoded.push(c);
        self.pos += len;
        Some(())
    }

    #[inline]
    fn end_token(&mut self) {
        self.leaf.end = self.pos;
        self.inside = Inside::Gap;
        self.expect = if self.expect == Expect::Key { Expect::Colon } else { Expect::Comma };
    }
}

#[inline]
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+' | b'_')
}
