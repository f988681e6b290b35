//! Maps, from a list of entries or from a plain object.

use crate::graph::{Entries, NodeId};
use crate::read::journal::Step;
use crate::read::outcome::{RepairKind, Rule};
use crate::read::scanner::{Scanner, narrow};
use crate::read::stop::Scan;
use crate::read::token::Container;
use crate::tape::Token;

impl Scanner<'_> {
    /// `symbol` is the bracket or the brace at the cursor.
    #[inline(never)]
    pub(super) fn map(&mut self, id: NodeId, map: &Entries, symbol: u8) -> Scan<Token> {
        let (start, base) = (self.pos, self.buffers.pending.len());
        let listed = symbol == b'[';
        let outer = self.open(if listed { Container::List } else { Container::Map })?;
        let mut more = self.first()?;
        while more {
            let (from, index) = (self.noted(), (self.buffers.pending.len() - base) / 2);
            let pair = if listed { self.entry(id, map)? } else { self.member(map)? };
            if self.noted() != from {
                self.enclose(from, step(pair[0], index))?;
            }
            self.buffers.pending.extend(pair);
            more = self.next()?;
        }
        self.close(outer);

        if !listed && self.is_lone_entry(base) {
            self.fault(Rule::Type, id, self.since(start));
        }
        self.drop_repeated_keys(map, base)?;
        let len = (self.buffers.pending.len() - base) / 2;
        self.check_count(id, map.length, len, start);
        Ok(Token::Map { first: self.lay_out(base), len: narrow(len) })
    }

    /// `{"key": .., "value": ..}`
    fn entry(&mut self, id: NodeId, map: &Entries) -> Scan<[Token; 2]> {
        let entry = match self.symbol()? {
            b'{' => self.object(id, &map.entry)?,
            _ => self.refuse(Rule::Entry, id)?,
        };
        Ok(self.tape().children(entry).try_into().unwrap_or([Token::Invalid; 2]))
    }

    /// `"key": value`
    fn member(&mut self, map: &Entries) -> Scan<[Token; 2]> {
        let key = self.key_with(|scanner| scanner.any_value(map.key))?;
        Ok([key, self.any_value(map.value)?])
    }

    /// `{"key": "a", "value": "b"}` could be one entry or two.
    fn is_lone_entry(&self, base: usize) -> bool {
        let [first, _, second, _] = self.buffers.pending[base..] else { return false };
        matches!((self.content(first), self.content(second)), ("key", "value") | ("value", "key"))
    }

    /// Serde would silently keep the last value of a key.
    fn drop_repeated_keys(&mut self, map: &Entries, base: usize) -> Scan<()> {
        let repeats = self.repeats(map.key, base, 2);
        if repeats.is_empty() {
            return Ok(());
        }
        let pairs = self.buffers.pending.split_off(base);
        let mut repeats = repeats.into_iter().peekable();
        for (index, pair) in pairs.chunks_exact(2).enumerate() {
            let Some((first, _)) = repeats.next_if(|&(_, repeat)| repeat == index) else {
                self.buffers.pending.extend(pair);
                continue;
            };
            let from = self.noted();
            if self.tape().same(pairs[2 * first + 1], pair[1]) {
                self.repair(RepairKind::Repeated, map.value, Token::Empty);
            } else {
                self.fault(Rule::DuplicateKey, map.value, Token::Empty);
            }
            self.enclose(from, step(pair[0], index))?;
        }
        Ok(())
    }
}

/// An entry goes by its key, or by its position if the key is no use as a name.
fn step(key: Token, index: usize) -> Step {
    use Token::{Bool, Decoded, Name, Negative, Text, Unsigned};
    match key {
        Text(_) | Decoded(_) | Name(_) | Unsigned(_) | Negative(_) | Bool(_) => Step::Key(key),
        _ => Step::Index(narrow(index)),
    }
}
