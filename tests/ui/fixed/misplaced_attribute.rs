use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(name = "Person")]
struct Contact {
    #[llm(length(max = 9))]
    name: String,
    #[serde(skip)]
    visits: u8,
}

#[derive(Deserialize, LlmSchema)]
#[serde(from = "String")]
#[llm(format = "email")]
struct Email(String);

impl From<String> for Email {
    fn from(text: String) -> Self {
        Self(text)
    }
}

#[test]
fn works() {
    crate::reads::<Contact>(r#"{"name":""}"#);
    crate::reads::<Email>(r#"{"value":"a@example.com"}"#);
}
