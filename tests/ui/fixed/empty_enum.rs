use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
enum Never {
    Once,
}

#[test]
fn works() {
    crate::reads::<Never>(r#"{"value":"Once"}"#);
}
