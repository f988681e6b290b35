use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize)]
struct Tag(String);

#[derive(Deserialize, LlmSchema)]
struct Post {
    #[llm(as = String)]
    tags: Vec<Tag>,
}

fn main() {}
