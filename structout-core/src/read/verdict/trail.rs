//! The path of each entry, during a backward walk of the journal.

use crate::read::journal::Step;
use crate::read::outcome::{Path, Segment};
use crate::tape::{Json, Maps, Tape, Token};

pub(super) struct Trail<'a> {
    tape: &'a Tape<'a>,
    /// The steps that enclose the current entry.
    levels: Vec<Level>,
}

struct Level {
    /// The first entry inside it.
    from: usize,
    step: Step,
    /// It is made only when one is asked for.
    path: Option<Path>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(tape: &'a Tape<'a>) -> Self {
        Self { tape, levels: Vec::new() }
    }

    pub(super) fn enter(&mut self, from: u32, step: Step) {
        self.levels.push(Level { from: from as usize, step, path: None });
    }

    pub(super) fn move_to(&mut self, entry: usize) {
        while self.levels.pop_if(|level| entry < level.from).is_some() {}
    }

    /// The path of the entry that the walk is at.
    pub(super) fn path(&mut self, entry: usize) -> Path {
        let known = self.levels.iter().rposition(|level| level.path.is_some());
        let mut path = known.and_then(|at| self.levels[at].path.clone()).unwrap_or_default();
        for level in &mut self.levels[known.map_or(0, |at| at + 1)..] {
            path = path.child(match level.step {
                Step::Field(name) => Segment::Field(self.tape.names[name as usize].as_str().into()),
                Step::Index(index) => Segment::Index(index as usize),
                Step::Key(key) | Step::Unknown(key) => Segment::Key(key_text(self.tape, key)),
            });
            if level.from < entry {
                level.path = Some(path.clone());
            }
        }
        path
    }
}

fn key_text(tape: &Tape<'_>, token: Token) -> Box<str> {
    let as_json = || Json { tape, token, maps: Maps::AsObjects }.to_string().into();
    tape.text(token).map_or_else(as_json, Into::into)
}
