//! An answer in plain text, without the reasoning that some servers leave at its start.
//!
//! A tag further on is left alone, since an answer may well be about such tags.

use crate::read::reasoning::{closing_len, may_become_tag, may_start_tag, opens};

/// What a whole reply's `text` says to the user.
pub(super) fn of(text: &str) -> &str {
    let mut opening = Opening::default();
    match opening.answer_start(text) {
        _ if opening.is_inside => "",
        _ if opening.has_reasoning => &text[opening.at..],
        _ => after_lone_closing_tag(text).unwrap_or(text),
    }
}

/// Some chat templates open the block themselves, so that only its end is in the reply.
fn after_lone_closing_tag(text: &str) -> Option<&str> {
    let at =
        tag_starts(text).find(|&at| opens(&text[at..]) || closing_len(&text[at..]).is_some())?;
    let after = &text[at + closing_len(&text[at..])?..];
    let is_fenced = text[..at].matches("```").count() % 2 == 1;
    let is_alone = text[..at].ends_with('\n') && after.starts_with(['\n', '\r']);
    (is_alone && !is_fenced).then(|| after.trim_start())
}

fn tag_starts(text: &str) -> impl Iterator<Item = usize> {
    text.bytes().enumerate().filter(|(_, byte)| may_start_tag(*byte)).map(|(at, _)| at)
}

/// Holds a streamed text back for as long as it may be reasoning.
#[derive(Default)]
pub(super) struct Gate {
    held: String,
    opening: Opening,
    is_open: bool,
}

impl Gate {
    /// What can be shown, now that `more` has come.
    pub(super) fn pass(&mut self, more: String) -> String {
        if self.is_open {
            return more;
        }
        self.held.push_str(&more);
        let Some(start) = self.opening.answer_start(&self.held) else { return String::new() };
        self.is_open = true;
        std::mem::take(&mut self.held).split_off(start)
    }
}

/// How far the start of a text has been read.
#[derive(Default)]
struct Opening {
    at: usize,
    is_inside: bool,
    has_reasoning: bool,
}

impl Opening {
    /// `None` if it is too soon to say. `text` must only grow between calls.
    fn answer_start(&mut self, text: &str) -> Option<usize> {
        loop {
            let rest = &text[self.at..];
            if self.is_inside {
                let may_close =
                    |&at: &usize| closing_len(&rest[at..]).is_some() || may_become_tag(&rest[at..]);
                self.at += tag_starts(rest).find(may_close).unwrap_or(rest.len());
                self.at += closing_len(&text[self.at..])?;
                self.is_inside = false;
                continue;
            }
            let rest = rest.trim_start();
            self.at = text.len() - rest.len();
            if opens(rest) {
                (self.is_inside, self.has_reasoning) = (true, true);
            } else if may_become_tag(rest) {
                return None;
            } else {
                return Some(if self.has_reasoning { self.at } else { 0 });
            }
        }
    }
}
