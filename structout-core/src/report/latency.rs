//! Percentiles of time, in bounded memory.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

/// Times that share this many leading bits are within 1% of each other.
const KEPT_BITS: u32 = 8;

/// How long calls took, in milliseconds. A percentile is at most 1% too high.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Latency {
    /// The median.
    pub p50_ms: f64,
    /// Nine calls in ten took no longer.
    pub p90_ms: f64,
    /// Ninety-nine in a hundred took no longer.
    pub p99_ms: f64,
    /// The slowest call.
    pub max_ms: f64,
}

/// A few thousand buckets cover every `Duration`.
#[derive(Debug, Clone, Default)]
pub(super) struct Histogram(BTreeMap<u128, Bucket>);

#[derive(Debug, Clone, Copy, Default)]
struct Bucket {
    count: u64,
    longest: Duration,
}

impl Histogram {
    pub(super) fn add(&mut self, time: Duration) {
        let micros = time.as_micros();
        let dropped = (u128::BITS - micros.leading_zeros()).saturating_sub(KEPT_BITS);
        let bucket = self.0.entry(micros >> dropped << dropped).or_default();
        bucket.count += 1;
        bucket.longest = bucket.longest.max(time);
    }

    pub(super) fn latency(&self) -> Option<Latency> {
        Some(Latency {
            p50_ms: self.percentile(50)?,
            p90_ms: self.percentile(90)?,
            p99_ms: self.percentile(99)?,
            max_ms: self.percentile(100)?,
        })
    }

    fn percentile(&self, percent: u64) -> Option<f64> {
        let total: u64 = self.0.values().map(|bucket| bucket.count).sum();
        let (rank, mut seen) = ((total * percent).div_ceil(100), 0);
        let bucket = self.0.values().find(|bucket| {
            seen += bucket.count;
            seen >= rank
        })?;
        Some(bucket.longest.as_secs_f64() * 1e3)
    }
}
