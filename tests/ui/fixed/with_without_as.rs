use serde::Deserialize;
use structout_core::LlmSchema;

fn length<'de, D: serde::Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    String::deserialize(from).map(|text| text.len())
}

#[derive(Deserialize, LlmSchema)]
struct Word {
    #[serde(deserialize_with = "length")]
    #[llm(as = String)]
    letters: usize,
}

#[test]
fn works() {
    crate::reads::<Word>(r#"{"letters":"abc"}"#);
}
