//! `Task::stream`.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::backend::{
    Backend, BackendError, Chunk, Chunks, Profile, Reply, Request, async_trait,
};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Event, Extractor, LlmSchema, Mode, Reject};

use crate::collect;
use crate::types::{Invoice, Line, Product};

const MUG: &str = r#"{"name":"Blue mug","price":9.5,"tags":[]}"#;

fn extractor(script: impl IntoIterator<Item = impl Into<Step>>) -> Extractor {
    Extractor::new(Scripted::new(script).chunk_size(13))
}

/// Each event in a few words.
fn told<T>(events: &[Event<T>]) -> Vec<String> {
    let tell = |event: &Event<T>| match event {
        Event::Text { path, delta } => format!("{path} += {delta}"),
        Event::Value { path, json } => format!("{path} = {json}"),
        Event::Item(item) => format!("{} is whole", item.path()),
        _ => "restart".into(),
    };
    events.iter().map(tell).collect()
}

#[tokio::test]
async fn events_are_owned_and_serialize() {
    let reply = r#"{"name":"Blue mug","price":9.5,"tags":["a"]}"#;
    let events = extractor([reply]).task::<Product>().stream("go");
    let events: Vec<Value> =
        tokio::spawn(events.map(|event| json!(event.unwrap())).collect()).await.unwrap();
    let expected = json!([
        {"type": "text", "path": "/name", "delta": "Blue"},
        {"type": "text", "path": "/name", "delta": " mug"},
        {"type": "value", "path": "/name", "json": "Blue mug"},
        {"type": "value", "path": "/price", "json": 9.5},
        {"type": "text", "path": "/tags/0", "delta": "a"},
        {"type": "value", "path": "/tags/0", "json": "a"},
        {"type": "item", "path": "/tags/0", "json": "a"},
        {"type": "done", "json": {"name": "Blue mug", "price": 9.5, "tags": ["a"]}, "flags": []},
    ]);
    assert_eq!(json!(events), expected);
}

#[test]
fn asking_again_is_a_restart() {
    let cheap = |mug: &Product| {
        if mug.price < 10.0 { Ok(()) } else { Err(Reject::retry("/price", "too dear")) }
    };
    let task = extractor(["No.", &MUG.replace("9.5", "95"), MUG]).task().check(cheap);
    let (events, end) = collect(task.stream("go"));
    let prices: Vec<_> =
        told(&events).into_iter().filter(|e| e.contains("price") || e == "restart").collect();
    assert_eq!(prices, ["restart", "/price = 95.0", "restart", "/price = 9.5"]);
    assert_eq!(end.unwrap().record.attempts.len(), 3);
}

