use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Route {
    stops: Vec<[f64; 2]>,
}

#[derive(Deserialize, LlmSchema)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize, LlmSchema)]
enum Step {
    Move { x: i32, y: i32 },
}

#[test]
fn works() {
    crate::reads::<Route>(r#"{"stops":[[1,2]]}"#);
    crate::reads::<Point>(r#"{"x":1,"y":2}"#);
    crate::reads::<Step>(r#"{"value":{"Move":{"x":1,"y":2}}}"#);
}
