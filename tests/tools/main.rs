//! An enum as a set of tools.

mod arguments;
mod definitions;
mod tagging;
mod turns;

use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Tool {
    /// Finds an order.
    LookUp {
        /// As printed on the receipt.
        order_id: String,
    },
    /// Pays money back.
    Refund {
        #[llm(range(min = 1))]
        cents: u32,
    },
    /// Calls a person.
    Escalate,
}

const LOOK_UP: &str = r#"{"order_id":"A-1"}"#;
