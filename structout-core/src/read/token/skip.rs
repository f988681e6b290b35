//! Passing over a value, and looking through an object's keys, in linear time overall.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Container;
use crate::read::scanner::Scanner;
use crate::read::stop::{Scan, Stop, Stopped};
use crate::tape::Token;

/// Where the containers that were passed over end. Without it, looking ahead at each level of
/// a nested value would read the innermost part once per level.
#[derive(Default)]
pub(crate) struct Skipped {
    /// By start: where the cursor got to, and whether the container was closed.
    known: BTreeMap<usize, (usize, Result<bool, Stop>)>,
    /// A running count of the bytes that `known` answers for.
    covered: usize,
}

/// With less text of its own than this, a container is quicker to read again than to remember.
const WORTH_REMEMBERING: usize = 96;

impl Scanner<'_> {
    /// Moves past any value, and notes nothing about it. False if its last brace is missing.
    pub(crate) fn skip(&mut self) -> Scan<bool> {
        let mark = self.mark();
        let closed = self.pass()?;
        let end = self.pos;
        self.rewind(mark);
        self.pos = end;
        Ok(closed)
    }

    fn pass(&mut self) -> Scan<bool> {
        match self.symbol()? {
            b'{' => self.pass_once(Container::Object),
            b'[' => self.pass_once(Container::List),
            b'"' | b'\'' => self.string().map(|_| true),
            _ => self.literal().map(|_| true),
        }
    }

    fn pass_once(&mut self, container: Container) -> Scan<bool> {
        let (start, covered) = (self.pos, self.skipped.covered);
        if let Some(&(end, outcome)) = self.skipped.known.get(&start) {
            (self.pos, self.skipped.covered) = (end, covered + end - start);
            return outcome.or_else(|stop| self.stop(stop.cause, stop.offset));
        }
        let result = self.pass_members(container);
        let len = self.pos - start;
        if len.saturating_sub(self.skipped.covered - covered) >= WORTH_REMEMBERING {
            let outcome = result.as_ref().copied().map_err(|Stopped| self.stop);
            self.skipped.known.insert(start, (self.pos, outcome));
            self.skipped.covered = covered + len;
        }
        result
    }

    fn pass_members(&mut self, container: Container) -> Scan<bool> {
        let outer = self.open(container)?;
        let mut more = self.first()?;
        while more {
            if container == Container::Object {
                self.key()?;
            }
            self.pass()?;
            more = self.next()?;
        }
        let closed = !self.within.unclosed;
        self.close(outer);
        Ok(closed)
    }

    /// Shows `visit` each key of the object at the cursor, with the cursor at that key's value.
    /// It ends quietly at a fault, which the real reading reports.
    pub(crate) fn survey(&mut self, mut visit: impl FnMut(&mut Self, Token) -> ControlFlow<()>) {
        self.look(|scanner| {
            scanner.open(Container::Object)?;
            let mut more = scanner.first()?;
            while more {
                let key = scanner.key()?;
                scanner.symbol()?;
                if visit(scanner, key).is_break() {
                    break;
                }
                scanner.pass()?;
                more = scanner.next()?;
            }
            Ok(())
        });
    }
}
