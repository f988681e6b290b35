//! A short cut for the commonest patterns: codes such as `^[A-Z]{2}-\d+$`.
//!
//! These need no automaton, so they cost nothing to compile and one pass to match.

use super::{CharSet, Expression};

/// An anchored sequence of repeated ASCII sets, in which no run has to give back what it took.
#[derive(Debug, Clone)]
pub(super) struct Runs(Vec<Run>);

#[derive(Debug, Clone)]
struct Run {
    /// One bit for each ASCII character.
    set: u128,
    min: usize,
    max: usize,
}

impl Runs {
    pub(super) fn new(pattern: &Expression) -> Option<Self> {
        let runs: Vec<_> = pattern.anchored()?.iter().map(Run::new).collect::<Option<_>>()?;
        let ends_clearly =
            |run: &Run, next: &Run| run.min == run.max || (next.min > 0 && run.set & next.set == 0);
        runs.windows(2).all(|pair| ends_clearly(&pair[0], &pair[1])).then_some(Self(runs))
    }

    #[inline]
    pub(super) fn is_match(&self, mut text: &[u8]) -> bool {
        for run in &self.0 {
            let is_member = |&&byte: &&u8| byte.is_ascii() && run.set >> byte & 1 == 1;
            let count = text.iter().take(run.max).take_while(is_member).count();
            if count < run.min {
                return false;
            }
            text = &text[count..];
        }
        text.is_empty()
    }
}

impl Run {
    fn new(part: &Expression) -> Option<Self> {
        let (item, min, max) = match part {
            Expression::Repeat { item, min, max } => (&**item, *min, *max),
            _ => (part, 1, Some(1)),
        };
        let Expression::Char(set) = item else { return None };
        let max = max.map_or(usize::MAX, |max| max as usize);
        Some(Self { set: bits(set)?, min: min as usize, max })
    }
}

fn bits(set: &CharSet) -> Option<u128> {
    let mut members = set.ranges().iter().flat_map(|&(first, last)| first..=last);
    members.try_fold(0, |bits, member| Some(bits | 1_u128.checked_shl(member.into())?))
}
