//! From the journal to the result: the user's checks are run, and each finding gets its path.

mod checks;
mod trail;

use std::mem;
use std::sync::Arc;

use checks::Objections;
use trail::Trail;

use super::Build;
use super::journal::{Entry, Subject};
use super::outcome::{Flag, ParseError, Path, Repair, RepairKind, Rule, Violation};
use super::scanner::Scanner;
use crate::graph::Graph;
use crate::tape::{Replay, Tape, Token};

/// What is said about a valid value.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) repairs: Vec<Repair>,
    pub(super) flags: Vec<Flag>,
}

/// Hands the value to `build` if it is valid, and fills in its `notes`.
#[inline]
pub(super) fn draw(
    graph: &Arc<Graph>,
    scanner: &mut Scanner<'_>,
    root: &Token,
    build: Build<'_>,
    notes: &mut Notes,
) -> Result<(), ParseError> {
    if !scanner.repairs.is_empty() {
        notes.repairs = mem::take(&mut scanner.repairs);
    }
    let is_clean =
        scanner.buffers.journal.is_empty() && !scanner.options.exact && !scanner.options.cut_off;
    if is_clean && build(Replay::new(&scanner.tape(), root)).is_ok() {
        return Ok(());
    }
    weigh_journal(graph, scanner, *root, build, notes)
}

#[inline(never)]
fn weigh_journal(
    graph: &Arc<Graph>,
    scanner: &Scanner<'_>,
    root: Token,
    build: Build<'_>,
    Notes { repairs, flags }: &mut Notes,
) -> Result<(), ParseError> {
    let exact = scanner.options.exact;
    // Judged here and not while scanning, so that it cannot change which answer is found.
    let is_refused = |repair: &&Repair| {
        exact || (scanner.options.cut_off && repair.kind() == RepairKind::MissingBrace)
    };
    if let Some(first) = repairs.iter().filter(is_refused).min_by_key(|repair| repair.offset()) {
        return Err(ParseError::inexact(first, scanner.text));
    }
    let (tape, journal) = (&scanner.tape(), &scanner.buffers.journal[..]);

    // Building the value takes every conversion, so they run one by one only to find a failure.
    let mut objections = checks::run(tape, journal, false)?;
    let mut valid = objections.valid && !(exact && scanner.repaired_since(0));
    let mut refusal = None;
    if valid && let Err(error) = build(Replay::new(tape, &root)) {
        (valid, refusal) = (false, Some(error));
        objections = checks::run(tape, journal, true)?;
    }
    let mut findings = Findings { graph, tape, exact, valid, flags: vec![], violations: vec![] };
    if !valid || !objections.list.is_empty() || scanner.repaired_since(0) {
        findings.collect(journal, objections, repairs);
    }
    if valid {
        *flags = findings.flags;
        return Ok(());
    }
    if let Some(error) = refusal.filter(|_| findings.violations.is_empty()) {
        let whole = Violation::objected(Path::default(), Rule::Conversion, &error.0, tape, root);
        findings.violations.push(whole);
    }
    Err(ParseError::invalid(findings.violations))
}

/// Whether what was read meets every constraint, conversion and rule.
pub(super) fn is_valid(scanner: &Scanner<'_>) -> bool {
    let is_repaired = || !scanner.repairs.is_empty() || scanner.repaired_since(0);
    !(scanner.options.exact && is_repaired())
        && checks::run(&scanner.tape(), &scanner.buffers.journal, true).is_ok_and(|ran| ran.valid)
}

struct Findings<'a> {
    graph: &'a Arc<Graph>,
    tape: &'a Tape<'a>,
    exact: bool,
    valid: bool,
    flags: Vec<Flag>,
    violations: Vec<Violation>,
}

impl Findings<'_> {
    /// The journal is walked backwards, where each container comes before its content.
    fn collect(&mut self, journal: &[Entry], objections: Objections, repairs: &mut Vec<Repair>) {
        let (mut trail, mut objections) = (Trail::new(self.tape), objections.list);
        let repaired_syntax = repairs.len();
        for (at, entry) in journal.iter().enumerate().rev() {
            trail.move_to(at);
            match *entry {
                Entry::Within { from, step } => trail.enter(from, step),
                Entry::Fault { rule, subject } => self.violation(trail.path(at), rule, subject),
                Entry::Repair { kind, subject } if self.exact => {
                    self.violation(trail.path(at), rule_relaxed_by(kind), subject);
                }
                Entry::Repair { kind, .. } if self.valid => {
                    repairs.push(Repair::at_path(kind, trail.path(at)));
                }
                Entry::Repair { .. } => {}
                Entry::Check { token, .. } => {
                    let Some(objection) = objections.pop_if(|objection| objection.at == at) else {
                        continue;
                    };
                    let path = trail.path(at).join(&objection.path, self.graph);
                    let why = objection.why;
                    match objection.rule {
                        Some(rule) => {
                            self.violations
                                .push(Violation::objected(path, rule, &why, self.tape, token));
                        }
                        None => self.flags.push(Flag::new(path, why)),
                    }
                }
            }
        }
        repairs[repaired_syntax..].reverse();
        self.flags.reverse();
        self.violations.reverse();
    }

    fn violation(&mut self, path: Path, rule: Rule, subject: Subject) {
        let found = self.tape.text(subject.found);
        self.violations.push(Violation::unfit(path, rule, self.graph, subject, found));
    }
}

fn rule_relaxed_by(repair: RepairKind) -> Rule {
    match repair {
        RepairKind::MissingOption | RepairKind::Default => Rule::Required,
        RepairKind::ExtraKey => Rule::UnknownKey,
        RepairKind::KeyCase => Rule::MisspelledKey,
        RepairKind::Repeated => Rule::DuplicateKey,
        RepairKind::EnumCase | RepairKind::BareEnum | RepairKind::OtherVariant => Rule::Enum,
        _ => Rule::Type,
    }
}
