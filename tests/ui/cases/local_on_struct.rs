use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Price {
    #[llm(range(max = 100))]
    euros: u32,
}

#[derive(Deserialize, LlmSchema)]
struct Offer {
    #[llm(local)]
    price: Option<Price>,
}

fn main() {}
