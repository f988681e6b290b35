use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Account {
    #[llm(pattern = "^(+47)")]
    phone: String,
    #[llm(pattern = "^(?!admin)")]
    login: String,
    #[llm(pattern = r"^\p{L}+$")]
    name: String,
    #[llm(pattern = "(?i)^no$")]
    country: String,
    #[llm(pattern = "^(a{100}){100}$")]
    padding: String,
}

fn main() {}
