use serde_json::json;
use structout_core::backend::{Reply, ToolCall};
use structout_core::testing::Step;
use structout_core::{Message, Messages, Part};

use crate::{BAD, GOOD, scripted, texts};

fn calling(id: &str) -> Message {
    let call = ToolCall { id: id.into(), name: "look".into(), arguments: "{}".into() };
    Message::Assistant { text: String::new(), calls: vec![call], state: Some(json!({"k": 1})) }
}

#[tokio::test]
async fn only_successful_turns_enter_the_history_and_without_their_slips() {
    let fenced = "```json\n{stars: 5}\n```";
    let (task, model) = scripted([BAD[0], fenced, BAD[1], BAD[1], r#"{"stars":1}"#]);
    let mut history = Messages::new();
    task.chat(&mut history, "first").await.unwrap();
    task.chat(&mut history, "lost").await.unwrap_err();
    assert_eq!(*history, [Message::user("first"), Message::assistant(GOOD)]);

    task.chat(&mut history, "second").await.unwrap();
    assert_eq!(texts(&model.requests()[4]), ["first", GOOD, "second"]);
    assert_eq!(history.len(), 4);
}

#[tokio::test]
async fn a_providers_state_stays_with_a_clean_answer() {
    let mut reply = Reply::new(GOOD);
    reply.state = Some(json!({"phase": "final_answer"}));
    let done = scripted([Step::from(reply.clone())]).0.run("a").await.unwrap();
    let expected = Message::Assistant { text: GOOD.into(), calls: vec![], state: reply.state };
    assert_eq!(done.message(), expected);
}

#[test]
fn a_summary_replaces_only_a_final_answer() {
    let mut history = Messages::from(vec![Message::user("a"), Message::assistant(GOOD)]);
    assert!(!history.summarize_last(" \n"));
    assert!(history.summarize_last("Five\n  stars. "));
    assert_eq!(history[1], Message::assistant("Five stars."));
    for last in [Message::user("b"), calling("c1")] {
        history.push(last.clone());
        assert!(!history.summarize_last("no"));
        assert_eq!(history.last(), Some(&last));
    }
}

#[test]
fn keeping_the_last_turns_never_parts_a_call_from_its_result() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..100 {
        let turns: Vec<Vec<Message>> = (0..random.usize(..6))
            .map(|turn| {
                let mut messages = vec![Message::user(turn.to_string()); random.usize(1..3)];
                for _ in 0..random.usize(..3) {
                    messages.extend([calling("c1"), Message::tool("c1", "seen")]);
                }
                messages.push(Message::assistant("done"));
                messages
            })
            .collect();
        let keep = random.usize(..8);
        let mut history = Messages::from(turns.concat());
        history.keep_last(keep);
        assert_eq!(*history, turns[turns.len().saturating_sub(keep)..].concat());
    }
}

#[test]
fn a_history_is_stored_with_its_version() {
    let mut history = Messages::from([Part::text("a"), Part::image("image/png", b"abc")]);
    history.extend([calling("c1"), Message::tool("c1", "seen"), Message::assistant("b")]);
    let stored = serde_json::to_string(&history).unwrap();
    assert!(stored.starts_with(r#"{"version":1,"messages":[{"role":"user","parts":"#), "{stored}");
    assert_eq!(serde_json::from_str::<Messages>(&stored).unwrap(), history);

    for (text, words) in
        [(r#"{"version":2,"messages":7}"#, "version 2"), (r#"{"messages":[]}"#, "version")]
    {
        let error = serde_json::from_str::<Messages>(text).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_call_without_a_result_is_caught_before_sending() {
    let (task, _) = scripted([GOOD]);
    for tail in [vec![], vec![Message::user("b"), Message::tool("c1", "late")]] {
        let input = [vec![Message::user("a"), calling("c1")], tail].concat();
        let error = task.request(input).unwrap_err();
        assert!(error.to_string().contains("message 1 has no result"), "{error}");
    }
}
