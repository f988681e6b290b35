use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type")]
enum Message {
    Ping { id: u32 },
}

struct Foreign {
    start: u32,
    end: u32,
}

#[derive(Deserialize)]
#[serde(remote = "Foreign")]
struct Remote {
    start: u32,
    end: u32,
}

#[derive(Deserialize, LlmSchema)]
struct Span {
    start: u32,
    end: u32,
}

#[derive(Deserialize, LlmSchema)]
struct Mark {
    #[serde(with = "Remote")]
    #[llm(as = Span)]
    at: Foreign,
}

#[derive(Deserialize, LlmSchema)]
enum Key {
    Id,
}

#[test]
fn works() {
    crate::reads::<Message>(r#"{"value":{"type":"Ping","id":1}}"#);
    crate::reads::<Mark>(r#"{"at":{"start":1,"end":2}}"#);
    crate::reads::<Key>(r#"{"value":"Id"}"#);
}
