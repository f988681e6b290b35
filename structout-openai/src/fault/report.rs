//! Reading an error in any of the shapes that servers give it.

use std::time::Duration;

use serde_json::Value;
use structout_core::backend::Usage;

use crate::retry::seconds;

/// What a server says is wrong.
#[derive(Default)]
pub(crate) struct Report {
    /// The HTTP status, or the one that an error inside a 200 names.
    pub(crate) status: Option<u16>,
    /// Every symbolic code and type, in lower case.
    pub(crate) codes: Vec<String>,
    /// The request field at fault.
    pub(crate) param: String,
    pub(crate) message: String,
    /// The model's text, where Groq refuses it.
    pub(crate) failed_generation: Option<String>,
    pub(crate) retry_after: Option<Duration>,
    pub(crate) usage: Usage,
}

impl Report {
    /// Reads the body that came with an unsuccessful `status`.
    pub(crate) fn from_body(status: u16, body: &[u8]) -> Self {
        let text = String::from_utf8_lossy(body);
        let report = match serde_json::from_str(&text) {
            Ok(json) => Self::from_json(&json),
            // A gateway's page may repeat the whole request.
            Err(_) if text.trim_start().starts_with('<') => {
                Self::saying("an HTML page in place of the API's answer")
            }
            Err(_) if text.trim_start().starts_with(['{', '[']) => Self::default(),
            Err(_) => Self::saying(&text),
        };
        Self { status: Some(status), ..report }
    }

    pub(crate) fn saying(message: &str) -> Self {
        Self { message: message.to_owned(), ..Self::default() }
    }

    /// Reads an error object, bare or wrapped in `{"error": ..}` or in Gemini's array.
    pub(crate) fn from_json(json: &Value) -> Self {
        let outer = json.get(0).unwrap_or(json);
        let error = outer.get("error").filter(|error| !error.is_null()).unwrap_or(outer);
        let details = || error["details"].as_array().into_iter().flatten();
        let codes = [&error["code"], &error["type"], &error["status"], &outer["code"]]
            .into_iter()
            .chain(details().map(|detail| &detail["reason"]))
            .filter_map(Value::as_str);
        let status = [&error["code"], &error["status_code"]].into_iter().find_map(|code| {
            let status = code.as_u64().or_else(|| code.as_str()?.parse().ok())?;
            u16::try_from(status).ok().filter(|status| (400..600).contains(status))
        });
        // OpenRouter says "Provider returned error", and passes the real one on as text.
        let upstream =
            error["metadata"]["raw"].as_str().map(|raw| Self::from_body(0, raw.as_bytes()));
        let upstream = upstream.unwrap_or_default();
        let messages = [message(error), upstream.message];
        Self {
            status,
            codes: codes.map(str::to_lowercase).chain(upstream.codes).collect(),
            param: error["param"].as_str().unwrap_or_default().to_owned(),
            message: messages
                .into_iter()
                .filter(|message| !message.is_empty())
                .collect::<Vec<_>>()
                .join(": "),
            failed_generation: error["failed_generation"].as_str().map(str::to_owned),
            retry_after: details()
                .find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?)),
            usage: Usage::default(),
        }
    }

    /// The message, short of any text of the user or the model that the server appends to it.
    pub(crate) fn reason(&self) -> &str {
        let message = self.message.trim();
        let end = if message.starts_with("Failed to parse input") {
            message.find(':')
        } else {
            // vLLM prints Pydantic's errors, each with the offending input.
            [", 'input':", ", input_value="].iter().filter_map(|marker| message.find(marker)).min()
        };
        match &message[..end.unwrap_or(message.len())] {
            "" => self.codes.first().map_or("no reason given", String::as_str),
            reason => reason,
        }
    }
}

/// The words of an error. Mistral nests a list of validation errors, whose `input` is left out.
fn message(error: &Value) -> String {
    match error {
        Value::String(text) => text.clone(),
        Value::Array(errors) => errors.iter().map(message).collect::<Vec<_>>().join("; "),
        Value::Object(fields) => {
            let words = ["message", "detail", "msg", "error"]
                .iter()
                .find_map(|key| fields.get(*key))
                .map(message);
            let path: Vec<_> =
                error["loc"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
            let words = words.unwrap_or_default();
            if path.is_empty() { words } else { format!("{}: {words}", path.join(".")) }
        }
        _ => String::new(),
    }
}
