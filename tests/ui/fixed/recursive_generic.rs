use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Tree {
    value: u8,
    children: Vec<Tree>,
}

#[test]
fn works() {
    crate::reads::<Tree>(r#"{"value":1,"children":[{"value":2,"children":[]}]}"#);
}
