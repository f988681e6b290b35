//! Our request bodies against OpenAI's own description of its API.

use serde_json::{Value, json};
use structout_core::backend::Backend;
use structout_core::{Extractor, Messages, Mode, Part};
use structout_openai::Api;

use crate::fixtures::{
    INPUT, KETTLE, Product, Streamed, Tool, call_item, completion, message_item, reasoning_item,
    response, shared, tool_call,
};
use crate::server::{Canned, Server};

/// Sends each kind of request, whole and streamed. `called` answers those that have tools.
async fn bodies(api: Api, answered: Value, called: Value) -> Vec<Value> {
    let server = Server::answering(move |seen| {
        Canned::json(200, if seen.text.contains("hand_over") { &called } else { &answered })
    });
    let plain = server.posing_as("openai").api(api);
    let tuned = plain.clone().temperature(0.5).max_tokens(100).reasoning_effort("low");
    for client in [plain, tuned, server.client().api(api)] {
        let extractor = Extractor::new(client.clone());
        let (products, tools) =
            (extractor.task::<Product>().system("Be exact."), extractor.tools::<Tool>());

        let mut talk = Messages::new();
        let parts =
            [Part::text(INPUT), Part::image("image/png", b"png"), Part::pdf("a.pdf", b"pdf")];
        products.chat(&mut talk, parts).await.unwrap();
        let turn = tools.chat(&mut talk, "Where is order 7?").await.unwrap().value;
        talk.push(turn.calls[0].result("shipped"));

        let modes = [Mode::Strict, Mode::Json, Mode::Prompt, Mode::Tool];
        let mut requests = modes.map(|mode| products.clone().mode(mode).request(INPUT)).to_vec();
        requests.extend([tools.request(&talk), extractor.text().request(&talk)]);
        for request in requests.into_iter().map(Result::unwrap) {
            client.send(&request).await.unwrap();
            Streamed::read(&client, &request).await.outcome.unwrap();
        }
    }
    server.bodies()
}

fn assert_valid(mut spec: Value, definition: &str, bodies: Vec<Value>) {
    spec["$ref"] = json!(format!("#/$defs/{definition}"));
    let validator = jsonschema::validator_for(&spec).unwrap();
    assert_eq!(bodies.len(), 42);
    for mut body in bodies {
        if let Err(error) = validator.validate(&body) {
            panic!("{error}\nin {body}");
        }
        body["unknown"] = json!(1);
        assert!(!validator.is_valid(&body));
    }
}

#[tokio::test]
async fn chat_completions() {
    let Some(spec) = shared("specs/openai-api.json") else { return };
    let answered = completion(&json!({ "content": KETTLE }), "stop");
    let called = json!({ "content": null, "tool_calls": [tool_call("call_1", r#"{"order":7}"#)] });
    let bodies = bodies(Api::Chat, answered, completion(&called, "tool_calls")).await;
    assert_valid(spec, "CreateChatCompletionRequestClosed", bodies);
}

#[tokio::test]
async fn responses() {
    let Some(spec) = shared("specs/openai-api.json") else { return };
    let answered = response(&[message_item(KETTLE, "final_answer")]);
    let called = response(&[reasoning_item(), call_item("call_1", r#"{"order":7}"#)]);
    assert_valid(spec, "CreateResponseClosed", bodies(Api::Responses, answered, called).await);
}
