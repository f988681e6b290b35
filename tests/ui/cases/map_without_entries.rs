use serde::Deserialize;
use structout_core::LlmSchema;

type Counts = std::collections::BTreeMap<String, u32>;

#[derive(Deserialize, LlmSchema)]
struct Report {
    scores: std::collections::HashMap<String, u32>,
    history: Option<Vec<Counts>>,
    #[llm(entries)]
    title: String,
}

fn main() {}
