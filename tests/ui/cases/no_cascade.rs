use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Point(f64, f64);

#[derive(Deserialize, LlmSchema)]
struct Place {
    #[llm(colour = "red")]
    name: String,
    tags: std::collections::HashMap<String, String>,
}

#[derive(Deserialize, LlmSchema)]
struct Trip {
    #[llm(length(min = 1))]
    points: Vec<Point>,
    #[serde(flatten)]
    place: Place,
}

fn plan() -> structout_core::Schema<Trip> {
    Trip::schema()
}

fn main() {}
