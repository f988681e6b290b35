use serde::Deserialize;
use structout_core::LlmSchema;

const LIMIT: u8 = 9;

fn is_known(batch: &str) -> Result<(), &str> {
    if batch == "B1" { Ok(()) } else { Err("is unknown") }
}

#[derive(Deserialize, LlmSchema)]
#[llm(description = "An order")]
struct Order {
    #[llm(range(min = 1, max = 5))]
    stars: u8,
    #[llm(range(max = LIMIT))]
    boxes: u8,
    #[llm(length(min = 3, max = 3), local)]
    code: String,
    #[llm(pattern = "^B", validate = is_known)]
    batch: String,
}

#[test]
fn works() {
    crate::reads::<Order>(r#"{"stars":1,"boxes":9,"code":"abc","batch":"B1"}"#);
}
