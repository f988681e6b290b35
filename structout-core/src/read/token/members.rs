//! Opening a container, and moving from one of its members or items to the next.

use std::mem;

use super::gap::{gap_end, past_space};
use super::{Literal, is_quote, key_at};
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::{Cause, Scan};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Container {
    Root,
    Object,
    /// An object whose keys are data, so that nothing shows when it is complete.
    Map,
    List,
    /// Not a container, but a key ends differently from a value.
    Key,
}

/// What the cursor is directly inside.
#[derive(Debug, Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Within {
    pub(crate) container: Container,
    /// The one byte that closes it, or [`NO_BYTE`].
    closer: u8,
    /// A value here would be the whole answer.
    pub(crate) top: bool,
    /// It was never closed, and the reply has ended.
    pub(crate) unclosed: bool,
}

/// It occurs in no text. Without an `Option`, a [`Within`] moves as one word.
const NO_BYTE: u8 = 0xff;

/// What follows a value that plainly ends.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Sequel {
    /// The next member or item, which starts here.
    Next(usize),
    /// The end of the container, just before here.
    Closed(usize),
    /// A comma, and then something that needs a repair.
    Untidy,
}

impl Within {
    pub(crate) const ROOT: Self = Self { top: true, ..Self::new(Container::Root) };

    #[inline]
    pub(crate) const fn new(container: Container) -> Self {
        let closer = if let Some(closer) = container.closer() { closer } else { NO_BYTE };
        Self { container, closer, top: false, unclosed: false }
    }

    /// What follows `end`, if it leaves no doubt that a value stops there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn sequel(self, bytes: &[u8], end: usize, quoted: bool) -> Option<Sequel> {
        let (at, byte) = past_space(bytes, end);
        if byte != b',' {
            return (byte == self.closer).then_some(Sequel::Closed(at + 1));
        }
        let (at, next) = past_space(bytes, at + 1);
        if next == b'"' || next == b'\'' {
            Some(Sequel::Next(at))
        } else if !quoted && self.container == Container::List {
            Some(if STARTS_TOKEN[usize::from(next)] { Sequel::Next(at) } else { Sequel::Untidy })
        } else {
            (next == self.closer).then_some(Sequel::Untidy)
        }
    }
}

impl Container {
    #[inline]
    pub(crate) const fn closer(self) -> Option<u8> {
        match self {
            Self::Root => None,
            Self::Object | Self::Map => Some(b'}'),
            Self::List => Some(b']'),
            Self::Key => Some(b':'),
        }
    }
}

impl Scanner<'_> {
    /// Enters the container at the cursor. Gives what [`Scanner::close`] needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open(&mut self, container: Container) -> Scan<Within> {
        self.descend()?;
        self.take_symbol();
        Ok(mem::replace(&mut self.within, Within::new(container)))
    }

    #[inline]
    pub(crate) fn descend(&mut self) -> Scan<()> {
        if self.depth >= self.options.max_depth {
            return self.stop(Cause::TooDeep, self.pos);
        }
        self.depth += 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn close(&mut self, outer: Within) {
        self.depth -= 1;
        self.within = outer;
    }

    /// Moves to the first member or item, or past the end of an empty container.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn first(&mut self) -> Scan<bool> {
        if self.peek() == b'"' {
            return Ok(true);
        }
        let symbol = self.symbol()?;
        if symbol == self.within.closer {
            self.take_symbol();
            return Ok(false);
        }
        if symbol == b'{' && self.within.container != Container::List {
            return self.first_past_doubled_brace();
        }
        Ok(true)
    }

    #[cold]
    fn first_past_doubled_brace(&mut self) -> Scan<bool> {
        self.repair_at(RepairKind::ExtraBrace, self.pos);
        self.take_symbol();
        self.within.closer = NO_BYTE;
        if self.symbol()? == b'}' { self.take_closer() } else { Ok(true) }
    }

    /// After a value, moves to the next member or item, or past the end of the container.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next(&mut self) -> Scan<bool> {
        match self.within.sequel(self.bytes(), self.pos, false) {
            Some(sequel @ (Sequel::Next(at) | Sequel::Closed(at))) => {
                self.pos = at;
                Ok(matches!(sequel, Sequel::Next(_)))
            }
            _ => self.next_with_repairs(),
        }
    }

    #[inline(never)]
    pub(crate) fn next_with_repairs(&mut self) -> Scan<bool> {
        let value_end = self.mark();
        let closer = self.within.container.closer();
        let symbol = self.symbol()?;
        if symbol == b',' {
            let comma = self.pos;
            self.take_symbol();
            if Some(self.symbol()?) != closer {
                return Ok(true);
            }
            self.repair_at(RepairKind::TrailingComma, comma);
            return self.take_closer();
        }
        if Some(symbol) == closer {
            return self.take_closer();
        }
        if self.lacks_comma(value_end.pos, symbol) {
            self.repair_at(RepairKind::MissingComma, value_end.pos);
            return Ok(true);
        }
        if !self.ends_at(value_end.pos) {
            return self.expected(if closer == Some(b']') { "`,` or `]`" } else { "`,` or `}`" });
        }
        if self.within.container != Container::Object
            || !is_visibly_complete(&self.text[..value_end.pos])
        {
            return self.truncated();
        }
        // The object around this one must see the same end.
        self.rewind(value_end);
        self.repair_at(RepairKind::MissingBrace, self.pos);
        self.within.unclosed = true;
        Ok(false)
    }

    fn take_closer(&mut self) -> Scan<bool> {
        self.take_symbol();
        let doubled = self.within.closer == NO_BYTE;
        if doubled {
            if self.symbol()? != b'}' {
                return self.expected("a second `}`");
            }
            self.take_symbol();
        }
        Ok(false)
    }

    /// Between scalars in a list, a missing comma could as well be a stray space or quote.
    fn lacks_comma(&self, value_end: usize, symbol: u8) -> bool {
        if self.within.container == Container::List {
            matches!(symbol, b'{' | b'[') && self.text[..value_end].ends_with(CLOSERS)
        } else {
            key_at(self.text, self.pos).is_some()
        }
    }

    #[cold]
    pub(crate) fn truncated<T>(&mut self) -> Scan<T> {
        self.stop(Cause::Truncated, gap_end(self.text, self.pos))
    }
}

const CLOSERS: [char; 4] = ['}', ']', '｝', '］'];

/// A table, because which kind of token comes next is hard to predict.
const STARTS_TOKEN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = matches!(byte, b'{' | b'[' | b'-') || byte.is_ascii_alphanumeric();
        byte += 1;
    }
    table
};

/// A number or a bare word may have been cut short.
fn is_visibly_complete(before: &str) -> bool {
    let word = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
    before.ends_with(CLOSERS)
        || before.ends_with(is_quote)
        || matches!(Literal::of(word), Literal::Null | Literal::Bool(_))
}
