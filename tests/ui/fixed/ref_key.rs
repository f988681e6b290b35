use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(local))]
struct Citation {
    #[serde(alias = "$ref")]
    target: String,
}

#[test]
fn works() {
    crate::reads::<Citation>(r#"{"$ref":"a"}"#);
}
