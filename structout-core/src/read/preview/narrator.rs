//! The growth of a preview, told as owned news with paths.

use std::collections::VecDeque;

use serde_json::Value;

use super::tree::{Change, Content};
use super::{Item, Preview, source};
use crate::read::outcome::{Path, Segment};
use crate::tape::{Slot, Token};

pub(crate) enum News {
    Text(Path, String),
    Value(Path, Value),
    Item(Box<Item>),
    /// All that was told before is void.
    Restart,
}

/// Remembers how much of one preview has been told.
pub(crate) struct Narrator {
    /// The path of the preview's root.
    base: Path,
    changes: usize,
    resets: usize,
    open: Vec<Open>,
}

/// A value that has begun and not ended.
struct Open {
    slot: Slot,
    path: Path,
    /// How many bytes of its text, or how many of its parts, have been told.
    told: usize,
    /// Its index, if it is an item of an outermost list.
    item: Option<usize>,
    in_list: bool,
}

impl Narrator {
    pub(crate) fn new(base: Path) -> Self {
        Self { base, changes: 0, resets: 0, open: Vec::new() }
    }

    /// A narrator of the same place that has told nothing.
    pub(crate) fn anew(&self) -> Self {
        Self::new(self.base.clone())
    }

    /// Tells what has happened since the last call. `spare` lends its allocation to a delta.
    pub(crate) fn tell(&mut self, preview: &Preview, spare: String, out: &mut VecDeque<News>) {
        if self.resets != preview.resets() {
            out.extend((self.changes > 0).then_some(News::Restart));
            *self = Self { resets: preview.resets(), ..self.anew() };
        }
        if !preview.machine.shown {
            return;
        }
        let changes = &preview.machine.tree.changes;
        for &change in &changes[self.changes..] {
            match change {
                Change::Began { slot, place } => self.begin(preview, slot, place as usize),
                Change::Ended => self.end(preview, out),
            }
        }
        self.changes = changes.len();
        if let Some(open) = self.open.last_mut() {
            open.tell_text(preview, spare, out);
        }
    }

    fn begin(&mut self, preview: &Preview, slot: Slot, place: usize) {
        let Some(outer) = self.open.last_mut() else {
            let path = self.base.clone();
            return self.open.push(Open { slot, path, told: 0, item: None, in_list: false });
        };
        outer.told += 1;
        let around = preview.machine.tree.node(outer.slot).content;
        let segment = match around {
            Content::Object { first_name, .. } => {
                Segment::Field(preview.source.graph.names()[first_name as usize + place][..].into())
            }
            Content::Map(_) => (preview.machine.tree.name(&preview.source, slot - 1))
                .map_or(Segment::Index(place), |key| Segment::Key(key.into())),
            _ => Segment::Index(place),
        };
        let is_item = matches!(around, Content::List(_));
        let (item, in_list) =
            ((is_item && !outer.in_list).then_some(place), is_item || outer.in_list);
        let path = outer.path.clone().child(segment);
        self.open.push(Open { slot, path, told: 0, item, in_list });
    }

    fn end(&mut self, preview: &Preview, out: &mut VecDeque<News>) {
        let Some(mut open) = self.open.pop() else { return };
        open.tell_text(preview, String::new(), out);
        let (source, node) = (&preview.source, preview.machine.tree.node(open.slot));
        let Some(text) = node.text() else { return };
        let item =
            open.item.and_then(|at| Item::new(source, node.id, text.clone(), &open.path, at));
        let json = match node.content {
            Content::Leaf(token) => Some(source::json(&preview.tape(), token)),
            // Its parts say it all. Only what has none, such as `[]`, is told whole.
            _ if open.told > 0 => None,
            _ => source.json(node.id, text),
        };
        out.extend(json.map(|json| News::Value(open.path, json)));
        out.extend(item.map(|item| News::Item(Box::new(item))));
    }
}

impl Open {
    #[inline]
    fn tell_text(&mut self, preview: &Preview, mut delta: String, out: &mut VecDeque<News>) {
        if let Content::Leaf(token @ (Token::Text(_) | Token::Decoded(_))) =
            preview.machine.tree.node(self.slot).content
            && let Some(text) = preview.tape().text(token).filter(|text| text.len() > self.told)
        {
            delta.clear();
            delta.push_str(&text[self.told..]);
            out.push_back(News::Text(self.path.clone(), delta));
            self.told = text.len();
        }
    }
}
