//! The layout of a prompt: lines of code, each with a comment at its end.
//!
//! Code and comments are kept apart until they are printed, so no text can leave its comment.

use std::fmt::{self, Display, Formatter};

use crate::render::remarks::on_one_line;

/// One or more lines.
#[derive(Debug)]
pub(super) struct Block(Vec<Line>);

#[derive(Debug)]
struct Line {
    depth: usize,
    code: String,
    comment: String,
}

impl Block {
    pub(super) fn new(code: impl Into<String>) -> Self {
        Self(vec![Line { depth: 0, code: code.into(), comment: String::new() }])
    }

    /// `head`, with `body` indented below it.
    pub(super) fn nested(head: &str, body: impl IntoIterator<Item = Self>) -> Self {
        let mut block = Self::new(head);
        let lines = body.into_iter().flat_map(|inner| inner.0);
        block.0.extend(lines.map(|line| Line { depth: line.depth + 1, ..line }));
        block
    }

    pub(super) fn closed_by(mut self, code: &str) -> Self {
        self.0.extend(Self::new(code).0);
        self
    }

    pub(super) fn between(mut self, before: &str, after: &str) -> Self {
        self.0[0].code.insert_str(0, before);
        let last = self.0.len() - 1;
        self.0[last].code += after;
        self
    }

    /// Sets the comment on the block as a whole.
    pub(super) fn commented(mut self, comment: String) -> Self {
        self.0[0].comment = comment;
        self
    }

    /// Puts a comment on lines of its own, above the block.
    pub(super) fn below(mut self, comment: String) -> Self {
        if !comment.is_empty() {
            self.0.insert(0, Line { depth: 0, code: String::new(), comment });
        }
        self
    }

    /// The code, if it is one line.
    pub(super) fn line(&self) -> Option<&str> {
        match &self.0[..] {
            [line] => Some(&line.code),
            _ => None,
        }
    }
}

impl Display for Block {
    /// A line's first space merges into the next token, and a second costs a token of its own.
    /// So a level is one space, and the outermost braces indent nothing.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let in_braces = self.0.iter().any(|line| line.depth == 0 && line.code.ends_with('{'));
        for Line { depth, code, comment } in &self.0 {
            let indent = " ".repeat(depth.saturating_sub(in_braces.into()));
            write!(f, "{indent}{code}")?;
            let lines = comment.lines().filter(|line| !line.trim().is_empty());
            for (index, line) in lines.map(on_one_line).enumerate() {
                match index {
                    0 if code.is_empty() => write!(f, "// {line}")?,
                    _ if code.is_empty() => write!(f, "\n// {line}")?,
                    0 => write!(f, " // {line}")?,
                    _ => write!(f, "\n{indent} // {line}")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
