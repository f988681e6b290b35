use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Order {
    #[llm(multiple_of = 0)]
    price: f64,
    #[llm(multiple_of = 0.5)]
    boxes: u32,
    #[llm(length(max = 2.5))]
    code: String,
    #[llm(range(max = f64::INFINITY))]
    weight: f64,
    #[llm(range(max = "9"))]
    count: u8,
}

fn main() {}
