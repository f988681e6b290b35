use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type")]
enum Attachment {
    File { kind: String },
}

#[test]
fn works() {
    crate::reads::<Attachment>(r#"{"value":{"type":"File","kind":"pdf"}}"#);
}
