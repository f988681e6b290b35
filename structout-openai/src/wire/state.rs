//! Marking a reply's state with its source. Other servers and models refuse reasoning items and
//! signatures that they did not make.

use serde_json::{Value, json};

use super::Api;
use crate::client::Settings;

fn source(settings: &Settings, api: Api) -> String {
    format!("{} {} {}", settings.endpoint.origin, api.path(), settings.model)
}

pub(super) fn seal(content: Value, settings: &Settings, api: Api) -> Value {
    let mut state = json!({ "source": source(settings, api) });
    state["content"] = content;
    state
}

/// The content of `state`, if this server and model made it.
pub(super) fn open<'a>(
    state: Option<&'a Value>,
    settings: &Settings,
    api: Api,
) -> Option<&'a Value> {
    state.filter(|state| state["source"] == source(settings, api))?.get("content")
}
