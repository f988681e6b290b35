//! Tools in the loop.

use serde::Deserialize;
use serde_json::json;
use structout_core::backend::{BackendError, Output, Reply, Request, ToolCall};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, LlmSchema, Message, Messages, Reject, Task, Turn};

use crate::{LOOK_UP, Tool};

fn agent(steps: impl IntoIterator<Item = Step>) -> (Task<Turn<Tool>>, Scripted) {
    let model = Scripted::new(steps);
    (Extractor::new(model.clone()).tools(), model)
}

fn look_up() -> Step {
    Step::call("look_up", LOOK_UP)
}

/// The calls that `request` echoes, each with its result.
fn corrected(request: &Request) -> Vec<(&ToolCall, &str)> {
    let [_, Message::Assistant { calls, .. }, results @ ..] = &request.messages[..] else {
        panic!("{request:?}");
    };
    assert_eq!(calls.len(), results.len());
    let answered = calls.iter().zip(results).map(|(call, result)| {
        assert_eq!(*result, Message::tool(&call.id, result.text()));
        (call, result.text())
    });
    answered.collect()
}

#[tokio::test]
async fn a_turn_has_text_and_any_number_of_calls() {
    let both = Step::text("One moment.").and_call("look_up", LOOK_UP).and_call("escalate", "");
    let (task, model) = agent(["Hello.".into(), both]);
    let turn = task.run("Hi").await.unwrap().value;
    assert_eq!((&*turn.text, turn.calls.len()), ("Hello.", 0));

    let done = task.run("Help").await.unwrap();
    let [first, second] = &done.value.calls[..] else { panic!("{done:?}") };
    assert_eq!(
        [&first.tool, &second.tool],
        [&Tool::LookUp { order_id: "A-1".into() }, &Tool::Escalate]
    );
    assert!(!first.id.is_empty() && first.id != second.id);
    let expected = json!({"text": "One moment.", "calls": [
        {"name": "look_up", "arguments": {"order_id": "A-1"}},
        {"name": "escalate", "arguments": {}},
    ]});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&done.json()).unwrap(), expected);

    let request = &model.requests()[0];
    assert!(
        matches!(&request.output, Output::Tools { tools, required: false } if tools.len() == 3)
    );
    let constrained = "The arguments of `refund`:\n{\ncents: int // min 1\n}";
    assert_eq!(request.system.as_deref(), Some(constrained));
}

