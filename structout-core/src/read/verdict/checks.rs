//! Running `validate` rules and conversions on the values that are otherwise valid.

use std::ops::Range;

use crate::Reject;
use crate::read::journal::{Entry, Step};
use crate::read::outcome::{ParseError, Rule};
use crate::reject;
use crate::tape::{Check, Replay, Tape, Token};

pub(super) struct Objections {
    /// There is no fault, and no objection but flags.
    pub(super) valid: bool,
    pub(super) list: Vec<Objection>,
}

pub(super) struct Objection {
    /// The check's place in the journal.
    pub(super) at: usize,
    /// None for a flag.
    pub(super) rule: Option<Rule>,
    pub(super) path: String,
    pub(super) why: String,
}

/// Conversions run only if `convert` says so, or if anything else could fail before they do.
#[inline]
pub(super) fn run(
    tape: &Tape<'_>,
    journal: &[Entry],
    convert: bool,
) -> Result<Objections, ParseError> {
    let (mut is_faulted, mut has_check, mut has_rule) = (false, false, false);
    for entry in journal {
        is_faulted |= matches!(entry, Entry::Fault { .. });
        has_check |= matches!(entry, Entry::Check { .. });
        has_rule |= matches!(entry, Entry::Check { check: Check::Rule(_), .. });
    }
    if has_check && (convert || is_faulted || has_rule) {
        return run_all(tape, journal);
    }
    Ok(Objections { valid: !is_faulted, list: Vec::new() })
}

fn run_all(tape: &Tape<'_>, journal: &[Entry]) -> Result<Objections, ParseError> {
    let (mut failures, mut list) = (Vec::new(), Vec::new());
    for (at, entry) in journal.iter().enumerate() {
        let (check, token, from) = match *entry {
            Entry::Fault { .. } => {
                failures.push(at);
                continue;
            }
            Entry::Check { check, token, from } => (check, token, from as usize),
            _ => continue,
        };
        if is_spoiled(token, journal, from..at, &failures) {
            continue;
        }
        let replay = Replay::new(tape, &token);
        let outcome = match check {
            Check::Rule(rule) => rule(replay),
            Check::Conversion(convert) => convert(replay).map(Ok),
        };
        let (rule, path, why) = match outcome.map(|judged| judged.map_err(|Reject(why)| why)) {
            Ok(Ok(())) => continue,
            Ok(Err(reject::Objection::Abort(cause))) => return Err(ParseError::aborted(cause)),
            Ok(Err(reject::Objection::Flag { path, why })) => (None, path, why),
            Ok(Err(reject::Objection::Retry { path, why })) => (Some(Rule::Validate), path, why),
            Err(error) => (Some(Rule::Conversion), String::new(), *error.0),
        };
        failures.extend(rule.map(|_| at));
        list.push(Objection { at, rule, path, why });
    }
    Ok(Objections { valid: failures.is_empty(), list })
}

/// Whether a failure among the entries `own` is inside `token`. That may be only some of an
/// object's fields: those of a flattened struct, whose rule runs whatever its siblings do.
fn is_spoiled(token: Token, journal: &[Entry], own: Range<usize>, failures: &[usize]) -> bool {
    let failed = |range: Range<usize>| {
        let next = failures.partition_point(|&at| at < range.start);
        failures.get(next).is_some_and(|at| range.contains(at))
    };
    let Token::Object { len, first_name, .. } = token else { return failed(own) };
    let fields = first_name..first_name + len;

    let mut end = own.end;
    while failed(own.start..end) {
        let (start, inside) = match journal[end - 1] {
            Entry::Within { from, step: Step::Field(name) } => {
                (from as usize, fields.contains(&name))
            }
            Entry::Within { from, .. } => (from as usize, false),
            Entry::Check { token: Token::Object { first_name, .. }, .. } => {
                (end - 1, fields.contains(&first_name))
            }
            _ => (end - 1, true),
        };
        if inside && failed(start..end) {
            return true;
        }
        end = start;
    }
    false
}
