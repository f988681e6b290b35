use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Ticket {
    #[llm(length(max = 3))]
    urgent: bool,
    #[llm(range(min = 1))]
    summary: Option<String>,
    #[llm(pattern = "^[a-z]+$")]
    tags: Vec<String>,
    #[llm(each(format = "email"))]
    counts: Vec<u8>,
    #[llm(each(length(max = 9)))]
    title: String,
}

fn main() {}
