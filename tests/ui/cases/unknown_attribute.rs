use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(dialects(openai, antropic))]
struct Contact {
    #[llm(lenght(max = 9))]
    name: String,
    #[llm(format = "e-mail")]
    email: String,
    #[llm(format = "phone")]
    phone: String,
    #[llm(max = 120)]
    age: u8,
    #[llm(range(maximum = 5), description)]
    stars: u8,
    #[llm(length(max = 9), length(max = 5))]
    city: String,
    #[llm(desc = "Where", with = "String")]
    ip: Option<std::net::IpAddr>,
}

fn main() {}
