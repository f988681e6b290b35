//! The type under test, and the ways of asking for it.

use serde::Deserialize;
use structout_core::{Dialect, Extractor, LlmSchema, Mode, Task};

use crate::support::Result;

/// A customer's support request.
#[derive(Debug, Deserialize, LlmSchema)]
#[expect(dead_code, reason = "an evaluation compares the fields as JSON")]
pub(crate) struct Ticket {
    category: Category,
    /// Null unless the customer gave one.
    order_id: Option<String>,
    /// True only if the customer asks for haste.
    urgent: bool,
    #[llm(range(min = 0.0, max = 1.0))]
    confidence: f64,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Category {
    Billing,
    Shipping,
    Technical,
    Other,
}

/// Prompt mode, then four tasks that each differ from it in one thing.
pub(crate) const TASKS: [&str; 5] = ["prompt", "json", "strict", "no leniency", "JSON Schema"];

pub(crate) fn task(name: &str, extractor: &Extractor) -> Result<Task<Ticket>> {
    let schema = Ticket::schema();
    let reader = if name == "no leniency" { schema.exact() } else { schema.clone() };
    let task = extractor.task_with(reader).mode(Mode::Prompt).attempts(2);
    Ok(match name {
        "json" => task.mode(Mode::Json),
        "strict" => task.mode(Mode::Strict),
        "JSON Schema" => {
            // Only the type's notation changes. The rules after it stay.
            let ours = schema.instructions().to_string();
            let (_, rules) = ours.rsplit_once("```").ok_or("the type is not in a fence")?;
            let json_schema = schema.json_schema(Dialect::OpenAi)?;
            task.format_instructions(format!("JSON Schema:\n```json\n{json_schema}\n```{rules}"))
        }
        _ => task,
    })
}
