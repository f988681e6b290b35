use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Quote<'a> {
    text: std::borrow::Cow<'a, str>,
}

fn main() {}