#[test]
fn a_draft_is_taken_back() {
    let reply = format!(r#"{{"price": 1}}     </think>{MUG}"#);
    let (events, _) = collect(extractor([reply]).task::<Product>().stream("go"));
    assert_eq!(told(&events)[..2], ["/price = 1.0", "restart"]);
}

#[test]
fn what_a_pause_held_back_comes_at_the_end() {
    let reply = r#"{"name":"The "Big" mug","price":9.5,"tags":[]}"#;
    let (events, _) = collect(extractor([reply]).task::<Product>().stream("go"));
    let rest =
        [r#"/name += "Big" mug"#, r#"/name = "The \"Big\" mug""#, "/price = 9.5", "/tags = []"];
    assert_eq!(
        (&*told(&events)[0], &told(&events)[1..]),
        ("/name += The ", &rest.map(String::from)[..])
    );
}

#[test]
fn items_come_typed_before_the_reply_ends() {
    let dear = MUG.replace("9.5", "-1");
    let script = [Step::cut_off(format!(r#"{{"items":[{MUG},{dear},{MUG},{{"name":"#))];
    let (events, end) = collect(extractor(script).task::<Vec<Product>>().stream("go"));
    let mug = Product::schema().parse(MUG).unwrap().value;
    assert_eq!(events.iter().filter_map(Event::item).collect::<Vec<_>>(), [mug.clone(), mug]);
    assert_eq!(end.unwrap_err().kind(), ErrorKind::Truncated);

    let reply = r#"{"lines":[{"description":"Tea","quantity":"2","unit_price":4},"#;
    let (events, _) = collect(extractor([reply]).task::<Invoice>().attempts(1).stream("go"));
    let Some(Event::Item(item)) = events.last() else { panic!("{events:?}") };
    assert_eq!((item.index(), item.value::<Line>().unwrap().quantity), (0, 2));
}

#[test]
fn a_failure_in_mid_stream_falls_back() {
    let broken = Step::text(&MUG[..13]).and_fail(BackendError::new(ErrorKind::Transport, "reset"));
    let task = extractor([broken]).fallback(Scripted::new([MUG])).task::<Product>();
    let (events, end) = collect(task.stream("go"));
    assert_eq!(told(&events)[..3], ["/name += Blue", "restart", "/name += Blue mug"]);
    assert_eq!(end.unwrap().value.name, "Blue mug");
}

#[test]
fn plain_text_and_an_answer_by_tool_stream_too() {
    let (events, _) = collect(extractor(["Hello there, you"]).text().stream("go"));
    assert_eq!(told(&events), [" += Hello there, ", " += you"]);

    let script = [Step::text("Calling.").and_call("Product", MUG)];
    let (events, _) = collect(extractor(script).task::<Product>().mode(Mode::Tool).stream("go"));
    assert_eq!(told(&events)[..2], ["/name += Blue", "/name +=  mug"]);
    assert_eq!(events.len(), 5);
}

#[test]
fn calls_stream_under_their_paths() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    enum Tool {
        Search { query: String },
        Quit,
    }

    let turn = Step::text("Looking.").and_call("Search", r#"{"query":"blue mug"}"#);
    let script = [Step::call("Dance", "{}"), turn.and_call("Quit", "")];
    let (events, end) = collect(extractor(script).tools::<Tool>().stream("go"));
    let expected = [
        "restart",
        "/text += Looking.",
        r#"/calls/0/name = "Search""#,
        "/calls/0/arguments/query += blu",
        "/calls/0/arguments/query += e mug",
        r#"/calls/0/arguments/query = "blue mug""#,
        r#"/calls/1/name = "Quit""#,
        "/calls/1/arguments = {}",
    ];
    assert_eq!(told(&events), expected);
    assert_eq!(end.unwrap().value.calls[1].tool, Tool::Quit);
}

#[test]
fn the_events_of_calls_add_up_to_the_answer() {
    #[derive(Deserialize, LlmSchema)]
    #[expect(dead_code)]
    enum Tool {
        Say(String),
        Add(Vec<u8>),
        Stock {
            #[llm(entries)]
            sizes: BTreeMap<String, u8>,
        },
    }

    let turn = Step::call("Say", r#"{"value":"hi"}"#).and_call("Add", r#"{"items":[1,2]}"#);
    let turn = turn.and_call("Stock", r#"{"sizes":[{"key":"s","value":3}]}"#);
    let (events, end) = collect(extractor([turn]).tools::<Tool>().stream("go"));
    let done = json!(Event::Done(Box::new(end.unwrap())));
    let values = events.iter().filter_map(|event| match event {
        Event::Value { path, json } => Some((path.to_string(), json)),
        _ => None,
    });
    assert_eq!(values.clone().count(), 7);
    for (path, json) in values {
        assert_eq!(done["json"].pointer(&path), Some(json), "{path}");
    }
}

#[tokio::test]
async fn a_browser_is_told_of_an_error_without_its_message() {
    let broken = BackendError::new(ErrorKind::Quota, "org-42 has no credit");
    let events =
        extractor([Step::text(&MUG[..13]).and_fail(broken)]).task::<Product>().stream("go");
    let lines = events.map(|item| serde_json::from_str::<Value>(&Event::json(&item)).unwrap());
    let expected = [
        json!({"type": "text", "path": "/name", "delta": "Blue"}),
        json!({"type": "error", "kind": "quota", "transient": false}),
    ];
    assert_eq!(lines.collect::<Vec<_>>().await, expected);
}

/// Streams what the function gives, in real time.
struct Raw(fn() -> Chunks);

#[async_trait]
impl Backend for Raw {
    fn profile(&self) -> Profile {
        Profile::new("raw", "raw")
    }

    async fn send(&self, _: &Request) -> Result<Reply, BackendError> {
        unreachable!("a streamed call never waits for a whole reply")
    }

    async fn stream(&self, _: &Request) -> Result<Chunks, BackendError> {
        Ok(self.0())
    }

    async fn sleep(&self, time: Duration) {
        tokio::time::sleep(time).await;
    }
}

#[tokio::test]
async fn a_stream_that_breaks_off_or_stalls_is_an_error() {
    fn whole() -> Chunks {
        stream::iter([Ok(Chunk::Text(MUG.into()))]).boxed()
    }
    let stalled: fn() -> Chunks = || whole().chain(stream::pending()).boxed();
    for (chunks, kind) in [(whole as _, ErrorKind::Transport), (stalled, ErrorKind::Timeout)] {
        let task = Extractor::new(Raw(chunks)).task::<Product>();
        let task = if kind == ErrorKind::Timeout {
            task.deadline(Duration::from_millis(20))
        } else {
            task
        };
        let mut events: Vec<_> = task.stream("go").collect().await;
        assert_eq!(events.pop().unwrap().unwrap_err().kind(), kind);
    }
}
