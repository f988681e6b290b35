use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Audit {
    author: String,
}

#[derive(Deserialize, LlmSchema)]
struct Post {
    #[serde(flatten)]
    #[llm(description = "Who wrote it")]
    audit: Audit,
}

fn main() {}
