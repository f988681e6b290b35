//! Objects, lists and maps: opening and closing them, and adding values to them.

use super::machine::{Inside, Machine};
use super::syntax::Expect;
use super::tree::{Change, Content, Node, ROOT};
use super::{Source, outside};
use crate::graph::{Class, Graph, Kind, NodeId, Object};
use crate::read::scanner::narrow;
use crate::tape::Slot;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) role: Role,
    /// Its bracket or brace, and where that stands.
    opener: u8,
    pub(super) start: usize,
    /// Where it was to go itself.
    pub(super) target: Option<Target>,
    /// The node that is complete when it closes.
    slot: Option<Slot>,
    /// How much text had been decoded before it.
    decoded: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// `next` is the likeliest field to come.
    Object {
        id: NodeId,
        first: Slot,
        next: usize,
    },
    /// A list, or a map that is written as one.
    List,
    /// `{"key": .., "value": ..}`
    Entry {
        map: NodeId,
        list: u32,
        key: Slot,
    },
    /// A map that is written as an object.
    Members {
        map: NodeId,
        list: u32,
    },
    /// `{"items": ..}` or `{"value": ..}` around the root.
    Envelope {
        is_empty: bool,
    },
    /// An object that is searched for the variant of this enum.
    Survey(NodeId),
    Skipped,
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) id: NodeId,
    pub(super) place: Place,
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Field {
        slot: Slot,
        index: u32,
    },
    Item(u32),
    /// The next entry of a map, which `id` is.
    Entry(u32),
    Key(Slot),
    Value {
        list: u32,
        key: Slot,
    },
}

impl Frame {
    #[inline]
    pub(super) fn is_list(&self) -> bool {
        self.opener == b'['
    }
}

impl Target {
    pub(super) fn root(graph: &Graph) -> Self {
        Self { id: graph.root, place: Place::Field { slot: ROOT, index: 0 } }
    }

    /// It is a map's key, or stands in place of an entry, and so has no path.
    #[inline]
    pub(super) fn is_hidden(self) -> bool {
        matches!(self.place, Place::Key(_) | Place::Entry(_))
    }
}

/// What takes a value of `class` in `id`, past options, newtypes and enums with one such branch,
/// and whether a check lies on the way.
#[inline]
pub(super) fn narrowed(graph: &Graph, mut id: NodeId, class: Class) -> (NodeId, bool) {
    let mut has_checks = false;
    loop {
        id = match &graph[id].kind {
            Kind::Nullable(inner) => *inner,
            Kind::Newtype(newtype) => {
                has_checks |= !newtype.checks.is_empty();
                newtype.inner
            }
            Kind::Union(branches) => {
                let mut takers = branches.iter().filter(|&&branch| graph.takes(branch, class));
                let (Some(&only), None) = (takers.next(), takers.next()) else { break };
                only
            }
            _ => break,
        };
    }
    (id, has_checks)
}

impl Machine {
    pub(super) fn open_root(&mut self, source: &Source, opener: u8) {
        self.target = Some(Target::root(&source.graph));
        if opener == b'{' && source.graph.envelope().is_some() {
            self.enter(source, opener, Role::Envelope { is_empty: true }, None);
        } else {
            self.open(source, opener);
        }
    }

    /// Opens the container at the cursor.
    #[inline(never)]
    pub(super) fn open(&mut self, source: &Source, opener: u8) {
        match self.target {
            _ if self.frames.len() >= source.options.max_depth => self.inside = Inside::Nothing,
            Some(Target { id: map, place: Place::Entry(list) }) if opener == b'{' => {
                let key = self.tree.reserve(2);
                self.enter(source, opener, Role::Entry { map, list, key }, None);
            }
            Some(target) => self.open_as(source, opener, target, target.id),
            None => self.enter(source, opener, Role::Skipped, None),
        }
    }

