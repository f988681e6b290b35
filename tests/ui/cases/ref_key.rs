use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(local))]
struct Citation {
    #[serde(rename = "$ref")]
    target: String,
}

fn main() {}
