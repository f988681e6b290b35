//! Spans, named as in OpenTelemetry's GenAI conventions. Like a record, they hold no text.

use tracing::field::Empty;
use tracing::{Span, debug, info_span};

use super::backend::Profile;
use super::{Attempt, Mode, Record, Verdict};

/// Covers a whole call.
pub(super) fn call(schema: &str) -> Span {
    info_span!(
        "extract",
        structout.schema = schema,
        structout.attempts = Empty,
        structout.requests = Empty,
        "error.type" = Empty,
        otel.status_code = Empty,
    )
}

pub(super) fn end_call(span: &Span, record: &Record) {
    span.record("structout.attempts", record.attempts.len());
    span.record("structout.requests", record.requests());
    if let Some(kind) = record.error {
        fail(span, kind.name());
    }
}

/// Covers one attempt.
pub(super) fn attempt(profile: &Profile, mode: Mode, asks_for_json: bool) -> Span {
    info_span!(
        "chat",
        otel.name = format!("chat {}", profile.model),
        otel.kind = "client",
        otel.status_code = Empty,
        gen_ai.operation.name = "chat",
        gen_ai.provider.name = profile.provider,
        gen_ai.request.model = profile.model,
        "gen_ai.output.type" = if asks_for_json { "json" } else { "text" },
        gen_ai.response.model = Empty,
        gen_ai.usage.input_tokens = Empty,
        gen_ai.usage.output_tokens = Empty,
        "error.type" = Empty,
        structout.mode = mode.name(),
        structout.request_id = Empty,
    )
}

pub(super) fn end_attempt(span: &Span, attempt: &Attempt) {
    if span.is_disabled() {
        return;
    }
    span.record("gen_ai.usage.input_tokens", attempt.usage.input);
    span.record("gen_ai.usage.output_tokens", attempt.usage.output);
    span.record("structout.request_id", attempt.request_id.as_deref());
    match attempt.verdict {
        Verdict::Failed(kind) => fail(span, kind.name()),
        Verdict::Unsupported => fail(span, "unsupported_mode"),
        _ => {
            span.record("gen_ai.response.model", &attempt.model);
        }
    }
    for fault in &attempt.violations {
        debug!(parent: span, path = fault.path, rule = fault.rule, "violation");
    }
}

fn fail(span: &Span, kind: &str) {
    span.record("error.type", kind);
    span.record("otel.status_code", "ERROR");
}
