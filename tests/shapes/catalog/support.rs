//! Three types as an application would write them. They are the yardstick for prompt size.

use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Ticket>().known(Known::TextLength),
        shape::<Invoice>().known(Known::Capacity),
        shape::<Step>(),
    ]
}

types! {
    /// A customer's support request.
    pub(crate) struct Ticket {
        /// Main topic; other when unsure.
        category: Category,
        priority: Priority,
        /// One sentence, no personal data.
        #[llm(length(max = 80))]
        summary: String,
        /// Null unless the customer gave one.
        #[llm(pattern = "^A[0-9]{4}$")]
        order_id: Option<String>,
        #[llm(length(max = 5))]
        tags: Vec<String>,
        needs_human: bool,
        #[llm(range(min = 0.0, max = 1.0))]
        confidence: f64,
    }

    #[serde(rename_all = "lowercase")]
    pub(crate) enum Category {
        /// Charges, invoices and refunds.
        Billing,
        /// Something does not work.
        Technical,
        Account,
        Other,
    }

    #[serde(rename_all = "lowercase")]
    enum Priority { Low, Normal, High, Urgent }

    pub(crate) struct Invoice {
        number: String,
        #[llm(format = "date")]
        issued: String,
        seller: Party,
        /// Who has to pay.
        buyer: Party,
        #[llm(length(min = 1))]
        lines: Vec<Line>,
        /// Including tax.
        total: f64,
        note: Option<String>,
    }

    pub(crate) struct Party {
        name: String,
        #[llm(format = "email")]
        email: Option<String>,
        address: Address,
    }

    struct Address {
        street: String,
        city: String,
        /// Two-letter ISO code.
        #[llm(pattern = "^[A-Z]{2}$")]
        country: String,
    }

    struct Line {
        description: String,
        #[llm(range(min = 1))]
        quantity: u32,
        /// Before tax.
        #[llm(range(min = 0.0))]
        unit_price: f64,
    }

    pub(crate) struct Step {
        /// Think before acting.
        thought: String,
        action: Action,
    }

    #[serde(tag = "kind", rename_all = "lowercase")]
    pub(crate) enum Action {
        /// Look in the help centre.
        Search {
            query: String,
            #[llm(range(min = 1, max = 20))]
            limit: u8,
        },
        Refund {
            order_id: String,
            /// In the order's currency.
            #[llm(range(max = 500.0))]
            amount: f64,
        },
        /// Answer the customer and stop.
        Reply { text: String },
        /// Hand over to a person.
        Escalate,
    }
}
