//! What the reader and the checks have to say about one reply.

use serde_json::{Value as Json, json};

use super::backend::Reply;
use super::{Attempt, RecordedRepair, RecordedViolation, Verdict};
use crate::read::{Segment, Wire};
use crate::{Flag, ParseError, ParseErrorKind, Parsed, Path, Reject, Repair};

#[derive(Clone)]
pub(super) struct Findings {
    /// The answer, or the turn apart from its calls.
    whole: Piece,
    /// One for each call of a turn.
    calls: Vec<Piece>,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Json,
    Text,
    Turn,
}

/// What a check was looking at.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Whole,
    Call(usize),
}

/// The findings on one JSON value, or on text. Its paths start at that value.
#[derive(Clone, Default)]
pub(super) struct Piece {
    /// Only JSON that passed the reader has one.
    wire: Option<Wire>,
    repairs: Vec<Repair>,
    flags: Vec<Flag>,
    error: Option<ParseError>,
    /// The tool whose arguments these are, or `*` for one that does not exist.
    tool: Option<String>,
}

/// The fault of a reply that lacks what was `expected` altogether.
pub(super) fn no_answer(expected: &str) -> ParseError {
    ParseError::fault(ParseErrorKind::NoAnswer, "no_answer", format!("expected {expected}"))
}

impl Findings {
    pub(super) fn of_json(whole: Piece) -> Self {
        Self { whole, calls: Vec::new(), form: Form::Json }
    }

    pub(super) fn of_text(error: Option<ParseError>) -> Self {
        Self { whole: Piece { error, ..Piece::default() }, calls: Vec::new(), form: Form::Text }
    }

    pub(super) fn of_turn(calls: Vec<Piece>) -> Self {
        Self { whole: Piece::default(), calls, form: Form::Turn }
    }

    pub(super) fn refused_by_provider() -> Self {
        let says = "the provider refused the reply as a malformed tool call";
        Self::of_text(Some(ParseError::fault(ParseErrorKind::Syntax, "syntax", says)))
    }

    pub(super) fn whole(&self) -> &Piece {
        &self.whole
    }

    pub(super) fn call(&self, at: usize) -> Option<&Piece> {
        self.calls.get(at)
    }

    pub(super) fn fail(&mut self, error: ParseError) {
        self.whole.fail(error);
    }

