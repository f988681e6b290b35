//! When to send a request again, by the rules of OpenAI's own clients.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;

use crate::fault::{Failure, Next};

/// How long to wait after a failure that follows `retries` retries, if it is worth another.
pub(crate) fn wait(failure: &Failure, retries: u32) -> Option<Duration> {
    let doubling =
        || Duration::from_millis(500 << retries.min(4)).mul_f64(1.0 - fastrand::f64() / 4.0);
    (failure.next == Next::Retry).then(|| failure.error.retry_after().unwrap_or_else(doubling))
}

/// What a reply's headers say about the request.
#[derive(Debug, Default)]
pub(crate) struct Hints {
    pub(crate) request_id: Option<String>,
    pub(crate) retry_after: Option<Duration>,
    pub(crate) should_retry: Option<bool>,
}

impl Hints {
    pub(crate) fn read(headers: &HeaderMap) -> Self {
        let get = |name: &str| Some(headers.get(name)?.to_str().ok()?.trim());
        let in_milliseconds = || Some(seconds(get("retry-after-ms")?)? / 1000);
        let in_seconds = || seconds(get("retry-after")?);
        let as_date = || {
            httpdate::parse_http_date(get("retry-after")?)
                .ok()?
                .duration_since(SystemTime::now())
                .ok()
        };
        Self {
            request_id: ["x-request-id", "request-id", "apim-request-id", "mistral-correlation-id"]
                .into_iter()
                .find_map(get)
                .map(str::to_owned),
            retry_after: in_milliseconds().or_else(in_seconds).or_else(as_date),
            should_retry: get("x-should-retry").and_then(|value| value.parse().ok()),
        }
    }
}

/// A decimal number of seconds.
pub(crate) fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0)?;
    Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
