use serde::Deserialize;
use structout_core::LlmSchema;

fn not_blank(text: &str) -> bool {
    !text.is_empty()
}

#[derive(Deserialize, LlmSchema)]
struct Note {
    #[llm(validate = not_blank)]
    text: String,
}

fn main() {}
