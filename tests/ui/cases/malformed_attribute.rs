use serde::Deserialize;
use structout_core::LlmSchema;

const LIMIT: &str = "9";

#[derive(Deserialize, LlmSchema)]
#[llm = "An order"]
struct Order {
    #[llm(range(1..=5))]
    stars: u8,
    #[llm(range(max = LIMIT))]
    boxes: u8,
    #[llm(length = 3, local = true)]
    code: String,
    #[llm(pattern = CODE, validate = |_| Ok(()))]
    batch: String,
}

fn main() {}
