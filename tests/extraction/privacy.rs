//! A private string is planted wherever text can go, and must reach no log.

use std::collections::BTreeMap;
use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use structout_core::backend::BackendError;
use structout_core::testing::{Scripted, Step};
use structout_core::{Extractor, LlmSchema, Observation, Reject};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::{BAD, GOOD, INPUT, scripted};

const PRIVATE: &str = "hunter2";

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(deny_unknown_fields)]
struct Scores {
    #[llm(entries)]
    scores: BTreeMap<String, u8>,
}

/// Collects every field of every span and event, and whatever else it is given.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

impl Log {
    fn write(&self, name: &str, value: &dyn Debug) {
        writeln!(self.0.lock().unwrap(), "{name}={value:?}").unwrap();
    }

    fn visitor(&self) -> impl FnMut(&Field, &dyn Debug) {
        |field, value| self.write(field.name(), value)
    }
}

impl Subscriber for Log {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }
    fn new_span(&self, span: &Attributes<'_>) -> Id {
        span.record(&mut self.visitor());
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, values: &Record<'_>) {
        values.record(&mut self.visitor());
    }
    fn event(&self, event: &Event<'_>) {
        event.record(&mut self.visitor());
    }
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[tokio::test]
async fn no_error_record_or_span_holds_the_users_or_the_models_text() {
    let log = Log::default();
    // A scoped subscriber would race with the other tests over tracing's cache of call sites.
    tracing::subscriber::set_global_default(log.clone()).unwrap();
    let steps = [
        Step::text(PRIVATE).usage(11, 7),
        Step::cut_off(PRIVATE),
        BackendError::bad_output("bad output", PRIVATE).into(),
        format!(r#"{{"scores": "{PRIVATE}"}}"#).into(),
        format!(r#"{{"scores": {{"{PRIVATE}": "{PRIVATE}"}}}}"#).into(),
        format!(r#"{{"scores": {{}}, "{PRIVATE}": 1}}"#).into(),
        format!(r#"{{"scores": {{"{PRIVATE}": 1}}}}"#).into(),
        format!(r#"{{"scores": {{"{PRIVATE}": "2"}}}}"#).into(),
    ];
    for step in steps {
        let seen = log.clone();
        let extractor = Extractor::new(Scripted::new([step]))
            .observe(move |call: &Observation<'_>| seen.write("observed", call));
        let task =
            extractor.task::<Scores>().system(PRIVATE).attempts(1).check(|value: &Scores| {
                let path = format!("/scores/{PRIVATE}");
                let object = if value.scores[PRIVATE] == 1 { Reject::retry } else { Reject::flag };
                Err(object(path, PRIVATE))
            });
        log.write("setup", &(&extractor, &task));
        match task.run(PRIVATE).await {
            Ok(done) => log.write("record", &done.record),
            Err(error) => {
                assert!(error.reply().unwrap().contains(PRIVATE));
                log.write("error", &(error.to_string(), &error, error.record()));
            }
        }
    }

    let log = log.0.lock().unwrap().clone();
    assert!(!log.contains(PRIVATE), "{:?}", log.lines().find(|line| line.contains(PRIVATE)));
    for expected in [
        "/scores/*",
        "gen_ai.operation.name=\"chat\"",
        "gen_ai.request.model=\"scripted\"",
        "gen_ai.usage.input_tokens=11",
        "error.type=\"truncated\"",
    ] {
        assert!(log.contains(expected), "{expected}");
    }
}

#[tokio::test]
async fn a_record_holds_the_replies_when_asked() {
    let done = scripted([BAD[0], GOOD]).0.record_replies().run(INPUT).await.unwrap();
    let replies: Vec<_> = done.record.attempts.iter().map(|at| at.reply.as_deref()).collect();
    assert_eq!(replies, [Some(BAD[0]), Some(GOOD)]);
}
