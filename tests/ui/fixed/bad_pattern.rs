use serde::Deserialize;
use structout_core::LlmSchema;

fn not_admin(login: &str) -> Result<(), &'static str> {
    if login.starts_with("admin") { Err("is reserved") } else { Ok(()) }
}

#[derive(Deserialize, LlmSchema)]
struct Account {
    #[llm(pattern = r"^(\+47)")]
    phone: String,
    #[llm(validate = not_admin)]
    login: String,
    #[llm(pattern = "^[A-Za-z]+$")]
    name: String,
    #[llm(pattern = "^[Nn][Oo]$")]
    country: String,
    #[llm(pattern = "^a*$", length(max = 10_000))]
    padding: String,
}

#[test]
fn works() {
    crate::reads::<Account>(
        r#"{"phone":"+47 1","login":"kari","name":"Kari","country":"NO","padding":"aa"}"#,
    );
}
