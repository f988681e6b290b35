//! The loop, on the scripted backend.

mod asking_again;
mod bulk;
mod checks;
mod conversations;
mod edges;
mod failures;
mod fallback;
mod limits;
mod long_numbers;
mod modes;
mod privacy;
mod prompt;
mod records;
mod roots;
mod scripted;

use std::time::Duration;

use serde::Deserialize;
use structout_core::backend::{Profile, Request};
use structout_core::testing::{Scripted, Step};
use structout_core::{Extractor, LlmSchema, Message, Record, Task, Verdict};

/// A review of a product.
#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
struct Review {
    /// Five is best.
    #[llm(range(min = 1, max = 5))]
    stars: u8,
}

const GOOD: &str = r#"{"stars":5}"#;
const BAD: [&str; 3] = [r#"{"stars":6}"#, r#"{"stars":7}"#, r#"{"stars":8}"#];
const INPUT: &str = "A superb kettle.";
const SECOND: Duration = Duration::from_secs(1);

/// A task, and the model behind it.
fn scripted(steps: impl IntoIterator<Item = impl Into<Step>>) -> (Task<Review>, Scripted) {
    let model = Scripted::new(steps);
    (Extractor::new(model.clone()).task(), model)
}

fn named(model: &str) -> Profile {
    Profile::new("test", model)
}

fn verdicts(record: &Record) -> Vec<Verdict> {
    record.attempts.iter().map(|attempt| attempt.verdict).collect()
}

fn texts(request: &Request) -> Vec<&str> {
    request.messages.iter().map(Message::text).collect()
}

fn system(request: &Request) -> &str {
    request.system.as_deref().unwrap_or_default()
}