#[tokio::test]
async fn no_call_is_released_until_all_are_valid() {
    let (task, model) = agent([
        look_up().and_call("refund", r#"{"cents":0}"#).and_call("rm -rf", "{}"),
        look_up().and_call("refund", r#"{"cents":5}"#),
    ]);
    let done = task.run("Refund me").await.unwrap();
    assert_eq!(done.value.calls.len(), 2);

    let requests = model.requests();
    let [(_, valid), (_, invalid), (call, unknown)] = corrected(&requests[1])[..] else { panic!() };
    assert!(valid.contains("not run"), "{valid}");
    assert!(invalid.contains("/cents") && !invalid.contains("/refund"), "{invalid}");
    assert!(unknown.contains("look_up"), "{unknown}");
    assert_eq!(call.name, "rm_-rf");
    let faults = &done.record.attempts[0].violations;
    assert_eq!(
        faults.iter().map(|fault| &*fault.path).collect::<Vec<_>>(),
        ["/refund/cents", "/*"]
    );
}

#[tokio::test]
async fn arguments_that_are_not_json_are_quoted_instead_of_echoed() {
    let (task, model) = agent([Step::call("refund", "cents=5"), look_up()]);
    task.run("Refund me").await.unwrap();
    let requests = model.requests();
    let (call, result) = corrected(&requests[1])[0];
    assert_eq!(call.arguments, "{}");
    assert!(result.contains("cents=5"), "{result}");
}

#[tokio::test]
async fn a_check_on_each_call_answers_that_call() {
    let refund = |cents: u32| look_up().and_call("refund", format!(r#"{{"cents":{cents}}}"#));
    let (task, model) = agent([refund(900), refund(90)]);
    let task = task.check_call(|tool: &Tool| match tool {
        Tool::Refund { cents: 100.. } => Err(Reject::retry("/cents", "more than was paid")),
        Tool::Refund { .. } => Err(Reject::flag("/cents", "money moves")),
        _ => Ok(()),
    });
    let done = task.run("Refund me").await.unwrap();
    let requests = model.requests();
    let results = corrected(&requests[1]);
    assert!(results[0].1.contains("not run") && results[1].1.contains("more than was paid"));
    assert_eq!(done.flags[0].path().to_string(), "/calls/1/arguments/cents");
    assert_eq!(done.record.flags, ["/refund/cents"]);
}

#[tokio::test]
async fn a_check_on_the_turn_answers_every_call() {
    let (task, model) = agent([look_up().and_call("escalate", ""), look_up()]);
    let task =
        task.check(
            |turn: &Turn<Tool>| {
                if turn.calls.len() > 1 { Err("one call at a time".into()) } else { Ok(()) }
            },
        );
    task.run("Help").await.unwrap();
    let requests = model.requests();
    assert!(
        corrected(&requests[1]).iter().all(|(_, result)| result.contains("one call at a time"))
    );
}

#[tokio::test]
async fn a_blank_turn_a_broken_call_and_a_missing_required_call_are_asked_for_again() {
    let broken = BackendError::bad_output("tool_use_failed", "<function=refund>");
    for first in [Step::text(" "), broken.into()] {
        let done = agent([first, "Hello.".into()]).0.run("Hi").await.unwrap();
        assert_eq!((&*done.value.text, done.record.requests()), ("Hello.", 2));
    }
    let (task, model) = agent(["Hello.".into(), look_up()]);
    assert_eq!(task.require_call().run("Hi").await.unwrap().value.calls.len(), 1);
    assert!(matches!(model.requests()[0].output, Output::Tools { required: true, .. }));
}

#[tokio::test]
async fn the_same_bad_call_under_a_new_id_ends_the_call() {
    let (task, model) = agent([(); 3].map(|()| Step::call("refund", "{}")));
    let error = task.run("Refund me").await.unwrap_err();
    assert_eq!((error.kind(), error.reply()), (ErrorKind::Invalid, Some("{}")));
    assert_eq!(model.requests().len(), 2);
}

#[tokio::test]
async fn a_providers_state_survives_corrections_and_a_stored_history() {
    let state = json!({"thought_signature": "abc"});
    let signed = |arguments: &str| {
        let mut reply = Reply::default();
        reply.calls =
            vec![ToolCall { id: "c1".into(), name: "refund".into(), arguments: arguments.into() }];
        reply.state = Some(state.clone());
        Step::from(reply)
    };
    let (task, model) = agent([signed("{}"), signed("{cents: 5}"), "Done.".into()]);
    let mut history = Messages::new();
    let turn = task.chat(&mut history, "Refund me").await.unwrap().value;
    history.push(turn.calls[0].result("paid"));
    let mut history = serde_json::from_value(serde_json::to_value(history).unwrap()).unwrap();
    task.resume(&mut history).await.unwrap();

    let requests = model.requests();
    for request in &requests[1..] {
        let echoed = &request.messages[1];
        assert!(matches!(echoed, Message::Assistant { state: Some(echo), .. } if *echo == state));
    }
    let (call, result) = corrected(&requests[2])[0];
    assert_eq!((&*call.arguments, result, history.len()), (r#"{"cents":5}"#, "paid", 4));
}

#[tokio::test]
async fn a_model_without_tools_does_not_cost_other_tasks_their_mode() {
    let extractor = Extractor::new(Scripted::new([BackendError::unsupported_mode("no tools")]));
    let error = extractor.tools::<Tool>().run("Hi").await.unwrap_err();
    assert_eq!((error.kind(), error.record().requests()), (ErrorKind::Configuration, 1));
    assert!(matches!(extractor.task::<Tool>().request("Hi").unwrap().output, Output::Schema(_)));
}

#[test]
fn an_example_is_a_checked_call_or_plain_text() {
    let task = agent([]).0.example("Hi", "Hello.");
    let call = |cents| format!(r#"{{"name":"refund","arguments":{{"cents":{cents}}}}}"#);
    let system = task.clone().example("Pay", call(5)).request("Hi").unwrap().system.unwrap();
    assert!(system.contains("Hello.") && system.contains(&call(5)), "{system}");
    let error = task.example("Pay", call(0)).request("Hi").unwrap_err();
    assert!(error.to_string().contains("/cents"), "{error}");
}

#[test]
fn types_and_bounds_that_a_local_server_would_drop_are_described_in_the_prompt() {
    #[derive(Deserialize, LlmSchema)]
    #[expect(dead_code)]
    struct Place {
        city: String,
    }
    #[derive(Deserialize, LlmSchema)]
    #[expect(dead_code)]
    enum Travel {
        Route { from: Place, to: Place },
        Wait { minutes: u8 },
        Say { words: String },
    }
    let request = Extractor::new(Scripted::new([""])).tools::<Travel>().request("Hi").unwrap();
    let system = request.system.unwrap();
    assert!(system.contains("city") && system.contains("0..255"), "{system}");
    assert!(!system.contains("words"), "{system}");
}

#[test]
fn a_type_that_is_no_enum_is_a_configuration_error() {
    let error = Extractor::new(Scripted::new([""])).tools::<String>().request("Hi").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Configuration);
}

#[tokio::test]
async fn calls_that_share_an_id_get_their_own() {
    let mut reply = Reply::default();
    let call =
        |id: &str| ToolCall { id: id.into(), name: "escalate".into(), arguments: String::new() };
    reply.calls = ["a", "a", "", "call00007"].map(call).into();
    let turn = agent([reply.into()]).0.run("Hi").await.unwrap().value;
    let ids: Vec<_> = turn.calls.iter().map(|call| &*call.id).collect();
    assert_eq!(ids, ["a", "call00008", "call00009", "call00007"]);
}

#[tokio::test]
async fn an_error_points_into_the_turn_and_quotes_none_of_it() {
    let step = Step::call("look_up", r#"{"order_id":"hunter2"}"#);
    let by_turn =
        agent([step.clone()]).0.check(|turn: &Turn<Tool>| Err(format!("{turn:?}").into()));
    let by_call = agent([step.clone()]).0.check_call(|tool: &Tool| Err(format!("{tool:?}").into()));
    let unknown = agent([step.and_call("hunter2", "{}")]).0;
    for (task, path) in
        [(by_turn, ""), (by_call, "/calls/0/arguments"), (unknown, "/calls/1/arguments")]
    {
        let error = task.attempts(1).run("Hi").await.unwrap_err();
        assert_eq!(error.violations()[0].path(), path);
        let logged = format!("{error} {error:?} {:?} {:?}", error.record(), error.violations());
        assert!(!logged.contains("hunter2"), "{logged}");
    }
}

#[tokio::test]
async fn an_abort_on_one_call_releases_none() {
    let (task, model) = agent([look_up().and_call("escalate", ""), look_up()]);
    let task = task.check_call(|tool: &Tool| match tool {
        Tool::Escalate => Err(Reject::abort("nobody is in")),
        _ => Err("not yet".into()),
    });
    let error = task.run("Help").await.unwrap_err();
    assert_eq!((error.kind(), model.requests().len()), (ErrorKind::Aborted, 1));
    assert_eq!(std::error::Error::source(&error).unwrap().to_string(), "nobody is in");
}

#[tokio::test]
async fn a_reply_from_elsewhere_cannot_be_accepted_for_what_is_no_tool_set() {
    let task = Extractor::new(Scripted::new([""])).tools::<String>();
    assert_eq!(task.accept("Hello.").await.unwrap_err().kind(), ErrorKind::Configuration);
}

#[tokio::test]
async fn a_turn_as_a_value_has_its_arguments_in_their_own_shape() {
    #[derive(Debug, PartialEq, serde::Deserialize, structout_core::LlmSchema)]
    enum Speech {
        Say(String),
    }

    let model = Scripted::new([Step::call("Say", r#"{"value": "Hello"}"#)]);
    let done = Extractor::new(model).tools::<Speech>().run("Greet me").await.unwrap();
    let calls = serde_json::json!([{"name": "Say", "arguments": "Hello"}]);
    assert_eq!(done.to_value(), serde_json::json!({"text": "", "calls": calls}));
}

#[tokio::test]
async fn checks_never_see_a_turn_that_is_blank_or_has_a_bad_call() {
    let half_bad = Step::call("refund", r#"{"cents":0}"#).and_call("look_up", LOOK_UP);
    for step in [half_bad, " ".into()] {
        let task = agent([step]).0.attempts(1);
        let task = task.check(|turn: &Turn<Tool>| panic!("a check saw {turn:?}"));
        let error = task.run("Help").await.unwrap_err();
        assert_eq!((error.kind(), error.violations().len()), (ErrorKind::Invalid, 1));
    }
}
