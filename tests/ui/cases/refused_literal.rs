use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(name = "Screen<Size>")]
enum Screen {
    #[serde(rename = "13\"")]
    Small,
}

fn main() {}
