use serde::Deserialize;
use structout_core::LlmSchema;

const LONGEST: usize = 5;

#[derive(Deserialize, LlmSchema)]
#[llm(length(min = 5))]
struct Code(String);

#[derive(Deserialize, LlmSchema)]
struct Order {
    #[llm(range(min = 1, max = 5))]
    stars: u8,
    #[llm(range(min = 30))]
    age: u8,
    #[llm(range(min = 1.0, max = 1.0))]
    share: f64,
    #[llm(range(min = 1, max = 10), multiple_of = 10)]
    boxes: u32,
    #[llm(length(max = LONGEST))]
    code: Code,
    #[llm(length(max = 2))]
    corner: [f64; 2],
    #[llm(format = "date")]
    day: String,
    #[llm(range(min = 0.2, max = 1))]
    rating: Option<u8>,
    #[llm(range(max = 0))]
    debt: u32,
    #[llm(length(max = 2))]
    tags: Vec<String>,
}

#[test]
fn works() {
    crate::reads::<Order>(
        r#"{"stars":1,"age":30,"share":1,"boxes":10,"code":"abcde","corner":[0,0],"day":"2030-01-31",
            "rating":1,"debt":0,"tags":[]}"#,
    );
}
