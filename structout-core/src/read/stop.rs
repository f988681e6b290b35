//! Why a reply could not be read to its end.

/// The result of a step. The cause of a failure waits in the scanner, to keep this small.
pub(super) type Scan<T> = Result<T, Stopped>;

#[derive(Debug)]
pub(super) struct Stopped;

#[derive(Debug, Clone, Copy)]
pub(super) struct Stop {
    pub(super) cause: Cause,
    pub(super) offset: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Expected(&'static str),
    AmbiguousQuote,
    AmbiguousEscape,
    Elision,
    EarlyClose,
    Truncated,
    NoAnswer,
    OnlyReasoning,
    OpenReasoning,
    Conflict,
    TooLarge,
    TooManyFindings,
    TooDeep,
    TooManyEncodings,
}

impl Cause {
    /// A limit was passed, so nothing more is read.
    pub(super) fn is_limit(self) -> bool {
        use Cause::{TooDeep, TooLarge, TooManyEncodings, TooManyFindings};
        matches!(self, TooLarge | TooManyFindings | TooDeep | TooManyEncodings)
    }
}
