use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Six<T> {
    a: Option<T>,
    b: Option<T>,
    c: Option<T>,
    d: Option<T>,
    e: Option<T>,
    f: Option<T>,
}

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(anthropic))]
struct Form {
    names: Vec<Six<String>>,
    counts: Vec<Six<u32>>,
    answers: Vec<Six<bool>>,
}

fn main() {}
