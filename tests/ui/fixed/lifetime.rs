use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Quote {
    text: String,
}

#[test]
fn works() {
    crate::reads::<Quote>(r#"{"text":""}"#);
}
