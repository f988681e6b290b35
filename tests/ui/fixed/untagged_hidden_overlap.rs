use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum ByAlias {
    Mail { address: String },
    Call { phone: String },
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum ByDefault {
    Page { number: u32, size: Option<u32> },
    Cursor { token: String },
}

#[derive(Deserialize, LlmSchema)]
enum ByOther {
    Red,
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize, LlmSchema)]
enum Color {
    Known(ByOther),
    Custom(String),
}

#[test]
fn works() {
    crate::reads::<ByAlias>(r#"{"value":{"phone":""}}"#);
    crate::reads::<ByDefault>(r#"{"value":{"token":""}}"#);
    crate::reads::<Color>(r#"{"value":{"Custom":"teal"}}"#);
}
