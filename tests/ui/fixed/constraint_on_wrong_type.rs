use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Ticket {
    urgent: bool,
    summary: Option<String>,
    #[llm(each(pattern = "^[a-z]+$"))]
    tags: Vec<String>,
    counts: Vec<u8>,
    #[llm(length(max = 9))]
    title: String,
}

#[test]
fn works() {
    crate::reads::<Ticket>(r#"{"urgent":true,"summary":null,"tags":["a"],"counts":[],"title":""}"#);
}
