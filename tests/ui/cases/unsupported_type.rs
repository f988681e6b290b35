use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Event {
    payload: serde_json::Value,
    id: u128,
    note: Option<Option<String>>,
}

fn main() {}
