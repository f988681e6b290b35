//! The parts of a request that we add on our own, and leave out where a server refuses them.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Something that a request can do without.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Param {
    /// The default temperature of 0.
    Temperature,
    /// The name `max_tokens`. Without it the cap is sent as `max_completion_tokens`.
    MaxTokens,
    /// The output cap that local servers get by default.
    DefaultCap,
    /// The request for usage at the end of a stream.
    StreamOptions,
    /// `tool_choice: "required"`.
    ToolChoice,
    /// `strict: true` on tools.
    StrictTools,
    /// The request for reasoning items in a form that can be sent back.
    EncryptedReasoning,
    /// Chat Completions as the default API. Without it Responses is used.
    ChatApi,
}

/// A set of [`Param`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Params(u8);

impl Params {
    pub(crate) const fn of(params: &[Param]) -> Self {
        match params {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub(crate) fn contains(self, param: Param) -> bool {
        self.0 & Self::of(&[param]).0 != 0
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What a server has refused so far, shared by all the calls of a client.
#[derive(Debug, Default)]
pub(crate) struct Refused(AtomicU8);

impl Refused {
    pub(crate) fn get(&self) -> Params {
        Params(self.0.load(Relaxed))
    }

    pub(crate) fn add(&self, param: Param) {
        self.0.fetch_or(Params::of(&[param]).0, Relaxed);
    }
}
