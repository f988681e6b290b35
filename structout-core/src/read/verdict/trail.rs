//! The path of each entry, during a backward walk of the journal.

use crate::read::journal::Step;
use crate::read::outcome::{Path, Segment};
use crate::tape::{Json, Maps, Tape, Token};

pub(super) struct Trail<'a> {
    tape: &'a Tape<'a>,
    /// The steps that enclose the current entry, each with the first entry inside it.
    steps: Vec<(usize, Step)>,
    /// The paths of the first of those steps. They are made only when one is asked for.
    paths: Vec<Path>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(tape: &'a Tape<'a>) -> Self {
        Self { tape, steps: Vec::new(), paths: Vec::new() }
    }

    pub(super) fn enter(&mut self, from: u32, step: Step) {
        self.steps.push((from as usize, step));
    }

    pub(super) fn move_to(&mut self, entry: usize) {
        while self.steps.pop_if(|(from, _)| entry < *from).is_some() {}
        self.paths.truncate(self.steps.len());
    }

    pub(super) fn path(&mut self) -> Path {
        let mut path = self.paths.last().cloned().unwrap_or_default();
        for &(_, step) in &self.steps[self.paths.len()..] {
            path = path.child(match step {
                Step::Field(name) => Segment::Field(self.tape.names[name as usize].as_str().into()),
                Step::Index(index) => Segment::Index(index as usize),
                Step::Key(key) | Step::Unknown(key) => Segment::Key(key_text(self.tape, key)),
            });
            self.paths.push(path.clone());
        }
        path
    }
}

fn key_text(tape: &Tape<'_>, token: Token) -> Box<str> {
    let as_json = || Json { tape, token, maps: Maps::AsObjects }.to_string().into();
    tape.text(token).map_or_else(as_json, Into::into)
}
