use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Route {
    stops: Vec<(f64, f64)>,
}

#[derive(Deserialize, LlmSchema)]
struct Point(f64, f64);

#[derive(Deserialize, LlmSchema)]
enum Step {
    Move(i32, i32),
}

fn main() {}
