//! What the examples share: picking a model, and showing a record.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `STRUCTOUT_MODEL` | `preset/model`, such as `openai/gpt-4o-mini`. Unset, the example runs offline |
//! | `STRUCTOUT_BASE_URL` | Any compatible server. `STRUCTOUT_MODEL` is then just the model's name |
//! | `STRUCTOUT_RECORD` | A file in which to save a real model's replies, for [`recorded`] |
#![allow(dead_code, reason = "each example uses only a part")]

use std::sync::Mutex;
use std::{env, fs};

use serde::{Deserialize, Serialize};
use structout_core::testing::{Scripted, Step};
use structout_core::{Extractor, Observation, Observer, Record};
use structout_openai::Client;

/// What an example's `main` returns.
pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The real model that the environment names, or else one that follows `script`.
pub(crate) fn scripted(script: impl IntoIterator<Item = impl Into<Step>>) -> Result<Extractor> {
    extractor("scripted", Scripted::new(script))
}

/// The real model that the environment names, or else a replay of `recording`.
pub(crate) fn recorded(recording: &str) -> Result<Extractor> {
    let Recording { model, replies } = serde_json::from_str(recording)?;
    extractor(&format!("replayed from a real run of {model}"), Scripted::new(replies))
}

/// The real model that the environment names, or else `offline`, whose `origin` is announced.
pub(crate) fn extractor(origin: &str, offline: Scripted) -> Result<Extractor> {
    let Some(client) = client()? else {
        eprintln!("Offline: the replies are {origin}. Set STRUCTOUT_MODEL to call a real model.\n");
        return Ok(Extractor::new(offline));
    };
    let extractor = Extractor::new(client);
    Ok(match variable("STRUCTOUT_RECORD") {
        Some(path) => extractor.observe(Recorder { path, recording: Mutex::default() }),
        None => extractor,
    })
}

/// The real model that the environment names, if it names one.
pub(crate) fn client() -> Result<Option<Client>> {
    Ok(match (variable("STRUCTOUT_MODEL"), variable("STRUCTOUT_BASE_URL")) {
        (None, _) => None,
        (Some(model), Some(url)) => Some(Client::new(url, model)?),
        (Some(model), None) => Some(Client::from_env(&model)?),
    })
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// Prints what was repaired on the spot, and what the model was asked to correct.
pub(crate) fn print_attempts(record: &Record) {
    for attempt in &record.attempts {
        for fix in &attempt.repairs {
            println!("  repaired: {}", fix.kind.name());
        }
        for fault in &attempt.violations {
            let place = if fault.path.is_empty() { "the reply" } else { &fault.path };
            println!("  asked again: {place} failed `{}`", fault.rule);
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Recording {
    model: String,
    replies: Vec<String>,
}

struct Recorder {
    path: String,
    recording: Mutex<Recording>,
}

impl Observer for Recorder {
    fn observe(&self, call: &Observation<'_>) {
        let mut recording = self.recording.lock().expect("no observer panicked");
        for answer in call.answers() {
            recording.model.clone_from(&call.record().attempts[answer.attempt].model);
            recording.replies.push(answer.reply.text.clone());
        }
        let json = serde_json::to_string_pretty(&*recording).expect("it holds only strings");
        if let Err(error) = fs::write(&self.path, json + "\n") {
            eprintln!("cannot save the replies in {}: {error}", self.path);
        }
    }
}
