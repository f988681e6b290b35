//! Tool calls over two turns, with whatever each provider needs to see again.

use serde_json::{Value, json};
use structout_core::{Extractor, Message, Messages};
use structout_openai::{Api, Client};

use crate::fixtures::{
    DONE, Streamed, Tool, call_item, completion, delta, message_item, reasoning_item, request,
    response, says, sse, tool_call,
};
use crate::server::{Canned, Server};

const QUESTION: &str = "Where is order 7?";
/// Spaced, unlike the checked arguments that enter the history.
const SPACED: &str = r#"{ "order": 7 }"#;
const CHECKED: &str = r#"{"order":7}"#;

/// The history after one call and its result, as it comes back from storage.
async fn first_turn(client: &Client) -> Messages {
    let mut history = Messages::new();
    let tools = Extractor::new(client.clone()).tools::<Tool>();
    let turn = tools.chat(&mut history, QUESTION).await.unwrap().value;
    let [call] = &turn.calls[..] else { panic!("{turn:?}") };
    assert_eq!(call.tool, Tool::LookUp { order: 7 });
    history.push(call.result("shipped"));
    serde_json::from_str(&serde_json::to_string(&history).unwrap()).unwrap()
}

/// The messages or input items that `client` sends for `history`, after the question.
fn second_turn(client: &Client, history: &Messages) -> Vec<Value> {
    let request = Extractor::new(client.clone()).tools::<Tool>().request(history).unwrap();
    let body: Value = serde_json::from_str(&client.body(&request).unwrap()).unwrap();
    let sent = body.get("messages").unwrap_or(&body["input"]).as_array().unwrap();
    sent.iter().skip_while(|item| item["role"] != "user").skip(1).cloned().collect()
}

fn calls(message: &Value) -> Canned {
    Canned::json(200, &completion(message, "tool_calls"))
}

#[tokio::test]
async fn chat_sends_strict_tools_and_then_the_call_with_its_result() {
    let called = calls(&json!({ "content": null, "tool_calls": [tool_call("call_1", SPACED)] }));
    let server = Server::scripted([called]);
    let client = server.posing_as("openai");
    let history = first_turn(&client).await;

    let body = server.bodies().remove(0);
    let mut functions = body["tools"].as_array().unwrap().iter().map(|tool| &tool["function"]);
    let function = functions.find(|function| function["name"] == "look_up").unwrap();
    assert_eq!(function["strict"], true);
    assert_eq!(function["description"], "Finds an order.");
    assert_eq!(
        second_turn(&client, &history),
        [
            json!({ "role": "assistant", "content": null, "tool_calls": [tool_call("call_1", CHECKED)] }),
            json!({ "role": "tool", "tool_call_id": "call_1", "content": "shipped" }),
        ]
    );
}

#[tokio::test]
async fn chat_echoes_reasoning_to_the_model_that_wrote_it_alone() {
    for (field, value) in [
        ("reasoning_content", json!("Hmm")),
        ("reasoning_details", json!([{ "type": "reasoning.encrypted", "data": "sealed" }])),
    ] {
        let called = calls(&json!({ field: value, "tool_calls": [tool_call("call_1", SPACED)] }));
        let server = Server::scripted([called]);
        let history = first_turn(&server.client()).await;
        assert_eq!(second_turn(&server.client(), &history)[0][field], value);

        let other_model = Client::new(server.url(), "other").unwrap();
        let other_server = Client::new("https://api.mistral.ai/v1", "model").unwrap();
        for other in [other_model, other_server] {
            assert_eq!(second_turn(&other, &history)[0].get(field), None);
        }
    }
}

#[tokio::test]
async fn gemini_gets_its_signature_back_on_a_call_that_had_no_id() {
    let mut call = tool_call("", SPACED);
    call["extra_content"] = json!({ "google": { "thought_signature": "signed" } });
    let server = Server::scripted([calls(&json!({ "tool_calls": [call] }))]);
    let client = server.posing_as("gemini");
    let sent = second_turn(&client, &first_turn(&client).await);
    let echoed = &sent[0]["tool_calls"][0];
    assert_eq!(echoed["extra_content"], call["extra_content"]);
    assert!(echoed["id"] != "" && echoed["id"] == sent[1]["tool_call_id"]);
}

