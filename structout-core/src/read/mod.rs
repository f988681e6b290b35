//! The one reader: from a reply's text to a checked tape, or to every violation with its path.
//!
//! [`locate`] finds the answer, [`token`] reads its syntax, and [`fit`] holds its values to the
//! graph. They note what they find in a [`journal`], from which the [`verdict`] is drawn.

mod fit;
mod journal;
mod locate;
mod outcome;
mod preview;
mod scanner;
mod stop;
mod token;
mod verdict;

use std::sync::Arc;

pub(crate) use locate::reasoning;
pub use outcome::{Flag, ParseError, ParseErrorKind, Parsed, Path, Repair, RepairKind, Violation};
pub(crate) use outcome::{Segment, Wire};
pub use preview::{Item, ListOf, MapOf, Partial, PartialFields};
pub(crate) use preview::{Narrator, News, Preview};
use scanner::{Buffers, Scanner};
use stop::{Cause, Stop};
use verdict::Notes;

use crate::graph::Graph;
use crate::tape::{Replay, ReplayError, Tape, Token};

/// The largest size limit that can be set. It keeps every offset within 32 bits.
const MAX_BYTES: usize = 1 << 29;
/// How many times over JSON can be encoded in a string.
const MAX_ENCODINGS: u8 = 4;
/// The longest journal. A reply of `[{},{},..]` has far more violations than bytes.
const MAX_FINDINGS: usize = 1 << 22;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Options {
    pub(crate) max_bytes: usize,
    pub(crate) max_depth: usize,
    /// What would be a repair is an error.
    pub(crate) exact: bool,
    /// The reply is known to have been cut off.
    pub(crate) cut_off: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_bytes: 16 << 20, max_depth: 128, exact: false, cut_off: false }
    }
}

impl Options {
    fn byte_limit(self) -> usize {
        self.max_bytes.min(MAX_BYTES)
    }
}

/// Turns a checked value into its Rust type.
pub(crate) type Build<'a> = &'a mut dyn FnMut(Replay<'_>) -> Result<(), ReplayError>;

/// Reads `reply`, and hands its value to `build` if it is valid.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read(
    graph: &Arc<Graph>,
    reply: &str,
    options: &Options,
    build: Build<'_>,
) -> Result<Parsed<()>, ParseError> {
    let mut notes = Notes::default();
    read_into(&mut notes, graph, reply, options, build)?;
    let Notes { repairs, flags } = notes;
    Ok(Parsed { value: (), repairs, flags, wire: Wire::new(graph, reply, *options) })
}

/// Its result is one word, because moving a whole [`Parsed`] out of a call shows on short replies.
fn read_into(
    notes: &mut Notes,
    graph: &Arc<Graph>,
    reply: &str,
    options: &Options,
    build: Build<'_>,
) -> Result<(), ParseError> {
    scan(graph, reply, *options, |scanner, root| verdict::draw(graph, scanner, root, build, notes))
}

/// Reads `reply` against a graph that has no Rust type at hand.
pub(crate) fn check(
    graph: &Arc<Graph>,
    reply: &str,
    options: &Options,
) -> Result<Parsed<()>, ParseError> {
    read(graph, reply, options, &mut |_| Ok(()))
}

/// Shows `view` the value of a reply that has been read before.
fn revisit<R>(
    graph: &Graph,
    reply: &str,
    options: Options,
    view: impl FnOnce(&Tape<'_>, Token) -> R,
) -> Option<R> {
    scan(graph, reply, options, |scanner, &root| Ok(view(&scanner.tape(), root))).ok()
}

#[inline]
fn scan<R>(
    graph: &Graph,
    reply: &str,
    options: Options,
    finish: impl FnOnce(&mut Scanner<'_>, &Token) -> Result<R, ParseError>,
) -> Result<R, ParseError> {
    if reply.len() > options.byte_limit() {
        let stop = Stop { cause: Cause::TooLarge, offset: 0 };
        return Err(ParseError::stopped(stop, reply, options));
    }
    let mut scanner = Scanner::new(graph, reply, options, Buffers::take());
    let result = match &scanner.answer() {
        Ok(root) => finish(&mut scanner, root),
        Err(_) => Err(ParseError::stopped(scanner.stop, reply, options)),
    };
    scanner.buffers.put_back();
    result
}
