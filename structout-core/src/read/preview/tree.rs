//! The values that have begun, and the order in which they began and ended.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::Source;
use crate::graph::NodeId;
use crate::read::scanner::narrow;
use crate::tape::{Slot, Tape, Token};

pub(super) const ROOT: Slot = 0;

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The items of each list. For a map, the slot of each key, which its value follows.
    lists: Vec<Vec<Slot>>,
    /// The slot of each map's value, by the map's list and the key's name.
    pub(super) keys: BTreeMap<u32, BTreeMap<String, Slot>>,
    /// The strings that have escapes. Only the last can still grow.
    pub(super) decoded: String,
    pub(super) changes: Vec<Change>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) content: Content,
    pub(super) id: NodeId,
    pub(super) start: u32,
    /// Zero until it is complete. A leaf that is invalid never is.
    pub(super) end: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    Absent,
    /// It broke a rule, and is not shown.
    Invalid,
    /// A list or an object that only the full reader follows.
    Unread,
    Leaf(Token),
    /// `len` slots from `first`, one per field, named in order from `first_name`.
    Object {
        first: Slot,
        len: u32,
        first_name: u32,
    },
    List(u32),
    Map(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    /// `place` is its position among the fields, the items or the entries around it.
    Began { slot: Slot, place: u32 },
    /// The value that began last, of those that are open.
    Ended,
}

impl Node {
    /// Where it stands in the reply, if it is complete.
    #[inline]
    pub(super) fn text(&self) -> Option<Range<usize>> {
        (self.end != 0).then_some(self.start as usize..self.end as usize)
    }
}

impl Tree {
    pub(super) fn new() -> Self {
        let mut tree = Self::default();
        tree.reserve(1);
        tree
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.lists.clear();
        self.keys.clear();
        self.decoded.clear();
        self.changes.clear();
        self.reserve(1);
    }

    /// The first of `count` new slots.
    #[inline]
    pub(super) fn reserve(&mut self, count: usize) -> Slot {
        let first = self.nodes.len();
        let absent = Node { content: Content::Absent, id: NodeId::default(), start: 0, end: 0 };
        self.nodes.resize(first + count, absent);
        narrow(first)
    }

    pub(super) fn new_list(&mut self) -> u32 {
        self.lists.push(Vec::new());
        narrow(self.lists.len() - 1)
    }

    /// Adds `slot` to a list or a map, and gives its place there.
    #[inline]
    pub(super) fn append(&mut self, list: u32, slot: Slot) -> u32 {
        let list = &mut self.lists[list as usize];
        list.push(slot);
        narrow(list.len() - 1)
    }

    #[inline]
    pub(super) fn list(&self, list: u32) -> &[Slot] {
        &self.lists[list as usize]
    }

    #[inline]
    pub(super) fn node(&self, slot: Slot) -> &Node {
        &self.nodes[slot as usize]
    }

    /// It cannot panic, so a view that is never read costs nothing.
    #[inline]
    pub(super) fn get(&self, slot: Slot) -> Option<&Node> {
        self.nodes.get(slot as usize)
    }

    pub(super) fn value_of(&self, map: u32, key: &str) -> Option<Slot> {
        self.keys.get(&map)?.get(key).copied()
    }

    #[inline]
    pub(super) fn node_mut(&mut self, slot: Slot) -> &mut Node {
        &mut self.nodes[slot as usize]
    }

    /// The map key at `slot` as a path has it, if it is any use as a name.
    pub(super) fn name<'a>(&'a self, source: &'a Source, slot: Slot) -> Option<Cow<'a, str>> {
        let Content::Leaf(key) = self.node(slot).content else { return None };
        Some(match key {
            Token::Unsigned(key) => key.to_string().into(),
            Token::Negative(key) => key.to_string().into(),
            Token::Bool(key) => key.to_string().into(),
            _ => self.tape(source).text(key)?.into(),
        })
    }

    #[inline]
    pub(super) fn tape<'a>(&'a self, source: &'a Source) -> Tape<'a> {
        let (reply, names) = (&source.reply, source.graph.names());
        Tape { tokens: &[], reply, decoded: &self.decoded, names }
    }
}
