//! The layout of a prompt: lines of code, each with a comment at its end.
//!
//! Code and comments are kept apart until they are printed, so no text can leave its comment.

use std::fmt::{self, Display, Formatter};

use crate::render::remarks::on_one_line;

/// The longest object that is written on one line.
const WIDEST_INLINE: usize = 72;

/// One or more lines.
#[derive(Debug)]
pub(super) struct Block(Vec<Line>);

#[derive(Debug, Default)]
struct Line {
    depth: usize,
    code: String,
    comment: String,
}

impl Block {
    pub(super) fn new(code: impl Into<String>) -> Self {
        Self(vec![Line { code: code.into(), ..Line::default() }])
    }

    /// `{a: int, b: int}` if that is short and there are no comments, or else a field to a line.
    pub(super) fn object(fields: Vec<Self>) -> Self {
        let codes: Option<Vec<_>> = fields.iter().map(Self::bare).collect();
        if let Some(line) = codes.map(|it| it.join(", ")).filter(|it| it.len() <= WIDEST_INLINE) {
            return Self::new(format!("{{{line}}}"));
        }
        let mut block = Self::new("{");
        let count = fields.len();
        for (index, field) in fields.into_iter().enumerate() {
            let lines = field.between("", if index + 1 < count { "," } else { "" }).0;
            block.0.extend(lines.into_iter().map(|line| Line { depth: line.depth + 1, ..line }));
        }
        block.0.extend(Self::new("}").0);
        block
    }

    /// `a|b`. A branch gets a line of its own where a comment would seem to cover its neighbour.
    pub(super) fn union(branches: impl IntoIterator<Item = Self>) -> Self {
        let mut branches = branches.into_iter();
        let mut union = branches.next().unwrap_or_else(|| Self::new("never"));
        for branch in branches {
            let branch = branch.between("|", "");
            let last = union.last();
            let closes_and_opens = last.code == "}" && branch.opens();
            if last.comment.is_empty() && (branch.0[0].comment.is_empty() || closes_and_opens) {
                let mut lines = branch.0.into_iter();
                let first = lines.next().unwrap_or_default();
                last.code += &first.code;
                last.comment = first.comment;
                union.0.extend(lines);
            } else {
                union.0.extend(branch.0);
            }
        }
        union
    }

    /// `head` and then this block, with a comment on the whole of it.
    pub(super) fn after(mut self, head: &str, comment: String) -> Self {
        // Beside the first of several branches, a comment would seem to be that branch's own.
        let stands_for_all = self.0.len() == 1 || self.opens();
        let first = &mut self.0[0];
        let fits = match (comment.is_empty(), first.comment.is_empty()) {
            (true, true) => true,
            (false, false) => false,
            _ => stands_for_all,
        };
        if fits {
            first.comment += &comment;
            return self.between(head, "");
        }
        self.0.insert(0, Line { depth: 0, code: head.trim_end().into(), comment });
        self
    }

    pub(super) fn between(mut self, before: &str, after: &str) -> Self {
        self.0[0].code.insert_str(0, before);
        self.last().code += after;
        self
    }

    /// The code, if it is one line with no comment.
    pub(super) fn bare(&self) -> Option<&str> {
        match &self.0[..] {
            [line] if line.comment.is_empty() => Some(&line.code),
            _ => None,
        }
    }

    /// Whether the first line only opens an object.
    fn opens(&self) -> bool {
        self.0[0].code.ends_with('{')
    }

    fn last(&mut self) -> &mut Line {
        self.0.last_mut().expect("a block has a line")
    }
}

impl Display for Block {
    /// One space to a level: the first merges into the next token, and deeper ones cost one.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for Line { depth, code, comment } in &self.0 {
            let indent = " ".repeat(*depth);
            write!(f, "{indent}{code}")?;
            let lines = comment.lines().filter(|line| !line.trim().is_empty());
            for (index, line) in lines.map(on_one_line).enumerate() {
                match index {
                    0 if code.is_empty() => write!(f, "// {line}")?,
                    0 => write!(f, " // {line}")?,
                    _ => write!(f, "\n{indent} // {line}")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
