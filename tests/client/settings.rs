//! What the settings and the kinds of input put on the wire.

use serde_json::{Value, json};
use structout_core::backend::{Backend, Output, Request};
use structout_core::report::Panel;
use structout_core::{ErrorKind, Extractor, Message, Part};
use structout_openai::{Api, Client};

use crate::fixtures::{INPUT, KETTLE, request, says};
use crate::server::{Canned, Server};

fn openai(model: &str) -> Client {
    Client::new("https://api.openai.com/v1", model).unwrap()
}

fn body(client: &Client, request: &Request) -> Value {
    serde_json::from_str(&client.body(request).unwrap()).unwrap()
}

#[tokio::test]
async fn the_default_request_is_strict_cold_and_capped_with_fields_in_order() {
    let server = Server::scripted([says(KETTLE)]);
    let (client, mut request) = (server.client(), request());
    request.system = Some("Be exact.".into());
    client.send(&request).await.unwrap();

    let Output::Schema(schema) = &request.output else { unreachable!() };
    let seen = &server.requests()[0];
    let expected = json!({
        "model": "model", "temperature": 0.0, "max_tokens": 4096,
        "messages": [{ "role": "system", "content": "Be exact." }, { "role": "user", "content": INPUT }],
        "response_format": {
            "type": "json_schema",
            "json_schema": { "name": "Product", "strict": true, "schema": schema },
        },
    });
    assert_eq!(seen.json(), expected);
    assert!(seen.text.contains(schema.as_str()));
    assert_eq!(seen.text, client.body(&request).unwrap());
}

#[test]
fn responses_stores_nothing_and_a_hosted_model_has_no_default_cap() {
    let body = body(&openai("gpt-4o").api(Api::Responses), &request());
    assert_eq!((&body["store"], &body["max_output_tokens"]), (&json!(false), &Value::Null));
    assert_eq!(body["text"]["format"]["name"], "Product");
}

#[test]
fn temperature_is_left_out_while_a_model_reasons() {
    for (model, effort, is_sent) in [
        ("gpt-4o-mini", None, true),
        ("gpt-4.1", None, true),
        ("gpt-35-turbo", None, true),
        ("gpt-5.2", None, true),
        ("gpt-5.2", Some("low"), false),
        ("gpt-6-luna", Some("none"), true),
        ("gpt-6-luna", None, false),
        ("gpt-5.5", None, false),
        ("gpt-5-mini", None, false),
        ("o4-mini", None, false),
        ("ft:o4-mini:acme::1", None, false),
        ("openai/gpt-5", None, false),
        ("olmo-3", None, true),
    ] {
        let client = effort.into_iter().fold(openai(model), Client::reasoning_effort);
        let body = body(&client, &request());
        assert_eq!(body["temperature"].as_f64(), is_sent.then_some(0.0), "{model} {effort:?}");
        assert_eq!(body["reasoning_effort"].as_str(), effort);
    }
    assert_eq!(body(&openai("o3").temperature(1.0), &request())["temperature"], 1.0);
}

