//! From what went wrong to a typed error with a remedy, and to what the client does next.

mod classify;
mod report;

use std::error::Error;

use classify::Cause;
pub(crate) use report::Report;
use structout_core::ErrorKind;
use structout_core::backend::BackendError;

use crate::client::Settings;
use crate::param::Param;
use crate::retry::Hints;

/// The most characters of a server's message that an error repeats.
const LONGEST_MESSAGE: usize = 1000;

/// Why a request gave no reply. It may hold a key until [`Fault::explain`] has worded it.
pub(crate) enum Fault {
    /// The server said what is wrong.
    Reported(Box<Report>),
    /// The answer breaks the protocol, in the way that this phrase says.
    Broken(String),
    /// A successful status came with a web page.
    WebPage,
    Redirected,
    TooLarge,
    TimedOut,
    Network(reqwest::Error),
    /// Already worded by us.
    Ours(BackendError),
}

/// What may help after a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Stop,
    Retry,
    SendWithout(Param),
}

/// An error fit to be shown.
pub(crate) struct Failure {
    pub(crate) error: BackendError,
    pub(crate) next: Next,
}

impl Fault {
    pub(crate) fn broken(how: &str) -> Self {
        Self::Broken(how.to_owned())
    }

    /// A body that serde could not read. Serde's own message would quote it.
    pub(crate) fn unreadable(error: &serde_json::Error) -> Self {
        let how = if error.is_eof() {
            "an empty or unfinished reply"
        } else {
            "a reply that is not the API's JSON"
        };
        Self::Broken(format!("{how} (line {}, column {})", error.line(), error.column()))
    }

    pub(crate) fn explain(self, settings: &Settings, hints: &Hints) -> Failure {
        use ErrorKind::{Configuration, Timeout, Transport};
        let server = if settings.preset.is_hosted() {
            settings.preset.name
        } else {
            &settings.endpoint.origin
        };
        let said =
            |kind, next, what: &str| (BackendError::new(kind, format!("{server} {what}")), next);
        let (mut error, mut next) = match self {
            Self::Reported(report) => explain_report(&report, server, settings),
            Self::Broken(how) => said(Transport, Next::Retry, &format!("sent {how}")),
            Self::WebPage => {
                said(Transport, Next::Retry, "sent an HTML page: check the base URL and any proxy")
            }
            Self::Redirected => said(
                Configuration,
                Next::Stop,
                "redirects, and a key never follows: use the final URL as the base URL",
            ),
            Self::TooLarge => {
                let limit = settings.max_reply_bytes;
                said(
                    Transport,
                    Next::Stop,
                    &format!("sent a reply of over {limit} bytes: see `Client::max_reply_bytes`"),
                )
            }
            Self::TimedOut => said(
                Timeout,
                Next::Retry,
                &format!("did not answer within {:?}: see `Client::timeout`", settings.timeout),
            ),
            Self::Network(error) => (explain_network(error.without_url(), settings), Next::Retry),
            Self::Ours(error) => (error, Next::Stop),
        };
        next = match (hints.should_retry, next) {
            (Some(false), Next::Retry) => Next::Stop,
            (Some(true), Next::Stop)
                if !matches!(error.kind(), ErrorKind::Auth | ErrorKind::Quota) =>
            {
                Next::Retry
            }
            _ => next,
        };
        if let Some(wait) = hints.retry_after {
            error = error.with_retry_after(wait);
        }
        if let Some(id) = &hints.request_id {
            error = error.with_request_id(settings.endpoint.secrets.remove_from(id));
        }
        Failure { error, next }
    }
}

impl From<BackendError> for Fault {
    fn from(error: BackendError) -> Self {
        Self::Ours(error)
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        Self::Network(error)
    }
}

impl From<Report> for Fault {
    fn from(report: Report) -> Self {
        Self::Reported(Box::new(report))
    }
}

fn explain_report(report: &Report, server: &str, settings: &Settings) -> (BackendError, Next) {
    let cause = Cause::of(report);
    let clean = settings.endpoint.secrets.remove_from(report.reason());
    let reason: String =
        clean.chars().take(LONGEST_MESSAGE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let status = report.status.map(|status| format!(" {status}")).unwrap_or_default();
    let remedy = cause.remedy(settings).map(|remedy| format!("; {remedy}")).unwrap_or_default();
    let message =
        format!("{server} reported error{status}: {}{remedy}", reason.trim().trim_end_matches('.'));

    let mut error = match cause {
        Cause::BadOutput => {
            BackendError::bad_output(message, report.failed_generation.clone().unwrap_or_default())
        }
        Cause::UnsupportedMode => BackendError::unsupported_mode(message),
        _ => BackendError::new(cause.kind(), message),
    };
    if let Some(status) = report.status {
        error = error.with_status(status);
    }
    if let Some(wait) = report.retry_after {
        error = error.with_retry_after(wait);
    }
    (error.with_usage(report.usage), cause.next())
}

fn explain_network(error: reqwest::Error, settings: &Settings) -> BackendError {
    let causes = std::iter::successors(Some(&error as &dyn Error), |cause| (*cause).source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    let origin = &settings.endpoint.origin;
    // This is how rustls reports an answer in plain text.
    let message = if error.is_connect() && cause.contains("InvalidContentType") {
        format!(
            "could not connect to {origin}: it does not speak TLS, so check the port, or use http:// if the server is your own"
        )
    } else if error.is_connect() {
        format!(
            "could not connect to {origin}: {cause}; check the address, and that the server is running"
        )
    } else {
        format!("the connection to {origin} broke: {cause}")
    };
    let kind = if error.is_timeout() { ErrorKind::Timeout } else { ErrorKind::Transport };
    BackendError::new(kind, message).with_source(error)
}
