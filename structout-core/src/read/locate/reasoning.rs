//! The tags that models put around their reasoning.

use crate::text::is_among;

/// Each opening tag with its closing one. Letter case is free, and any closing tag ends any block.
const TAGS: [[&str; 2]; 9] = [
    ["<think>", "</think>"],
    ["<thinking>", "</thinking>"],
    ["<thought>", "</thought>"],
    ["<reasoning>", "</reasoning>"],
    ["<seed:think>", "</seed:think>"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|channel>thought", "<channel|>"],
    ["[THINK]", "[/THINK]"],
    ["◁think▷", "◁/think▷"],
];

/// This channel has no closing tag of its own: it lasts until one of [`AFTER_ANALYSIS`].
pub(crate) const ANALYSIS: &str = "<|channel|>analysis";
const AFTER_ANALYSIS: [&str; 3] = ["<|end|>", "<|start|>", "<|channel|>"];

/// The bytes that a tag can start with.
const LEADS: [u8; 3] = [b'<', b'[', "◁".as_bytes()[0]];

#[inline]
pub(crate) fn may_start_tag(byte: u8) -> bool {
    is_among(byte, LEADS)
}

pub(crate) fn opens(text: &str) -> bool {
    TAGS.iter().any(|[opening, _]| starts_with(text, opening))
}

/// The length of the closing tag that `text` starts with.
pub(crate) fn closing_len(text: &str) -> Option<usize> {
    TAGS.iter().find(|[_, closing]| starts_with(text, closing)).map(|[_, closing]| closing.len())
}

/// Where each closing tag in `text` starts and ends.
pub(super) fn closing_tags(text: &str) -> impl Iterator<Item = (usize, usize)> {
    memchr::memchr3_iter(LEADS[0], LEADS[1], LEADS[2], text.as_bytes())
        .filter_map(|at| Some((at, at + closing_len(&text[at..])?)))
}

/// The first closing tag that starts or ends a line. In a draft that was abandoned inside a
/// string it is a tag all the same, since a valid string has no line break.
pub(super) fn closing_tag_at_line_break(text: &str) -> Option<usize> {
    closing_tags(text)
        .find(|&(start, end)| {
            text[..start].ends_with('\n') || text[end..].starts_with(['\n', '\r'])
        })
        .map(|(start, _)| start)
}

pub(crate) fn ends_analysis(text: &str) -> bool {
    AFTER_ANALYSIS.iter().any(|end| text.starts_with(end))
}

/// Whether more of a streamed reply could make a tag of `text`.
pub(crate) fn may_become_tag(text: &str) -> bool {
    let mut tags = TAGS.as_flattened().iter().chain(&AFTER_ANALYSIS).chain([&ANALYSIS]);
    tags.any(|tag| text.len() < tag.len() && starts_with(tag, text))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.as_bytes()
        .get(..start.len())
        .is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
}
