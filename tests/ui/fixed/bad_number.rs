use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Order {
    #[llm(multiple_of = 0.01)]
    price: f64,
    #[llm(multiple_of = 0.5)]
    boxes: f32,
    #[llm(length(max = 2))]
    code: String,
    weight: f64,
    #[llm(range(max = 9))]
    count: u8,
}

#[test]
fn works() {
    crate::reads::<Order>(r#"{"price":0.07,"boxes":1.5,"code":"ab","weight":1,"count":9}"#);
}
