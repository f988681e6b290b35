use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Price {
    #[llm(range(max = 100), local)]
    euros: u32,
}

#[derive(Deserialize, LlmSchema)]
struct Offer {
    price: Option<Price>,
}

#[test]
fn works() {
    crate::reads::<Offer>(r#"{"price":{"euros":1}}"#);
}
