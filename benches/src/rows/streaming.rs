//! A reply that arrives four bytes at a time, with a look at it after each chunk.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use futures_util::FutureExt;
use jiter::{JsonValue, PartialMode};
use serde::de::DeserializeOwned;
use structout_core::testing::Scripted;
use structout_core::{Event, Extractor, LlmSchema, Partial};

use crate::documents::{self, Batch, Sample, Size, Style, pool};
use crate::figure::{Row, Run, Unit};
use crate::race::{Outcome, race};
use crate::types::plain::Order;
use crate::types::shapes::Letter;

const CHUNK: usize = 4;
const JITER: &str = "jiter's partial re-parse";
/// The peer takes most of a second for this much at 64 KB.
const POOL_BYTES: usize = 64_000;

/// A type whose preview has something to show.
pub trait Shown: LlmSchema + Sample + PartialEq + Send + Sync {
    /// What an interface would ask after each chunk.
    fn look(partial: Partial<'_, Self>) -> usize;
}

impl Shown for Batch<Order> {
    fn look(partial: Partial<'_, Self>) -> usize {
        partial.get("items").cast::<Vec<Order>>().iter().len()
    }
}

impl Shown for Letter {
    fn look(partial: Partial<'_, Self>) -> usize {
        partial.get("body").text().map_or(0, str::len)
    }
}

/// Makes the work of streaming each of some replies to its value, in turn.
type Interface<T> = fn(Arc<[String]>) -> Box<dyn Fn() -> Result<Vec<T>>>;

pub fn measure(run: &mut Run) -> Result<()> {
    rows::<Batch<Order>>(run, "orders")?;
    rows::<Letter>(run, "one long string")
}

fn rows<T: Shown>(run: &mut Run, name: &str) -> Result<()> {
    let interfaces: [(_, Interface<T>, _, _); 2] =
        [("schema", through_schema, 50.0, 150.0), ("task", through_task, 10.0, 20.0)];
    for (through, interface, must, goal) in interfaces {
        let work = format!("Stream by `{through}`: {name}");
        for size in [Size::Medium, Size::Large] {
            let row = Row::speed(&work, JITER, must, goal);
            run.add(row, Some(size), &mut || against_jiter(interface, size))?;
        }
        let row = Row::cost(work + ", a chunk at 64 KB", "the same at 4 KB", Unit::Seconds);
        run.add(row.at_most(2.0, None), None, &mut || Ok(growth(interface)))?;
    }
    Ok(())
}

fn replies<T: Sample>(size: Size) -> Arc<[String]> {
    pool(size, Style::Compact, documents::valid::<T>)[..POOL_BYTES / size.bytes()].into()
}

fn against_jiter<T: Shown>(interface: Interface<T>, size: Size) -> Result<Outcome> {
    let replies = replies::<T>(size);
    let ours = interface(replies.clone());
    let theirs = || replies.iter().map(|reply| reparse(reply)).collect::<Result<Vec<T>>>();
    ensure!(ours()? == theirs()?, "the values differ");
    Ok(race(replies.len(), &mut || drop(black_box(ours())), &mut || drop(black_box(theirs()))))
}

/// Both pools have the same length in all, so the ratio is that of the cost of a chunk.
fn growth<T: Shown>(interface: Interface<T>) -> Outcome {
    let [large, medium] = [Size::Large, Size::Medium].map(|size| interface(replies::<T>(size)));
    race(POOL_BYTES / CHUNK, &mut || drop(black_box(large())), &mut || drop(black_box(medium())))
}

fn reparse<T: DeserializeOwned>(reply: &str) -> Result<T> {
    for end in (CHUNK..reply.len()).step_by(CHUNK) {
        let so_far = &reply.as_bytes()[..end];
        _ = black_box(JsonValue::parse_with_config(so_far, false, PartialMode::TrailingStrings));
    }
    Ok(serde_json::from_str(reply)?)
}

/// Streams one reply, which is ASCII, through `schema.stream()`.
pub fn stream<T: Shown>(reply: &str) -> Result<T> {
    let mut stream = T::schema().stream();
    for start in (0..reply.len()).step_by(CHUNK) {
        stream.push(&reply[start..reply.len().min(start + CHUNK)]);
        black_box(T::look(stream.partial()));
    }
    Ok(stream.finish()?.value)
}

fn through_schema<T: Shown>(replies: Arc<[String]>) -> Box<dyn Fn() -> Result<Vec<T>>> {
    Box::new(move || replies.iter().map(|reply| stream(reply)).collect())
}

/// The scripted backend never waits, so this needs no runtime.
fn through_task<T: Shown>(replies: Arc<[String]>) -> Box<dyn Fn() -> Result<Vec<T>>> {
    let count = replies.len();
    let mut turns = (0..count).cycle();
    let backend = Scripted::from_fn(move |_| replies[turns.next().unwrap_or(0)].clone());
    let task = Extractor::new(backend.chunk_size(CHUNK).forget_requests()).task::<T>();
    Box::new(move || {
        let call = |_| {
            let mut events = task.stream("Go on.");
            loop {
                let event = events.next().now_or_never().flatten().context("the stream stalled")?;
                if let Event::Done(done) = black_box(event?) {
                    return Ok(done.value);
                }
            }
        };
        (0..count).map(call).collect()
    })
}
