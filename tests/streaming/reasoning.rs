//! Reasoning that a server leaves in a plain answer reaches neither the value nor the events.

use futures_util::FutureExt;
use serde::Deserialize;
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Event, Extractor, LlmSchema};

use crate::collect;

/// The text that stands at the end, and whether any was taken back.
fn shown<T>(events: &[Event<T>]) -> (String, bool) {
    let (mut text, mut restarted) = (String::new(), false);
    for event in events {
        match event {
            Event::Text { delta, .. } => text += delta,
            Event::Restart => (text, restarted) = (String::new(), true),
            _ => {}
        }
    }
    (text, restarted)
}

#[track_caller]
fn reads(reply: &str, answer: &str, restarts: bool) {
    #[derive(Debug, Deserialize, LlmSchema)]
    enum Tool {
        Stop,
    }

    for size in 1..=reply.len() {
        let extractor = Extractor::new(Scripted::new([reply, reply]).chunk_size(size));
        let (events, done) = collect(extractor.text().stream("go"));
        let done = done.unwrap();
        assert_eq!(shown(&events), (answer.into(), restarts));
        assert_eq!((&*done.value, done.message().text()), (answer, answer));
        assert_eq!((done.to_value(), &*done.reply().text), (answer.into(), reply));
        assert_eq!(done.json(), done.to_value().to_string());

        let (events, done) = collect(extractor.tools::<Tool>().stream("go"));
        assert_eq!(shown(&events), (answer.into(), restarts));
        assert_eq!(done.unwrap().value.text, answer);
    }
}

#[test]
fn reasoning_at_the_start_is_never_shown() {
    reads("<think>secret</think>Hello", "Hello", false);
    reads("\n<THINK>a < b [c]</think>\n\n◁think▷é◁/think▷ [1] Hi", "[1] Hi", false);
}

#[test]
fn reasoning_that_the_template_opened_is_taken_back() {
    reads("secret\n</think>\n\nHello", "Hello", true);
}

#[test]
fn an_answer_about_tags_is_kept_whole() {
    let answers = [
        "  <b>Hi</b>",
        "<thi",
        "End it with </think> please",
        "Write:\n<think>\nthis\n</think>\nand go on",
        "End with:\n```\n</think>\n```",
    ];
    for answer in answers {
        reads(answer, answer, false);
    }
}

#[test]
fn reasoning_alone_is_no_answer() {
    for reply in ["<think>secret</think>\n", "<think>secret"] {
        let task = Extractor::new(Scripted::new([Step::text(reply)])).text().attempts(1);
        let error = task.run("go").now_or_never().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
    }
}
