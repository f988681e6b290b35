use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Audit {
    #[serde(alias = "by")]
    author: String,
}

#[derive(Deserialize, LlmSchema)]
struct Document {
    name: String,
    #[serde(rename = "heading")]
    title: String,
    #[serde(flatten)]
    audit: Audit,
}

#[derive(Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Protocol {
    Http,
    #[serde(alias = "tls")]
    Https,
}

#[test]
fn works() {
    crate::reads::<Document>(r#"{"name":"","heading":"","author":""}"#);
    crate::reads::<Protocol>(r#"{"value":"https"}"#);
}
