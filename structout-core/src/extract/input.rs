//! What an input must be like to be worth a request.

use super::{Message, Part};

/// Above the largest context windows.
pub(super) const DEFAULT_MAX_CHARS: usize = 10_000_000;

/// OpenAI's limit on the files of one request.
const MAX_ATTACHED_BYTES: usize = 50 << 20;

/// Says what is wrong with `messages`, without quoting them.
pub(super) fn check(messages: &[Message], max_chars: usize) -> Result<(), String> {
    match messages.last() {
        None => return Err("the input is empty".into()),
        Some(Message::User { parts }) if parts.iter().all(is_blank) => {
            return Err("the input is empty".into());
        }
        _ => {}
    }
    check_results(messages)?;
    if let Some(Message::Assistant { .. }) = messages.last() {
        return Err("the conversation ends with the model's answer: add a message".into());
    }
    check_attachments(messages)?;
    check_length(messages, max_chars)
}

fn is_blank(part: &Part) -> bool {
    matches!(part, Part::Text { text } if text.chars().all(|c| c.is_whitespace() || c == '\u{feff}'))
}

/// Providers want each call followed by exactly one result, before anything else is said.
fn check_results(messages: &[Message]) -> Result<(), String> {
    let unanswered = |at: usize| {
        format!("a tool call in message {at} has no result: add `Message::tool(id, ..)` after it")
    };
    let mut open: Vec<&str> = Vec::new();
    let mut opened_at = 0;
    for (at, message) in messages.iter().enumerate() {
        if let Message::Tool { call_id, .. } = message {
            let Some(call) = open.iter().position(|id| id == call_id) else {
                return Err(format!("message {at} is the result of no open tool call"));
            };
            open.swap_remove(call);
        } else if open.is_empty() {
            open.extend(message.calls().iter().map(|call| call.id.as_str()));
            opened_at = at;
        } else {
            break;
        }
    }
    if open.is_empty() { Ok(()) } else { Err(unanswered(opened_at)) }
}

fn check_attachments(messages: &[Message]) -> Result<(), String> {
    let mut bytes = 0;
    for part in messages.iter().flat_map(parts) {
        if let Part::Image { url } | Part::Pdf { url, .. } = part {
            if url.is_empty() || url.ends_with(";base64,") {
                return Err("an attachment is empty".into());
            }
            bytes += url.len() / 4 * 3;
        }
    }
    if bytes > MAX_ATTACHED_BYTES {
        let limit = MAX_ATTACHED_BYTES >> 20;
        return Err(format!("the attachments hold more than {limit} MiB: send fewer at a time"));
    }
    Ok(())
}

fn check_length(messages: &[Message], max_chars: usize) -> Result<(), String> {
    let texts = || messages.iter().flat_map(texts);
    // No text has more characters than bytes, so most are never counted.
    if texts().map(str::len).sum::<usize>() <= max_chars {
        return Ok(());
    }
    match texts().map(|text| text.chars().count()).sum::<usize>() {
        chars if chars > max_chars => Err(format!(
            "the input has {chars} characters, but the limit is {max_chars}: \
             shorten it, or raise `max_input_chars`"
        )),
        _ => Ok(()),
    }
}

fn parts(message: &Message) -> &[Part] {
    match message {
        Message::User { parts } => parts,
        _ => &[],
    }
}

fn texts(message: &Message) -> impl Iterator<Item = &str> {
    let own = (!matches!(message, Message::User { .. })).then(|| message.text());
    let arguments = message.calls().iter().map(|call| call.arguments.as_str());
    parts(message).iter().filter_map(Part::as_text).chain(own).chain(arguments)
}
