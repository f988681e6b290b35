use serde::Deserialize;
use structout_core::LlmSchema;

type String = u32;

#[derive(Deserialize, LlmSchema)]
struct Count {
    #[llm(range(max = 3))]
    total: String,
}

#[test]
fn works() {
    crate::reads::<Count>(r#"{"total":3}"#);
}
