use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Audit {
    #[llm(description = "Who wrote it")]
    author: String,
}

#[derive(Deserialize, LlmSchema)]
struct Post {
    #[serde(flatten)]
    audit: Audit,
}

#[test]
fn works() {
    crate::reads::<Post>(r#"{"author":"a"}"#);
}
