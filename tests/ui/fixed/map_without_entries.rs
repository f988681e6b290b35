use serde::Deserialize;
use structout_core::LlmSchema;

type Counts = std::collections::BTreeMap<String, u32>;

#[derive(Deserialize, LlmSchema)]
struct Report {
    #[llm(entries)]
    scores: std::collections::HashMap<String, u32>,
    #[llm(entries)]
    history: Option<Vec<Counts>>,
    title: String,
}

#[test]
fn works() {
    crate::reads::<Report>(r#"{"scores":[{"key":"a","value":1}],"history":[[]],"title":""}"#);
}
