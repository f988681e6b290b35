//! The corpus's types.

use serde::{Deserialize, Serialize};
use structout_core::LlmSchema;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Category {
    Billing,
    Technical,
    Refund,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Priority {
    Low,
    Normal,
    High,
    Urgent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
pub(crate) struct Ticket {
    pub(crate) category: Category,
    pub(crate) priority: Priority,
    #[llm(length(max = 80))]
    pub(crate) summary: String,
    pub(crate) order_id: Option<String>,
    pub(crate) needs_human: bool,
    #[llm(range(min = 0.0, max = 1.0))]
    pub(crate) confidence: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
pub(crate) struct Product {
    pub(crate) name: String,
    #[llm(range(min = 0.0))]
    pub(crate) price: f64,
    pub(crate) tags: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
pub(crate) struct Line {
    pub(crate) description: String,
    pub(crate) quantity: u32,
    pub(crate) unit_price: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
pub(crate) struct Invoice {
    pub(crate) number: String,
    pub(crate) total: f64,
    pub(crate) lines: Vec<Line>,
    pub(crate) note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Action {
    Search { query: String, limit: u8 },
    Reply { text: String },
    Escalate,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
pub(crate) struct Step {
    pub(crate) thought: String,
    pub(crate) action: Action,
}