    /// `id` is the target's own type, or one of its variants.
    pub(super) fn open_as(&mut self, source: &Source, opener: u8, target: Target, id: NodeId) {
        let class = if opener == b'{' { Class::Object } else { Class::List };
        let (id, _) = narrowed(&source.graph, id, class);
        let (content, role, inner) = match (&source.graph[id].kind, class) {
            _ if target.is_hidden() => (Content::Unread, Role::Skipped, None),
            (Kind::Object(Object { fields, first_name, .. }), Class::Object) => {
                let (first, len) = (self.tree.reserve(fields.len()), narrow(fields.len()));
                let content = Content::Object { first, len, first_name: *first_name };
                (content, Role::Object { id, first, next: 0 }, None)
            }
            (Kind::List(items), Class::List) => {
                let list = self.tree.new_list();
                (Content::List(list), Role::List, Some((items.item, Place::Item(list))))
            }
            (Kind::Entries(_), Class::List) => {
                let list = self.tree.new_list();
                (Content::Map(list), Role::List, Some((id, Place::Entry(list))))
            }
            (Kind::Entries(_), _) => {
                let list = self.tree.new_list();
                (Content::Map(list), Role::Members { map: id, list }, None)
            }
            (kind @ (Kind::Tagged(_) | Kind::Union(_)), Class::Object) => {
                self.survey.begin(&source.graph, kind);
                return self.enter(source, opener, Role::Survey(id), None);
            }
            _ => (Content::Unread, Role::Skipped, None),
        };
        let slot = self.begin(target, content, self.pos);
        self.enter(source, opener, role, Some(slot));
        self.target = inner.map(|(id, place)| Target { id, place });
    }

    fn enter(&mut self, source: &Source, opener: u8, role: Role, slot: Option<Slot>) {
        let (target, decoded) = (self.target.take(), self.tree.decoded.len());
        self.frames.push(Frame { role, opener, start: self.pos, target, slot, decoded });
        self.expect = if opener == b'{' { Expect::Key } else { Expect::Value };
        self.pass_symbol(source);
    }

    /// Closes the innermost container, at the cursor.
    #[inline(never)]
    pub(super) fn close(&mut self, source: &Source) {
        if self.survey_end(source) {
            return;
        }
        let Some(frame) = self.frames.pop() else { return };
        self.pass_symbol(source);
        (self.expect, self.target) = (Expect::Comma, frame.target);
        if let Some(slot) = frame.slot {
            self.tree.node_mut(slot).end = narrow(self.pos);
            if !frame.target.is_some_and(Target::is_hidden) {
                self.end();
            }
        }
        if self.frames.is_empty() {
            // An empty answer has no key to show that it is one.
            let (text, graph) = (&source.reply[frame.start..self.pos], &*source.graph);
            self.shown |= !text.contains(char::is_alphanumeric)
                && outside::is_set_apart(source, frame.start)
                && frame.slot.is_some()
                && source.reread(graph.root, frame.start..self.pos, |_, _| Some(())).is_some();
            self.leave();
        }
    }

    /// Gives the innermost container a node, so that the items after it keep their places.
    pub(super) fn keep_unread(&mut self) {
        let depth = self.frames.len() - 1;
        let Frame { start, target, .. } = self.frames[depth];
        self.frames[depth].slot = target.map(|target| self.begin(target, Content::Unread, start));
    }

    /// Goes back to the innermost container's start, to read it as `id`.
    pub(super) fn reopen(&mut self, source: &Source, id: NodeId) {
        if let Some(Frame { opener, start, target: Some(target), decoded, .. }) = self.frames.pop()
        {
            self.tree.decoded.truncate(decoded);
            (self.pos, self.target, self.leaf.end) = (start, Some(target), 0);
            self.open_as(source, opener, target, id);
        }
    }

    /// Adds a value, which stands at `start`, to the tree.
    #[inline]
    pub(super) fn begin(&mut self, target: Target, content: Content, start: usize) -> Slot {
        let (slot, place) = match target.place {
            Place::Field { slot, index } => (slot, index),
            Place::Key(slot) => (slot, 0),
            Place::Item(list) => {
                let slot = self.tree.reserve(1);
                (slot, self.tree.append(list, slot))
            }
            Place::Value { list, key } => (key + 1, self.tree.append(list, key)),
            // What is no entry gets a node that nothing leads to.
            Place::Entry(_) => (self.tree.reserve(1), 0),
        };
        *self.tree.node_mut(slot) = Node { content, id: target.id, start: narrow(start), end: 0 };
        if !target.is_hidden() {
            self.tree.changes.push(Change::Began { slot, place });
        }
        slot
    }

    #[inline]
    pub(super) fn end(&mut self) {
        self.tree.changes.push(Change::Ended);
    }
}
