//! What happened during a call, without any of its text.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::backend::{Reply, Usage};
use super::{ErrorKind, Mode};
use crate::RepairKind;

/// What happened during one call, whether it succeeded or not.
///
/// It is safe to log: it holds no text of the user's or the model's, and its paths show map keys
/// and unknown keys as `*`. Only [`Task::record_replies`](crate::Task::record_replies) changes
/// that. The paths of a tool's arguments start with the tool's name.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// The name of the type that was asked for.
    pub schema: String,
    /// Each time that a model was asked, in order.
    pub attempts: Vec<Attempt>,
    /// The time that all attempts took.
    #[serde(rename = "elapsed_ms", serialize_with = "milliseconds")]
    pub elapsed: Duration,
    /// Why the call failed, if it did.
    pub error: Option<ErrorKind>,
    /// The paths at which the accepted value was flagged.
    pub flags: Vec<String>,
}

impl Record {
    /// How much help the value needed.
    pub fn outcome(&self) -> Outcome {
        match self.attempts.last() {
            Some(last) if last.verdict == Verdict::Accepted => {
                let is_cut = |verdict| verdict == Verdict::Failed(ErrorKind::Truncated);
                if self.attempts.iter().any(|at| at.verdict.is_bad_reply() || is_cut(at.verdict)) {
                    Outcome::AskedAgain
                } else if last.repairs.is_empty() {
                    Outcome::FirstTry
                } else {
                    Outcome::Repaired
                }
            }
            _ => Outcome::Failed,
        }
    }

    /// The requests that were sent, the backends' own retries included.
    pub fn requests(&self) -> u32 {
        self.attempts.iter().map(|attempt| attempt.requests).sum()
    }

    /// The tokens of all replies. A count is unknown unless every reply reported it.
    pub fn usage(&self) -> Usage {
        let add = |a: Option<u64>, b: Option<u64>| Some(a?.saturating_add(b?));
        let counted = self.attempts.iter().filter(|attempt| attempt.spent_tokens());
        let sum = counted.map(|attempt| attempt.usage).reduce(|a, b| Usage {
            input: add(a.input, b.input),
            output: add(a.output, b.output),
            cached: add(a.cached, b.cached),
            reasoning: add(a.reasoning, b.reasoning),
        });
        sum.unwrap_or_default()
    }

    /// The input and output tokens that were reported, so no more than were spent.
    pub fn reported_tokens(&self) -> u64 {
        let counts = self.attempts.iter().flat_map(|at| [at.usage.input, at.usage.output]);
        counts.flatten().fold(0, u64::saturating_add)
    }
}

/// How much help a call's value needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The first reply was valid as it stood.
    FirstTry,
    /// The first reply was valid after local repairs.
    Repaired,
    /// A later reply was valid.
    AskedAgain,
    /// There is no value.
    Failed,
}

/// One time that a model was asked.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The model that answered, or else the one that was asked.
    pub model: String,
    /// How it was held to the format.
    pub mode: Mode,
    /// The provider's id for the request.
    pub request_id: Option<String>,
    /// The requests that it took, the backend's own retries included. Zero if none was sent, as
    /// under [`Task::accept`](crate::Task::accept).
    pub requests: u32,
    /// The time that it took, with any back-off and the checks.
    #[serde(rename = "elapsed_ms", serialize_with = "milliseconds")]
    pub elapsed: Duration,
    /// The tokens that the provider reported.
    pub usage: Usage,
    /// How it ended.
    pub verdict: Verdict,
    /// What the reader repaired, if it could read the reply.
    pub repairs: Vec<RecordedRepair>,
    /// The rules that the reply broke.
    pub violations: Vec<RecordedViolation>,
    /// The reply's text, or its calls' arguments, if the task records replies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
}

impl Attempt {
    /// An attempt that has got nowhere yet, which is how a deadline would leave it.
    pub(super) fn new(model: &str, mode: Mode) -> Self {
        Self {
            model: model.to_owned(),
            mode,
            request_id: None,
            requests: 0,
            elapsed: Duration::ZERO,
            usage: Usage::default(),
            verdict: Verdict::Failed(ErrorKind::Timeout),
            repairs: Vec::new(),
            violations: Vec::new(),
            reply: None,
        }
    }

    pub(super) fn received(&mut self, reply: &Reply) {
        if let Some(model) = reply.model.as_ref().filter(|model| !model.is_empty()) {
            self.model.clone_from(model);
        }
        self.request_id.clone_from(&reply.request_id);
        self.usage = reply.usage;
    }

    fn spent_tokens(&self) -> bool {
        use ErrorKind::{Aborted, Refused, Truncated};
        match self.verdict {
            Verdict::Failed(Truncated | Refused | Aborted) => true,
            Verdict::Failed(_) | Verdict::Unsupported => self.usage != Usage::default(),
            _ => true,
        }
    }
}

/// How an attempt ended. Of the bad replies, the worst comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The reply gave the value.
    Accepted,
    /// No single, whole answer could be read from the reply.
    Malformed,
    /// The answer broke the schema.
    Invalid,
    /// The answer fit the schema, but a `validate` rule or a check objected.
    Rejected,
    /// The provider does not offer the mode.
    Unsupported,
    /// There was no answer to judge, or a check stopped the call.
    Failed(ErrorKind),
}

impl Verdict {
    /// Whether the model answered, and the answer would not do.
    pub fn is_bad_reply(self) -> bool {
        matches!(self, Self::Malformed | Self::Invalid | Self::Rejected)
    }
}

/// A [`Violation`](crate::Violation), without its text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RecordedViolation {
    /// Where, such as `/lines/2/price`.
    pub path: String,
    /// The same with list indexes folded: `/lines/*/price`.
    pub field: String,
    /// The rule's name.
    pub rule: &'static str,
}

/// A [`Repair`](crate::Repair), without its text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RecordedRepair {
    /// What was repaired.
    pub kind: RepairKind,
    /// Where, unless it concerned the reply as a whole.
    pub path: Option<String>,
}

fn milliseconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64() * 1e3)
}
