use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(anthropic))]
struct Comment {
    id: u32,
    parent_id: Option<u32>,
}

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(openai, gemini))]
enum Filter {
    Any,
    NoneOf(Vec<Filter>),
}

#[test]
fn works() {
    crate::reads::<Comment>(r#"{"id":1,"parent_id":null}"#);
    crate::reads::<Filter>(r#"{"value":{"NoneOf":["Any"]}}"#);
}
