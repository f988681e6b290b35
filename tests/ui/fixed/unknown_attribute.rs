use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(openai, anthropic))]
struct Contact {
    #[llm(length(max = 9))]
    name: String,
    #[llm(format = "email")]
    email: String,
    phone: String,
    #[llm(range(max = 120))]
    age: u8,
    #[llm(range(max = 5), description = "Out of five")]
    stars: u8,
    #[llm(length(max = 5))]
    city: String,
    #[llm(description = "Where", as = String)]
    ip: Option<std::net::IpAddr>,
}

#[test]
fn works() {
    crate::reads::<Contact>(
        r#"{"name":"","email":"a@example.com","phone":"","age":1,"stars":1,"city":""}"#,
    );
}
