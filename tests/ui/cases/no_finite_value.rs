use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Chain {
    next: Box<Chain>,
}

#[derive(Deserialize, LlmSchema)]
enum Expression {
    Negate(Box<Expression>),
    Sum(#[llm(length(min = 2))] Vec<Expression>),
}

#[derive(Deserialize, LlmSchema)]
struct Maybe(Option<Box<Maybe>>);

#[derive(Deserialize, LlmSchema)]
struct Endless {
    #[serde(flatten)]
    more: Box<Endless>,
}

fn main() {}
