//! Making a client from a preset's name and its variables.

use reqwest::Url;
use structout_core::ErrorKind;
use structout_core::backend::BackendError;

use crate::Client;
use crate::endpoint::parse_url;
use crate::preset::Preset;

impl Client {
    /// A client for `preset/model`, such as `openai/gpt-4o-mini` or `ollama/qwen3:8b`, with the
    /// key and any other address taken from that preset's environment variables.
    ///
    /// The presets are `openai`, `azure`, `ollama`, `llamacpp`, `vllm`, `deepseek`, `qwen`, `groq`,
    /// `openrouter`, `xai`, `mistral` and `gemini`.
    ///
    /// # Errors
    ///
    /// If the preset is unknown, a variable that it needs is not set, or its address variable
    /// points at another provider, which must not get this key.
    pub fn from_env(preset_and_model: &str) -> Result<Self, BackendError> {
        Self::from_vars(preset_and_model, |name| std::env::var(name).ok())
    }

    /// Like [`Client::from_env`], with the variables looked up by `var`: in a secret store, say.
    ///
    /// # Errors
    ///
    /// As for [`Client::from_env`].
    pub fn from_vars(
        preset_and_model: &str,
        var: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, BackendError> {
        let Some((name, model)) = preset_and_model.trim().split_once('/') else {
            let message = format!(
                "name the model as `preset/model`, like `openai/gpt-4o-mini`: {}",
                Preset::choices()
            );
            return Err(BackendError::new(ErrorKind::Configuration, message));
        };
        let preset = Preset::named(name)?;
        let first_set = |names: &[&'static str]| {
            names
                .iter()
                .find_map(|name| Some((*name, var(name).filter(|value| !value.trim().is_empty())?)))
        };
        let missing = |kind, what, names: &[&str]| {
            BackendError::new(
                kind,
                format!("{} needs {what}: set {}", preset.name, names.join(" or ")),
            )
        };

        let mut client = match first_set(preset.url_vars) {
            Some((name, value)) => Self::new(base_url(preset, name, value.trim())?, model)?,
            None if preset.base_url.is_empty() => {
                return Err(missing(ErrorKind::Configuration, "its address", preset.url_vars));
            }
            None => Self::new(preset.base_url, model)?,
        };
        client.settings().preset = preset;
        match first_set(preset.key_vars) {
            Some((_, key)) => client = client.key(key),
            None if preset.is_hosted() => {
                return Err(missing(ErrorKind::Auth, "a key", preset.key_vars));
            }
            None => {}
        }
        for (name, header) in preset.header_vars {
            if let Some((_, value)) = first_set(&[name]) {
                client = client.header(header, value)?;
            }
        }
        Ok(client)
    }
}

/// The base URL that the variable `name` gives. Vendors' own variables name only the host.
fn base_url(preset: &Preset, name: &str, value: &str) -> Result<Url, BackendError> {
    let in_variable =
        |reason| BackendError::new(ErrorKind::Configuration, format!("{name}: {reason}"));
    let is_bare_host = name == "OLLAMA_HOST" && !value.contains("://");
    let text = if is_bare_host { ollama_host(value) } else { value.to_owned() };
    let mut url = parse_url(&text).map_err(|error| in_variable(error.to_string()))?;

    if let Some(other) = Preset::hosting(&url).filter(|other| other.name != preset.name) {
        let (ours, theirs) = (preset.name, other.name);
        let reason = format!(
            "it points at {theirs}, which must not get the key for {ours}: use `{theirs}/MODEL`"
        );
        return Err(in_variable(reason));
    }
    match (preset.name, url.path().trim_end_matches('/')) {
        ("azure", "" | "/openai") | ("groq", "") => url.set_path("/openai/v1"),
        (_, "") if !preset.is_hosted() => url.set_path("/v1"),
        _ => {}
    }
    Ok(url)
}

/// Ollama reads `host`, `host:port` and `:port`.
fn ollama_host(value: &str) -> String {
    match value.rsplit_once(':') {
        Some(("", port)) => format!("http://localhost:{port}"),
        Some((_, port)) if !port.ends_with(']') => format!("http://{value}"),
        _ => format!("http://{value}:11434"),
    }
}
