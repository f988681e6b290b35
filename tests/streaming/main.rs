//! A reply while it arrives: the preview, its typed views, and the events of a streamed task.

mod events;
mod limits;
#[path = "../reading/properties/mess.rs"]
mod mess;
mod preview;
mod properties;
mod reasoning;
#[path = "../reading/properties/sample.rs"]
mod sample;
mod typed;
#[path = "../reading/types.rs"]
mod types;

use futures_util::{FutureExt, StreamExt};
use serde_json::Value;
use structout_core::{Error, Event, Events, Extracted, LlmSchema, ReplyStream};

/// A stream that has been given `text`, one character at a time.
fn after<T: LlmSchema>(text: &str) -> ReplyStream<T> {
    let mut stream = T::schema().stream();
    text.split_inclusive(|_| true).for_each(|c| stream.push(c));
    stream
}

fn snapshot<T: LlmSchema>(stream: &ReplyStream<T>) -> Value {
    serde_json::to_value(stream.partial()).unwrap()
}

/// The events before the last, and how the call ended. The script must have no delays.
fn collect<T>(events: Events<T>) -> (Vec<Event<T>>, Result<Extracted<T>, Error>) {
    let mut events: Vec<_> = events.collect().now_or_never().unwrap();
    let end = events.pop().unwrap().map(|event| match event {
        Event::Done(done) => *done,
        _ => panic!("the last event is not `Done`"),
    });
    (events.into_iter().map(Result::unwrap).collect(), end)
}
