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
struct Outer {
    #[serde(flatten)]
    middle: Middle,
}

#[test]
fn works() {
    crate::reads::<Outer>(r#"{"id":1}"#);
}
