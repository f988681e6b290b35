//! A share, and how far it can be trusted.

use std::fmt;

use serde::Serialize;

use super::{ratio, real};

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

/// A share with its 95% Wilson interval. It displays as `80% (49-94)`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// How many had the property.
    pub hits: u64,
    /// How many there were.
    pub total: u64,
    /// From 0 to 1, unless the total is zero.
    pub share: Option<f64>,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Rate {
    /// Trials that come from only `sources` inputs tend to repeat each other, so the interval is
    /// no narrower than that many trials would make it.
    pub(super) fn new(hits: u64, total: u64, sources: u64) -> Self {
        let share = ratio(hits, total);
        let (low, high) = share.map_or((0.0, 1.0), |share| wilson(share, real(total.min(sources))));
        Self { hits, total, share, low, high }
    }

    /// The share in whole percent, which is 0 or 100 only if it is exactly that.
    pub(super) fn percent(&self) -> Option<f64> {
        let rounded = (self.share? * 100.0).round();
        let is_mixed = 0 < self.hits && self.hits < self.total;
        Some(if is_mixed { rounded.clamp(1.0, 99.0) } else { rounded })
    }
}

fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let pull = Z * Z / trials;
    let centre = share + pull / 2.0;
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
    let end = |offset: f64| (centre + offset) / (1.0 + pull);
    (end(-reach).clamp(0.0, share), end(reach).clamp(share, 1.0))
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(percent) = self.percent() else { return f.pad("-") };
        let low = (self.low * 100.0).round().min(percent);
        let high = (self.high * 100.0).round().max(percent);
        f.pad(&format!("{percent}% ({low}-{high})"))
    }
}
