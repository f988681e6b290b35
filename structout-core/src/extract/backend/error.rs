//! How a backend says that it got no reply.

use std::error::Error;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::Usage;
use crate::ErrorKind;

/// Why a backend has no reply. Its message is shown to users, so it must hold no key.
#[derive(Clone)]
pub struct BackendError(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    unsupported_mode: bool,
    output: Option<String>,
    status: Option<u16>,
    retry_after: Option<Duration>,
    request_id: Option<String>,
    usage: Usage,
    source: Option<Arc<dyn Error + Send + Sync>>,
}

impl BackendError {
    /// An error whose `message` gives the provider's reason and, if there is one, the remedy.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            unsupported_mode: false,
            output: None,
            status: None,
            retry_after: None,
            request_id: None,
            usage: Usage::default(),
            source: None,
        }))
    }

    /// The provider does not offer this kind of [`Output`](super::Output) for this model at all.
    /// The task steps down to the next mode, and the extractor remembers.
    pub fn unsupported_mode(message: impl Into<String>) -> Self {
        let mut error = Self::new(ErrorKind::Configuration, message);
        error.0.unsupported_mode = true;
        error
    }

    /// The provider judged the model's `output` bad and sent it as an error. The task treats it
    /// as a reply, and asks again if it is invalid.
    pub fn bad_output(message: impl Into<String>, output: impl Into<String>) -> Self {
        let mut error = Self::new(ErrorKind::Invalid, message);
        error.0.output = Some(output.into());
        error
    }

    /// Adds the HTTP status.
    #[must_use]
    pub fn with_status(mut self, status: u16) -> Self {
        self.0.status = Some(status);
        self
    }

    /// Adds how long the provider asks to be left alone.
    #[must_use]
    pub fn with_retry_after(mut self, wait: Duration) -> Self {
        self.0.retry_after = Some(wait);
        self
    }

    /// Adds the provider's id for the request.
    #[must_use]
    pub fn with_request_id(mut self, id: impl Into<String>) -> Self {
        self.0.request_id = Some(id.into());
        self
    }

    /// Adds the tokens that were spent all the same.
    #[must_use]
    pub fn with_usage(mut self, usage: Usage) -> Self {
        self.0.usage = usage;
        self
    }

    /// Adds the error behind this one. It too must hold no key.
    #[must_use]
    pub fn with_source(mut self, source: impl Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// The kind that the call fails with, unless the task can recover.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether this came from [`BackendError::unsupported_mode`].
    pub fn is_unsupported_mode(&self) -> bool {
        self.0.unsupported_mode
    }

    /// The model's text, if this came from [`BackendError::bad_output`].
    pub fn output(&self) -> Option<&str> {
        self.0.output.as_deref()
    }

    /// The HTTP status.
    pub fn status(&self) -> Option<u16> {
        self.0.status
    }

    /// How long the provider asks to be left alone.
    pub fn retry_after(&self) -> Option<Duration> {
        self.0.retry_after
    }

    /// The provider's id for the request.
    pub fn request_id(&self) -> Option<&str> {
        self.0.request_id.as_deref()
    }

    /// The tokens that were spent all the same.
    pub fn usage(&self) -> Usage {
        self.0.usage
    }
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

/// Leaves out the model's text.
impl fmt::Debug for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BackendError")
            .field("kind", &self.0.kind)
            .field("message", &self.0.message)
            .field("status", &self.0.status)
            .field("retry_after", &self.0.retry_after)
            .field("request_id", &self.0.request_id)
            .field("source", &self.0.source)
            .finish_non_exhaustive()
    }
}

impl Error for BackendError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}
