//! The slips of a first setup: each is either harmless, or named in the error.

use std::io::{Read, Write};
use std::net::TcpListener;

use structout_core::backend::Backend;
use structout_openai::Client;

use crate::fixtures::{error, request, says};
use crate::server::{Canned, Server};

async fn fails_with(client: Client, words: &str) {
    let error = client.retries(0).send(&request()).await.unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
}

#[tokio::test]
async fn a_missing_key_is_told_from_a_wrong_one() {
    let server = Server::answering(|_| error(401, "", "Unauthorized"));
    let client = || Client::new(server.url(), "model").unwrap();
    fails_with(client(), "no key was sent: give one to `Client::key`").await;
    fails_with(client().key(" \n"), "no key was sent").await;
    fails_with(client().preset("groq").unwrap(), "set GROQ_API_KEY and use `Client::from_env`")
        .await;
    fails_with(client().key("x"), "check the key").await;
    fails_with(client().header("x-api-key", "a-long-secret").unwrap(), "check the key").await;
}

#[tokio::test]
async fn a_key_may_come_with_its_scheme_and_a_line_break() {
    let server = Server::scripted([says("Hello")]);
    server.client().key("Bearer sk-123456\r\n").send(&request()).await.unwrap();
    assert_eq!(server.requests()[0].header("authorization"), Some("Bearer sk-123456"));
}

#[tokio::test]
async fn an_unknown_route_says_what_is_odd_about_the_base_url() {
    for status in [404, 405] {
        let server = Server::answering(move |_| Canned::new(status, "text/plain", ""));
        let at = |path| Client::new(server.url().replace("/v1", path), "model").unwrap();
        fails_with(at(""), "try it with /v1").await;
        fails_with(at("/v1/v1"), "ends in /v1 twice").await;
        fails_with(at("/api"), "usually ends in /v1").await;
        fails_with(at("/v1/"), "the model's name and the base URL").await;
    }
}

#[tokio::test]
async fn https_to_a_plain_server_says_so() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/v1", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        socket.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
        let _ = socket.read_to_end(&mut Vec::new());
    });
    fails_with(Client::new(url, "model").unwrap(), "does not speak TLS").await;
}

#[test]
fn a_bad_base_url_is_explained() {
    let refusal = |url, model| Client::new(url, model).unwrap_err().to_string();
    assert!(refusal("127.0.0.1:1/v1", "model").contains("does not start with http://"));
    assert!(refusal("model", "http://127.0.0.1:1/v1").contains("the base URL first"));
}
