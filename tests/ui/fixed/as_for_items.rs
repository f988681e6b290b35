use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize)]
struct Tag(String);

#[derive(Deserialize, LlmSchema)]
struct Post {
    #[llm(as = Vec<String>)]
    tags: Vec<Tag>,
}

#[test]
fn works() {
    crate::reads::<Post>(r#"{"tags":["a"]}"#);
}
