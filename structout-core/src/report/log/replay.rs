//! Reading logged replies with today's type.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, io};

use serde::Serialize;

use super::entry::{LoggedAttempt, LoggedViolation, StoredEntry};
use crate::backend::ToolCall;
use crate::report::{invisible, lines};
use crate::{LlmSchema, ParseError, ParseErrorKind, Schema, Tools};

/// The display lists this many changes of each kind.
const LISTED: usize = 20;

/// What a type makes of the replies in a [`FailureLog`](super::FailureLog). No model is called.
///
/// The type's constraints and `validate` rules judge each reply. A task's checks do not, so a
/// reply that failed only those counts as having been valid.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The replies that were invalid, and are valid now.
    pub fixed: Vec<Change>,
    /// The replies that were valid, and are invalid now.
    pub broken: Vec<Change>,
    /// How many were valid and still are.
    pub still_valid: u64,
    /// How many were invalid and still are.
    pub still_invalid: u64,
    /// How many cannot be judged: they were cut off, refused or filtered, a rule aborted, or they
    /// were a turn that called no tool.
    pub unjudged: u64,
    /// The calls that asked for other types, by name.
    pub other_types: BTreeMap<String, u64>,
    /// The lines that are not entries, as when a crash tore one.
    pub unreadable_lines: Vec<usize>,
}

/// A reply on which the log and today's type disagree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Its line in the log, from 1.
    pub line: usize,
    /// Its attempt in that line, from 1.
    pub attempt: usize,
    /// What it broke then or breaks now, each as a path and a rule: `/stars range`.
    pub faults: Vec<String>,
}

impl Replay {
    /// Replays the calls in the log at `path` that asked for a type with the name of `schema`.
    ///
    /// # Errors
    /// If the file cannot be read, has a later format, or has lines but none for this type.
    pub fn of<T: LlmSchema>(path: impl AsRef<Path>, schema: &Schema<T>) -> io::Result<Self> {
        Self::of_renamed(path, schema, &schema.compiled.graph.name)
    }

    /// [`Replay::of`] for a type that the log knows as `old_name`.
    ///
    /// # Errors
    /// As for [`Replay::of`].
    pub fn of_renamed<T: LlmSchema>(
        path: impl AsRef<Path>,
        schema: &Schema<T>,
        old_name: &str,
    ) -> io::Result<Self> {
        let reader = Reader { schema, tools: schema.tools().ok(), old_name };
        lines::in_file(path.as_ref(), |file| {
            let (mut replay, mut found) = (Self::default(), false);
            lines::each(file, |line| {
                match line.json::<StoredEntry>() {
                    Ok(entry) if entry.schema == old_name => {
                        found = true;
                        for (attempt, number) in entry.attempts.iter().zip(1..) {
                            replay.judge(&reader, attempt, (line.number, number));
                        }
                    }
                    Ok(entry) => *replay.other_types.entry(entry.schema).or_default() += 1,
                    Err(_) => replay.unreadable_lines.push(line.number),
                }
                Ok(())
            })?;
            if found || replay == Self::default() {
                Ok(replay)
            } else {
                Err(replay.lacks(old_name))
            }
        })
    }

    fn judge<T: LlmSchema>(
        &mut self,
        reader: &Reader<'_, T>,
        logged: &LoggedAttempt,
        (line, attempt): (usize, usize),
    ) {
        let Some(reply) = &logged.reply else { return };
        let change = |violations: &[LoggedViolation]| {
            let faults = violations.iter().map(LoggedViolation::describe).collect();
            Change { line, attempt, faults }
        };
        match logged.fitted().zip(reader.read(reply, logged)) {
            None => self.unjudged += 1,
            Some((_, Err(error))) if error.kind() == ParseErrorKind::Aborted => self.unjudged += 1,
            Some((true, Ok(()))) => self.still_valid += 1,
            Some((false, Err(_))) => self.still_invalid += 1,
            Some((false, Ok(()))) => self.fixed.push(change(&logged.violations)),
            Some((true, Err(error))) => {
                let now: Vec<_> = error.violations().iter().map(LoggedViolation::new).collect();
                self.broken.push(change(&now));
            }
        }
    }

    /// Finding nothing to replay must not pass for finding nothing broken.
    fn lacks(&self, name: &str) -> io::Error {
        let why = if self.other_types.is_empty() {
            "no line of it is an entry of a failure log".into()
        } else {
            let others: Vec<_> = self.other_types.keys().collect();
            format!("it has no call for `{name}`, only for {others:?}: see `Replay::of_renamed`")
        };
        io::Error::new(io::ErrorKind::InvalidData, why)
    }
}

/// Reads a reply as its task did: as one value, or as calls of an enum's variants.
struct Reader<'a, T> {
    schema: &'a Schema<T>,
    tools: Option<Tools<T>>,
    old_name: &'a str,
}

impl<T: LlmSchema> Reader<'_, T> {
    fn read(&self, reply: &str, logged: &LoggedAttempt) -> Option<Result<(), ParseError>> {
        let as_value = || self.schema.parse(reply).map(drop);
        let Some(tools) = self.tools.as_ref().filter(|_| logged.was_offered_tools()) else {
            return Some(as_value());
        };
        let parse = |call: &ToolCall| tools.parse(&call.name, &call.arguments).map(drop);
        match &logged.calls[..] {
            [] => None,
            // In tool mode, a value comes as a call of a tool that is named after its type.
            [call] if call.name == self.old_name => Some(parse(call).or_else(|_| as_value())),
            calls => Some(calls.iter().try_for_each(parse)),
        }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fixed, broken, still_valid, still_invalid, unjudged, .. } = self;
        write!(f, "{} fixed, {} broken, ", fixed.len(), broken.len())?;
        writeln!(
            f,
            "{still_valid} still valid, {still_invalid} still invalid, {unjudged} unjudged"
        )?;
        for (word, changes) in [("fixed", fixed), ("broken", broken)] {
            for Change { line, attempt, faults } in changes.iter().take(LISTED) {
                let faults = invisible::show(&faults.join(", "));
                writeln!(f, "{word}: line {line}, attempt {attempt}: {faults}")?;
            }
            if changes.len() > LISTED {
                writeln!(f, "{word}: {} more", changes.len() - LISTED)?;
            }
        }
        if !self.unreadable_lines.is_empty() {
            writeln!(f, "unreadable lines: {:?}", self.unreadable_lines)?;
        }
        Ok(())
    }
}
