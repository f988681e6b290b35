//! Recognises an intent in JSON mode, first with free-form parameters and then, better, as an enum
//! whose variants say which parameters each intent needs.
//!
//! The offline replies are scripted.

mod support;

use std::collections::BTreeMap;

use serde::Deserialize;
use structout_core::{LlmSchema, Mode, Scalar};

/// What the customer wants.
#[derive(Debug, Deserialize, LlmSchema)]
struct Loose {
    intent: Name,
    #[llm(range(min = 0.0, max = 1.0))]
    confidence: f64,
    /// Details from the message, such as an order id.
    #[llm(entries)]
    params: BTreeMap<String, Scalar>,
    need_more_info: bool,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Name {
    SearchOrder,
    CancelOrder,
    Complaint,
    GeneralInquiry,
}

/// What the customer wants.
#[derive(Debug, Deserialize, LlmSchema)]
#[serde(tag = "intent", rename_all = "snake_case")]
enum Typed {
    SearchOrder {
        order_id: String,
    },
    CancelOrder {
        order_id: String,
        wants_refund: bool,
    },
    Complaint {
        about: String,
    },
    /// Also when the order id is missing.
    GeneralInquiry,
}

const MESSAGE: &str = "Please cancel order A-1042 and give me my money back.";

const SCRIPT: [&str; 2] = [
    r#"{"intent": "cancel_order", "confidence": 0.97, "need_more_info": false,
        "params": [{"key": "order", "value": "A-1042"}, {"key": "refund", "value": true}]}"#,
    r#"{"value": {"intent": "cancel_order", "order_id": "A-1042", "wants_refund": true}}"#,
];

#[tokio::main]
async fn main() -> support::Result {
    let extractor = support::scripted(SCRIPT)?;
    println!("> {MESSAGE}");

    // The model picks the keys, so the code cannot rely on any of them.
    match extractor.task::<Loose>().mode(Mode::Json).run(MESSAGE).await {
        Ok(done) => {
            let Loose { intent, confidence, params, need_more_info } = done.value;
            println!("  loose: {intent:?} ({confidence}) with {params:?}");
            println!("         needs more information: {need_more_info}");
        }
        Err(error) => println!("  loose: {error}"),
    }

    // Here a cancellation without an order id cannot reach the code at all.
    match extractor.task::<Typed>().mode(Mode::Json).run(MESSAGE).await.map(|done| done.value) {
        Ok(Typed::SearchOrder { order_id }) => println!("  typed: look up {order_id}"),
        Ok(Typed::CancelOrder { order_id, wants_refund }) => {
            println!("  typed: cancel {order_id}, refund: {wants_refund}");
        }
        Ok(Typed::Complaint { about }) => println!("  typed: apologise for {about}"),
        Ok(Typed::GeneralInquiry) => println!("  typed: ask what they need"),
        Err(error) => println!("  typed: {error}"),
    }
    Ok(())
}
