//! One way in which a reply is wrong.

use std::fmt;
use std::sync::Arc;

use super::Path;
use super::expectation::Expectation;
use super::quoting::{excerpt, redact};
use crate::graph::{Graph, NodeId};
use crate::read::journal::Subject;
use crate::tape::{Json, Maps, Tape, Token};

/// A rule that a reply breaks, and where.
///
/// It displays what was expected, and neither the path nor any of the reply.
#[derive(Clone)]
pub struct Violation {
    pub(super) path: Path,
    rule: Rule,
    demand: Demand,
    found: Option<Box<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rule {
    Type,
    /// An item of a map's list is not an entry.
    Entry,
    SchemaEcho,
    Required,
    /// A tagged enum has no tag.
    Tag,
    Enum,
    Range,
    MultipleOf,
    /// With the length that the value has.
    Length(u32),
    Pattern,
    Format,
    Unique,
    DuplicateKey,
    UnknownKey,
    MisspelledKey,
    Validate,
    Conversion,
    Check,
    /// A fault of the whole reply.
    Whole,
}

#[derive(Clone)]
enum Demand {
    /// Put into words only when someone asks.
    Node {
        graph: Arc<Graph>,
        node: NodeId,
        nullable: bool,
    },
    Words {
        name: &'static str,
        says: Box<str>,
    },
    /// A user's message, which may quote the reply.
    Message(Box<Message>),
}

#[derive(Clone)]
struct Message {
    whole: String,
    redacted: String,
}

impl Violation {
    pub(in crate::read) fn unfit(
        path: Path,
        rule: Rule,
        graph: &Arc<Graph>,
        Subject { node, nullable, .. }: Subject,
        found: Option<&str>,
    ) -> Self {
        let demand = Demand::Node { graph: Arc::clone(graph), node, nullable };
        Self { path, rule, demand, found: found.map(excerpt) }
    }

    /// User code said `why` it objects to `token`.
    pub(in crate::read) fn objected(
        path: Path,
        rule: Rule,
        why: &str,
        tape: &Tape<'_>,
        token: Token,
    ) -> Self {
        let message = Message { whole: why.into(), redacted: redact(why, tape, token) };
        let is_scalar =
            !matches!(token, Token::Object { .. } | Token::List { .. } | Token::Map { .. });
        let found = is_scalar.then(|| Json { tape, token, maps: Maps::AsObjects }.to_string());
        let found = found.as_deref().map(excerpt);
        Self { path, rule, demand: Demand::Message(Box::new(message)), found }
    }

    /// A check said `why` it objects to what is on no tape, so all of it may be a quotation.
    pub(super) fn objected_unread(path: Path, why: String) -> Self {
        let message = Message { whole: why, redacted: "a check objected".into() };
        Self { path, rule: Rule::Check, demand: Demand::Message(Box::new(message)), found: None }
    }

    pub(super) fn of_reply(rule: &'static str, says: String, found: Option<&str>) -> Self {
        let (rule, demand) = (Rule::Whole, Demand::Words { name: rule, says: says.into() });
        Self { path: Path::default(), rule, demand, found: found.map(excerpt) }
    }

    /// The value that is wrong or missing. For a fault of the whole reply, it is the root.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A stable name for the rule.
    ///
    /// Of a value: `type`, `required`, `enum`, `range`, `multiple_of`, `length`, `pattern`,
    /// `format`, `unique`, `duplicate_key`, `unknown_key`, `misspelled_key`, `schema_echo`,
    /// `conversion`, `validate`, and `check` for a task's. Of a tool call: `unknown_tool`. Of the whole reply: `syntax`,
    /// `truncated`, `no_answer`, `conflict`, `too_large` and `too_deep`.
    pub fn rule(&self) -> &'static str {
        if let Demand::Words { name, .. } = self.demand {
            return name;
        }
        match self.rule {
            Rule::Type | Rule::Entry => "type",
            Rule::SchemaEcho => "schema_echo",
            Rule::Required | Rule::Tag => "required",
            Rule::Enum => "enum",
            Rule::Range => "range",
            Rule::MultipleOf => "multiple_of",
            Rule::Length(_) => "length",
            Rule::Pattern => "pattern",
            Rule::Format => "format",
            Rule::Unique => "unique",
            Rule::DuplicateKey => "duplicate_key",
            Rule::UnknownKey => "unknown_key",
            Rule::MisspelledKey => "misspelled_key",
            Rule::Validate => "validate",
            Rule::Conversion => "conversion",
            Rule::Check => "check",
            Rule::Whole => "syntax",
        }
    }

    /// What would have been right, with its allowed values and bounds. For a rule of yours, it is
    /// your message, with `…` in place of the strings and numbers that it quotes from the reply.
    pub fn expected(&self) -> String {
        match &self.demand {
            &Demand::Node { ref graph, node, nullable } => {
                Expectation { graph, node, nullable, rule: self.rule }.to_string()
            }
            Demand::Words { says, .. } => says.to_string(),
            Demand::Message(message) => message.redacted.clone(),
        }
    }

    /// The start of what the reply has there, as it was written. `None` if it has nothing.
    pub fn found(&self) -> Option<&str> {
        self.found.as_deref()
    }

    /// One line for the model, which may quote its reply.
    pub(super) fn for_model(&self) -> String {
        let said = match &self.demand {
            Demand::Message(message) => message.whole.clone(),
            _ => self.to_string(),
        };
        let place = if self.path.is_root() {
            String::new()
        } else {
            format!("{}: ", excerpt(&self.path.to_string()))
        };
        match (self.rule, self.found()) {
            (Rule::UnknownKey | Rule::SchemaEcho, _) | (_, None) => format!("{place}{said}"),
            (Rule::Whole, Some(found)) => format!("{said}, at: {found}"),
            (Rule::MisspelledKey, Some(found)) => {
                format!("{place}{said}; found the key \"{found}\"")
            }
            (_, Some(found)) => format!("{place}{said}; found {found}"),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lead = match self.rule {
            Rule::Validate | Rule::Conversion | Rule::Check | Rule::Whole => "",
            Rule::Required | Rule::Tag => "missing, expected ",
            Rule::UnknownKey => "unknown key, expected ",
            _ => "expected ",
        };
        write!(f, "{lead}{}", self.expected())?;
        if let Rule::Length(count) = self.rule {
            write!(f, ", not {count}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Violation").field("path", &self.path))
            .field("rule", &self.rule())
            .field("expected", &self.expected())
            .finish_non_exhaustive()
    }
}
