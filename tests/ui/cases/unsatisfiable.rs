use serde::Deserialize;
use structout_core::LlmSchema;

const LONGEST: usize = 3;

#[derive(Deserialize, LlmSchema)]
#[llm(length(min = 5))]
struct Code(String);

#[derive(Deserialize, LlmSchema)]
struct Order {
    #[llm(range(min = 5, max = 1))]
    stars: u8,
    #[llm(range(min = 300))]
    age: u8,
    #[llm(range(exclusive_min = 1.0, max = 1.0))]
    share: f64,
    #[llm(range(min = 1, max = 9), multiple_of = 10)]
    boxes: u32,
    #[llm(length(max = LONGEST))]
    code: Code,
    #[llm(length(max = 1))]
    corner: [f64; 2],
    #[llm(format = "date", length(max = 8))]
    day: String,
    #[llm(range(min = 0.2, max = 0.8))]
    rating: Option<u8>,
    #[llm(range(max = -1))]
    debt: u32,
    #[llm(length(min = 3, max = 2))]
    tags: Vec<String>,
}

fn main() {}
