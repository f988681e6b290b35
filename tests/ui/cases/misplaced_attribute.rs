use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(length(max = 9))]
struct Contact {
    #[llm(name = "Person")]
    name: String,
    #[serde(skip)]
    #[llm(range(max = 9))]
    visits: u8,
}

#[derive(Deserialize, LlmSchema)]
#[serde(from = "String")]
struct Email(#[llm(format = "email")] String);

impl From<String> for Email {
    fn from(text: String) -> Self {
        Self(text)
    }
}

fn main() {}
