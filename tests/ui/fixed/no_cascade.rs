use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Point([f64; 2]);

#[derive(Deserialize, LlmSchema)]
struct Place {
    name: String,
    #[llm(entries)]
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

#[test]
fn works() {
    crate::reads::<Trip>(r#"{"points":[[1,2]],"name":"","tags":[]}"#);
}
