use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Audit {
    author: String,
}

#[derive(Deserialize, LlmSchema)]
enum Level {
    Low,
}

#[derive(Deserialize, LlmSchema)]
struct Document {
    audit: Option<Audit>,
    level: Level,
    #[llm(entries)]
    extra: std::collections::HashMap<String, String>,
}

#[test]
fn works() {
    crate::reads::<Document>(r#"{"audit":null,"level":"Low","extra":[]}"#);
}
