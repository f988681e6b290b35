//! The text so far, and the full reader's word on a finished part of it.

use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::graph::{Graph, NodeId};
use crate::read::scanner::{Buffers, Scanner};
use crate::read::{Options, verdict};
use crate::tape::{Json, Maps, Replay, Tape, Token};

#[derive(Clone)]
pub(super) struct Source {
    pub(super) graph: Arc<Graph>,
    pub(super) options: Options,
    pub(super) reply: String,
}

impl Source {
    /// Shows `view` the value that stands at `text`, if it meets every constraint and rule of `id`.
    pub(super) fn reread<R>(
        &self,
        id: NodeId,
        text: Range<usize>,
        view: impl FnOnce(&Tape<'_>, Token) -> Option<R>,
    ) -> Option<R> {
        let mut scanner =
            Scanner::new(&self.graph, &self.reply[..text.end], self.options, Buffers::take());
        scanner.pos = text.start;
        scanner.within.top = false;
        let token = scanner.any_value(id).ok();
        let valid = token.filter(|_| scanner.pos == text.end && verdict::is_valid(&scanner));
        let result = valid.and_then(|token| view(&scanner.tape(), token));
        scanner.buffers.put_back();
        result
    }

    pub(super) fn build<T: DeserializeOwned>(&self, id: NodeId, text: Range<usize>) -> Option<T> {
        self.reread(id, text, |tape, token| T::deserialize(Replay::new(tape, &token)).ok())
    }

    /// The valid value at `text`, in the form that paths point into.
    pub(super) fn json(&self, id: NodeId, text: Range<usize>) -> Option<Value> {
        self.reread(id, text, |tape, token| Some(json(tape, token)))
    }
}

pub(super) fn json(tape: &Tape<'_>, token: Token) -> Value {
    serde_json::to_value(Json { tape, token, maps: Maps::AsObjects }).unwrap_or_default()
}
