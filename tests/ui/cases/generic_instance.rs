use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Page<T> {
    #[llm(each(length(max = 9)))]
    items: Vec<T>,
}

#[derive(Deserialize, LlmSchema)]
struct Search {
    counts: Page<u32>,
}

fn main() {}
