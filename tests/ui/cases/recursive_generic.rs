use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Tree<T> {
    value: T,
    children: Vec<Tree<T>>,
}

fn main() {}
