use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct File {
    kind: String,
}

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "kind")]
enum Attachment {
    Link(String),
    File(File),
}

fn main() {}
