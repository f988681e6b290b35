use axum::{Json, Router};
use serde_json::json;
use tokio::net::TcpListener;

use super::*;

/// Asks a server on loopback that gives `reply`, if the schema arrives with its keys in order.
async fn ask_server(reply: &'static str, finish_reason: &'static str) -> Result<Review> {
    let answer = async move |body: String| {
        let (_, properties) = body.split_once(r#""properties":"#).unwrap();
        let keys = ["quote", "rating", "buys_again"].map(|key| format!(r#""{key}":{{"#));
        assert!(keys.iter().map(|key| properties.find(key).unwrap()).is_sorted(), "{body}");
        let message = json!({ "role": "assistant", "content": reply });
        Json(json!({
            "id": "1", "object": "chat.completion", "created": 0, "model": "model",
            "choices": [{ "index": 0, "message": message, "finish_reason": finish_reason }],
        }))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
    ask(OpenAIConfig::new().with_api_base(url).with_api_key(""), "model", Dialect::OpenAi).await
}

#[tokio::test]
async fn the_fields_keep_their_order_and_the_reply_is_read() {
    let expected =
        Review { quote: "boils fast and looks great".into(), rating: 5, buys_again: true };
    assert_eq!(ask_server(SCRIPTED, "stop").await.unwrap(), expected);
}

#[tokio::test]
async fn an_invalid_or_cut_off_reply_is_an_error() {
    let error = ask_server(r#"{"quote":"","rating":6,"buys_again":true}"#, "stop").await;
    assert!(error.unwrap_err().to_string().contains("rating"));
    assert!(ask_server(SCRIPTED, "length").await.unwrap_err().to_string().contains("Length"));
}
