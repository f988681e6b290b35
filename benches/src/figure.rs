//! One measurement, and the run that collects them.

use std::fmt::{self, Display, Formatter};

use anyhow::{Context, Result};

use crate::documents::Size;
use crate::race::Outcome;

/// What a row measures, apart from the size of its documents.
#[derive(Clone)]
pub struct Row {
    pub work: String,
    pub peer: &'static str,
    pub unit: Unit,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
    Count,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// We are to be at least this many times as fast.
    Speed { must: f64, goal: f64 },
    /// We are to cost at most this share of what the peer does.
    Cost { must: Option<f64>, goal: Option<f64> },
}

pub struct Figure {
    pub row: Row,
    pub size: Option<Size>,
    pub outcome: Outcome,
}

impl Row {
    pub fn speed(work: impl Into<String>, peer: &'static str, must: f64, goal: f64) -> Self {
        Self { work: work.into(), peer, unit: Unit::Seconds, target: Target::Speed { must, goal } }
    }

    pub fn cost(work: impl Into<String>, peer: &'static str, unit: Unit) -> Self {
        Self { work: work.into(), peer, unit, target: Target::Cost { must: None, goal: None } }
    }

    #[must_use]
    pub fn at_most(self, must: impl Into<Option<f64>>, goal: impl Into<Option<f64>>) -> Self {
        Self { target: Target::Cost { must: must.into(), goal: goal.into() }, ..self }
    }
}

impl Figure {
    /// In the sense of its target: a speed-up, or a share of the cost.
    pub fn ratio(&self) -> f64 {
        match self.row.target {
            Target::Speed { .. } => self.outcome.share.recip(),
            Target::Cost { .. } => self.outcome.share,
        }
    }

    pub fn falls_short(&self) -> bool {
        match self.row.target {
            Target::Speed { must, .. } => self.ratio() < must,
            Target::Cost { must, .. } => must.is_some_and(|must| self.ratio() > must),
        }
    }
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        let scales: &[(f64, &str)] = match self {
            Self::Seconds => &[(1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s")],
            Self::Bytes => &[(1.0, "B"), (1e3, "KB"), (1e6, "MB")],
            Self::Count => return format!("{value:.0}"),
        };
        let (scale, name) = scales.iter().rfind(|(scale, _)| value >= *scale).unwrap_or(&scales[0]);
        format!("{} {name}", rounded(value / scale))
    }
}

/// To three digits.
pub fn rounded(value: f64) -> String {
    let places = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.places$}")
}

impl Display for Figure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { row, size, outcome } = self;
        let (ours, theirs) = (row.unit.show(outcome.ours), row.unit.show(outcome.theirs));
        let (size, ratio) = (size.map_or("", Size::name), rounded(self.ratio()));
        let mark = if self.falls_short() { " SHORT" } else { "" };
        write!(f, "{:<48}{size:>6}{ours:>10}{theirs:>10}{ratio:>7}x  {}{mark}", row.work, row.peer)
    }
}

/// The figures so far.
pub struct Run {
    /// A row is measured if its name and size contain any of these, or if there are none.
    pub filters: Vec<String>,
    pub figures: Vec<Figure>,
}

impl Run {
    /// Calls `measure` if the filters let the row through.
    pub fn add(
        &mut self,
        row: Row,
        size: Option<Size>,
        measure: &mut dyn FnMut() -> Result<Outcome>,
    ) -> Result<()> {
        let name = format!("{} {}", row.work, size.map_or("", Size::name)).to_lowercase();
        let matches = |filter: &String| name.contains(&filter.to_lowercase());
        if self.filters.is_empty() || self.filters.iter().any(matches) {
            let figure = Figure { row, size, outcome: measure().context(name)? };
            println!("{figure}");
            self.figures.push(figure);
        }
        Ok(())
    }
}
