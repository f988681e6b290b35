//! Counting records.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex};

use serde::{Serialize, Serializer};

use super::latency::Histogram;
use super::{FieldFault, Rate, Summary, lock, ratio};
use crate::{Attempt, ErrorKind, Observation, Observer, Outcome, Record, RepairKind, Verdict};

/// A recursive type has endlessly many paths.
const MOST_FAULTS: usize = 1000;

/// Running statistics of calls. It holds no text, and its memory is bounded.
///
/// Clones share their counts: give one to [`Extractor::observe`](crate::Extractor::observe) and
/// keep another. It displays and serializes as its [`summary`](Self::summary).
#[derive(Debug, Clone, Default)]
pub struct Stats(Arc<Mutex<Tally>>);

impl Stats {
    /// Statistics of no calls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts one call.
    pub fn add(&self, record: &Record) {
        lock(&self.0).add(record);
    }

    /// The figures so far.
    pub fn summary(&self) -> Summary {
        let tally = lock(&self.0);
        tally.summary(tally.calls)
    }

    /// The figures so far, after which counting starts afresh. No call falls between two periods.
    pub fn take(&self) -> Summary {
        let tally = std::mem::take(&mut *lock(&self.0));
        tally.summary(tally.calls)
    }
}

impl Observer for Stats {
    fn observe(&self, call: &Observation<'_>) {
        self.add(call.record());
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.summary().serialize(out)
    }
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    calls: u64,
    outcomes: Counts<Outcome>,
    errors: Counts<ErrorKind>,
    flagged: u64,
    verdicts: Counts<Verdict>,
    /// By schema, field and rule.
    faults: Counts<(String, String, &'static str)>,
    unlisted_faults: u64,
    repairs: Counts<RepairKind>,
    requests: u64,
    tokens: Tokens,
    times: Histogram,
}

type Counts<K> = BTreeMap<K, u64>;

#[derive(Debug, Default)]
struct Tokens {
    input: u64,
    output: u64,
    /// The valid values that those tokens bought.
    values: u64,
    unreported_calls: u64,
}

impl Tally {
    pub(super) fn add(&mut self, record: &Record) {
        self.calls += 1;
        count(&mut self.outcomes, [record.outcome()]);
        count(&mut self.errors, record.error);
        self.flagged += u64::from(!record.flags.is_empty());
        self.requests += u64::from(record.requests());
        self.tokens.add(record);
        self.times.add(record.elapsed);
        for attempt in record.attempts.iter().filter(|attempt| has_reply(attempt)) {
            self.add_reply(&record.schema, attempt);
        }
    }

    /// A fault counts once in a reply, so that one long list does not drown the others.
    fn add_reply(&mut self, schema: &str, attempt: &Attempt) {
        count(&mut self.verdicts, [attempt.verdict]);
        let repairs: BTreeSet<_> = attempt.repairs.iter().map(|fix| fix.kind).collect();
        count(&mut self.repairs, repairs);
        let faults: BTreeSet<_> =
            attempt.violations.iter().map(|fault| (&fault.field, fault.rule)).collect();
        for (field, rule) in faults {
            let key = (schema.to_owned(), field.clone(), rule);
            if self.faults.len() < MOST_FAULTS || self.faults.contains_key(&key) {
                count(&mut self.faults, [key]);
            } else {
                self.unlisted_faults += 1;
            }
        }
    }

    /// The calls were made on this many different `inputs`.
    pub(super) fn summary(&self, inputs: u64) -> Summary {
        let calls = |outcome| self.outcomes.get(&outcome).copied().unwrap_or(0);
        let of_calls = |hits| Rate::new(hits, self.calls, inputs);
        let replies = |is_meant: fn(Verdict) -> bool| {
            let meant = self.verdicts.iter().filter(|(verdict, _)| is_meant(**verdict));
            Rate::new(meant.map(|(_, count)| count).sum(), self.verdicts.values().sum(), inputs)
        };
        let valid = self.calls - calls(Outcome::Failed);
        let Tokens { input, output, values, unreported_calls } = self.tokens;
        Summary {
            calls: self.calls,
            valid: of_calls(valid),
            first_try: of_calls(calls(Outcome::FirstTry)),
            repaired: of_calls(calls(Outcome::Repaired)),
            asked_again: of_calls(calls(Outcome::AskedAgain)),
            failed: of_calls(calls(Outcome::Failed)),
            flagged: of_calls(self.flagged),
            errors: self.errors.clone(),
            valid_replies: replies(|it| it == Verdict::Accepted),
            malformed_replies: replies(|it| it == Verdict::Malformed),
            invalid_replies: replies(|it| it == Verdict::Invalid),
            rejected_replies: replies(|it| it == Verdict::Rejected),
            unjudged_replies: replies(|it| matches!(it, Verdict::Failed(_))),
            faults: self.worst_faults(),
            unlisted_faults: self.unlisted_faults,
            repairs: self.repairs.clone(),
            requests: self.requests,
            requests_per_valid: ratio(self.requests, valid),
            input_tokens: input,
            output_tokens: output,
            tokens_per_valid: ratio(input.saturating_add(output), values),
            calls_without_usage: unreported_calls,
            latency: self.times.latency(),
        }
    }

    fn worst_faults(&self) -> Vec<FieldFault> {
        let faults = self.faults.clone().into_iter();
        let mut faults: Vec<_> = faults
            .map(|((schema, field, rule), replies)| FieldFault { schema, field, rule, replies })
            .collect();
        faults.sort_by_key(|fault| Reverse(fault.replies));
        faults
    }
}

impl Tokens {
    fn add(&mut self, record: &Record) {
        let usage = record.usage();
        if let Some((input, output)) = usage.input.zip(usage.output) {
            self.input = self.input.saturating_add(input);
            self.output = self.output.saturating_add(output);
            self.values += u64::from(record.outcome() != Outcome::Failed);
        } else if record.attempts.iter().any(has_reply) {
            self.unreported_calls += 1;
        }
    }
}

fn has_reply(attempt: &Attempt) -> bool {
    use ErrorKind::{Aborted, Filtered, Refused, Truncated};
    match attempt.verdict {
        Verdict::Failed(kind) => matches!(kind, Truncated | Refused | Filtered | Aborted),
        verdict => verdict != Verdict::Unsupported,
    }
}

fn count<K: Ord>(counts: &mut Counts<K>, keys: impl IntoIterator<Item = K>) {
    for key in keys {
        *counts.entry(key).or_default() += 1;
    }
}
