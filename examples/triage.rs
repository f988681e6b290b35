//! Turns a customer's message into a ticket. The model gets one chance to repair a bad answer,
//! and after that a person takes over. A ticket with low confidence is flagged.
//!
//! Offline, it replays what SmolLM2-360M really answered through Ollama, from
//! `support/triage.json`. The messages were chosen to show the different endings. So small a model
//! gives valid tickets, but not always good ones.

mod support;

use serde::Deserialize;
use structout_core::{ErrorKind, Extracted, LlmSchema, Reject};

/// A customer's support request.
#[derive(Debug, Deserialize, LlmSchema)]
struct Ticket {
    category: Category,
    priority: Priority,
    /// One sentence, no personal data.
    #[llm(length(max = 80))]
    summary: String,
    /// Null unless the customer gave one. Never guess it.
    order_id: Option<String>,
    needs_human: bool,
    #[llm(range(min = 0.0, max = 1.0))]
    confidence: f64,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Category {
    Billing,
    Technical,
    Refund,
    /// When unsure.
    Other,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Priority {
    Low,
    Normal,
    High,
    /// Only for an outage or lost money.
    Urgent,
}

/// A small model needs to be shown. Each answer is checked against the type before any call.
const EXAMPLES: [(&str, &str); 3] = [
    (
        "You billed me double for order B-7.",
        r#"{"category": "billing", "priority": "urgent", "summary": "Billed double for one order",
            "order_id": "B-7", "needs_human": true, "confidence": 0.9}"#,
    ),
    (
        "The search page shows an error.",
        r#"{"category": "technical", "priority": "normal", "summary": "Search shows an error",
            "order_id": null, "needs_human": false, "confidence": 0.9}"#,
    ),
    (
        "Hi?",
        r#"{"category": "other", "priority": "low", "summary": "A greeting with no request",
            "order_id": null, "needs_human": false, "confidence": 0.4}"#,
    ),
];

const MESSAGES: [&str; 3] = [
    "The kettle that I ordered on Monday leaks, the lid does not close, the cable is too short \
     and the box was torn, so I want my money back.",
    "You billed me for my last order, but I never got it.",
    "I was charged twice for order A-1042.",
];

#[tokio::main]
async fn main() -> support::Result {
    let extractor = support::recorded(include_str!("support/triage.json"))?;
    let mut triage = extractor.task::<Ticket>().attempts(2).check(is_confident);
    for (message, ticket) in EXAMPLES {
        triage = triage.example(message, ticket);
    }

    for message in MESSAGES {
        println!("> {message}");
        // A closure check can hold what it needs: here, the message.
        let triage = triage.clone().check(move |ticket: &Ticket| quotes_the_order(ticket, message));
        match triage.run(message).await {
            Ok(done) => file(&done),
            Err(error) if matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Truncated) => {
                println!("  handed to a person: {error}");
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn is_confident(ticket: &Ticket) -> Result<(), Reject> {
    if ticket.confidence < 0.6 { Err(Reject::flag("/confidence", "is below 0.6")) } else { Ok(()) }
}

fn quotes_the_order(ticket: &Ticket, message: &str) -> Result<(), Reject> {
    match &ticket.order_id {
        Some(id) if id.is_empty() || !message.contains(id) => {
            Err(Reject::retry("/order_id", "the customer did not write this; use null"))
        }
        _ => Ok(()),
    }
}

fn file(done: &Extracted<Ticket>) {
    let Ticket { category, priority, summary, order_id, needs_human, confidence } = &done.value;
    support::print_attempts(&done.record);
    println!("  {category:?}, {priority:?}: {summary}");
    println!("  order: {order_id:?}, needs a human: {needs_human}, confidence: {confidence}");
    for flag in &done.flags {
        println!("  flagged: {} {}", flag.path(), flag.why());
    }
}
