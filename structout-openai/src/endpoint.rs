//! Where requests go, and the credentials that go with them.

use std::net::IpAddr;

use reqwest::Url;
use reqwest::header::{
    AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue, USER_AGENT,
};
use structout_core::ErrorKind;
use structout_core::backend::BackendError;

use crate::preset::{COMPATIBLE, Preset};
use crate::secrets::Secrets;
use crate::wire::Api;

/// A server's URLs and headers. Any of them may hold a key, so only `origin` is ever shown.
#[derive(Clone)]
pub(crate) struct Endpoint {
    /// The scheme, host and port.
    pub(crate) origin: String,
    pub(crate) secrets: Secrets,
    base: Url,
    chat: Url,
    responses: Url,
    key: Option<String>,
    headers: HeaderMap,
}

impl Endpoint {
    pub(crate) fn new(base_url: &str) -> Result<Self, BackendError> {
        let mut base = parse_url(base_url)?;
        let path = base.path().trim_end_matches('/');
        let path = Api::ALL
            .iter()
            .find_map(|api| path.strip_suffix(api.path()))
            .unwrap_or(path)
            .to_owned();
        base.set_path(&path);

        let mut secrets = Secrets::default();
        secrets.add(base.password().unwrap_or(base.username()));
        base.query_pairs().for_each(|(_, value)| secrets.add_possible(&value));
        path.split('/').filter(|segment| segment.len() >= 16).for_each(|token| secrets.add(token));

        let headers = HeaderMap::from_iter([
            (CONTENT_TYPE, HeaderValue::from_static("application/json")),
            (
                USER_AGENT,
                HeaderValue::from_static(concat!("structout/", env!("CARGO_PKG_VERSION"))),
            ),
        ]);
        Ok(Self {
            origin: base.origin().ascii_serialization(),
            secrets,
            chat: with_path(&base, &path, Api::Chat.path()),
            responses: with_path(&base, &path, Api::Responses.path()),
            base,
            key: None,
            headers,
        })
    }

    /// The preset whose address this is. Anything may listen on the ports of llama.cpp and vLLM,
    /// so among the local servers only Ollama is known by its own.
    pub(crate) fn preset(&self) -> &'static Preset {
        let ollama = || Preset::named("ollama").ok().filter(|_| self.base.port() == Some(11434));
        Preset::hosting(&self.base).or_else(ollama).unwrap_or(&COMPATIBLE)
    }

    pub(crate) fn is_loopback(&self) -> bool {
        let host = self.base.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost"
            || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
    }

    pub(crate) fn url(&self, api: Api) -> &Url {
        match api {
            Api::Chat => &self.chat,
            Api::Responses => &self.responses,
        }
    }

    /// The URL of one of the server's own routes, which stand beside `/v1`.
    pub(crate) fn native_url(&self, route: &str) -> Url {
        let path = self.base.path().trim_end_matches('/');
        with_path(&self.base, path.strip_suffix("/v1").unwrap_or(path), route)
    }

    /// Whether requests carry anything that a server could take for a key.
    pub(crate) fn has_credentials(&self) -> bool {
        self.key.is_some() || !self.secrets.is_empty()
    }

    /// What to try when the server knows no such route, or no such model.
    pub(crate) fn advice_if_not_found(&self) -> &'static str {
        match self.base.path() {
            "/" => "the base URL has no path, so try it with /v1, and check the model's name",
            path if path.ends_with("/v1/v1") => "the base URL ends in /v1 twice",
            path if path.ends_with("/v1") => "check the model's name and the base URL",
            _ => "check the model's name, and the base URL, which usually ends in /v1",
        }
    }

    pub(crate) fn set_key(&mut self, key: &str) {
        // Keys that are read from a file end in a newline.
        let key = key.trim();
        // One that is copied from a `curl` command starts with its scheme.
        let key = key.strip_prefix("Bearer ").unwrap_or(key).trim_start();
        self.secrets.add(key);
        self.key = (!key.is_empty()).then(|| key.to_owned());
    }

    pub(crate) fn set_header(&mut self, name: &str, value: &str) -> Result<(), BackendError> {
        let invalid = |message| BackendError::new(ErrorKind::Configuration, message);
        let name = HeaderName::try_from(name).map_err(|_| {
            invalid("a header's name may hold only letters, digits and dashes".to_owned())
        })?;
        let header = sensitive(value.trim()).ok_or_else(|| {
            invalid(format!("the value of the header `{name}` holds a control character"))
        })?;
        self.secrets.add_possible(value.trim());
        self.headers.insert(name, header);
        Ok(())
    }

    /// The headers of a request, with the key as a bearer token or in an `api-key` header.
    pub(crate) fn headers(&self, as_api_key: bool) -> Result<HeaderMap, BackendError> {
        let mut headers = self.headers.clone();
        if let Some(key) = &self.key {
            // A JSON Web Token, such as Azure's Entra token, is always a bearer token.
            let (name, value) = if as_api_key && !key.starts_with("eyJ") {
                (HeaderName::from_static("api-key"), sensitive(key))
            } else {
                (AUTHORIZATION, sensitive(&format!("Bearer {key}")))
            };
            let unfit = || {
                BackendError::new(
                    ErrorKind::Auth,
                    "the key holds a control character: copy it again",
                )
            };
            headers.entry(name).or_insert(value.ok_or_else(unfit)?);
        }
        Ok(headers)
    }
}

/// Parses an HTTP URL. The error does not quote it, since it may hold a key.
pub(crate) fn parse_url(text: &str) -> Result<Url, BackendError> {
    let reason = match Url::parse(text.trim()) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => return Ok(url),
        Err(error) if text.contains("://") => error.to_string(),
        _ => "it does not start with http:// or https://".to_owned(),
    };
    let message = format!(
        "the base URL is not valid ({reason}): it should look like http://localhost:11434/v1"
    );
    Err(BackendError::new(ErrorKind::Configuration, message))
}

/// Keeps the query, which `Url::join` would drop.
fn with_path(base: &Url, parent: &str, route: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{parent}{route}"));
    url
}

fn sensitive(value: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::from_str(value).ok()?;
    value.set_sensitive(true);
    Some(value)
}
