use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Audit {
    author: String,
}

#[derive(Deserialize, LlmSchema)]
enum Level {
    Low,
}

#[derive(Deserialize, LlmSchema)]
struct Document {
    #[serde(flatten)]
    audit: Option<Audit>,
    #[serde(flatten)]
    level: Level,
    #[serde(flatten)]
    extra: std::collections::HashMap<String, String>,
}

fn main() {}
