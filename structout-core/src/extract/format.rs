//! The kinds of answer that a task can ask for: how each is requested, and how it is read.

use super::Mode;
use super::backend::{Output, Profile, Reply, ToolDefinition};
use super::findings::{Findings, Piece};
use crate::read::Preview;
use crate::{Dialect, LlmSchema, ParseError, Schema};

/// What a request says about the answer. It does not know the answer's type.
pub(super) trait Format: Send + Sync {
    /// What a [`Record`](super::Record) calls it.
    fn name(&self) -> &str;

    /// The one mode in which it can be asked for, unless it is a JSON value, which has them all.
    fn only_mode(&self) -> Option<Mode>;

    /// What the provider is to enforce, or why it cannot.
    fn output(&self, dialect: Dialect, mode: Mode) -> Result<Output, String>;

    /// What the model would not know without the system message.
    fn instructions(&self, profile: &Profile, mode: Mode) -> Option<String>;

    /// A good example's answer, as the model should write it.
    fn example(&self, answer: &str) -> Result<String, ParseError>;

    /// A preview of the answer, or of the arguments of `tool`, if that is JSON.
    fn preview(&self, tool: Option<&str>) -> Option<Preview>;

    fn is_json(&self) -> bool {
        self.only_mode().is_none()
    }
}

pub(super) trait Read<T>: Format {
    /// There is a value exactly when the findings have no error.
    fn read(&self, reply: &Reply) -> (Option<T>, Findings);

    /// The schema that reads replies, unless they are text or calls.
    fn schema(&self) -> Option<&Schema<T>> {
        None
    }
}

impl<T: LlmSchema> Format for Schema<T> {
    fn name(&self) -> &str {
        &self.compiled.graph.name
    }

    fn only_mode(&self) -> Option<Mode> {
        None
    }

    fn output(&self, dialect: Dialect, mode: Mode) -> Result<Output, String> {
        let name = self.name();
        self.compiled.check_type().map_err(|fault| format!("`{name}` has no schema: {fault}"))?;
        let schema = || {
            self.json_schema(dialect).map_err(|error| {
                format!(
                    "the {dialect} dialect cannot take `{name}`, so change the type or ask for it \
                     in `Mode::Json`: {error}"
                )
            })
        };
        Ok(match mode {
            Mode::Strict => Output::Schema(schema()?),
            Mode::Json => Output::Json,
            Mode::Prompt => Output::Text,
            Mode::Tool => {
                let description = Some("Gives the answer.".into());
                let tool = ToolDefinition { name: name.into(), description, parameters: schema()? };
                Output::Tools { tools: [tool].into(), required: true }
            }
        })
    }

    fn instructions(&self, profile: &Profile, mode: Mode) -> Option<String> {
        match mode {
            Mode::Strict | Mode::Tool if profile.shows_schema => None,
            Mode::Tool => Some(format!(
                "Answer by calling `{}`. Its arguments have this type:\n{}",
                self.name(),
                self.prompt()
            )),
            _ => Some(Schema::instructions(self).into()),
        }
    }

    fn example(&self, answer: &str) -> Result<String, ParseError> {
        Ok(self.parse(answer)?.json())
    }

    fn preview(&self, _: Option<&str>) -> Option<Preview> {
        Some(Schema::preview(self))
    }
}

impl<T: LlmSchema> Read<T> for Schema<T> {
    fn read(&self, reply: &Reply) -> (Option<T>, Findings) {
        let (value, piece) = Piece::of(self.parse(&reply.written()));
        (value, Findings::of_json(piece))
    }

    fn schema(&self) -> Option<&Self> {
        Some(self)
    }
}

/// Any text that is not blank.
pub(super) struct PlainText;

impl PlainText {
    pub(super) fn check(text: &str) -> Result<(), ParseError> {
        if text.trim().is_empty() { Err(super::findings::no_answer("an answer")) } else { Ok(()) }
    }
}

impl Format for PlainText {
    fn name(&self) -> &'static str {
        "text"
    }

    fn only_mode(&self) -> Option<Mode> {
        Some(Mode::Prompt)
    }

    fn output(&self, _: Dialect, _: Mode) -> Result<Output, String> {
        Ok(Output::Text)
    }

    fn instructions(&self, _: &Profile, _: Mode) -> Option<String> {
        None
    }

    fn example(&self, answer: &str) -> Result<String, ParseError> {
        Self::check(answer).map(|()| answer.into())
    }

    fn preview(&self, _: Option<&str>) -> Option<Preview> {
        None
    }
}

impl Read<String> for PlainText {
    fn read(&self, reply: &Reply) -> (Option<String>, Findings) {
        let text = reply.prose();
        let error = Self::check(text).err();
        (error.is_none().then(|| text.to_owned()), Findings::of_text(error))
    }
}
