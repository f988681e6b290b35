//! The reasons why a call gives no value.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a call gave no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// No reply passed the schema and the checks.
    Invalid,
    /// The reply was cut off at the model's output limit.
    Truncated,
    /// The model declined to answer.
    Refused,
    /// The provider's content filter blocked the input or the reply.
    Filtered,
    /// The input is empty, too large for the task or the model, or of a kind that it cannot take.
    BadInput,
    /// The deadline passed, or the provider took too long.
    Timeout,
    /// The provider asks for fewer requests.
    RateLimit,
    /// The account, or a bulk run's token budget, is spent.
    Quota,
    /// The key is missing, wrong or not allowed to do this.
    Auth,
    /// The task or the client is set up in a way that cannot work.
    Configuration,
    /// The provider is unreachable or failing, or its answer breaks the protocol.
    Transport,
    /// A check stopped the call with [`Reject::abort`](crate::Reject::abort).
    Aborted,
}

impl ErrorKind {
    /// Whether the same call may well succeed later.
    pub fn is_transient(self) -> bool {
        matches!(self, Self::Timeout | Self::RateLimit | Self::Transport)
    }

    /// The name under which the kind is serialized.
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Truncated => "truncated",
            Self::Refused => "refused",
            Self::Filtered => "filtered",
            Self::BadInput => "bad_input",
            Self::Timeout => "timeout",
            Self::RateLimit => "rate_limit",
            Self::Quota => "quota",
            Self::Auth => "auth",
            Self::Configuration => "configuration",
            Self::Transport => "transport",
            Self::Aborted => "aborted",
        }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
