use serde::Deserialize;
use structout_core::LlmSchema;

fn origin<'de, D: serde::Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    String::deserialize(from).map(|text| u8::from(text == "top"))
}

#[derive(Deserialize, LlmSchema)]
enum Place {
    #[serde(deserialize_with = "origin")]
    Corner(#[llm(as = String)] u8),
}

#[test]
fn works() {
    crate::reads::<Place>(r#"{"value":{"Corner":"top"}}"#);
}
