//! What stands around an answer: fences, reasoning, a chat template's tokens, and prose.

use crate::read::outcome::RepairKind;
use crate::read::token::{is_blank, skip_space, symbol_at};

const REASONING_TAGS: [&str; 4] = ["think", "thinking", "thought", "reasoning"];
pub(crate) const ANALYSIS: &str = "<|channel|>analysis";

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
    let found = match symbol_at(rest, 0) {
        b'{' | b'[' => Some((Piece::Bracket, first_len(rest))),
        b'"' if opens_encoded(&rest[1..]) && !text[..at].ends_with('\\') => {
            Some((Piece::Encoded, 1))
        }
        b'`' | b'~' => fence(rest),
        b'<' => tag(rest),
        _ => Some(rest.len() - rest.trim_start_matches(is_blank).len())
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

/// The first closing tag of reasoning that starts or ends a line. In a draft that was abandoned
/// inside a string it is a tag all the same, since a valid string has no line break.
pub(super) fn line_ending_reasoning(text: &str) -> Option<usize> {
    memchr::memchr_iter(b'<', text.as_bytes()).find(|&at| {
        reasoning_tag(&text[at..], "</").is_some_and(|len| {
            text[..at].ends_with('\n') || text[at + len..].starts_with(['\n', '\r'])
        })
    })
}

fn first_len(text: &str) -> usize {
    text.chars().next().map_or(0, char::len_utf8)
}

/// Up to the next character that may start anything else.
fn prose_len(text: &str) -> usize {
    let (bytes, mut len) = (text.as_bytes(), first_len(text));
    // The last is the first byte of the full-width forms.
    let may_start = |byte: &u8| matches!(byte, b'{' | b'[' | b'<' | b'`' | b'~' | b'"' | 0xef);
    len += bytes[len..].iter().position(may_start).unwrap_or(bytes.len() - len);
    len
}

fn opens_encoded(content: &str) -> bool {
    let content = content.strip_prefix("\\n").unwrap_or(content).trim_start_matches(' ');
    let bytes = content.as_bytes();
    content.starts_with(['{', '['])
        && memchr::memchr2(b'"', b'\\', bytes).is_some_and(|at| bytes[at] == b'\\')
}

fn fence(text: &str) -> Option<(Piece, usize)> {
    let rest = text.trim_start_matches(char::from(text.as_bytes()[0]));
    let after_language = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    // In ```true```, the word is the content.
    let rest = if after_language.starts_with(['`', '.']) { rest } else { after_language };
    (text.starts_with("```") || text.starts_with("~~~"))
        .then_some((Piece::Markup(RepairKind::Fence), text.len() - rest.len()))
}

fn tag(text: &str) -> Option<(Piece, usize)> {
    let block = |end: Option<usize>| match end {
        Some(end) => (Piece::Markup(RepairKind::Think), end),
        None => (Piece::OpenReasoning, text.len()),
    };
    if let Some(rest) = text.strip_prefix(ANALYSIS) {
        let ends = |at: &usize| ends_analysis(&rest[*at..]);
        let end = memchr::memchr_iter(b'<', rest.as_bytes()).find(ends);
        return Some(block(end.map(|end| ANALYSIS.len() + end)));
    }
    if reasoning_tag(text, "<").is_some() {
        let mut tags = memchr::memchr_iter(b'<', text.as_bytes());
        return Some(block(tags.find_map(|at| Some(at + reasoning_tag(&text[at..], "</")?))));
    }
    if let Some(len) = reasoning_tag(text, "</") {
        return Some((Piece::ReasoningEnd, len));
    }
    special_token(text).map(|len| (Piece::Markup(RepairKind::SpecialToken), len))
}

pub(crate) fn ends_analysis(text: &str) -> bool {
    ["<|end|>", "<|start|>", "<|channel|>"].iter().any(|end| text.starts_with(end))
}

/// The length of the reasoning tag that `text` starts with.
pub(crate) fn reasoning_tag(text: &str, opener: &str) -> Option<usize> {
    let rest = text.strip_prefix(opener)?.as_bytes();
    let len = rest.iter().take(16).position(|&byte| byte == b'>')?;
    let known = REASONING_TAGS.iter().any(|tag| rest[..len].eq_ignore_ascii_case(tag.as_bytes()));
    known.then_some(opener.len() + len + 1)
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
