use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Event {
    #[llm(entries)]
    payload: std::collections::BTreeMap<String, structout_core::Scalar>,
    id: u64,
    note: Option<String>,
}

#[test]
fn works() {
    crate::reads::<Event>(r#"{"payload":[{"key":"a","value":true}],"id":1,"note":null}"#);
}