#[test]
fn body_fields_add_replace_remove_and_merge() {
    let client = openai("gpt-4o")
        .api(Api::Responses)
        .reasoning_effort("low")
        .body_field("user", "u1")
        .body_field("model", "other")
        .body_field("temperature", Value::Null)
        .body_field("text", json!({ "verbosity": "low" }))
        .body_field("reasoning", json!({ "summary": "auto" }));
    let (text, body) = (client.body(&request()).unwrap(), body(&client, &request()));
    assert_eq!((&body["user"], &body["model"]), (&json!("u1"), &json!("other")));
    assert_eq!(body["reasoning"], json!({ "effort": "low", "summary": "auto" }));
    assert_eq!(body["text"]["verbosity"], "low");
    assert_eq!(body["text"]["format"]["strict"], true);
    assert_eq!((text.matches(r#""model":"#).count(), text.contains("temperature")), (1, false));
}

fn with_parts(parts: Vec<Part>) -> Request {
    Request::new(vec![Message::User { parts }], Output::Text)
}

#[test]
fn images_and_pdfs_are_sent_in_each_apis_form() {
    let (image, pdf) = (Part::image("image/png", b"png"), Part::pdf("a.pdf", b"pdf"));
    let request = with_parts(vec![Part::text("Read"), image, pdf]);
    let (image, pdf) = ("data:image/png;base64,cG5n", "data:application/pdf;base64,cGRm");
    assert_eq!(
        body(&openai("gpt-4o"), &request)["messages"][0]["content"],
        json!([
            { "type": "text", "text": "Read" },
            { "type": "image_url", "image_url": { "url": image } },
            { "type": "file", "file": { "filename": "a.pdf", "file_data": pdf } },
        ])
    );
    assert_eq!(
        body(&openai("gpt-4o").api(Api::Responses), &request)["input"][0]["content"],
        json!([
            { "type": "input_text", "text": "Read" },
            { "type": "input_image", "image_url": image, "detail": "auto" },
            { "type": "input_file", "filename": "a.pdf", "file_data": pdf },
        ])
    );
}

#[tokio::test]
async fn input_that_a_provider_cannot_take_is_refused_unsent() {
    let server = Server::scripted([says(KETTLE)]);
    for (preset, part, remedy) in [
        ("ollama", Part::pdf("a.pdf", b"pdf"), "send its text"),
        ("ollama", Part::image_url("https://example.com/a.png"), "Part::image"),
        ("azure", Part::pdf("a.pdf", b"pdf"), "Api::Responses"),
    ] {
        let error = server.posing_as(preset).send(&with_parts(vec![part])).await.unwrap_err();
        assert!(
            error.kind() == ErrorKind::BadInput && error.to_string().contains(remedy),
            "{error}"
        );
    }
    assert_eq!(server.count(), 0);
}

#[tokio::test]
async fn a_base_url_may_have_a_slash_the_route_or_a_query() {
    let server = Server::scripted([says(KETTLE)]);
    for end in ["/v1/", "/v1/chat/completions", "/deployments/d?api-version=2024-10-21", ""] {
        let client = Client::new(format!(" {}{end}\n", server.origin), "model").unwrap();
        client.send(&request()).await.unwrap();
    }
    let (chat, azure) =
        ("/v1/chat/completions", "/deployments/d/chat/completions?api-version=2024-10-21");
    assert_eq!(server.paths(), [chat, chat, azure, "/chat/completions"]);
}

#[tokio::test]
async fn a_bad_url_header_or_key_is_an_error() {
    for url in ["", "localhost:8080", "ftp://example.com", "http://"] {
        assert!(Client::new(url, "model").unwrap_err().to_string().contains("base URL"), "{url}");
    }
    let server = Server::scripted([says(KETTLE)]);
    server.client().header("x-a", "one\r\nx-b: two").unwrap_err();
    server.client().header("x a", "one").unwrap_err();
    let error = server.client().key("one\ntwo").send(&request()).await.unwrap_err();
    assert_eq!((error.kind(), server.count()), (ErrorKind::Auth, 0));
}

#[tokio::test]
async fn headers_and_the_users_http_client_are_used() {
    let server = Server::scripted([says(KETTLE)]);
    let headers = [("x-pool".parse().unwrap(), "mine".parse().unwrap())].into_iter().collect();
    let http = reqwest::Client::builder().default_headers(headers).no_proxy().build().unwrap();
    let client = server.client().http_client(http).header("x-title", "shop").unwrap();
    client.send(&request()).await.unwrap();
    let seen = &server.requests()[0];
    assert_eq!((seen.header("x-pool"), seen.header("x-title")), (Some("mine"), Some("shop")));
}

#[tokio::test]
async fn a_key_never_follows_a_redirect() {
    let elsewhere = Server::scripted([says(KETTLE)]);
    let moved = Canned::new(307, "text/plain", "").header("location", &elsewhere.url());
    let server = Server::scripted([moved]);
    let follows = reqwest::Client::builder().no_proxy().build().unwrap();
    for preset in ["openai", "azure"] {
        let (ours, before) = (server.posing_as(preset).key("planted-key"), elsewhere.count());
        for (client, followed) in [(ours.clone(), 0), (ours.http_client(follows.clone()), 1)] {
            let error = client.send(&request()).await.unwrap_err();
            assert!(error.to_string().contains("redirects"), "{error}");
            assert_eq!(elsewhere.count(), before + followed);
        }
    }
    assert_eq!(server.count(), 4);
    let mut values = elsewhere.requests().into_iter().flat_map(|seen| seen.headers.into_iter());
    assert!(values.all(|(_, value)| !value.to_str().unwrap().contains("planted-key")));
}

#[tokio::test]
async fn the_samples_of_a_vote_are_not_cold_unless_the_user_says_so() {
    let server = Server::answering(|_| says(r#"{"value": true}"#));
    for client in [server.client(), server.client().temperature(0.2)] {
        let task = Extractor::new(client).task::<bool>();
        Panel::samples(task, 2).run(INPUT).await.unwrap();
    }
    let sent: Vec<_> = server.bodies().iter().map(|body| body["temperature"].clone()).collect();
    assert_eq!(sent, [0.7, 0.7, 0.2, 0.2]);
}
