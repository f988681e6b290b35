//! Noticing an integer that a local server's grammar has cut short.
//!
//! llama.cpp and Ollama allow 16 digits. A model that copies a longer identifier is made to stop
//! there, and what it wrote is a valid, wrong number.

use super::backend::{Reply, Request};
use super::{Message, Part};

pub(super) const MOST_DIGITS: usize = 16;

/// Whether `reply` has a number of the greatest length that `request` has only as the start of a
/// longer one.
pub(super) fn is_in(reply: &Reply, request: &Request) -> bool {
    let arguments = reply.calls.iter().map(|call| &*call.arguments);
    let mut written = arguments.chain([&*reply.text]).flat_map(longest_numbers).peekable();
    if written.peek().is_none() {
        return false;
    }
    let mut given: Vec<&str> = texts(request).flat_map(long_digit_runs).collect();
    given.sort_unstable();
    // The number itself would sort before all that it starts.
    written.any(|number| {
        let next = given.get(given.partition_point(|run| *run < number));
        next.is_some_and(|run| *run != number && run.starts_with(number))
    })
}

/// The integers of [`MOST_DIGITS`] that stand as values of their own.
fn longest_numbers(json: &str) -> impl Iterator<Item = &str> {
    json.split([':', ',', '[', ']', '}'])
        .map(|value| value.trim_ascii().trim_start_matches('-'))
        .filter(|value| value.len() == MOST_DIGITS && value.bytes().all(|b| b.is_ascii_digit()))
}

fn long_digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| run.len() >= MOST_DIGITS)
}

/// What the model was given, without what it wrote itself.
fn texts(request: &Request) -> impl Iterator<Item = &str> {
    let said = request.messages.iter().flat_map(|message| match message {
        Message::User { parts } => parts.iter().filter_map(Part::as_text).collect(),
        Message::Tool { text, .. } => vec![text.as_str()],
        Message::Assistant { .. } => Vec::new(),
    });
    request.system.as_deref().into_iter().chain(said)
}
