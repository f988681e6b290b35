//! What a business rule or a check says about a value that it does not like.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// Why a `validate` rule or a task's check objects to a value, and what should happen next.
///
/// A path is a JSON Pointer relative to the value under check, so `""` is that value itself.
/// A plain string converts into [`Reject::retry`] at that path.
#[derive(Debug, Clone)]
pub struct Reject(pub(crate) Objection);

#[derive(Debug, Clone)]
pub(crate) enum Objection {
    Retry { path: String, why: String },
    Flag { path: String, why: String },
    Abort(Cause),
}

/// The error behind [`Reject::abort`].
pub(crate) type Cause = Arc<dyn Error + Send + Sync>;

impl Reject {
    /// The value is wrong. The model reads `why` and is asked again.
    pub fn retry(path: impl Into<String>, why: impl fmt::Display) -> Self {
        Self(Objection::Retry { path: path.into(), why: why.to_string() })
    }

    /// The value is accepted, but marked for a person to look at.
    pub fn flag(path: impl Into<String>, why: impl fmt::Display) -> Self {
        Self(Objection::Flag { path: path.into(), why: why.to_string() })
    }

    /// The check itself failed, as when a database is down. The call stops, and the model never
    /// sees `error`.
    pub fn abort(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(Objection::Abort(error.into().into()))
    }
}

impl From<String> for Reject {
    fn from(why: String) -> Self {
        Self::retry("", why)
    }
}

impl From<&str> for Reject {
    fn from(why: &str) -> Self {
        Self::retry("", why)
    }
}
