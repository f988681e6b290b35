//! The chunks of one reply, turned into news about the answer.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::extract::backend::{Chunk, Reply, ToolCall};
use crate::extract::format::Format;
use crate::extract::prose::Gate;
use crate::read::{Narrator, News, Preview, Segment};
use crate::{Mode, Path};

pub(super) struct Watcher {
    pub(super) format: Arc<dyn Format>,
    is_json: bool,
    /// The text of an answer that is not JSON, and its path.
    pub(super) text: String,
    text_path: Path,
    gate: Gate,
    /// The JSON in the reply's text under `None`, and that of each call under its index.
    pub(super) lanes: BTreeMap<Option<usize>, Lane>,
    /// The chunks are an answer that was checked, which the limits on a reply do not bind.
    is_checked: bool,
}

/// One piece of JSON.
pub(super) struct Lane {
    tool: Option<String>,
    pub(super) preview: Preview,
    narrator: Narrator,
}

impl Watcher {
    pub(super) fn new(format: Arc<dyn Format>) -> Self {
        let is_turn = format.only_mode() == Some(Mode::Tool);
        Self {
            is_json: format.is_json(),
            format,
            text: String::new(),
            text_path: if is_turn { field(Path::default(), "text") } else { Path::default() },
            gate: Gate::default(),
            lanes: BTreeMap::new(),
            is_checked: false,
        }
    }

    pub(super) fn anew(&self) -> Self {
        Self::new(Arc::clone(&self.format))
    }

    pub(super) fn for_checked_answer(&self) -> Self {
        Self { is_checked: true, ..self.anew() }
    }

    /// Gives the reply so far if it is too large, and there is no use in waiting for more.
    #[inline]
    pub(super) fn take(&mut self, chunk: Chunk, out: &mut VecDeque<News>) -> Option<Box<Reply>> {
        let (index, tool, more) = match chunk {
            Chunk::Text(text) if self.is_json => (None, None, text),
            Chunk::Text(text) => {
                let text = if self.is_checked { text } else { self.gate.pass(text) };
                self.text.push_str(&text);
                out.extend((!text.is_empty()).then(|| News::Text(self.text_path.clone(), text)));
                return None;
            }
            Chunk::Call { index, name, arguments, .. } => (Some(index), name, arguments),
            Chunk::Done(_) => return None,
        };
        let lane = match self.lanes.get_mut(&index) {
            Some(lane) => lane,
            None => self.open(index, tool, out)?,
        };
        lane.preview.push(&more);
        lane.narrator.tell(&lane.preview, more, out);
        lane.preview.is_too_large().then(|| Box::new(lane.reply()))
    }

    #[cold]
    fn open(
        &mut self,
        index: Option<usize>,
        tool: Option<String>,
        out: &mut VecDeque<News>,
    ) -> Option<&mut Lane> {
        let mut preview = self.format.preview(tool.as_deref())?;
        if self.is_checked {
            preview.lift_limits();
        }
        let mut base = Path::default();
        if !self.is_json {
            out.push_back(name(index?, tool.as_deref()?));
            base = field(call(index?), "arguments");
        } else if let Some((&earlier, lane)) = self.lanes.first_key_value() {
            // A call is the answer, and then the text beside it is not.
            if earlier.is_some() {
                return None;
            }
            out.extend(lane.preview.partial::<()>().has_begun().then_some(News::Restart));
            self.lanes.clear();
        }
        let lane = Lane { tool, preview, narrator: Narrator::new(base) };
        Some(self.lanes.entry(index).or_insert(lane))
    }

    /// All that has been told and still stands, with each string in one piece.
    pub(super) fn retell(&self) -> VecDeque<News> {
        let mut out = VecDeque::new();
        if !self.text.is_empty() {
            out.push_back(News::Text(self.text_path.clone(), self.text.clone()));
        }
        for (index, lane) in &self.lanes {
            let called = index.zip(lane.tool.as_deref()).filter(|_| !self.is_json);
            out.extend(called.map(|(index, tool)| name(index, tool)));
            lane.narrator.anew().tell(&lane.preview, String::new(), &mut out);
        }
        out
    }
}

impl Lane {
    #[cold]
    fn reply(&self) -> Reply {
        let text = self.preview.reply().to_owned();
        let Some(name) = self.tool.clone() else { return Reply::new(text) };
        let call = ToolCall { id: String::new(), name, arguments: text };
        Reply { calls: vec![call], ..Reply::default() }
    }
}

fn field(path: Path, name: &str) -> Path {
    path.child(Segment::Field(name.into()))
}

fn call(index: usize) -> Path {
    field(Path::default(), "calls").child(Segment::Index(index))
}

fn name(index: usize, tool: &str) -> News {
    News::Value(field(call(index), "name"), tool.into())
}
