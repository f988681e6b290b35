//! Adding up one task's runs.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::distribution::{Range, Sample};
use super::expected::{Expected, Mark};
use super::{Cases, Confusion, FieldScore, Miss, Run, TaskReport};
use crate::graph::Graph;
use crate::report::Rate;
use crate::report::place::Place;
use crate::report::stats::Tally;
use crate::text::pointer::select;
use crate::{Advice, Error};

pub(super) struct Scorer<'a> {
    graph: &'a Graph,
    cases: &'a Cases,
    /// One for each case.
    expected: Vec<Option<Expected>>,
    pub(super) runs: usize,
    pub(super) stopped: Option<Error>,
    tally: Tally,
    correct: Trials,
    /// In the order in which the cases name them.
    fields: Vec<Field>,
    /// By case, path and what was got as JSON, so that the order of the runs does not show.
    misses: BTreeMap<(usize, String, Option<String>), Miss>,
    numbers: &'a [String],
    /// For each of those.
    samples: Vec<Vec<Sample>>,
}

#[derive(Default)]
pub(super) struct Trials {
    hits: u64,
    total: u64,
    cases: BTreeSet<usize>,
}

struct Field {
    path: String,
    trials: Trials,
    /// Empty unless it is an enum.
    labels: Vec<String>,
    /// By the expected label, and the one that was got.
    confusion: BTreeMap<(String, String), u64>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        cases: &'a Cases,
        numbers: &'a [String],
    ) -> Result<Self, String> {
        let (root, name) = (Place::root(graph), &graph.name);
        let is_number =
            |pointer: &str| root.clone().at(pointer).is_some_and(|at| at.takes_numbers());
        if let Some(pointer) = numbers.iter().find(|pointer| !is_number(pointer)) {
            return Err(format!("{pointer:?} is no JSON Pointer to a number in `{name}`"));
        }
        let expected = cases.iter().map(|case| {
            let fitted =
                case.expected.as_ref().map(|value| Expected::new(&root, value)).transpose();
            let fitted =
                fitted.map_err(|why| format!("{}: in `{name}`, {why}", case.whereabouts()))?;
            Ok(fitted.filter(|expected| !expected.is_empty()))
        });
        let expected: Vec<_> = expected.collect::<Result<_, String>>()?;
        Ok(Self {
            graph,
            cases,
            fields: Field::all(&root, &expected),
            expected,
            runs: 0,
            stopped: None,
            tally: Tally::default(),
            correct: Trials::default(),
            misses: BTreeMap::new(),
            numbers,
            samples: numbers.iter().map(|_| Vec::new()).collect(),
        })
    }

    pub(super) fn add(&mut self, Run { case, record, mut value }: Run) {
        self.runs += 1;
        self.tally.add(&record);
        if let Some(value) = &mut value {
            Place::root(self.graph).normalize_answer(value);
        }
        let mut marks = Vec::new();
        let is_right = self.expected[case].as_ref().map(|it| it.mark(value.as_ref(), &mut marks));
        if let Some(is_right) = is_right {
            self.correct.add(case, is_right);
        }
        for mark in &marks {
            let field = self.fields.iter_mut().find(|field| field.path == mark.expected.field);
            field.expect("every expected field is listed").add(case, mark);
        }

        let Some(value) = &value else { return };
        for Mark { expected, got, .. } in marks.iter().filter(|mark| !mark.is_right) {
            let key = (case, expected.path.clone(), got.map(Value::to_string));
            let first = || Miss {
                case: self.cases[case].id.clone(),
                path: expected.path.clone(),
                expected: expected.value.clone(),
                got: got.cloned(),
                runs: 0,
            };
            self.misses.entry(key).or_insert_with(first).runs += 1;
        }
        for (pointer, samples) in self.numbers.iter().zip(&mut self.samples) {
            let numbers = select(value, pointer).into_iter().filter_map(Value::as_f64);
            samples.extend(numbers.map(|number| Sample { number, case, is_right }));
        }
    }

    pub(super) fn samples(&self) -> &[Vec<Sample>] {
        &self.samples
    }

    pub(super) fn report(
        self,
        name: &str,
        advice: Vec<Advice>,
        ranges: &[Range<'_>],
    ) -> TaskReport {
        TaskReport {
            name: name.into(),
            stopped: self.stopped.map(|error| error.to_string()),
            stats: self.tally.summary(self.cases.len() as u64),
            correct: self.correct.rate(),
            fields: self.fields.into_iter().map(Field::score).collect(),
            distributions: ranges.iter().zip(&self.samples).map(|(it, of)| it.spread(of)).collect(),
            misses: self.misses.into_values().collect(),
            advice,
        }
    }
}

impl Trials {
    pub(super) fn add(&mut self, case: usize, is_hit: bool) {
        self.hits += u64::from(is_hit);
        self.total += 1;
        self.cases.insert(case);
    }

    pub(super) fn rate(&self) -> Rate {
        Rate::new(self.hits, self.total, self.cases.len() as u64)
    }
}

impl Field {
    fn all(root: &Place<'_>, expected: &[Option<Expected>]) -> Vec<Self> {
        let mut marks = Vec::new();
        for expected in expected.iter().flatten() {
            expected.mark(None, &mut marks);
        }
        let mut seen = BTreeSet::new();
        let paths = marks.iter().map(|mark| &mark.expected.field).filter(|path| seen.insert(*path));
        let fields = paths.map(|path| {
            let labels = root.clone().at(path).map(|place| place.labels()).unwrap_or_default();
            let labels = labels.iter().map(|key| key.name.clone()).collect();
            Self {
                path: path.clone(),
                trials: Trials::default(),
                labels,
                confusion: BTreeMap::new(),
            }
        });
        fields.collect()
    }

    fn add(&mut self, case: usize, mark: &Mark<'_>) {
        self.trials.add(case, mark.is_right);
        if !self.labels.is_empty() {
            let pair = (self.label(Some(&mark.expected.value)), self.label(mark.got));
            *self.confusion.entry(pair).or_default() += 1;
        }
    }

    fn label(&self, value: Option<&Value>) -> String {
        match value {
            None => Confusion::NO_VALUE.into(),
            Some(Value::Null) => Confusion::NULL.into(),
            Some(Value::String(label)) if self.labels.contains(label) => label.clone(),
            Some(_) => Confusion::DATA.into(),
        }
    }

    fn score(self) -> FieldScore {
        let mut labels = self.labels;
        let is_enum = !labels.is_empty();
        labels.extend([Confusion::NULL, Confusion::DATA, Confusion::NO_VALUE].map(String::from));
        let confusion = is_enum.then(|| Confusion::new(&labels, &self.confusion));
        FieldScore { path: self.path, accuracy: self.trials.rate(), confusion }
    }
}
