//! The examples of the repair loop, of tools and of conversations.

use axum::Router;
use axum::routing::post;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::{Printed, prints, run};

#[test]
fn refund_is_held_to_the_amount_that_was_paid() {
    let pieces = ["/amount failed `check`", "refund 59.90 Eur", "shoes", "ask for: order id"];
    prints("refund", "scripted", &pieces);
}

#[test]
fn classify_asks_again_for_a_category_that_exists() {
    prints("classify", "scripted", &["Payment, High", "/category failed", "Delivery, Medium"]);
}

#[test]
fn intent_reads_loose_and_typed_parameters() {
    let pieces = ["loose: CancelOrder", "A-1042", "typed: cancel A-1042, refund: true"];
    prints("intent", "scripted", &pieces);
}

#[test]
fn product_repairs_what_has_one_reading_and_asks_again_for_the_rest() {
    let pieces = [
        "a fence)\n  repaired: fence",
        "= Green tea, 18 yuan",
        "two objects)\n  asked again: the reply",
        "= Enamel mug, 25 yuan",
        "in words)\n  asked again: /price",
        "= 棉袜, 9.9 yuan",
        "missing brace)\n  repaired: missing_brace",
        "= Dotted notebook, 12 yuan",
    ];
    prints("product", "scripted", &pieces);
}

#[test]
fn qa_checks_the_id_refuses_bad_questions_and_remembers() {
    let refusal = "Please ask in 1 to 500 characters.";
    let pieces =
        ["400 ms, attempts: 1", refusal, "800 ms, attempts: 2", refusal, "As I said: A reference"];
    prints("qa", "scripted", &pieces);
}

#[test]
fn tools_looks_the_order_up_before_it_refunds() {
    let pieces = [r#"LookUpOrder { order_id: "A-1042" }"#, "Refunded 5990 cents", "on its way"];
    prints("tools", "scripted", &pieces);
}

#[test]
fn an_unknown_preset_is_an_error_that_lists_the_known_ones() {
    let printed = run("triage", &[("STRUCTOUT_MODEL", "nonesuch/model")]);
    assert!(!printed.succeeded && printed.err.contains("ollama"), "{}", printed.err);
}

#[test]
fn triage_replays_a_repair_and_a_hand_off() {
    let pieces =
        ["Refund, ", "asked again: /order_id", "order: None", "handed to a person", "/summary"];
    prints("triage", "replayed from a real run of smollm2-360m", &pieces);
}

#[tokio::test]
async fn triage_calls_the_model_that_is_named_and_flags_low_confidence() {
    async fn answer(request: String) -> String {
        let request: Value = serde_json::from_str(&request).unwrap();
        let ticket = json!({
            "category": "other", "priority": "low", "summary": request["model"],
            "order_id": null, "needs_human": false, "confidence": 0.2,
        });
        let message = json!({"role": "assistant", "content": ticket.to_string()});
        json!({"choices": [{"message": message, "finish_reason": "stop"}]}).to_string()
    }
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    let server = Router::new().route("/v1/chat/completions", post(answer));
    tokio::spawn(axum::serve(listener, server).into_future());

    let live = move || run("triage", &[("STRUCTOUT_MODEL", "mock"), ("STRUCTOUT_BASE_URL", &url)]);
    let Printed { out, err, succeeded } = tokio::task::spawn_blocking(live).await.unwrap();
    assert!(succeeded && !err.contains("Offline"), "{err}");
    assert!(out.contains("Other, Low: mock") && out.contains("flagged: /confidence"), "{out}");
}
