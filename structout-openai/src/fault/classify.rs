//! Telling from a server's report what is wrong. Statuses mislead, so codes and wording come first.

use structout_core::ErrorKind;

use super::{Next, Report};
use crate::client::Settings;
use crate::param::Param;

/// What is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// The provider checked the model's output itself.
    BadOutput,
    /// The server could not read what its own model wrote, and would fail the same way again.
    UnreadableOutput,
    OutOfCredit,
    BadKey,
    Filtered,
    TooLong,
    BadInput,
    BadSchema,
    UnsupportedMode,
    Refuses(Param),
    /// The prompt and the output cap together overflow the context.
    NoRoomForCap,
    NotFound,
    BadRequest,
    RateLimit,
    Timeout,
    Outage,
}

const CREDIT_CODES: &[&str] = &[
    "insufficient_quota",
    "credit_balance_exhausted",
    "billing_",
    "usage_limit_exceeded",
    "spend_limit",
    "arrearage",
];
const CREDIT: &[&str] =
    &["insufficient balance", "credit balance", "available credits", "spending limit"];
const KEY_CODES: &[&str] =
    &["invalid_api_key", "api_key_invalid", "authentication_error", "unauthenticated"];
const KEY: &[&str] =
    &["incorrect api key", "api key not valid", "pass a valid api key", "api key expired"];
const FILTER_CODES: &[&str] =
    &["content_filter", "content_policy", "invalid_prompt", "data_inspection_failed"];
const TOO_LONG_CODES: &[&str] =
    &["context_length_exceeded", "exceed_context_size", "string_above_max_length"];
const TOO_LONG: &[&str] = &[
    "context length",
    "context size",
    "context window",
    "maximum prompt length",
    "maximum model length",
    "prompt is too long",
    "range of input length",
    "exceeds the maximum number of tokens",
    "reduce the length",
    "request too large",
];
const MEDIA: &[&str] = &["image", "multimodal", "file_data", "pdf", "invalid message format"];
const BAD_SCHEMA: &[&str] = &[
    "invalid schema",
    "invalid json schema",
    "json schema conversion",
    "xgrammar",
    "format.schema",
    "json_schema.schema",
    "schema is too complex",
];
const FORMATS: &[&str] = &[
    "response_format",
    "response format",
    "json_schema",
    "json_object",
    "json mode",
    "structured output",
    "text.format",
];
const NO_TOOLS: &[&str] = &[
    "not support tools",
    "not support function calling",
    "tools is not supported",
    "tools are not supported",
    "`tool calling` is not supported",
    "support tool use",
    "requires --jinja",
    "--enable-auto-tool-choice",
];
const UNSUPPORTED: &[&str] = &[
    "not support",
    "unsupported",
    "unavailable",
    "not available",
    "not enabled",
    "enabled only",
    "not permitted",
    "not allowed",
    "deprecated",
    "unrecognized",
    "unknown",
    "supported values",
    "input should be",
    "must be '",
    "must be one of",
    "only 1 is allowed",
];

impl Cause {
    pub(super) fn of(report: &Report) -> Self {
        let text = format!("{} {}", report.param, report.reason()).to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let coded = |codes: &[&str]| {
            report.codes.iter().any(|code| codes.iter().any(|part| code.contains(part)))
        };
        match report.status {
            _ if coded(&["json_validate_failed", "tool_use_failed"]) => Self::BadOutput,
            _ if says(&["failed to parse input"]) => Self::UnreadableOutput,
            Some(402) => Self::OutOfCredit,
            // DashScope calls its limit of tokens per minute `insufficient_quota`.
            _ if says(&["error-code#token-limit"]) => Self::RateLimit,
            _ if coded(CREDIT_CODES) || says(CREDIT) => Self::OutOfCredit,
            _ if coded(KEY_CODES) || says(KEY) => Self::BadKey,
            _ if coded(FILTER_CODES) => Self::Filtered,
            Some(403) if says(&["flagged", "moderation"]) => Self::Filtered,
            Some(401 | 403 | 407) => Self::BadKey,
            Some(413) => Self::TooLong,
            Some(429) if says(&["request too large"]) => Self::TooLong,
            Some(429) => Self::RateLimit,
            Some(408) => Self::Timeout,
            // 498 is Groq's, for a full flex tier.
            Some(409 | 498 | 502..) => Self::Outage,
            // Local servers blame themselves, with a 500, for requests that can never work.
            _ if says(BAD_SCHEMA)
                || coded(&["invalid_json_schema", "invalid_function_parameters"]) =>
            {
                Self::BadSchema
            }
            _ if says(NO_TOOLS) && !says(&["/v1/responses"]) => Self::UnsupportedMode,
            _ if says(&["image input"]) => Self::BadInput,
            status => match (refused_param(&says), status) {
                (Some(Param::DefaultCap), _) if says(TOO_LONG) => Self::NoRoomForCap,
                (Some(param), _) => Self::Refuses(param),
                _ if coded(TOO_LONG_CODES) || says(TOO_LONG) => Self::TooLong,
                (_, Some(500)) => Self::Outage,
                _ if says(FORMATS) && says(UNSUPPORTED) => Self::UnsupportedMode,
                (_, Some(404 | 405)) => Self::NotFound,
                _ if coded(&["model_not_found"]) => Self::NotFound,
                (_, Some(400..500)) if says(MEDIA) => Self::BadInput,
                (_, Some(400..500)) => Self::BadRequest,
                _ if coded(&["rate_limit", "slow_down", "resource_exhausted"]) => Self::RateLimit,
                _ if coded(&["image"]) => Self::BadInput,
                _ if coded(&["invalid_request"]) => Self::BadRequest,
                _ => Self::Outage,
            },
        }
    }

