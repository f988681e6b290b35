//! How a number is spread over the answers.

use serde::Serialize;

use super::score::{Scorer, Trials};
use crate::report::Rate;

const BINS: u8 = 10;

/// The values of one number in one task's answers.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The pointer that was asked for.
    pub path: String,
    /// Unless no answer had the number.
    pub mean: Option<f64>,
    /// Ten equal ranges, the same for every task: from 0 to 1 if all values are within that, and
    /// otherwise from the least to the greatest.
    pub bins: Vec<Bin>,
}

/// One range of a [`Distribution`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// Where it starts.
    pub from: f64,
    /// Where the next one starts. Only the last range includes its end.
    pub to: f64,
    /// The values in it.
    pub count: u64,
    /// How often their answers had every expected field right.
    pub correct: Rate,
}

pub(super) struct Sample {
    pub(super) number: f64,
    pub(super) case: usize,
    /// `None` if the case expects nothing.
    pub(super) is_right: Option<bool>,
}

pub(super) struct Range<'a> {
    path: &'a str,
    least: f64,
    greatest: f64,
}

/// A range for each of `paths` that holds every task's samples.
pub(super) fn ranges<'a>(paths: &'a [String], tasks: &[Scorer<'_>]) -> Vec<Range<'a>> {
    let ranges = paths.iter().enumerate().map(|(index, path)| {
        let numbers =
            tasks.iter().flat_map(|task| &task.samples()[index]).map(|sample| sample.number);
        let least = numbers.clone().fold(f64::INFINITY, f64::min);
        let greatest = numbers.fold(f64::NEG_INFINITY, f64::max);
        let is_unit = 0.0 <= least && greatest <= 1.0;
        if is_unit {
            Range { path, least: 0.0, greatest: 1.0 }
        } else {
            Range { path, least, greatest }
        }
    });
    ranges.collect()
}

impl Range<'_> {
    pub(super) fn spread(&self, samples: &[Sample]) -> Distribution {
        let bin = |index: u8| {
            let (from, to) = (self.edge(index), self.edge(index + 1));
            let holds = |it: &&Sample| from <= it.number && (it.number < to || index + 1 == BINS);
            let (mut count, mut correct) = (0, Trials::default());
            for sample in samples.iter().filter(holds) {
                count += 1;
                if let Some(is_right) = sample.is_right {
                    correct.add(sample.case, is_right);
                }
            }
            Bin { from, to, count, correct: correct.rate() }
        };
        let count = crate::report::real(samples.len() as u64);
        let mean = samples.iter().map(|sample| sample.number / count).reduce(|a, b| a + b);
        Distribution { path: self.path.into(), mean, bins: (0..BINS).map(bin).collect() }
    }

    /// It never falls as `index` rises, so each number is in exactly one bin.
    fn edge(&self, index: u8) -> f64 {
        // Halved, because the whole width can overflow.
        let half = (self.greatest / 2.0 - self.least / 2.0) * (f64::from(index) / f64::from(BINS));
        if index == BINS { self.greatest } else { (self.least + half + half).min(self.greatest) }
    }
}

impl Bin {
    /// Such as `0.3 to 0.4`, with no more digits than tell the ends apart.
    pub(super) fn label(&self) -> String {
        let width = self.to - self.from;
        let decimals = (0..12_u8).find(|&it| width * 10_f64.powi(it.into()) >= 99.9).unwrap_or(12);
        let end = |end: f64| format!("{end:.*}", decimals.into()).parse().unwrap_or(end);
        format!("{} to {}", end(self.from), end(self.to))
    }
}
