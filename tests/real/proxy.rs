//! Ollama behind a proxy that passes `/v1` alone, so that its own routes cannot be asked.

use axum::Router;
use axum::routing::post;
use structout_core::ErrorKind;
use structout_core::backend::{Backend, Output, Request};
use structout_openai::Client;
use tokio::net::TcpListener;

use crate::cases::digits;
use crate::local::{Local, Program};

async fn proxy_to(url: &str) -> String {
    let target = format!("{url}/chat/completions");
    let forward = async move |body: String| {
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        http.post(target).body(body).send().await.unwrap().text().await.unwrap()
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    let app = Router::new().route("/v1/chat/completions", post(forward));
    tokio::spawn(axum::serve(listener, app).into_future());
    url
}

#[tokio::test]
async fn a_cut_to_256_tokens_is_told_from_a_whole_prompt_of_256() {
    let Some(local) = Local::take(Program::Ollama).await else { return };
    let url = proxy_to(&local.url).await;
    let read = async |model: &str, tokens| {
        let client = Client::new(&url, model).unwrap().max_tokens(1);
        let reply = client.send(&Request::new(vec![digits(tokens)], Output::Text)).await;
        reply.map(|reply| usize::try_from(reply.usage.input.unwrap()).unwrap())
    };

    let template = read(&local.model, 100).await.unwrap() - 100;
    assert_eq!(read(&local.model, 256 - template).await.unwrap(), 256);
    let error = read(&local.short_model(), 300).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadInput, "{error}");
}
