//! Keep your own client, here `async-openai`, and take only the schema and the reader.
//!
//! ```sh
//! cargo run --manifest-path examples/own_client/Cargo.toml
//! ```
//!
//! It reads a scripted reply, unless `STRUCTOUT_MODEL` is `openai/MODEL`, or a model's name beside
//! `STRUCTOUT_BASE_URL`.

#[cfg(test)]
mod tests;

use std::env;

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{
    ChatCompletionRequestSystemMessage as System, ChatCompletionRequestUserMessage as User,
    CreateChatCompletionRequest, FinishReason, ResponseFormat, ResponseFormatJsonSchema,
};
use serde::Deserialize;
use structout_core::{Dialect, LlmSchema};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What a customer thinks of a product.
#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
struct Review {
    // A model writes the fields in this order, so it quotes the evidence before it rates.
    /// The words that show the customer's opinion.
    quote: String,
    #[llm(range(min = 1, max = 5))]
    rating: u8,
    /// Whether they would buy it again.
    buys_again: bool,
}

const TEXT: &str = "The kettle boils fast and looks great. I would buy it again.";
const SCRIPTED: &str =
    r#"{"quote": "boils fast and looks great", "rating": 5, "buys_again": true}"#;

fn request(model: &str, dialect: Dialect) -> Result<CreateChatCompletionRequest> {
    let schema = Review::schema();
    let strict = schema.json_schema(dialect)?;
    let json_schema = ResponseFormatJsonSchema {
        name: strict.name().to_owned(),
        // This fails rather than sort the keys.
        schema: strict.to_value()?,
        strict: Some(true),
        description: None,
    };
    // Local servers enforce the schema but never show it to the model.
    let instructions = System::from(schema.instructions().to_string());
    Ok(CreateChatCompletionRequest {
        model: model.to_owned(),
        messages: vec![instructions.into(), User::from(TEXT).into()],
        response_format: Some(ResponseFormat::JsonSchema { json_schema }),
        ..Default::default()
    })
}

async fn ask(config: OpenAIConfig, model: &str, dialect: Dialect) -> Result<Review> {
    let response = Client::with_config(config).chat().create(request(model, dialect)?).await?;
    let choice = response.choices.into_iter().next().ok_or("the reply has no choices")?;
    match (choice.finish_reason, choice.message.content) {
        (Some(FinishReason::Stop), Some(text)) => read(&text),
        (reason, _) => Err(format!("the model gave no whole answer ({reason:?})").into()),
    }
}

/// To ask again after an error, send its `feedback()` to the model.
fn read(reply: &str) -> Result<Review> {
    Ok(Review::schema().parse(reply)?.value)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let review = match (variable("STRUCTOUT_MODEL"), variable("STRUCTOUT_BASE_URL")) {
        (None, _) => {
            eprintln!("Offline: the reply is scripted. Set STRUCTOUT_MODEL to call a real model.");
            read(SCRIPTED)?
        }
        (Some(model), Some(url)) => {
            // Or the key in OPENAI_API_KEY would go to this server.
            let config = OpenAIConfig::new().with_api_base(url).with_api_key("");
            ask(config, &model, Dialect::Local).await?
        }
        (Some(model), None) => {
            let other = "this example takes `openai/MODEL`, or a name beside STRUCTOUT_BASE_URL";
            let model = model.strip_prefix("openai/").ok_or(other)?;
            ask(OpenAIConfig::new(), model, Dialect::OpenAi).await?
        }
    };
    println!("{review:#?}");
    Ok(())
}
