//! How each kind of type is written.
//!
//! A small model copies what looks like JSON, and takes a line for a key. So an enum's values stay
//! on one line, and objects to choose from are listed under `one of` rather than joined by `|`.

use super::block::Block;
use crate::graph::Notes;
use crate::render::remarks::{Remarks, quoted};

/// The longest object that is written on one line, in bytes.
const WIDEST_INLINE: usize = 72;
/// The same for a branch of a union, with the comments of its fields.
const WIDEST_BRANCH: usize = 200;

/// A type whose comment may still grow, as the newtypes and the field around it add theirs.
pub(super) struct Draft {
    form: Form,
    remarks: Remarks,
}

enum Form {
    Done(Block),
    Object(Vec<Field>),
    Union(Vec<Draft>),
}

struct Field {
    label: String,
    block: Block,
    comment: String,
}

impl Draft {
    pub(super) fn word(code: impl Into<String>) -> Self {
        Form::Done(Block::new(code)).into()
    }

    pub(super) fn object<'k>(fields: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        let field = |(key, Self { form, remarks })| {
            let label = label(key);
            let block = form.block().between(&format!("{label}: "), "");
            Field { label, block, comment: remarks.text() }
        };
        Form::Object(fields.into_iter().map(field).collect()).into()
    }

    /// A union inside a union is spliced in, unless it has a comment to keep.
    pub(super) fn union(drafts: impl IntoIterator<Item = Self>) -> Self {
        let mut branches = Vec::new();
        for draft in drafts {
            match draft.form {
                Form::Union(inner) if draft.remarks.text().is_empty() => branches.extend(inner),
                _ => branches.push(draft),
            }
        }
        if branches.len() == 1 { branches.remove(0) } else { Form::Union(branches).into() }
    }

    pub(super) fn or_null(self) -> Self {
        let form = match self.form {
            Form::Union(mut branches) => {
                branches.retain(|it| it.bare() != Some("null"));
                branches.push(Self::word("null"));
                Form::Union(branches)
            }
            form => Form::Done(form.block().between("", "|null")),
        };
        Self { form, ..self }
    }

    /// `string[]`, but `[{..}]`: a model that reads the bracket first remembers to write it.
    pub(super) fn list(self, limits: String) -> Self {
        let is_union = matches!(self.form, Form::Union(_));
        let item = self.form.block();
        let block = match item.line() {
            Some(code) if code.starts_with(['{', '[']) => item.between("[", "]"),
            Some(code) if code.contains('|') => item.between("(", ")[]"),
            Some(_) => item.between("", "[]"),
            None if is_union => item.between("[", "").closed_by("]"),
            None => item.between("[", "]"),
        };
        Self::from(Form::Done(block)).with(limits).about("each", &self.remarks.text())
    }

    pub(super) fn with(mut self, detail: String) -> Self {
        self.remarks.add(detail);
        self
    }

    /// Adds what there is to say about one part of the type.
    pub(super) fn about(self, part: &str, text: &str) -> Self {
        if text.is_empty() { self } else { self.with(format!("{}: {text}", label(part))) }
    }

    pub(super) fn within(mut self, notes: &Notes) -> Self {
        self.remarks.within(notes);
        self
    }

    /// A type that stands on its own. A comment after its first brace would invite a copy.
    pub(super) fn statement(self, head: &str) -> Block {
        self.form.block().between(head, "").below(self.remarks.text())
    }

    fn finish(self) -> Block {
        self.form.block().commented(self.remarks.text())
    }

    /// The code, if it is one finished line with no comment.
    fn bare(&self) -> Option<&str> {
        let Form::Done(block) = &self.form else { return None };
        block.line().filter(|_| self.remarks.text().is_empty())
    }

    /// Puts a short object on one line, and the comments of its fields after it.
    fn folded(mut self) -> Self {
        let Form::Object(fields) = &self.form else { return self };
        let Some(line) = inline(fields) else { return self };
        let commented = fields.iter().filter(|field| !field.comment.is_empty());
        let comments: Vec<_> =
            commented.map(|it| format!("{}: {}", it.label, it.comment)).collect();
        let all = comments.concat();
        if line.len() + all.len() <= WIDEST_BRANCH && !all.contains('\n') {
            self.form = Form::Done(Block::new(line));
            return comments.into_iter().fold(self, Self::with);
        }
        self
    }
}

impl Form {
    fn block(self) -> Block {
        match self {
            Self::Done(block) => block,
            Self::Object(fields) => object(fields),
            Self::Union(branches) => union(branches),
        }
    }
}

impl From<Form> for Draft {
    fn from(form: Form) -> Self {
        Self { form, remarks: Remarks::default() }
    }
}

/// `{a: int, b: int}` if that is short and there are no comments, or else a field to a line.
fn object(fields: Vec<Field>) -> Block {
    let is_plain = fields.iter().all(|field| field.comment.is_empty());
    match inline(&fields) {
        Some(line) if is_plain && line.len() <= WIDEST_INLINE => Block::new(line),
        _ => {
            let lines = fields.into_iter().map(|field| field.block.commented(field.comment));
            Block::nested("{", lines).closed_by("}")
        }
    }
}

fn inline(fields: &[Field]) -> Option<String> {
    let lines: Vec<_> = fields.iter().map(|field| field.block.line()).collect::<Option<_>>()?;
    Some(format!("{{{}}}", lines.join(", ")))
}

/// `a|b` if there are no comments and at most one object, or else a branch to a line.
fn union(branches: Vec<Draft>) -> Block {
    let objects = branches.iter().filter(|it| matches!(it.form, Form::Object(_))).count();
    let branches: Vec<_> = branches.into_iter().map(Draft::folded).collect();
    match branches.iter().map(Draft::bare).collect::<Option<Vec<_>>>() {
        Some(codes) if objects <= 1 => Block::new(codes.join("|")),
        _ => Block::nested("one of", branches.into_iter().map(Draft::finish)),
    }
}

/// A key or an enum value, in quotes unless it is one plain word.
fn label(name: &str) -> String {
    let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|char| char.is_ascii_alphanumeric() || char == '_');
    if is_identifier { name.into() } else { quoted(name) }
}
