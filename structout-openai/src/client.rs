//! The client and its settings.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};
use structout_core::backend::{BackendError, Request};
use structout_core::{Dialect, ErrorKind};

use crate::endpoint::{Endpoint, parse_url};
use crate::param::Refused;
use crate::preset::Preset;
use crate::runtime::Pools;
use crate::wire::{Api, Plan};

/// One model on a server that speaks OpenAI's Chat Completions or Responses API.
///
/// Give it to an [`Extractor`](structout_core::Extractor). Clones are cheap and share their
/// connections. Its `Debug` and its errors never show a key.
///
/// ```
/// use std::time::Duration;
/// use structout_openai::Client;
///
/// let client = Client::new("http://127.0.0.1:8080/v1", "qwen3-8b")?
///     .max_tokens(500)
///     .timeout(Duration::from_secs(30))
///     .body_field("seed", 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Client(pub(crate) Arc<Settings>);

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) endpoint: Endpoint,
    pub(crate) model: String,
    pub(crate) preset: &'static Preset,
    pub(crate) dialect: Option<Dialect>,
    pub(crate) api: Option<Api>,
    pub(crate) temperature: Option<f64>,
    pub(crate) max_tokens: Option<u32>,
    pub(crate) reasoning_effort: Option<String>,
    pub(crate) body_fields: Map<String, Value>,
    pub(crate) timeout: Duration,
    pub(crate) retries: u32,
    pub(crate) max_reply_bytes: usize,
    pub(crate) pools: Pools,
    pub(crate) refused: Arc<Refused>,
}

impl Client {
    /// A client for `model` at `base_url`, which is the URL up to `/chat/completions`.
    ///
    /// It reads no key from the environment: give one with [`Client::key`]. A provider's host, or
    /// Ollama's port, selects that preset. Any other server starts in strict mode, with the
    /// [`Dialect::Local`] dialect and the type in the prompt.
    ///
    /// # Errors
    ///
    /// If `base_url` is not an HTTP URL, or `model` is blank.
    pub fn new(base_url: impl AsRef<str>, model: impl Into<String>) -> Result<Self, BackendError> {
        let model = model.into();
        let refuse = |why| Err(BackendError::new(ErrorKind::Configuration, why));
        let endpoint = match Endpoint::new(base_url.as_ref()) {
            Err(_) if parse_url(&model).is_ok() => {
                return refuse("`Client::new` takes the base URL first, and then the model");
            }
            endpoint => endpoint?,
        };
        if model.trim().is_empty() {
            return refuse("the model's name is blank");
        }
        Ok(Self(Arc::new(Settings {
            preset: endpoint.preset(),
            endpoint,
            model,
            dialect: None,
            api: None,
            temperature: None,
            max_tokens: None,
            reasoning_effort: None,
            body_fields: Map::new(),
            timeout: Duration::from_secs(600),
            retries: 2,
            max_reply_bytes: 16 << 20,
            pools: Pools::default(),
            refused: Arc::default(),
        })))
    }

    /// Treats the server as this provider, as when a proxy stands before it. No variable is read.
    ///
    /// # Errors
    ///
    /// If there is no such preset: see [`Client::from_env`].
    pub fn preset(mut self, name: &str) -> Result<Self, BackendError> {
        self.settings().preset = Preset::named(name)?;
        Ok(self)
    }

    /// Sets the API key. It goes to this client's server alone, and never follows a redirect.
    #[must_use]
    pub fn key(mut self, key: impl AsRef<str>) -> Self {
        self.settings().endpoint.set_key(key.as_ref());
        self
    }

    /// Chooses the API. By default it is Chat Completions, until the server asks for Responses.
    #[must_use]
    pub fn api(mut self, api: Api) -> Self {
        self.settings().api = Some(api);
        self
    }

    /// Chooses the JSON Schema dialect in place of the preset's.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.settings().dialect = Some(dialect);
        self
    }

    /// Sets the temperature. By default it is 0, or 0.7 for the samples of a vote, and left out
    /// for models that refuse it.
    #[must_use]
    pub fn temperature(mut self, temperature: f64) -> Self {
        self.settings().temperature = Some(temperature);
        self
    }

    /// Caps the tokens of a reply, reasoning included, under the name that the server reads.
    ///
    /// Hosted presets have no cap by default. Other servers get 4,096, because a small model under
    /// a grammar may never stop.
    #[must_use]
    pub fn max_tokens(mut self, tokens: u32) -> Self {
        self.settings().max_tokens = Some(tokens);
        self
    }

    /// Sets how long a reasoning model thinks: `none`, `low`, `high`, or another of its levels.
    #[must_use]
    pub fn reasoning_effort(mut self, effort: impl Into<String>) -> Self {
        self.settings().reasoning_effort = Some(effort.into());
        self
    }

    /// Limits how long one request may take, and how long a stream may stay silent. The default is
    /// ten minutes. A task's deadline covers all its requests together.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings().timeout = timeout;
        self
    }

    /// Sets how often a request is sent again after a rate limit, a timeout or an outage. The
    /// default is 2.
    #[must_use]
    pub fn retries(mut self, retries: u32) -> Self {
        self.settings().retries = retries;
        self
    }

    /// Limits the size of a reply. The default is 16 MiB.
    #[must_use]
    pub fn max_reply_bytes(mut self, bytes: usize) -> Self {
        self.settings().max_reply_bytes = bytes;
        self
    }

    /// Adds a header to every request. Its value is kept out of errors, like a key.
    ///
    /// # Errors
    ///
    /// If HTTP does not allow the name or the value.
    pub fn header(
        mut self,
        name: impl AsRef<str>,
        value: impl AsRef<str>,
    ) -> Result<Self, BackendError> {
        self.settings().endpoint.set_header(name.as_ref(), value.as_ref())?;
        Ok(self)
    }

    /// Adds a field to every request body, in place of ours of that name. `Value::Null` only
    /// removes ours. The members of Responses' `text` and `reasoning` are added to ours.
    #[must_use]
    pub fn body_field(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        let (name, value, settings) = (name.into(), value.into(), self.settings());
        if let Some(secret) =
            value.as_str().filter(|_| name.ends_with("key") || name.ends_with("token"))
        {
            settings.endpoint.secrets.add(secret);
        }
        settings.body_fields.insert(name, value);
        self
    }

    /// Sends through your own HTTP client, for its proxy, certificates or connection pool.
    ///
    /// Build it with [`Policy::none`](reqwest::redirect::Policy::none), as ours is. If it follows a
    /// redirect to another host, reqwest withholds the key but not your other headers, and the call
    /// fails.
    #[must_use]
    pub fn http_client(mut self, client: reqwest::Client) -> Self {
        self.settings().pools = Pools::Users(client);
        self
    }

    /// The JSON that would be sent for `request`, which comes from
    /// [`Task::request`](structout_core::Task::request).
    ///
    /// # Errors
    ///
    /// If the provider cannot take a part of the input, such as a PDF.
    pub fn body(&self, request: &Request) -> Result<String, BackendError> {
        let body = Plan::new(&self.0, request, false).body()?;
        Ok(String::from_utf8_lossy(&body).into_owned())
    }

    pub(crate) fn settings(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.0)
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("server", &self.0.endpoint.origin)
            .field("preset", &self.0.preset.name)
            .field("model", &self.0.model)
            .finish_non_exhaustive()
    }
}
