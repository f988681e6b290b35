use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct File {
    kind: String,
}

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type")]
enum Attachment {
    Link { url: String },
    File(File),
}

#[test]
fn works() {
    crate::reads::<Attachment>(r#"{"value":{"type":"File","kind":"pdf"}}"#);
}
