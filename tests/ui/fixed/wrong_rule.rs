use serde::Deserialize;
use structout_core::LlmSchema;

fn not_blank(text: &str) -> Result<(), &'static str> {
    if text.is_empty() { Err("is blank") } else { Ok(()) }
}

#[derive(Deserialize, LlmSchema)]
struct Note {
    #[llm(validate = not_blank)]
    text: String,
}

#[test]
fn works() {
    crate::reads::<Note>(r#"{"text":"a"}"#);
}
