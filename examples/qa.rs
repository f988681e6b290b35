//! A question bot that remembers the conversation, as prose summaries instead of JSON.
//!
//! The offline replies are scripted, so that one echoes the wrong id. Their latency is virtual.

mod support;

use std::collections::HashMap;
use std::time::Duration;

use serde::Deserialize;
use structout_core::testing::Step;
use structout_core::{Error, LlmSchema, Messages, Reject, Task};

/// The answer to the latest question.
#[derive(Debug, Deserialize, LlmSchema)]
struct Answer {
    /// The id in front of the question, exactly as given.
    question_id: String,
    #[llm(length(min = 1, max = 300))]
    #[serde(rename = "answer")]
    text: String,
    category: Category,
    #[llm(range(min = 0.0, max = 1.0))]
    confidence: f64,
    /// Books or sites, only if you are sure of them.
    #[llm(length(max = 3))]
    sources: Vec<String>,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Category {
    Tech,
    Life,
    Career,
    Other,
}

const MAX_QUESTION_CHARS: usize = 500;
const REMEMBERED_TURNS: usize = 5;

struct Bot {
    task: Task<Answer>,
    history: Messages,
    answered: HashMap<String, String>,
}

impl Bot {
    async fn reply_to(&mut self, question: &str) -> Result<String, Error> {
        let question = question.trim();
        if !(1..=MAX_QUESTION_CHARS).contains(&question.chars().count()) {
            return Ok(format!("Please ask in 1 to {MAX_QUESTION_CHARS} characters."));
        }
        if let Some(text) = self.answered.get(&question.to_lowercase()) {
            return Ok(format!("As I said: {text}"));
        }

        let id = format!("q{}", self.answered.len() + 1);
        let asked = format!("{id}: {question}");
        let task = self.task.clone().check(move |answer: &Answer| {
            let echoed = answer.question_id == id;
            if echoed {
                Ok(())
            } else {
                Err(Reject::retry("/question_id", format!("must be {id}")))
            }
        });
        let done = task.chat(&mut self.history, asked).await?;

        let Answer { text, category, confidence, sources, .. } = done.value;
        self.history.summarize_last(&format!("I answered: {text}"));
        self.history.keep_last(REMEMBERED_TURNS);
        self.answered.insert(question.to_lowercase(), text.clone());
        let (time, attempts) = (done.record.elapsed.as_millis(), done.record.attempts.len());
        Ok(format!(
            "{text}\n  [{category:?}, confidence {confidence}, sources {sources:?}, \
             {time} ms, attempts: {attempts}]"
        ))
    }
}

const SCRIPT: [&str; 3] = [
    r#"{"question_id": "q1", "answer": "A reference to a value that something else owns.",
        "category": "tech", "confidence": 0.95, "sources": ["The Rust Programming Language"]}"#,
    r#"{"question_id": "q1", "answer": "Yes: interviews for Rust jobs often ask about it.",
        "category": "career", "confidence": 0.7, "sources": []}"#,
    r#"{"question_id": "q2", "answer": "Yes: interviews for Rust jobs often ask about it.",
        "category": "career", "confidence": 0.7, "sources": []}"#,
];

#[tokio::main]
async fn main() -> support::Result {
    let script = SCRIPT.map(|reply| Step::text(reply).after(Duration::from_millis(400)));
    let extractor = support::scripted(script)?;
    let task = extractor.task().system("Answer briefly, and say so when you do not know.");
    let mut bot = Bot { task, history: Messages::new(), answered: HashMap::new() };

    let overlong = "Why? ".repeat(200);
    let borrow = "What is a borrow in Rust?";
    for question in [borrow, "", "Should I learn that for a job?", &overlong, borrow] {
        println!("> {question:.60}");
        match bot.reply_to(question).await {
            Ok(reply) => println!("  {reply}"),
            Err(error) => println!("  no answer: {error}"),
        }
    }
    Ok(())
}
