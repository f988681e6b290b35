use serde::Deserialize;
use structout_core::LlmSchema;

type String = u32;

#[derive(Deserialize, LlmSchema)]
struct Count {
    #[llm(length(max = 3))]
    total: String,
}

fn main() {}
