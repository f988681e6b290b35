//! A ticket that fills in while the model writes it: the summary types itself out, and each other
//! field appears once it is complete and valid.
//!
//! The offline replies are scripted. The first is invalid, so the model is asked again.

mod support;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use serde::Deserialize;
use structout_core::testing::Scripted;
use structout_core::{Event, LlmSchema};

/// A customer's support request.
#[derive(Debug, Deserialize, LlmSchema)]
struct Ticket {
    category: Category,
    /// One sentence, no personal data.
    #[llm(length(max = 120))]
    summary: String,
    /// Null unless the customer gave one.
    order_id: Option<String>,
    #[llm(range(min = 0.0, max = 1.0))]
    confidence: f64,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Category {
    Billing,
    Delivery,
    Other,
}

const MESSAGE: &str = "You charged me twice for order A-1042. Please send one payment back.";

const SCRIPT: [&str; 2] = [
    r#"{"category": "billing", "summary": "Charged twice.", "order_id": "A-1042", "confidence": 95}"#,
    r#"{"category": "billing", "summary": "The customer was charged twice and wants one payment back.",
        "order_id": "A-1042", "confidence": 0.95}"#,
];

#[tokio::main]
async fn main() -> support::Result {
    let extractor = support::extractor("scripted", Scripted::new(SCRIPT).chunk_size(4))?;
    // A script has no pace of its own.
    let is_paced = io::stdout().is_terminal() && support::client()?.is_none();

    println!("> {MESSAGE}");
    let mut events = extractor.task::<Ticket>().stream(MESSAGE);
    let mut typing = None;
    while let Some(event) = events.next().await {
        match event? {
            Event::Text { path, delta } => {
                if typing.as_ref() != Some(&path) {
                    print!("\n{path:>12}  ");
                }
                print!("{}", delta.replace(char::is_control, " "));
                typing = Some(path);
            }
            // A string that was typed out needs no second line.
            Event::Value { path, json } if typing.as_ref() != Some(&path) => {
                print!("\n{path:>12}  {json}");
            }
            Event::Restart => {
                println!("\n\nThat will not do. Starting over.");
                typing = None;
            }
            Event::Done(done) => {
                let Ticket { category, summary, order_id, confidence } = done.value;
                println!("\n\n= {category:?} ({confidence}), order {order_id:?}: {summary:?}");
                support::print_attempts(&done.record);
            }
            _ => {}
        }
        io::stdout().flush()?;
        if is_paced {
            tokio::time::sleep(Duration::from_millis(60)).await;
        }
    }
    Ok(())
}
