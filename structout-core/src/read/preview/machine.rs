//! The state that is kept between chunks. The other modules each add their steps.

use super::Source;
use super::container::{Frame, Target};
use super::leaf::Leaf;
use super::survey::Survey;
use super::syntax::Expect;
use super::tree::Tree;
use crate::read::token::plain_end;

pub(super) struct Machine {
    pub(super) tree: Tree,
    /// All before it has been dealt with.
    pub(super) pos: usize,
    pub(super) inside: Inside,
    pub(super) expect: Expect,
    /// The containers that are open, the outermost first.
    pub(super) frames: Vec<Frame>,
    /// Where the next value goes. None if it is to be passed over.
    pub(super) target: Option<Target>,
    /// The latest string or word.
    pub(super) leaf: Leaf,
    pub(super) survey: Survey,
    /// The JSON is taken for the answer. Until then it may be dropped without a word.
    pub(super) shown: bool,
    pub(super) resets: usize,
    /// The open brackets of JSON that was left. What stands inside them is not the answer.
    pub(super) unclosed: usize,
}

/// What the cursor is in the middle of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inside {
    Prose,
    Reasoning,
    Analysis,
    /// Between two tokens of the answer.
    Gap,
    LineComment,
    BlockComment,
    String,
    Word,
    /// The reply nests too deep, and will be refused.
    Nothing,
}

/// None if the step needs more text.
pub(super) type Step = Option<()>;

impl Machine {
    pub(super) fn new() -> Self {
        Self {
            tree: Tree::new(),
            pos: 0,
            inside: Inside::Prose,
            expect: Expect::Value,
            frames: Vec::new(),
            target: None,
            leaf: Leaf::NONE,
            survey: Survey::default(),
            shown: false,
            resets: 0,
            unclosed: 0,
        }
    }

    /// Reads `chunk`, which the reply now ends with. Most chunks lie wholly inside a string.
    #[inline]
    pub(super) fn take(&mut self, source: &Source, chunk: &str) {
        if self.inside == Inside::String
            && self.pos + chunk.len() == source.reply.len()
            && plain_end(chunk.as_bytes(), 0, self.leaf.quote) == chunk.len()
        {
            self.pass_text(source, chunk.len());
        } else {
            self.advance(source);
        }
    }

    /// Reads on to the end of the text, or to something that is too short to tell.
    #[inline(never)]
    fn advance(&mut self, source: &Source) {
        while self.step(source).is_some() {}
    }

    #[inline]
    fn step(&mut self, source: &Source) -> Step {
        match self.inside {
            Inside::String => self.string(source),
            Inside::Gap => self.gap(source),
            Inside::Word => self.word(source),
            Inside::Prose => self.prose(source),
            Inside::Reasoning | Inside::Analysis => self.reasoning(source),
            Inside::LineComment | Inside::BlockComment => self.comment(source),
            Inside::Nothing => None,
        }
    }

    /// Leaves JSON that has ended, or that cannot be followed. What was shown of it stays.
    #[cold]
    pub(super) fn leave(&mut self) {
        if !self.shown {
            self.tree.clear();
        }
        self.unclosed = self.frames.drain(..).len();
        (self.inside, self.leaf) = (Inside::Prose, Leaf::NONE);
    }
}
