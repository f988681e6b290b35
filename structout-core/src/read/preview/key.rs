//! What a key says about the place of its value.

use std::borrow::Cow;

use super::Source;
use super::container::{Place, Role, Target};
use super::machine::Machine;
use super::tree::{Content, ROOT};
use crate::graph::{Class, Entries, Kind, NodeId, Object};
use crate::read::scanner::narrow;
use crate::tape::Slot;

impl Machine {
    /// Takes the pending leaf as a key, and sets the target of its value.
    #[inline]
    pub(super) fn end_key(&mut self, source: &Source) {
        let (graph, depth) = (&*source.graph, self.frames.len() - 1);
        self.target = match self.frames[depth].role {
            Role::Object { id, first, next } => {
                let Kind::Object(object) = &graph[id].kind else { return };
                let index = self.field(source, object, next, first);
                index.map(|index| {
                    self.frames[depth].role = Role::Object { id, first, next: index + 1 };
                    self.shown = true;
                    let place = Place::Field { slot: first + narrow(index), index: narrow(index) };
                    Target { id: object.fields[index].node, place }
                })
            }
            Role::Skipped | Role::List => None,
            role => return self.end_other_key(source, role),
        };
        self.leaf.end = 0;
    }

    #[inline(never)]
    fn end_other_key(&mut self, source: &Source, role: Role) {
        let (graph, depth) = (&*source.graph, self.frames.len() - 1);
        let entries = |id: NodeId| match &graph[id].kind {
            Kind::Entries(entries) => Some(entries),
            _ => None,
        };
        self.target = match role {
            Role::Survey(id) => return self.survey_key(source, id),
            Role::Envelope { is_empty } => {
                self.frames[depth].role = Role::Envelope { is_empty: false };
                let found = graph.envelope().and_then(|object| self.field(source, object, 0, ROOT));
                if found.is_none() && is_empty && graph.takes(graph.root, Class::Object) {
                    return self.reopen(source, graph.root);
                }
                self.shown |= found.is_some();
                found.map(|_| Target::root(graph))
            }
            Role::Entry { map, list, key } => {
                let has_key = !matches!(self.tree.node(key).content, Content::Absent);
                match entries(map).map(|map| (map, self.field(source, &map.entry, 0, key))) {
                    Some((map, Some(0))) => Some(Target { id: map.key, place: Place::Key(key) }),
                    // Nothing could say whose value this is.
                    Some((_, Some(_))) if !has_key => return self.leave(),
                    Some((map, Some(_))) => self.value_of(source, map, list, key),
                    _ => None,
                }
            }
            Role::Members { map, list } => entries(map).and_then(|map| {
                let key = self.tree.reserve(2);
                self.settle(source, Target { id: map.key, place: Place::Key(key) });
                self.value_of(source, map, list, key)
            }),
            _ => None,
        };
        self.leaf.end = 0;
    }

    /// Where the value of the key at `key` goes, unless that key has been given already.
    fn value_of(&mut self, source: &Source, map: &Entries, list: u32, key: Slot) -> Option<Target> {
        let name = self.tree.name(source, key).map(Cow::into_owned);
        let keys = self.tree.keys.entry(list).or_default();
        let is_new = name.is_none_or(|name| *keys.entry(name).or_insert(key + 1) == key + 1);
        is_new.then_some(Target { id: map.value, place: Place::Value { list, key } })
    }

    /// The field that the pending key names, unless it has been given already.
    #[inline]
    fn field(&self, source: &Source, object: &Object, next: usize, first: Slot) -> Option<usize> {
        let (name, fields) = (self.leaf_text(source), &object.fields);
        let mut likeliest_first = (next..fields.len()).chain(0..next);
        let index = likeliest_first.find(|&i| fields[i].key.is(name)).or_else(|| {
            let mut alike = (0..fields.len()).filter(|&i| fields[i].key.resembles(name));
            alike.next().filter(|_| alike.next().is_none())
        })?;
        matches!(self.tree.node(first + narrow(index)).content, Content::Absent).then_some(index)
    }
}
