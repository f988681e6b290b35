//! Saves what a real model answered, and plays it back, so that a slow run is needed only once.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use structout_core::backend::Finish;
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Observation, Observer};

use crate::support::Result;

const UNRECORDED: &str = "the recording has no reply to a request: set STRUCTOUT_MODEL";

/// One line of a recording.
#[derive(Serialize, Deserialize)]
struct Exchange {
    task: String,
    input: String,
    asked_again: bool,
    reply: String,
    cut_off: bool,
    tokens: (u64, u64),
    seconds: f64,
}

/// Appends each reply that `task` gets to `file`.
pub(crate) fn recorder(task: &'static str, file: File) -> impl Observer {
    move |call: &Observation<'_>| {
        for answer in call.answers() {
            let attempt = &call.record().attempts[answer.attempt];
            let exchange = Exchange {
                task: task.into(),
                input: call.input()[0].text().into(),
                asked_again: answer.attempt > 0,
                reply: answer.reply.text.clone(),
                cut_off: answer.reply.finish == Finish::CutOff,
                tokens: (attempt.usage.input.unwrap_or(0), attempt.usage.output.unwrap_or(0)),
                seconds: (attempt.elapsed.as_secs_f64() * 10.0).round() / 10.0,
            };
            let line = serde_json::to_string(&exchange).expect("it is plain data");
            writeln!(&file, "{line}").expect("the recording can be written");
        }
    }
}

/// A model that answers as the real one did for `task`.
pub(crate) fn player(task: &str, recording: &str) -> Result<Scripted> {
    let mut steps = HashMap::new();
    for line in recording.lines() {
        let Exchange { task: of, input, asked_again, reply, cut_off, tokens, seconds } =
            serde_json::from_str(line)?;
        if of == task {
            let step = if cut_off { Step::cut_off(reply) } else { Step::text(reply) };
            let step = step.usage(tokens.0, tokens.1).after(Duration::from_secs_f64(seconds));
            steps.insert((input, asked_again), step);
        }
    }
    Ok(Scripted::from_fn(move |request| {
        let key = (request.messages[0].text().to_owned(), request.messages.len() > 1);
        let missing = || Step::error(ErrorKind::Configuration, UNRECORDED);
        steps.get(&key).cloned().unwrap_or_else(missing)
    }))
}
