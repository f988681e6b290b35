//! Valid is not the same as right: an async check holds a refund to the order's real amount.
//!
//! The offline replies are scripted, so that the first refund is too large.

mod support;

use serde::Deserialize;
use structout_core::backend::async_trait;
use structout_core::{Check, LlmSchema, Reject};

/// What to do about a request for a refund.
#[derive(Debug, Deserialize, LlmSchema)]
struct Decision {
    action: Action,
    /// Null unless the customer gave one.
    order_id: Option<String>,
    /// What to pay back; 0 unless the action is refund.
    #[llm(range(min = 0.0), multiple_of = 0.01)]
    amount: f64,
    currency: Currency,
    /// Working days until the money arrives.
    #[llm(range(max = 30))]
    days_until_paid: u8,
    #[llm(range(min = 0.0, max = 1.0))]
    confidence: f64,
    /// What the customer must still tell us. List it here instead of guessing.
    missing_info: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Refund,
    Decline,
    AskForMore,
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(rename_all = "UPPERCASE")]
enum Currency {
    Usd,
    Eur,
    Cny,
}

/// Stands in for a database.
struct Orders;

impl Orders {
    async fn paid(&self, id: &str) -> std::io::Result<Option<(f64, Currency)>> {
        tokio::task::yield_now().await;
        Ok((id == "A-1042").then_some((59.90, Currency::Eur)))
    }
}

#[async_trait]
impl Check<Decision> for Orders {
    async fn check(&self, decision: &Decision) -> Result<(), Reject> {
        if decision.action != Action::Refund {
            return Ok(());
        }
        let id = decision.order_id.as_deref().unwrap_or_default();
        // A database that is down is not the model's fault, so that aborts.
        let Some((paid, currency)) = self.paid(id).await.map_err(Reject::abort)? else {
            return Err(Reject::retry("/order_id", "there is no such order; ask for its id"));
        };
        if decision.amount > paid || decision.currency != currency {
            let why = format!("the customer paid only {paid:.2} {currency:?}");
            return Err(Reject::retry("/amount", why));
        }
        Ok(())
    }
}

const REQUESTS: [&str; 2] = [
    "The kettle from order A-1042 arrived broken. I want my 599 euros back.",
    "The shoes do not fit. Please refund them.",
];

const SCRIPT: [&str; 3] = [
    r#"{"action": "refund", "order_id": "A-1042", "amount": 599.00, "currency": "EUR",
        "days_until_paid": 5, "confidence": 0.95, "missing_info": []}"#,
    r#"{"action": "refund", "order_id": "A-1042", "amount": 59.90, "currency": "EUR",
        "days_until_paid": 5, "confidence": 0.9, "missing_info": []}"#,
    r#"{"action": "ask_for_more", "order_id": null, "amount": 0, "currency": "EUR",
        "days_until_paid": 0, "confidence": 0.8, "missing_info": ["order id"]}"#,
];

#[tokio::main]
async fn main() -> support::Result {
    let decide = support::scripted(SCRIPT)?
        .task::<Decision>()
        .system("You decide on refunds. They take 5 working days. Never guess an order id.")
        .check(Orders);

    for request in REQUESTS {
        println!("> {request}");
        match decide.run(request).await {
            Ok(done) => {
                support::print_attempts(&done.record);
                announce(&done.value);
            }
            Err(error) => println!("  no decision: {error}"),
        }
    }
    Ok(())
}

fn announce(decision: &Decision) {
    let Decision { amount, currency, days_until_paid: days, confidence, .. } = decision;
    match decision.action {
        Action::Refund => print!("  refund {amount:.2} {currency:?} within {days} days"),
        Action::Decline => print!("  decline"),
        Action::AskForMore => print!("  ask for: {}", decision.missing_info.join(", ")),
    }
    println!(" (confidence {confidence})");
}
