//! Failing a test on an evaluation's figures.

use std::fmt;

use super::{Report, TaskReport};
use crate::report::Rate;

/// A figure that a task must reach. Shares run from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Threshold<'a> {
    /// At least this share of the calls gives a value.
    Valid(f64),
    /// At least this share has every expected field right.
    Correct(f64),
    /// The field at this path is right at least this often.
    Accuracy(&'a str, f64),
    /// A valid value takes at most this many requests.
    RequestsPerValid(f64),
    /// A valid value takes at most this many tokens.
    TokensPerValid(f64),
    /// Nine calls in ten take at most this many milliseconds.
    P90Ms(f64),
}

/// Every [`Threshold`] that was missed, one to a line. `Debug` shows the same, as tests print that.
#[derive(Clone, PartialEq, Eq)]
pub struct Shortfall(Vec<String>);

impl Report {
    /// Holds every task to `thresholds`.
    ///
    /// # Errors
    /// If one is missed. So is one on a figure that was not measured. A task that
    /// [stopped](TaskReport::stopped) fails whatever its figures.
    pub fn require(&self, thresholds: &[Threshold<'_>]) -> Result<(), Shortfall> {
        require(&self.tasks, thresholds)
    }
}

impl TaskReport {
    /// Holds this task to `thresholds`.
    ///
    /// # Errors
    /// As for [`Report::require`].
    pub fn require(&self, thresholds: &[Threshold<'_>]) -> Result<(), Shortfall> {
        require(std::slice::from_ref(self), thresholds)
    }
}

fn require(tasks: &[TaskReport], thresholds: &[Threshold<'_>]) -> Result<(), Shortfall> {
    let missed = tasks.iter().flat_map(|task| {
        thresholds.iter().filter_map(|it| Some(format!("{}: {}", task.name, it.check(task).err()?)))
    });
    let missed: Vec<_> =
        tasks.iter().filter_map(TaskReport::why_incomplete).chain(missed).collect();
    if missed.is_empty() { Ok(()) } else { Err(Shortfall(missed)) }
}

impl Threshold<'_> {
    fn check(self, task: &TaskReport) -> Result<(), String> {
        let stats = &task.stats;
        match self {
            Self::Valid(least) => at_least("the valid share", Some(stats.valid), least),
            Self::Correct(least) => at_least("the correct share", Some(task.correct), least),
            Self::Accuracy(path, least) => {
                let accuracy = task.field(path).map(|field| field.accuracy);
                at_least(&format!("the accuracy of {path}"), accuracy, least)
            }
            Self::RequestsPerValid(most) => {
                at_most("the number of requests per valid value", stats.requests_per_valid, most)
            }
            Self::TokensPerValid(most) => {
                at_most("the number of tokens per valid value", stats.tokens_per_valid, most)
            }
            Self::P90Ms(most) => {
                at_most("the 90th percentile in ms", stats.latency.map(|it| it.p90_ms), most)
            }
        }
    }
}

fn at_least(what: &str, rate: Option<Rate>, least: f64) -> Result<(), String> {
    match rate {
        Some(Rate { share: Some(share), .. }) if share >= least => Ok(()),
        Some(Rate { share: Some(share), hits, total, .. }) => {
            Err(format!("{what} is {share:.3} ({hits} of {total}), below {least}"))
        }
        _ => Err(format!("{what} was not measured, because no case expects it")),
    }
}

fn at_most(what: &str, figure: Option<f64>, most: f64) -> Result<(), String> {
    match figure {
        Some(figure) if figure <= most => Ok(()),
        Some(figure) => Err(format!("{what} is {figure:.2}, above {most}")),
        None => Err(format!("{what} is unknown")),
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl fmt::Debug for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Shortfall {}
