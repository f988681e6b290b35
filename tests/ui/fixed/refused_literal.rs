use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(name = "Screen_Size")]
enum Screen {
    #[serde(rename = "13in", alias = "13\"")]
    Small,
}

#[test]
fn works() {
    crate::reads::<Screen>(r#"{"value":"13in"}"#);
}
