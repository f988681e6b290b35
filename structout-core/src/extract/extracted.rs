//! What a successful call gives.

use std::fmt;

use super::backend::Reply;
use super::call::Accepted;
use super::findings::Findings;
use super::{Message, Record, history};
use crate::Flag;

/// A value that has passed its schema and the task's checks.
#[derive(Clone)]
pub struct Extracted<T> {
    /// The answer.
    pub value: T,
    /// What `validate` rules and checks marked for a person to look at.
    pub flags: Vec<Flag>,
    /// What happened during the call.
    pub record: Record,
    evidence: Box<Evidence>,
}

#[derive(Clone)]
struct Evidence {
    reply: Reply,
    findings: Findings,
}

impl<T> Extracted<T> {
    pub(super) fn new(value: T, Accepted { reply, findings, record }: Accepted) -> Self {
        let flags = findings.flags();
        let evidence = Box::new(Evidence { reply, findings });
        Self { value, flags, record, evidence }
    }

    pub(super) fn findings(&self) -> &Findings {
        &self.evidence.findings
    }

    /// The checked answer as minified JSON, so that storing it needs no `Serialize`.
    ///
    /// Plain text is a JSON string, and a [`Turn`](crate::Turn) is
    /// `{"text": .., "calls": [{"name": .., "arguments": ..}]}`.
    pub fn json(&self) -> String {
        self.evidence.findings.json(&self.evidence.reply)
    }

    /// The accepted reply as it came.
    pub fn reply(&self) -> &Reply {
        &self.evidence.reply
    }

    /// The answer as a message for a conversation's history, without any slips that were repaired.
    pub fn message(&self) -> Message {
        history::answer(&self.evidence.reply, &self.evidence.findings)
    }

    /// The checked answer in its type's own shape, for comparing or looking into. Unlike
    /// [`json`](Self::json), it has no wrapper around the root, and its maps are objects.
    pub fn to_value(&self) -> serde_json::Value {
        self.evidence.findings.plain(&self.evidence.reply)
    }
}

impl<T: fmt::Debug> fmt::Debug for Extracted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extracted")
            .field("value", &self.value)
            .field("flags", &self.flags)
            .field("record", &self.record)
            .finish_non_exhaustive()
    }
}