    pub(super) fn object(&mut self, place: Place, reject: Reject) {
        let piece = match place {
            Place::Whole => &mut self.whole,
            Place::Call(at) => &mut self.calls[at],
        };
        let judged = match &piece.wire {
            Some(wire) => wire.judge(reject),
            None => Wire::judge_unread(reject),
        };
        match judged {
            Ok(flag) => piece.flags.push(flag),
            Err(error) => piece.fail(error),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.errors().next().is_none()
    }

    pub(super) fn is_aborted(&self) -> bool {
        self.errors().any(|error| error.kind() == ParseErrorKind::Aborted)
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.errors().any(|error| error.kind() == ParseErrorKind::TooLarge)
    }

    /// All the faults, with paths into [`Extracted::json`](super::Extracted::json).
    pub(super) fn error(&self) -> Option<ParseError> {
        let of_calls = self
            .calls
            .iter()
            .enumerate()
            .filter_map(|(at, call)| Some(call.error.clone()?.moved(|path| in_call(path, at))));
        self.whole.error.clone().into_iter().chain(of_calls).reduce(ParseError::merge)
    }

    /// All the flags, with paths like those of [`Findings::error`].
    pub(super) fn flags(&self) -> Vec<Flag> {
        let mut flags = self.whole.flags.clone();
        for (at, call) in self.calls.iter().enumerate() {
            flags.extend(call.flags.iter().map(|flag| flag.moved(|path| in_call(path, at))));
        }
        flags
    }

    /// The flags' paths, for a record.
    pub(super) fn flagged_paths(&self) -> Vec<String> {
        let paths = self
            .pieces()
            .flat_map(|piece| piece.flags.iter().map(|flag| piece.recorded(flag.path().masked())));
        paths.collect()
    }

    /// What to tell a model whose reply called no tool.
    pub(super) fn feedback(&self) -> String {
        match (self.form, &self.whole.error) {
            (Form::Json, Some(error)) => error.feedback(),
            _ => format!(
                "Your reply was not accepted:\n{}Answer again.",
                self.whole.faults().unwrap_or_default()
            ),
        }
    }

    pub(super) fn report(&self, attempt: &mut Attempt) {
        attempt.verdict = self.verdict();
        for piece in self.pieces() {
            attempt.repairs.extend(piece.repairs.iter().map(|repair| RecordedRepair {
                kind: repair.kind(),
                path: repair.path().map(|path| piece.recorded(path.masked())),
            }));
            let violations = piece.error.iter().flat_map(ParseError::violations);
            attempt.violations.extend(violations.map(|violation| RecordedViolation {
                path: piece.recorded(violation.path().masked()),
                field: piece.recorded(violation.path().folded()),
                rule: violation.rule(),
            }));
        }
    }

    /// The accepted answer as JSON.
    pub(super) fn json(&self, reply: &Reply) -> String {
        if let Some(json) = self.whole.json() {
            return json;
        }
        let text = Json::from(reply.prose());
        if let Form::Text = self.form {
            return text.to_string();
        }
        let calls =
            self.calls.iter().filter_map(|call| Some(call_json(call.tool()?, &call.json()?)));
        format!(r#"{{"text":{text},"calls":[{}]}}"#, calls.collect::<Vec<_>>().join(","))
    }

    /// The accepted answer, and each call's arguments, in the form that paths point into.
    pub(super) fn plain(&self, reply: &Reply) -> Json {
        match self.form {
            Form::Json => self.whole.plain().into(),
            Form::Text => Json::from(reply.prose()),
            Form::Turn => {
                let call = |call: &Piece| json!({"name": call.tool(), "arguments": call.plain()});
                json!({"text": reply.prose(), "calls": self.calls.iter().map(call).collect::<Json>()})
            }
        }
    }

    /// The worst that any piece deserves.
    fn verdict(&self) -> Verdict {
        let verdict = |error: &ParseError| {
            let mut rules = error.violations().iter().map(crate::Violation::rule);
            match error.kind() {
                ParseErrorKind::Invalid
                    if rules.all(|rule| matches!(rule, "check" | "validate")) =>
                {
                    Verdict::Rejected
                }
                ParseErrorKind::Invalid => Verdict::Invalid,
                _ => Verdict::Malformed,
            }
        };
        self.errors().map(verdict).min().unwrap_or(Verdict::Accepted)
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        [&self.whole].into_iter().chain(&self.calls)
    }

    fn errors(&self) -> impl Iterator<Item = &ParseError> {
        self.pieces().filter_map(|piece| piece.error.as_ref())
    }
}

impl Piece {
    pub(super) fn of<T>(read: Result<Parsed<T>, ParseError>) -> (Option<T>, Self) {
        match read {
            Ok(Parsed { value, repairs, flags, wire, .. }) => {
                (Some(value), Self { wire: Some(wire), repairs, flags, ..Self::default() })
            }
            Err(error) => (None, Self { error: Some(error), ..Self::default() }),
        }
    }

    /// Marks this as a call's arguments. An unknown tool's name is the model's text, so it has none.
    pub(super) fn of_tool(self, name: Option<&str>) -> Self {
        Self { tool: Some(name.unwrap_or("*").into()), ..self }
    }

    pub(super) fn tool(&self) -> Option<&str> {
        self.tool.as_deref()
    }

    pub(super) fn json(&self) -> Option<String> {
        self.wire.as_ref().map(Wire::json)
    }

    pub(super) fn plain(&self) -> Option<Json> {
        self.wire.as_ref().map(Wire::plain)
    }

    pub(super) fn is_json(&self) -> bool {
        self.wire.is_some()
    }

    pub(super) fn was_repaired(&self) -> bool {
        !self.repairs.is_empty()
    }

    /// What is wrong, as lines for the model.
    pub(super) fn faults(&self) -> Option<String> {
        self.error.as_ref().map(ParseError::faults)
    }

    fn fail(&mut self, error: ParseError) {
        self.error = self.error.take().into_iter().chain([error]).reduce(ParseError::merge);
    }

    fn recorded(&self, path: String) -> String {
        match &self.tool {
            Some(tool) => format!("/{tool}{path}"),
            None => path,
        }
    }
}

/// A call as it stands in a turn's JSON and in an example.
pub(super) fn call_json(name: &str, arguments: &str) -> String {
    format!(r#"{{"name":{},"arguments":{arguments}}}"#, Json::from(name))
}

fn in_call(path: &Path, at: usize) -> Path {
    let steps =
        [Segment::Field("calls".into()), Segment::Index(at), Segment::Field("arguments".into())];
    path.under(steps.into_iter().fold(Path::default(), Path::child))
}
