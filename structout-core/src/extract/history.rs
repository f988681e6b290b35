//! The messages that a reply turns into, in a correction or in a conversation.

use std::collections::HashSet;

use serde::de::IgnoredAny;

use super::backend::{Reply, ToolCall};
use super::findings::{Findings, Piece};
use super::{Answer, Message};
use crate::ParseErrorKind;

const HELD_BACK: &str = "This call was not run, because the turn had a fault. \
                       Make it again, together with the corrected calls.";

/// Gives each call an id of its own. Some providers send none, or the same for all.
pub(super) fn name_calls(calls: &mut [ToolCall], history: &[Message]) {
    if calls.is_empty() {
        return;
    }
    let all = history.iter().flat_map(Message::calls).chain(&*calls);
    let numbers = all.filter_map(|call| call.id.strip_prefix("call")?.parse::<u32>().ok());
    let mut last = numbers.max().map_or(0, u64::from);
    let mut taken = HashSet::new();
    for call in calls {
        if call.id.is_empty() || !taken.insert(call.id.clone()) {
            last += 1;
            // Mistral takes only ids of nine letters and digits.
            call.id = format!("call{last:05}");
        }
    }
}

/// Whether two bad replies would get the same correction: they differ in nothing but ids and the
/// space around them, or both are too large to repeat.
pub(super) fn says_the_same(a: &Answer, b: &Answer) -> bool {
    fn said(call: &ToolCall) -> (&str, &str) {
        (&call.name, call.arguments.trim())
    }
    let is_too_large = |answer: &Answer| {
        answer.error.as_ref().is_some_and(|error| error.kind() == ParseErrorKind::TooLarge)
    };
    let (one, other) = (&a.reply, &b.reply);
    is_too_large(a) && is_too_large(b)
        || one.text.trim() == other.text.trim()
            && one.calls.iter().map(said).eq(other.calls.iter().map(said))
}

/// A bad reply, and the feedback on it: as each call's result, or else as the user's message.
pub(super) fn correction(reply: &Reply, findings: &Findings) -> Vec<Message> {
    if reply.calls.is_empty() {
        return vec![echo(reply, findings), Message::user(findings.feedback())];
    }
    let general = findings.whole().faults();
    let results = reply.calls.iter().enumerate().map(|(at, call)| {
        let own = findings.call(at).and_then(Piece::faults);
        let faults: String = [own, general.clone()].into_iter().flatten().collect();
        if faults.is_empty() {
            return Message::tool(&call.id, HELD_BACK);
        }
        // The echo cannot show such arguments.
        let hidden = !is_object(&call.arguments) && !findings.is_too_large();
        let quoted = if hidden {
            format!("Its arguments were: {}\n", call.arguments)
        } else {
            String::new()
        };
        let text =
            format!("This call was not accepted:\n{faults}{quoted}Correct it, and call again.");
        Message::tool(&call.id, text)
    });
    [echo(reply, findings)].into_iter().chain(results).collect()
}

/// A bad reply in a form that providers take back. They refuse an empty message, a malformed name
/// and arguments that are not JSON.
fn echo(reply: &Reply, findings: &Findings) -> Message {
    let too_large = findings.is_too_large();
    if reply.calls.is_empty() && (too_large || reply.text.trim().is_empty()) {
        return Message::assistant(if too_large { "(too long to repeat)" } else { "(no reply)" });
    }
    let calls = reply.calls.iter().map(|call| {
        let fit = !too_large && is_object(&call.arguments);
        let arguments = if fit { call.arguments.clone() } else { "{}".into() };
        ToolCall { id: call.id.clone(), name: plain_name(&call.name), arguments }
    });
    let (text, state) = (reply.text.clone(), reply.state.clone());
    Message::Assistant { text, calls: calls.collect(), state }
}

fn is_object(text: &str) -> bool {
    text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn plain_name(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    if name.is_empty() { "_".into() } else { name.chars().take(64).map(plain).collect() }
}

/// An accepted reply, without the slips that the model would otherwise learn from.
pub(super) fn answer(reply: &Reply, findings: &Findings) -> Message {
    let whole = findings.whole();
    if (whole.was_repaired() || !reply.calls.is_empty())
        && let Some(json) = whole.json()
    {
        return Message::assistant(json);
    }
    let calls = reply.calls.iter().enumerate().filter_map(|(at, call)| {
        let checked = findings.call(at)?;
        let (name, arguments) = (checked.tool()?.to_owned(), checked.json()?);
        Some(ToolCall { id: call.id.clone(), name, arguments })
    });
    // A model goes on from its reasoning once it has the results of its calls.
    let is_final_prose = reply.calls.is_empty() && !whole.is_json();
    let text = if is_final_prose { reply.prose() } else { &reply.text };
    let (text, state) = (text.to_owned(), reply.state.clone());
    Message::Assistant { text, calls: calls.collect(), state }
}
