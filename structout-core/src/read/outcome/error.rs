//! A reply that could not be read as a valid value.

use std::error::Error;
use std::fmt::{self, Write};

use super::{Path, Violation};
use crate::SchemaError;
use crate::reject::Cause;

/// A message lists this many violations, and counts the rest.
const LISTED: usize = 10;

/// Why a reply gives no value.
///
/// `Display` and `Debug` never quote the reply, so they are safe to log.
/// [`feedback`](Self::feedback) and [`Violation::found`] do quote it.
#[derive(Clone)]
pub struct ParseError(Box<Inner>);

#[derive(Clone)]
struct Inner {
    kind: ParseErrorKind,
    violations: Vec<Violation>,
    position: Option<(usize, usize)>,
    source: Option<Cause>,
}

/// What kind of fault a [`ParseError`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The JSON is broken, and has no one reading.
    Syntax,
    /// The reply ends before its value does.
    Truncated,
    /// The reply is empty, is prose, or has JSON only in its reasoning.
    NoAnswer,
    /// The reply has two different answers.
    Conflict,
    /// The answer was read, and breaks the rules of its type.
    Invalid,
    /// The reply is past [`Schema::max_bytes`](crate::Schema::max_bytes).
    TooLarge,
    /// The reply is past [`Schema::max_depth`](crate::Schema::max_depth).
    TooDeep,
    /// A rule gave [`Reject::abort`](crate::Reject::abort). Its error is the `source`.
    Aborted,
    /// No reply can be read as this generic type. The `source` says why.
    Schema,
}

impl ParseError {
    fn new(kind: ParseErrorKind, violations: Vec<Violation>, source: Option<Cause>) -> Self {
        Self(Box::new(Inner { kind, violations, position: None, source }))
    }

    pub(crate) fn invalid(violations: Vec<Violation>) -> Self {
        Self::new(ParseErrorKind::Invalid, violations, None)
    }

    pub(crate) fn aborted(cause: Cause) -> Self {
        Self::new(ParseErrorKind::Aborted, Vec::new(), Some(cause))
    }

    pub(crate) fn unusable(schema: &SchemaError) -> Self {
        Self::new(ParseErrorKind::Schema, Vec::new(), Some(std::sync::Arc::new(schema.clone())))
    }

    /// A fault of the whole reply. `says` must not quote it.
    pub(crate) fn fault(kind: ParseErrorKind, rule: &'static str, says: impl Into<String>) -> Self {
        Self::new(kind, vec![Violation::of_reply(rule, says.into(), None)], None)
    }

    pub(super) fn located(
        kind: ParseErrorKind,
        violation: Violation,
        position: (usize, usize),
    ) -> Self {
        let mut error = Self::new(kind, vec![violation], None);
        error.0.position = Some(position);
        error
    }

    /// Adds the violations of `other`. An abort outweighs them all.
    pub(crate) fn merge(mut self, other: Self) -> Self {
        match (self.kind(), other.kind()) {
            (ParseErrorKind::Aborted, _) => {}
            (_, ParseErrorKind::Aborted) => return other,
            _ => self.0.violations.extend(other.0.violations),
        }
        self
    }

    /// The same faults, as seen from another value.
    pub(crate) fn moved(mut self, to: impl Fn(&Path) -> Path) -> Self {
        for violation in &mut self.0.violations {
            violation.path = to(&violation.path);
        }
        self
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.kind
    }

    /// Every violation, in the order of the reply. A fault of the whole reply, such as broken
    /// syntax, is one violation at the root.
    pub fn violations(&self) -> &[Violation] {
        &self.0.violations
    }

    /// The line and the column, counted in characters from 1, at which reading stopped.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.position
    }

    /// The text to send back to the model, so that it corrects its reply. It lists at most ten
    /// violations, and quotes what the reply has at each.
    pub fn feedback(&self) -> String {
        let faults = self.faults();
        format!(
            "Your reply was not accepted:\n{faults}Send the whole answer again, corrected, as JSON only."
        )
    }

    /// The lines of the feedback that say what is wrong.
    pub(crate) fn faults(&self) -> String {
        let mut text = String::new();
        for violation in self.violations().iter().take(LISTED) {
            let _ = writeln!(text, "- {}", violation.for_model());
        }
        if let more @ 1.. = self.unlisted() {
            let _ = writeln!(text, "- and {more} more");
        }
        text
    }

    fn unlisted(&self) -> usize {
        self.violations().len().saturating_sub(LISTED)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind(), &self.0.source) {
            (ParseErrorKind::Schema, Some(why)) => write!(f, "the type cannot be read: {why}")?,
            (ParseErrorKind::Aborted, _) => f.write_str("a check could not be carried out")?,
            (ParseErrorKind::Invalid, _) => f.write_str("the reply is invalid: ")?,
            _ => {}
        }
        for (index, violation) in self.violations().iter().take(LISTED).enumerate() {
            f.write_str(if index == 0 { "" } else { "; " })?;
            if !violation.path().is_root() {
                write!(f, "{}: ", violation.path().masked())?;
            }
            write!(f, "{violation}")?;
        }
        if let more @ 1.. = self.unlisted() {
            write!(f, "; and {more} more")?;
        }
        Ok(())
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("ParseError").field("kind", &self.kind()))
            .field("message", &format_args!("{self}"))
            .finish_non_exhaustive()
    }
}

impl Error for ParseError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}
