//! One line of the log. Names are kept as strings, so that a later release may add to them.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::backend::ToolCall;
use crate::report::lines::VERSION;
use crate::{Answer, Attempt, Message, Mode, Observation, Outcome, Verdict, Violation};

#[derive(Serialize)]
pub(super) struct Entry<'a> {
    version: u64,
    /// Since the Unix epoch.
    time_ms: u128,
    schema: &'a str,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a [Message]>,
    attempts: Vec<LoggedAttempt>,
}

/// What a replay needs of an [`Entry`].
#[derive(Deserialize)]
pub(super) struct StoredEntry {
    pub(super) schema: String,
    pub(super) attempts: Vec<LoggedAttempt>,
}

#[derive(Serialize)]
struct Ending {
    kind: &'static str,
    message: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LoggedAttempt {
    model: String,
    mode: String,
    request_id: Option<String>,
    verdict: String,
    pub(super) reply: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) calls: Vec<ToolCall>,
    pub(super) violations: Vec<LoggedViolation>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LoggedViolation {
    path: String,
    rule: String,
    expected: String,
    found: Option<String>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(call: &Observation<'a>, with_input: bool) -> Self {
        let record = call.record();
        let answer = |index| call.answers().iter().find(|answer| answer.attempt == index);
        let attempts = record.attempts.iter().enumerate();
        Self {
            version: VERSION,
            time_ms: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis(),
            schema: &record.schema,
            outcome: record.outcome(),
            error: call
                .error()
                .map(|it| Ending { kind: it.kind().name(), message: it.to_string() }),
            input: with_input.then(|| call.input()),
            attempts: attempts.map(|(index, it)| LoggedAttempt::new(it, answer(index))).collect(),
        }
    }
}

impl LoggedAttempt {
    fn new(attempt: &Attempt, answer: Option<&Answer>) -> Self {
        let verdict = match attempt.verdict {
            Verdict::Accepted => "accepted",
            Verdict::Malformed => "malformed",
            Verdict::Invalid => "invalid",
            Verdict::Rejected => "rejected",
            Verdict::Unsupported => "unsupported",
            Verdict::Failed(kind) => kind.name(),
        };
        let error = answer.and_then(|answer| answer.error.as_ref());
        let violations = error.iter().flat_map(|error| error.violations());
        Self {
            model: attempt.model.clone(),
            mode: attempt.mode.name().into(),
            request_id: attempt.request_id.clone(),
            verdict: verdict.into(),
            reply: answer.map(|answer| answer.raw().into_owned()),
            calls: answer.map(|answer| answer.reply.calls.clone()).unwrap_or_default(),
            violations: violations.map(LoggedViolation::new).collect(),
        }
    }

    pub(super) fn was_offered_tools(&self) -> bool {
        self.mode == Mode::Tool.name()
    }

    /// Whether the type of that day took the reply, whatever the task's checks then said of it.
    /// `None` if it gave no judgement.
    pub(super) fn fitted(&self) -> Option<bool> {
        match &*self.verdict {
            "accepted" => Some(true),
            "malformed" | "invalid" => Some(false),
            "rejected" => Some(self.violations.iter().all(|violation| violation.rule == "check")),
            _ => None,
        }
    }
}

impl LoggedViolation {
    pub(super) fn new(violation: &Violation) -> Self {
        Self {
            path: violation.path().to_string(),
            rule: violation.rule().into(),
            expected: violation.expected(),
            found: violation.found().map(str::to_owned),
        }
    }

    pub(super) fn describe(&self) -> String {
        format!("{} {}", crate::report::table::field_name(&self.path), self.rule)
    }
}
