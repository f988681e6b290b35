//! The types that are written once and referred to by name.

use std::collections::{HashMap, HashSet};

use crate::graph::{Graph, Kind, NodeId};

/// The named nodes that are used twice, or that hold themselves.
pub(super) struct Definitions<'a> {
    graph: &'a Graph,
    uses: HashMap<NodeId, usize>,
    /// Each named node comes after those that it holds, as far as cycles allow.
    order: Vec<NodeId>,
}

impl<'a> Definitions<'a> {
    /// For a rendering that writes each of `starts` once.
    pub(super) fn new(graph: &'a Graph, starts: impl IntoIterator<Item = NodeId>) -> Self {
        let mut definitions = Self { graph, uses: HashMap::new(), order: Vec::new() };
        starts.into_iter().for_each(|id| definitions.visit(id));
        definitions
    }

    /// The name to refer to `id` by, if it is defined apart.
    pub(super) fn name(&self, id: NodeId) -> Option<&'a str> {
        self.graph[id].name.as_deref().filter(|_| self.uses.get(&id).is_some_and(|&uses| uses > 1))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&'a str, NodeId)> {
        self.order.iter().filter_map(|&id| Some((self.name(id)?, id)))
    }

    fn visit(&mut self, id: NodeId) {
        let node = &self.graph[id];
        if node.name.is_some() && *self.uses.entry(id).and_modify(|n| *n += 1).or_insert(1) > 1 {
            return;
        }
        for child in children(&node.kind) {
            self.visit(child);
        }
        if node.name.is_some() {
            self.order.push(id);
            // Inlining the rest of a cycle would add its depth to that of the first type on it.
            if self.holds_itself(id) {
                self.uses.insert(id, 2);
            }
        }
    }

    fn holds_itself(&self, id: NodeId) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), vec![id]);
        while let Some(next) = pending.pop() {
            pending
                .extend(children(&self.graph[next].kind).into_iter().filter(|&it| seen.insert(it)));
        }
        seen.contains(&id)
    }
}

pub(super) fn children(kind: &Kind) -> Vec<NodeId> {
    match kind {
        Kind::Nullable(inner) => vec![*inner],
        Kind::Newtype(newtype) => vec![newtype.inner],
        Kind::List(list) => vec![list.item],
        Kind::Entries(entries) => vec![entries.key, entries.value],
        Kind::Object(object) => object.fields.iter().map(|field| field.node).collect(),
        Kind::Tagged(tagged) => tagged.variants.clone(),
        Kind::Union(branches) => branches.clone(),
        Kind::Null
        | Kind::Bool
        | Kind::Integer(_)
        | Kind::Number(_)
        | Kind::Text(_)
        | Kind::Scalar
        | Kind::Choice(_) => Vec::new(),
    }
}
