//! What the scanner notes about values: violations, repairs and checks still to run.
//!
//! An entry has no path. Each container notes afterwards which entries fell inside which child,
//! so a clean reply pays nothing for paths.

use super::MAX_FINDINGS;
use super::outcome::{RepairKind, Rule};
use super::scanner::{Scanner, narrow};
use super::stop::{Cause, Scan};
use crate::graph::NodeId;
use crate::tape::{Check, Token};

#[derive(Debug, Clone, Copy)]
pub(super) enum Entry {
    /// The entries from `from` up to this one are inside the child at `step`.
    Within {
        from: u32,
        step: Step,
    },
    Fault {
        rule: Rule,
        subject: Subject,
    },
    Repair {
        kind: RepairKind,
        subject: Subject,
    },
    /// To run on `token`, unless a fault from `from` on spoils it.
    Check {
        check: Check,
        token: Token,
        from: u32,
    },
}

/// The value that a fault or a repair is about.
#[derive(Debug, Clone, Copy)]
pub(super) struct Subject {
    pub(super) node: NodeId,
    /// Its text in the reply, or `Empty` if it is absent.
    pub(super) found: Token,
    /// Null would have done too.
    pub(super) nullable: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Step {
    /// By its position among the graph's names.
    Field(u32),
    Index(u32),
    /// A map's key.
    Key(Token),
    /// A key that the type does not have.
    Unknown(Token),
}

impl Entry {
    pub(super) fn token_mut(&mut self) -> Option<&mut Token> {
        match self {
            Self::Within { step: Step::Key(token) | Step::Unknown(token), .. }
            | Self::Check { token, .. } => Some(token),
            Self::Fault { subject, .. } | Self::Repair { subject, .. } => Some(&mut subject.found),
            Self::Within { .. } => None,
        }
    }
}

impl Scanner<'_> {
    /// Notes a violation, and gives the token that stands in for the value.
    #[cold]
    pub(super) fn fault(&mut self, rule: Rule, node: NodeId, found: Token) -> Token {
        let subject = Subject { node, found, nullable: false };
        self.buffers.journal.push(Entry::Fault { rule, subject });
        Token::Invalid
    }

    #[cold]
    pub(super) fn repair(&mut self, kind: RepairKind, node: NodeId, found: Token) {
        let subject = Subject { node, found, nullable: false };
        self.buffers.journal.push(Entry::Repair { kind, subject });
    }

    #[inline]
    pub(super) fn defer(&mut self, check: Check, token: Token, from: usize) {
        self.buffers.journal.push(Entry::Check { check, token, from: narrow(from) });
    }

    /// The position of the next entry.
    #[inline]
    pub(super) fn noted(&self) -> usize {
        self.buffers.journal.len()
    }

    /// Puts the entries from `from` on inside the child at `step`.
    pub(super) fn enclose(&mut self, from: usize, step: Step) -> Scan<()> {
        if self.noted() > MAX_FINDINGS {
            return self.stop(Cause::TooManyFindings, self.pos);
        }
        self.buffers.journal.push(Entry::Within { from: narrow(from), step });
        Ok(())
    }

    pub(super) fn faulted_since(&self, from: usize) -> bool {
        self.buffers.journal[from..].iter().any(|entry| matches!(entry, Entry::Fault { .. }))
    }

    pub(super) fn repaired_since(&self, from: usize) -> bool {
        self.buffers.journal[from..].iter().any(|entry| matches!(entry, Entry::Repair { .. }))
    }
}
