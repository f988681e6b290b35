//! What stands around an answer: fences, reasoning, a chat template's tokens, and prose.

use std::ops::Range;

use super::reasoning::{self, ANALYSIS};
use crate::read::outcome::RepairKind;
use crate::read::token::{blank_end, char_end, is_blank, skip_space, symbol_at};
use crate::text::{first_stop, is_among};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece {
    /// It may be the start of the answer.
    Bracket,
    /// A quote before JSON whose own quotes are escaped.
    Encoded,
    /// A fence, a special token, blank characters, or a whole block of reasoning.
    Markup(RepairKind),
    /// Reasoning that never closes.
    OpenReasoning,
    /// A closing tag alone: all before it was reasoning.
    ReasoningEnd,
    Prose,
}

/// The piece that starts at `at`, which is before the end, and where it ends.
pub(crate) fn piece(text: &str, at: usize) -> (Piece, usize) {
    let rest = &text[at..];
    if let Some((piece, len)) = reasoning(rest) {
        return (piece, at + len);
    }
    let found = match symbol_at(rest, 0) {
        b'{' | b'[' if is_quoted_alone(&text[..at], &rest[char_end(rest, 0)..]) => None,
        b'{' | b'[' => Some((Piece::Bracket, char_end(rest, 0))),
        b'"' if opens_encoded(&rest[1..]) && !text[..at].ends_with('\\') => {
            Some((Piece::Encoded, 1))
        }
        b'`' | b'~' => fence(rest.as_bytes()),
        b'<' => special_token(rest).map(|len| (Piece::Markup(RepairKind::SpecialToken), len)),
        b'!'..=b'~' => None,
        _ => Some(blank_end(rest, 0))
            .filter(|&len| len > 0)
            .map(|len| (Piece::Markup(RepairKind::Invisible), len)),
    };
    let (piece, len) = found.unwrap_or_else(|| (Piece::Prose, prose_len(rest)));
    (piece, at + len)
}

/// Whether nothing but markup stands from `at` on.
pub(super) fn is_all_markup(text: &str, mut at: usize) -> bool {
    loop {
        at = skip_space(text.as_bytes(), at);
        if at == text.len() {
            return true;
        }
        match piece(text, at) {
            (Piece::Markup(_), end) => at = end,
            _ => return false,
        }
    }
}

/// Whether a value with this text around it is presented, and not just mentioned in a sentence.
pub(crate) fn is_set_apart(before: &str, after: &str) -> bool {
    let ignored = |c: char| (is_blank(c) && c != '\n') || matches!(c, '"' | '\'' | '*');
    let (before, after) = (before.trim_end_matches(ignored), after.trim_start_matches(ignored));
    let fenced = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).ends_with("```");
    let after = after.strip_prefix(['.', '。']).unwrap_or(after).trim_start_matches(ignored);
    (fenced || before.is_empty() || before.ends_with(['\n', ':', '：', '>']))
        && (after.is_empty() || after.starts_with(['\n', '`', '<']))
}

/// `row["name"]` and `["Title"](url)` are code and Markdown, though their brackets hold JSON.
pub(super) fn is_subscript_or_link(text: &str, value: &Range<usize>) -> bool {
    let (before, after) = (&text[..value.start], &text[value.end..]);
    if !text[value.start..].starts_with('[') {
        return false;
    }
    let before_name = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    // The word may belong to markup: ```json[1, 2]``` or `<|im_start|>assistant[1, 2]`.
    let is_subscript = before_name.len() < before.len() && !before_name.ends_with(['`', '~', '>']);
    (is_subscript || after.starts_with('(')) && !text[value.clone()].contains('{')
}

/// A bracket that is spoken of, as in `open it with "{" first`.
fn is_quoted_alone(before: &str, after: &str) -> bool {
    matches!(
        (before.as_bytes(), after.as_bytes()),
        ([.., opener @ (b'"' | b'\'' | b'`')], [closer, b' ' | b'\n' | b'.' | b',' | b':' | b')', ..])
            if opener == closer
    )
}

/// Up to the next character that may start anything else.
fn prose_len(text: &str) -> usize {
    // The last is the first byte of the full-width forms.
    let may_start = |byte| reasoning::may_start_tag(byte) | is_among(byte, *b"{[`~\"\xef");
    first_stop(text.as_bytes(), char_end(text, 0), may_start)
}

fn opens_encoded(content: &str) -> bool {
    let content = content.strip_prefix("\\n").unwrap_or(content).trim_start_matches(' ');
    let bytes = content.as_bytes();
    content.starts_with(['{', '['])
        && memchr::memchr2(b'"', b'\\', bytes).is_some_and(|at| bytes[at] == b'\\')
}

fn fence(text: &[u8]) -> Option<(Piece, usize)> {
    let marks = text.iter().take_while(|&&byte| byte == text[0]).count();
    let in_language = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-';
    let end = marks + text[marks..].iter().take_while(in_language).count();
    // In ```true```, the word is the content.
    let end = if matches!(text.get(end), Some(b'`' | b'.')) { marks } else { end };
    (marks >= 3).then_some((Piece::Markup(RepairKind::Fence), end))
}

/// A block of reasoning, or a closing tag alone.
fn reasoning(text: &str) -> Option<(Piece, usize)> {
    if !reasoning::may_start_tag(text.as_bytes()[0]) {
        return None;
    }
    let end = if text.starts_with(ANALYSIS) {
        memchr::memchr_iter(b'<', text.as_bytes())
            .find(|&at| at > 0 && reasoning::ends_analysis(&text[at..]))
    } else if reasoning::opens(text) {
        reasoning::closing_tags(text).next().map(|(_, end)| end)
    } else {
        return reasoning::closing_len(text).map(|len| (Piece::ReasoningEnd, len));
    };
    Some(match end {
        Some(end) => (Piece::Markup(RepairKind::Think), end),
        None => (Piece::OpenReasoning, text.len()),
    })
}

/// `<|im_end|>`, `</s>`, `<tool_call>`. The name of a role or a channel goes with its token.
fn special_token(text: &str) -> Option<usize> {
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '|' | '｜' | '/' | '_' | '▁');
    let rest = text[1..].trim_start_matches(in_name).strip_prefix('>')?;
    let token = &text[..text.len() - rest.len()];
    let named = ["<|start|>", "<|channel|>", "<|im_start|>", "<|constrain|>"].contains(&token);
    let rest =
        if named { rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()) } else { rest };
    Some(text.len() - rest.len())
}
