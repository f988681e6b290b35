//! A finished item of a list that is still arriving.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Source;
use crate::graph::NodeId;
use crate::read::outcome::Path;

/// One item of a list, complete and checked against its own constraints and `validate` rules.
#[derive(Clone)]
pub struct Item {
    path: Path,
    index: usize,
    id: NodeId,
    /// It holds only the item's text.
    source: Source,
}

impl Item {
    /// None unless the value at `text` is valid.
    pub(super) fn new(
        source: &Source,
        id: NodeId,
        text: Range<usize>,
        path: &Path,
        index: usize,
    ) -> Option<Self> {
        source.reread(id, text.clone(), |_, _| Some(()))?;
        let (graph, reply) = (Arc::clone(&source.graph), source.reply[text].to_owned());
        Some(Self { path: path.clone(), index, id, source: Source { graph, reply, ..*source } })
    }

    /// Where it stands in the answer, such as `/lines/2`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its position in its list.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The item as its Rust type. None if it does not deserialize as a `T`.
    pub fn value<T: DeserializeOwned>(&self) -> Option<T> {
        self.source.build(self.id, 0..self.source.reply.len())
    }

    /// The item as JSON, with every repair made.
    pub fn json(&self) -> Value {
        self.source.json(self.id, 0..self.source.reply.len()).unwrap_or_default()
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Item")
            .field("path", &self.path)
            .field("json", &self.json())
            .finish_non_exhaustive()
    }
}
