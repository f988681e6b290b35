use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Address {
    city: String,
}

#[derive(Deserialize, LlmSchema)]
struct Customer {
    address: Address,
}

#[test]
fn works() {
    crate::reads::<Customer>(r#"{"address":{"city":"Oslo"}}"#);
}
