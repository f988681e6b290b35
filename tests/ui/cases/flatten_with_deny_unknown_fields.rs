use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Inner {
    id: u32,
}

#[derive(Deserialize, LlmSchema)]
struct Middle {
    #[serde(flatten)]
    inner: Inner,
}

#[derive(Deserialize, LlmSchema)]
#[serde(deny_unknown_fields)]
struct Outer {
    #[serde(flatten)]
    middle: Middle,
}

fn main() {}
