use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(anthropic))]
struct Comment {
    replies: Vec<Comment>,
}

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(openai, gemini))]
enum Filter {
    Any,
    Not(Box<Filter>),
}

fn main() {}
