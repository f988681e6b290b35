//! The three types whose prompts are compared with BAML's. `yardstick.baml` has them in its terms.

use fastrand::Rng;
use garde::Validate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use structout_core::LlmSchema;

use crate::documents::words::{decimal, maybe, phrase, pick, several, word};
use crate::documents::{Sample, Spoil};

/// A customer's support request.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
pub struct Ticket {
    /// Main topic; other when unsure.
    category: Category,
    priority: Priority,
    /// One sentence, no personal data.
    #[llm(length(max = 80))]
    #[garde(length(chars, max = 80))]
    summary: String,
    /// Null unless the customer gave one.
    #[llm(pattern = "^A[0-9]{4}$")]
    #[garde(pattern("^A[0-9]{4}$"))]
    order_id: Option<String>,
    #[llm(length(max = 5))]
    #[garde(length(max = 5))]
    tags: Vec<String>,
    needs_human: bool,
    #[llm(range(min = 0.0, max = 1.0))]
    #[garde(range(min = 0.0, max = 1.0))]
    confidence: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, LlmSchema, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Category {
    /// Charges, invoices and refunds.
    Billing,
    /// Something does not work.
    Technical,
    Account,
    Other,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, LlmSchema, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Priority {
    Low,
    Normal,
    High,
    Urgent,
}

impl Sample for Ticket {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        use Category::{Account, Billing, Other, Technical};
        use Priority::{High, Low, Normal, Urgent};
        Self {
            category: pick(rng, &[Billing, Technical, Account, Other]),
            priority: pick(rng, &[Low, Normal, High, Urgent]),
            summary: phrase(rng, 8..=14).chars().take(80).collect(),
            order_id: maybe(rng, order_id),
            tags: several(rng, 1..=5, word),
            needs_human: rng.bool(),
            confidence: decimal(rng, 1),
        }
    }
}

impl Spoil for Ticket {
    fn spoil(&mut self, rng: &mut Rng) {
        for _ in 0..2 {
            match rng.u8(..4) {
                0 => self.summary = phrase(rng, 20..=24) + " and it has happened twice before, too",
                1 => self.order_id = Some(format!("#{}", rng.u16(..))),
                2 => self.tags = several(rng, 6..=7, word),
                _ => self.confidence = rng.u8(50..100).into(),
            }
        }
    }
}

fn order_id(rng: &mut Rng) -> String {
    format!("A{}", rng.u16(1000..10_000))
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
pub struct Invoice {
    number: String,
    #[llm(format = "date")]
    #[garde(custom(is_date))]
    issued: String,
    #[garde(dive)]
    seller: Party,
    /// Who has to pay.
    #[garde(dive)]
    buyer: Party,
    #[llm(length(min = 1))]
    #[garde(length(min = 1), dive)]
    lines: Vec<Line>,
    /// Including tax.
    total: f64,
    note: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
struct Party {
    name: String,
    #[llm(format = "email")]
    #[garde(email)]
    email: Option<String>,
    #[garde(dive)]
    address: Address,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
struct Address {
    street: String,
    city: String,
    /// Two-letter ISO code.
    #[llm(pattern = "^[A-Z]{2}$")]
    #[garde(pattern("^[A-Z]{2}$"))]
    country: String,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
struct Line {
    description: String,
    #[llm(range(min = 1))]
    #[garde(range(min = 1))]
    quantity: u32,
    /// Before tax.
    #[llm(range(min = 0.0))]
    #[garde(range(min = 0.0))]
    unit_price: f64,
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "garde sets the signature")]
fn is_date(text: &str, (): &()) -> garde::Result {
    text.parse::<jiff::civil::Date>().map(drop).map_err(|_| garde::Error::new("not a date"))
}

impl Sample for Invoice {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let party = |rng: &mut Rng| Party {
            name: phrase(rng, 1..=2),
            email: maybe(rng, |rng| format!("{}@{}.example", word(rng), word(rng))),
            address: Address {
                street: phrase(rng, 2..=3),
                city: word(rng),
                country: pick(rng, &["DE", "FR", "US", "JP"]).into(),
            },
        };
        let line = |rng: &mut Rng| Line {
            description: phrase(rng, 1..=4),
            quantity: rng.u32(1..30),
            unit_price: decimal(rng, 200),
        };
        Self {
            number: rng.u32(1000..1_000_000).to_string(),
            issued: format!("20{}-{:02}-{:02}", rng.u8(10..30), rng.u8(1..=12), rng.u8(1..=28)),
            seller: party(rng),
            buyer: party(rng),
            lines: several(rng, 1..=2, line),
            total: decimal(rng, 5000),
            note: maybe(rng, word),
        }
    }
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
pub struct Step {
    /// Think before acting.
    thought: String,
    #[garde(dive)]
    action: Action,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[garde(allow_unvalidated)]
enum Action {
    /// Look in the help centre.
    Search {
        query: String,
        #[llm(range(min = 1, max = 20))]
        #[garde(range(min = 1, max = 20))]
        limit: u8,
    },
    Refund {
        order_id: String,
        /// In the order's currency.
        #[llm(range(max = 500.0))]
        #[garde(range(max = 500.0))]
        amount: f64,
    },
    /// Answer the customer and stop.
    Reply { text: String },
    /// Hand over to a person.
    Escalate,
}

impl Sample for Step {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let action = match rng.u8(..4) {
            0 => Action::Search { query: phrase(rng, 3..=8), limit: rng.u8(1..=20) },
            1 => Action::Refund { order_id: order_id(rng), amount: decimal(rng, 500) },
            2 => Action::Reply { text: phrase(rng, 10..=25) },
            _ => Action::Escalate,
        };
        Self { thought: phrase(rng, 15..=35), action }
    }
}
