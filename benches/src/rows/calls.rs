//! Whole calls to a server on loopback that answers at once.
//!
//! The server has a thread of its own, so the times are the client's alone.

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Result, ensure};
use axum::body::Bytes;
use axum::serve::ListenerExt;
use futures_util::{StreamExt, TryStreamExt, stream};
use rstructor::{Instructor, LLMClient, OpenAIClient};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use structout_core::Extractor;
use structout_openai::Client;
use tokio::runtime::{Builder, Runtime};

use crate::documents::{self, Size, Style, pool};
use crate::figure::{Row, Run, Unit};
use crate::race::{Outcome, race};
use crate::types::yardstick::Ticket;

const MODEL: &str = "gpt-4o-mini";
const KEY: &str = "unused";
const INPUT: &str = "I was charged twice for order A1234 and nobody answers my emails.";
/// Each round makes this many calls, and gets each of this many replies once.
const CALLS: usize = 64;
const STEADY: &str = "the same calls succeeded before";
const BARE: &str = "reqwest + serde_json";

pub fn measure(run: &mut Run) -> Result<()> {
    for (name, concurrency) in [("`extract`", 1), ("`run_all`, 16 at a time", 16)] {
        let row = |peer| Row::cost(format!("Call: {name}"), peer, Unit::Seconds);
        run.add(row(BARE).at_most(1.2, 1.05), None, &mut || {
            let bench = Bench::start(concurrency)?;
            let bare = Bare::new(&bench)?;
            bench.against(async || bare.call(INPUT).await)
        })?;
        run.add(row("rstructor").at_most(1.0, None), None, &mut || {
            let bench = Bench::start(concurrency)?;
            let client = OpenAIClient::new(KEY)?.base_url(&bench.url).model(MODEL);
            bench.against(async || Ok(client.materialize::<PeerTicket>(INPUT).await?))
        })?;
    }
    Ok(())
}

struct Bench {
    url: String,
    runtime: Runtime,
    client: Client,
    extractor: Extractor,
    concurrency: usize,
}

impl Bench {
    fn start(concurrency: usize) -> Result<Self> {
        let url = serve(&pool(Size::Small, Style::Compact, documents::valid::<Ticket>)[..CALLS])?;
        let client = Client::new(&url, MODEL)?.preset("openai")?.key(KEY);
        let extractor = Extractor::new(client.clone());
        Ok(Self { url, runtime: runtime()?, client, extractor, concurrency })
    }

    async fn ours(&self) -> Result<Vec<Ticket>> {
        if self.concurrency == 1 {
            return self.repeat(async || Ok(self.extractor.extract(INPUT).await?.value)).await;
        }
        let results = self.extractor.task().run_all([((), INPUT); CALLS], self.concurrency);
        results.map(|((), result)| Ok(result?.value)).try_collect().await
    }

    async fn repeat<T>(&self, call: impl AsyncFn() -> Result<T>) -> Result<Vec<T>> {
        stream::iter(0..CALLS)
            .map(|_| call())
            .buffer_unordered(self.concurrency)
            .try_collect()
            .await
    }

    fn against<T: Serialize>(&self, peer: impl AsyncFn() -> Result<T>) -> Result<Outcome> {
        let ours = || self.runtime.block_on(self.ours());
        let theirs = || self.runtime.block_on(self.repeat(&peer));
        ensure!(sorted(&ours()?) == sorted(&theirs()?), "the values differ");
        let (ours, theirs) = (|| ours().expect(STEADY), || theirs().expect(STEADY));
        Ok(race(CALLS, &mut || drop(black_box(ours())), &mut || drop(black_box(theirs()))))
    }
}

fn sorted(values: &[impl Serialize]) -> Vec<String> {
    let mut values: Vec<_> = values.iter().map(documents::compact).collect();
    values.sort();
    values
}

fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

/// Starts a server that gives `replies` in turn as chat completions, and returns its base URL.
fn serve(replies: &[String]) -> Result<String> {
    let completion = |reply| {
        let message = json!({"role": "assistant", "content": reply, "refusal": null});
        let body = json!({
            "id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": MODEL,
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 250, "completion_tokens": 60, "total_tokens": 310},
        });
        Bytes::from(body.to_string())
    };
    let bodies: Arc<[Bytes]> = replies.iter().map(completion).collect();
    let turn = Arc::new(AtomicUsize::new(0));
    let answer = async move |_request: Bytes| {
        let body = &bodies[turn.fetch_add(1, Ordering::Relaxed) % bodies.len()];
        ([("content-type", "application/json")], body.clone())
    };

    let runtime = runtime()?;
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))?;
    let url = format!("http://{}/v1", listener.local_addr()?);
    let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
    let server = axum::serve(listener, axum::Router::new().fallback(answer));
    thread::spawn(move || runtime.block_on(server.into_future()));
    Ok(url)
}

/// The least that a program can do: no validation, no retries, no deadline and no record.
struct Bare {
    http: reqwest::Client,
    url: String,
    /// Made once, and the same as ours.
    response_format: Value,
}

#[derive(Serialize)]
struct ChatRequest<'a> {
    model: &'a str,
    messages: [Message<&'a str>; 1],
    response_format: &'a Value,
}

#[derive(Serialize, Deserialize)]
struct Message<T> {
    role: T,
    content: T,
}

#[derive(Deserialize)]
struct Completion {
    choices: [Choice; 1],
}

#[derive(Deserialize)]
struct Choice {
    message: Message<String>,
}

impl Bare {
    fn new(bench: &Bench) -> Result<Self> {
        let ours = bench.client.body(&bench.extractor.task::<Ticket>().request(INPUT)?)?;
        let response_format = serde_json::from_str::<Value>(&ours)?["response_format"].take();
        ensure!(response_format.is_object(), "our request has no schema");
        let url = format!("{}/chat/completions", bench.url);
        Ok(Self { http: reqwest::Client::new(), url, response_format })
    }

    async fn call(&self, input: &str) -> Result<Ticket> {
        let messages = [Message { role: "user", content: input }];
        let body = ChatRequest { model: MODEL, messages, response_format: &self.response_format };
        let response = self.http.post(&self.url).bearer_auth(KEY).json(&body).send().await?;
        let Completion { choices: [choice] } = response.error_for_status()?.json().await?;
        Ok(serde_json::from_str(&choice.message.content)?)
    }
}

/// [`Ticket`] for rstructor, which has attributes of its own under `llm`. It checks no constraint.
#[derive(Instructor, Serialize, Deserialize)]
#[llm(description = "A customer's support request.")]
struct PeerTicket {
    #[llm(description = "Main topic; other when unsure.")]
    category: Category,
    priority: Priority,
    #[llm(description = "One sentence, no personal data. max 80 chars")]
    summary: String,
    #[llm(description = "Null unless the customer gave one. /^A[0-9]{4}$/")]
    order_id: Option<String>,
    #[llm(description = "max 5 items")]
    tags: Vec<String>,
    needs_human: bool,
    #[llm(description = "0..1")]
    confidence: f64,
}

#[derive(Instructor, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Category {
    Billing,
    Technical,
    Account,
    Other,
}

#[derive(Instructor, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Priority {
    Low,
    Normal,
    High,
    Urgent,
}
