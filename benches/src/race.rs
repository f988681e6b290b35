//! Timing two pieces of work against each other.

use std::time::Duration;

use cpu_time::ThreadTime;

const ROUNDS: usize = 41;
/// Slow work gets fewer rounds, but never under this many.
const FEWEST_ROUNDS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(2);
/// Quick work is repeated within a round, so that the clock's own cost vanishes.
const SHORTEST_ROUND: f64 = 0.002;

/// Medians over the rounds.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub ours: f64,
    pub theirs: f64,
    /// Ours over theirs, taken within each round so that drift cancels.
    pub share: f64,
}

impl Outcome {
    /// From one figure for each side.
    pub fn exact(ours: f64, theirs: f64) -> Self {
        Self { ours, theirs, share: ours / theirs }
    }

    /// From pairs of our figure and theirs.
    fn of_rounds(rounds: &[[f64; 2]]) -> Self {
        let median = |pick: fn(&[f64; 2]) -> f64| {
            let mut values: Vec<_> = rounds.iter().map(pick).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        Self { ours: median(|r| r[0]), theirs: median(|r| r[1]), share: median(|r| r[0] / r[1]) }
    }
}

/// The seconds of this thread's CPU time for one of the `items` that each side does in a call.
pub fn race(items: usize, ours: &mut dyn FnMut(), theirs: &mut dyn FnMut()) -> Outcome {
    let mut sides = [Side::warmed_up(ours), Side::warmed_up(theirs)];
    let (start, mut rounds) = (ThreadTime::now(), Vec::new());
    while rounds.len() < FEWEST_ROUNDS || (rounds.len() < ROUNDS && start.elapsed() < PATIENCE) {
        let (first, mut round) = (rounds.len() % 2, [0.0; 2]);
        for side in [first, 1 - first] {
            round[side] = sides[side].time() / items as f64;
        }
        rounds.push(round);
    }
    Outcome::of_rounds(&rounds)
}

struct Side<'a> {
    work: &'a mut dyn FnMut(),
    repeats: u32,
}

impl<'a> Side<'a> {
    fn warmed_up(work: &'a mut dyn FnMut()) -> Self {
        let mut side = Self { work, repeats: 1 };
        side.time();
        while side.time() * f64::from(side.repeats) < SHORTEST_ROUND {
            side.repeats *= 2;
        }
        side
    }

    fn time(&mut self) -> f64 {
        let start = ThreadTime::now();
        for _ in 0..self.repeats {
            (self.work)();
        }
        start.elapsed().as_secs_f64() / f64::from(self.repeats)
    }
}