#[tokio::test]
async fn another_providers_turn_is_made_acceptable() {
    let server =
        Server::scripted([calls(&json!({ "tool_calls": [tool_call("call_Ab-123", SPACED)] }))]);
    let history = first_turn(&server.client()).await;
    let sent_to = |preset| second_turn(&server.posing_as(preset), &history);

    assert_eq!(sent_to("deepseek")[0]["reasoning_content"], "");
    let extra = &sent_to("gemini")[0]["tool_calls"][0]["extra_content"];
    assert_eq!(extra["google"]["thought_signature"], "skip_thought_signature_validator");
    let mistral = sent_to("mistral");
    let id = mistral[1]["tool_call_id"].as_str().unwrap();
    assert!(id.len() == 9 && id.chars().all(|c| c.is_ascii_alphanumeric()), "{id}");
    assert_eq!(mistral[0]["tool_calls"][0]["id"], id);
}

#[tokio::test]
async fn streamed_reasoning_is_joined_before_it_is_echoed() {
    let block = |text, signature| json!([{ "type": "reasoning.text", "index": 0, "text": text, "signature": signature }]);
    let events = [
        delta(&json!({ "reasoning": "Let me ", "reasoning_details": block("Let me ", "") }), None),
        delta(
            &json!({ "reasoning": "look.", "reasoning_details": block("look.", "signed") }),
            None,
        ),
        delta(&json!({ "tool_calls": [tool_call("call_1", CHECKED)] }), Some("tool_calls")),
    ];
    let server = Server::scripted([Canned::events(sse(&events) + DONE)]);
    let reply = Streamed::read(&server.client(), &request()).await.outcome.unwrap();
    let answer = Message::Assistant { text: reply.text, calls: reply.calls, state: reply.state };
    let history = vec![Message::user(QUESTION), answer, Message::tool("call_1", "shipped")];

    let sent = second_turn(&server.client(), &history.into());
    assert_eq!(sent[0]["reasoning"], "Let me look.");
    assert_eq!(sent[0]["reasoning_details"], block("Let me look.", "signed"));
}

#[tokio::test]
async fn responses_replays_reasoning_and_phases_in_order() {
    let aside = message_item("Looking it up.", "commentary");
    let output = [reasoning_item(), aside.clone(), call_item("call_1", SPACED)];
    let server = Server::scripted([Canned::json(200, &response(&output))]);
    let client = server.posing_as("openai").api(Api::Responses);
    let history = first_turn(&client).await;

    assert_eq!(server.bodies()[0]["include"], json!(["reasoning.encrypted_content"]));
    let result =
        json!({ "type": "function_call_output", "call_id": "call_1", "output": "shipped" });
    let replayed = [reasoning_item(), aside, call_item("call_1", CHECKED), result];
    assert_eq!(second_turn(&client, &history), replayed);
}

#[tokio::test]
async fn responses_sends_no_id_that_would_need_stored_reasoning() {
    let unsealed = json!({ "type": "reasoning", "id": "rs_1", "summary": [] });
    let output =
        [unsealed, message_item("One moment.", "final_answer"), call_item("call_1", SPACED)];
    let server = Server::scripted([Canned::json(200, &response(&output))]);
    let client = server.client().api(Api::Responses);
    let sent = second_turn(&client, &first_turn(&client).await);

    let kinds: Vec<_> = sent.iter().map(|item| item["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["message", "function_call", "function_call_output"]);
    assert!(sent.iter().all(|item| item.get("id").is_none()));
    assert_eq!(sent[0]["phase"], "final_answer");
}

#[tokio::test]
async fn bad_arguments_go_back_as_the_calls_result_with_its_reasoning() {
    for bad in [r#"{"order":0}"#, r#"{"order":"#] {
        let called =
            calls(&json!({ "reasoning_content": "Hmm", "tool_calls": [tool_call("call_1", bad)] }));
        let server = Server::scripted([called, says("Which order?")]);
        let turn =
            Extractor::new(server.client()).tools::<Tool>().run(QUESTION).await.unwrap().value;
        assert_eq!((&*turn.text, turn.calls.len(), server.count()), ("Which order?", 0, 2));

        let body = server.bodies().pop().unwrap();
        let [.., call, result] = &body["messages"].as_array().unwrap()[..] else {
            panic!("{body}")
        };
        assert_eq!(
            (&call["reasoning_content"], &result["tool_call_id"]),
            (&json!("Hmm"), &json!("call_1"))
        );
        // Local servers parse past arguments for their chat template.
        let arguments = call["tool_calls"][0]["function"]["arguments"].as_str().unwrap();
        assert!(serde_json::from_str::<Value>(arguments).unwrap().is_object());
    }
}
