use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "kind")]
enum Attachment {
    File { kind: String },
}

fn main() {}
