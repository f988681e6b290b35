//! The schema and the prompt as text, as each request needs them.

use std::hint::black_box;

use anyhow::Result;
use schemars::JsonSchema;
use structout_core::{Dialect, LlmSchema};

use crate::figure::{Row, Run};
use crate::race::race;
use crate::types::yardstick::{Invoice, Ticket};

pub fn measure(run: &mut Run) -> Result<()> {
    texts::<Ticket>(run, "ticket")?;
    texts::<Invoice>(run, "invoice")
}

/// Asks for the schema anew, and for both of its texts.
pub fn render<T: LlmSchema>() {
    let schema = T::schema();
    black_box(schema.json_schema(Dialect::OpenAi).expect("the derive checked it").as_str());
    black_box(schema.prompt().as_str());
}

/// Only the JSON Schema, since schemars has no prompt.
pub fn render_with_peer<T: JsonSchema>() {
    black_box(serde_json::to_string(&schemars::schema_for!(T)).expect("a schema is JSON"));
}

fn texts<T: LlmSchema + JsonSchema>(run: &mut Run, name: &str) -> Result<()> {
    let row = Row::speed(format!("Schema and prompt text: {name}"), "schemars", 10.0, 10.0);
    run.add(row, None, &mut || Ok(race(1, &mut render::<T>, &mut render_with_peer::<T>)))
}
