//! Bringing the news level with the accepted answer, where the preview paused or was misled.

use std::collections::{HashMap, VecDeque};
use std::mem::{Discriminant, discriminant};

use super::watcher::Watcher;
use crate::Path;
use crate::extract::backend::{Chunk, Reply};
use crate::extract::findings::{Findings, Piece};
use crate::read::News;

/// Tells what `watcher` has not. If it told anything untrue, all is told again after a restart.
pub(super) fn tell_rest(
    watcher: &Watcher,
    reply: &Reply,
    findings: &Findings,
    out: &mut VecDeque<News>,
) {
    if has_told_all(watcher, reply, findings) {
        return;
    }
    let (mut checked, mut truth) = (watcher.for_checked_answer(), VecDeque::new());
    for chunk in checked_chunks(reply, findings) {
        checked.take(chunk, &mut truth);
    }
    let told = watcher.retell();
    let mut told: HashMap<_, _> = told.iter().map(|news| (topic(news), news)).collect();
    let overlaps: Option<Vec<_>> = (truth.iter())
        .map(|news| told.remove(&topic(news)).map_or(Some(Told::Not), |told| overlap(told, news)))
        .collect();
    let Some(overlaps) = overlaps.filter(|_| told.is_empty()) else {
        out.push_back(News::Restart);
        return out.extend(truth);
    };
    out.extend(truth.into_iter().zip(overlaps).filter_map(|(news, told)| match (news, told) {
        (_, Told::Wholly) => None,
        (News::Text(path, text), Told::Until(end)) => Some(News::Text(path, text[end..].into())),
        (news, _) => Some(news),
    }));
}

/// A reply that needed no repair reads the same in the preview.
fn has_told_all(watcher: &Watcher, reply: &Reply, findings: &Findings) -> bool {
    let is_told = |index: Option<usize>, json: &str, piece: &Piece| {
        let preview = watcher.lanes.get(&index).map(|lane| &lane.preview);
        !piece.was_repaired()
            && preview.is_some_and(|p| p.reply() == json && p.partial::<()>().is_complete())
    };
    if watcher.format.is_json() {
        let index = (!reply.calls.is_empty()).then_some(0);
        return is_told(index, &reply.written(), findings.whole());
    }
    watcher.text == reply.prose()
        && watcher.lanes.len() == reply.calls.len()
        && reply.calls.iter().enumerate().all(|(at, call)| {
            findings.call(at).is_some_and(|piece| is_told(Some(at), &call.arguments, piece))
        })
}

/// The answer as a flawless model would have sent it.
fn checked_chunks(reply: &Reply, findings: &Findings) -> Vec<Chunk> {
    if let Some(json) = findings.whole().json() {
        return vec![Chunk::Text(json)];
    }
    let calls = reply.calls.iter().enumerate().filter_map(|(index, call)| {
        let (name, arguments) = (Some(call.name.clone()), findings.call(index)?.json()?);
        Some(Chunk::Call { index, id: None, name, arguments })
    });
    [Chunk::Text(reply.prose().into())].into_iter().chain(calls).collect()
}

enum Told {
    Not,
    /// Up to this byte of a text.
    Until(usize),
    Wholly,
}

fn topic(news: &News) -> (Discriminant<News>, Option<&Path>) {
    let path = match news {
        News::Text(path, _) | News::Value(path, _) => Some(path),
        News::Item(item) => Some(item.path()),
        News::Restart => None,
    };
    (discriminant(news), path)
}

/// How much of `truth` was `told`. None if they disagree.
fn overlap(told: &News, truth: &News) -> Option<Told> {
    match (told, truth) {
        (News::Text(_, told), News::Text(_, truth)) if told == truth => Some(Told::Wholly),
        (News::Text(_, told), News::Text(_, truth)) => {
            truth.starts_with(told).then_some(Told::Until(told.len()))
        }
        (News::Value(_, told), News::Value(_, truth)) => (told == truth).then_some(Told::Wholly),
        (News::Item(told), News::Item(truth)) => {
            (told.json() == truth.json()).then_some(Told::Wholly)
        }
        _ => None,
    }
}
