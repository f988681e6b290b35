//! The figures of many calls, and their tables.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::table::{self, Cell, Comparison, Table};
use super::{Latency, Rate};
use crate::{ErrorKind, RepairKind};

/// What [`Stats`](super::Stats) has counted. It displays as tables.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The calls that ended.
    pub calls: u64,
    /// The calls that gave a value: the next three together.
    pub valid: Rate,
    /// The calls whose first reply was valid as it stood.
    pub first_try: Rate,
    /// The calls whose first reply was valid after local repairs.
    pub repaired: Rate,
    /// The calls in which a later reply was valid.
    pub asked_again: Rate,
    /// The calls that gave no value.
    pub failed: Rate,
    /// The calls whose value was flagged.
    pub flagged: Rate,
    /// Why calls failed.
    pub errors: BTreeMap<ErrorKind, u64>,
    /// The replies that were accepted. With the next four, these are all that came.
    pub valid_replies: Rate,
    /// The replies in which no single, whole answer could be read.
    pub malformed_replies: Rate,
    /// The replies that broke the schema.
    pub invalid_replies: Rate,
    /// The replies that fit the schema, but failed a `validate` rule or a check.
    pub rejected_replies: Rate,
    /// The replies that were cut off, refused or filtered, or on which a check aborted.
    pub unjudged_replies: Rate,
    /// Each field and rule that failed, commonest first. The first thousand to occur are listed.
    pub faults: Vec<FieldFault>,
    /// The failures of fields and rules past that thousand.
    pub unlisted_faults: u64,
    /// The replies that needed each kind of repair.
    pub repairs: BTreeMap<RepairKind, u64>,
    /// All requests, transport retries included.
    pub requests: u64,
    /// All requests, failed calls' too, divided by the valid values.
    pub requests_per_valid: Option<f64>,
    /// The input tokens of the calls that reported their usage.
    pub input_tokens: u64,
    /// Their output tokens.
    pub output_tokens: u64,
    /// Those tokens, divided by those calls' valid values.
    pub tokens_per_valid: Option<f64>,
    /// The calls in which a reply reported no usage.
    pub calls_without_usage: u64,
    /// How long the calls took, unless there were none.
    pub latency: Option<Latency>,
}

/// How often one field broke one rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldFault {
    /// The name of the type that was asked for.
    pub schema: String,
    /// A path such as `/lines/*/price`, or the empty one for the whole reply.
    pub field: String,
    /// As [`Violation::rule`](crate::Violation::rule) names it.
    pub rule: &'static str,
    /// The replies that broke it, once or more.
    pub replies: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let alone = Comparison(vec![("", self)]);
        table::write(
            f,
            &[alone.calls(), alone.replies(), alone.cost(), alone.faults(), alone.repairs()],
        )
    }
}

impl Comparison<'_, Summary> {
    pub(super) fn calls(&self) -> Table {
        let mut table = self.table("Calls");
        table.push(self.row("count", |it| it.calls.into()));
        table.push(self.row("valid", |it| it.valid.into()));
        table.push(self.row("  at first try", |it| it.first_try.into()));
        table.push(self.row("  after local repair", |it| it.repaired.into()));
        table.push(self.row("  after asking again", |it| it.asked_again.into()));
        if self.each().any(|it| it.flagged.hits > 0) {
            table.push(self.row("flagged", |it| it.flagged.into()));
        }
        table.push(self.row("failed", |it| it.failed.into()));
        table.extend(self.counts(|it| {
            it.errors.iter().map(|(kind, &calls)| (format!("  {kind}"), calls)).collect()
        }));
        table
    }

    pub(super) fn replies(&self) -> Table {
        let mut table = self.table("Replies");
        table.push(self.row("count", |it| it.valid_replies.total.into()));
        table.push(self.row("valid", |it| it.valid_replies.into()));
        table.push(self.row("malformed", |it| it.malformed_replies.into()));
        table.push(self.row("broke the schema", |it| it.invalid_replies.into()));
        table.push(self.row("failed a check", |it| it.rejected_replies.into()));
        table.push(self.row("cut off or refused", |it| it.unjudged_replies.into()));
        table
    }

    pub(super) fn cost(&self) -> Table {
        let mut table = self.table("Cost");
        table.push(self.row("requests per valid value", |it| Cell::real(it.requests_per_valid, 2)));
        table.push(self.row("tokens per valid value", |it| Cell::real(it.tokens_per_valid, 0)));
        if self.each().any(|it| it.calls_without_usage > 0) {
            table.push(self.row("calls without usage", |it| it.calls_without_usage.into()));
        }
        let time = |label, pick: fn(Latency) -> f64| {
            self.row(label, |it| Cell::real(it.latency.map(pick), 0))
        };
        table.push(time("median ms", |latency| latency.p50_ms));
        table.push(time("90th percentile ms", |latency| latency.p90_ms));
        table.push(time("99th percentile ms", |latency| latency.p99_ms));
        table
    }

    pub(super) fn faults(&self) -> Table {
        let faults = || self.each().flat_map(|it| &it.faults);
        let schemas: BTreeSet<_> = faults().map(|fault| &fault.schema).collect();
        let label = |FieldFault { schema, field, rule, .. }: &FieldFault| {
            let field = table::field_name(field);
            if schemas.len() > 1 {
                format!("{schema} {field} {rule}")
            } else {
                format!("{field} {rule}")
            }
        };
        let fields: BTreeMap<_, _> = faults().map(|fault| (label(fault), &fault.field)).collect();
        let mut table = self.table("Replies that broke");
        table
            .extend(self.counts(|it| it.faults.iter().map(|at| (label(at), at.replies)).collect()));
        for row in &mut table.rows {
            row.failing_field = Some(fields[&row.label].clone());
        }
        if self.each().any(|it| it.unlisted_faults > 0) {
            table.push(self.row("other fields", |it| it.unlisted_faults.into()));
        }
        table
    }

    pub(super) fn repairs(&self) -> Table {
        let mut table = self.table("Replies repaired for");
        table.extend(self.counts(|it| {
            it.repairs.iter().map(|(kind, &replies)| (kind.name().into(), replies)).collect()
        }));
        table
    }
}