    pub(super) fn kind(self) -> ErrorKind {
        match self {
            Self::BadOutput => ErrorKind::Invalid,
            Self::OutOfCredit => ErrorKind::Quota,
            Self::BadKey => ErrorKind::Auth,
            Self::Filtered => ErrorKind::Filtered,
            Self::TooLong | Self::BadInput | Self::NoRoomForCap => ErrorKind::BadInput,
            Self::BadSchema
            | Self::UnsupportedMode
            | Self::Refuses(_)
            | Self::NotFound
            | Self::BadRequest => ErrorKind::Configuration,
            Self::RateLimit => ErrorKind::RateLimit,
            Self::Timeout => ErrorKind::Timeout,
            Self::Outage | Self::UnreadableOutput => ErrorKind::Transport,
        }
    }

    pub(super) fn next(self) -> Next {
        match self {
            Self::RateLimit | Self::Timeout | Self::Outage => Next::Retry,
            Self::Refuses(param) => Next::SendWithout(param),
            Self::NoRoomForCap => Next::SendWithout(Param::DefaultCap),
            _ => Next::Stop,
        }
    }

    pub(super) fn remedy(self, settings: &Settings) -> Option<String> {
        let remedy = match self {
            Self::BadKey if !settings.endpoint.has_credentials() => {
                let from_env = (settings.preset.key_vars.first())
                    .map(|var| format!(", or set {var} and use `Client::from_env`"));
                let from_env = from_env.unwrap_or_default();
                return Some(format!("no key was sent: give one to `Client::key`{from_env}"));
            }
            Self::BadKey => match settings.preset.key_vars.first() {
                Some(var) => {
                    return Some(format!(
                        "check the key in {var} or `Client::key`, and its permissions"
                    ));
                }
                None => "check the key given to `Client::key`, and its permissions",
            },
            Self::OutOfCredit => "add credit or raise the spending limit, as waiting will not help",
            Self::Filtered => "the content filter blocked this input, so change it",
            Self::TooLong => "shorten or split the input, or use a larger context",
            Self::NoRoomForCap => "shorten the input, or lower `Client::max_tokens`",
            Self::Refuses(Param::DefaultCap) => "lower `Client::max_tokens`",
            Self::Refuses(Param::ChatApi) => "use `Api::Responses`",
            Self::Refuses(_) => "leave that setting out for this model",
            Self::BadSchema => "check `Client::dialect`, or use JSON mode",
            Self::UnsupportedMode => "use another mode or model",
            Self::NotFound => settings.endpoint.advice_if_not_found(),
            Self::RateLimit => "send fewer requests at once, or try again later",
            Self::UnreadableOutput => {
                "the server could not read its model's output, so try another mode or model"
            }
            Self::BadOutput | Self::BadInput | Self::BadRequest | Self::Timeout | Self::Outage => {
                return None;
            }
        };
        Some(remedy.to_owned())
    }
}

fn refused_param(says: &impl Fn(&[&str]) -> bool) -> Option<Param> {
    let names_the_cap =
        says(&["max_tokens", "max_completion_tokens", "in the completion", "output tokens"]);
    let asks_for_responses =
        says(&["v1/responses", "the responses api"]) && says(&["support", "instead"]);
    if asks_for_responses || says(&["function tools with reasoning_effort"]) {
        Some(Param::ChatApi)
    } else if names_the_cap
        && says(&["too large", "context length", "less than or equal", "range of"])
    {
        Some(Param::DefaultCap)
    } else if says(UNSUPPORTED) {
        let names = [
            ("temperature", Param::Temperature),
            ("max_tokens", Param::MaxTokens),
            ("stream_options", Param::StreamOptions),
            ("tool_choice", Param::ToolChoice),
            ("function.strict", Param::StrictTools),
            ("encrypted content", Param::EncryptedReasoning),
        ];
        names.into_iter().find_map(|(name, param)| says(&[name]).then_some(param))
    } else {
        None
    }
}
