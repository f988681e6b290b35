//! Asking several times, and taking what most answers agree on.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use futures_util::future::join_all;
use serde_json::Value;

use super::place::Place;
use crate::backend::BackendError;
use crate::graph::Graph;
use crate::text::pointer::{child, select};
use crate::{Error, ErrorKind, Extracted, Flag, LlmSchema, Messages, Path, Record, Task};

/// Tasks that all answer the same input, and then vote.
///
/// The winner is one voter's whole answer. Fields of different answers are never mixed, since the
/// mixture would have passed no check.
#[must_use]
pub struct Panel<T> {
    voters: Vec<Task<T>>,
    /// Pointers to what the vote is about. None means the whole answer.
    question: Vec<String>,
}

/// The result of a [`Panel`]'s vote.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Vote<T> {
    /// The answer. Its flags include each dispute, a tie, and voters that gave no value.
    pub winner: Extracted<T>,
    /// The voters that agree with it, its own included.
    pub votes: usize,
    /// A different answer had just as much support, so the earlier voter's was taken.
    pub tied: bool,
    /// The fields on which the voters differ.
    pub disputes: Vec<Dispute>,
    /// The errors of the voters that gave no value.
    pub failures: Vec<Error>,
    /// Every voter's record, in order.
    pub records: Vec<Record>,
}

/// A field on which voters differ. It holds the models' text, and its `Debug` shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dispute {
    /// The field. For lists of different lengths, it is the list.
    pub path: Path,
    /// Each value with its number of voters, commonest first. `None` is a field that was left out.
    pub values: Vec<(Option<Value>, usize)>,
}

impl<T: LlmSchema + Send + Sync> Panel<T> {
    /// A panel of these tasks, such as one for each model. Put the most trusted one first.
    pub fn new(voters: impl IntoIterator<Item = Task<T>>) -> Self {
        Self { voters: voters.into_iter().collect(), question: Vec::new() }
    }

    /// A panel that asks one task `count` times. Its requests are marked as samples, for which
    /// the client's default temperature is 0.7 instead of 0.
    pub fn samples(task: Task<T>, count: usize) -> Self {
        Self::new(std::iter::repeat_n(task.sampled(), count))
    }

    /// Votes on the fields at these JSON Pointers only, so that free text, which never agrees, is
    /// left out. `*` is any item of a list.
    pub fn on(mut self, pointers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.question.extend(pointers.into_iter().map(Into::into));
        self
    }

    /// Runs every voter at once. The answer with the most votes wins, then the one whose fields
    /// have the most support, and then the earliest.
    ///
    /// # Errors
    /// The first voter's, if none gave a value. An empty panel or an unknown pointer is a
    /// configuration error.
    pub async fn run(&self, input: impl Into<Messages>) -> Result<Vote<T>, Error> {
        let schema = T::schema();
        let graph = &*schema.compiled.graph;
        self.admit(graph).map_err(|why| BackendError::new(ErrorKind::Configuration, why))?;

        let input = input.into();
        let (mut answers, mut failures, mut records) = (Vec::new(), Vec::new(), Vec::new());
        for result in join_all(self.voters.iter().map(|task| task.run(input.clone()))).await {
            records.push(result.as_ref().map_or_else(Error::record, |done| &done.record).clone());
            match result {
                Ok(answer) => answers.push(answer),
                Err(error) => failures.push(error),
            }
        }
        let mut values: Vec<_> = answers.iter().map(Extracted::to_value).collect();
        for value in &mut values {
            Place::root(graph).normalize_answer(value);
        }
        let splits = splits(&values);
        let Some(Count { winner, votes, tied }) = self.count(&values, &splits) else {
            return Err(failures.remove(0));
        };

        let mut flags = Vec::new();
        let mut disputes = Vec::new();
        for split in &splits {
            let path = Path::default().join(&split.pointer, graph);
            let why = format!("{} of {} answers agree", split.support(winner), values.len());
            flags.push(Flag::new(path.clone(), why));
            disputes.push(Dispute { path, values: split.tally() });
        }
        if tied {
            flags.push(Flag::new(Path::default(), "the vote was tied".into()));
        }
        if !failures.is_empty() {
            let why = format!("{} of {} voters gave no value", failures.len(), records.len());
            flags.push(Flag::new(Path::default(), why));
        }
        let mut winner = answers.swap_remove(winner);
        winner.record.flags.extend(flags.iter().map(|flag| flag.path().masked()));
        winner.flags.extend(flags);
        Ok(Vote { winner, votes, tied, disputes, failures, records })
    }

    fn admit(&self, graph: &Graph) -> Result<(), String> {
        if self.voters.is_empty() {
            return Err("a panel needs at least one voter".into());
        }
        match self.question.iter().find(|pointer| Place::root(graph).at(pointer).is_none()) {
            Some(pointer) => Err(format!("{pointer:?} is no JSON Pointer into `{}`", graph.name)),
            None => Ok(()),
        }
    }

    fn count(&self, values: &[Value], all_splits: &[Split<'_>]) -> Option<Count> {
        let ballots: Vec<_> = values.iter().map(|value| self.ballot(value)).collect();
        let ballot_splits = splits(&ballots);
        let support =
            |splits: &[Split<'_>], voter| splits.iter().map(|it| it.support(voter)).sum::<usize>();
        let votes = |voter| ballots.iter().filter(|ballot| **ballot == ballots[voter]).count();
        let standing = |voter| (votes(voter), support(&ballot_splits, voter));

        let everyone = || 0..values.len();
        let leader = everyone().min_by_key(|&voter| Reverse(standing(voter)))?;
        let agrees = |&voter: &usize| ballots[voter] == ballots[leader];
        let tied = everyone().any(|voter| !agrees(&voter) && standing(voter) == standing(leader));
        // What is outside the question only picks among those who agree on it.
        let agreeing = everyone().filter(agrees);
        let winner = agreeing.min_by_key(|&voter| Reverse(support(all_splits, voter)))?;
        Some(Count { winner, votes: votes(winner), tied })
    }

    fn ballot(&self, value: &Value) -> Value {
        if self.question.is_empty() {
            return value.clone();
        }
        let answer =
            |pointer: &String| select(value, pointer).into_iter().cloned().collect::<Value>();
        self.question.iter().map(answer).collect()
    }
}

impl<T> Clone for Panel<T> {
    fn clone(&self) -> Self {
        Self { voters: self.voters.clone(), question: self.question.clone() }
    }
}

impl<T> fmt::Debug for Panel<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Panel").field("voters", &self.voters).field("on", &self.question).finish()
    }
}

struct Count {
    winner: usize,
    votes: usize,
    tied: bool,
}

/// An innermost place at which values differ, and what each voter has there.
struct Split<'a> {
    pointer: String,
    values: Vec<Option<&'a Value>>,
}

impl Split<'_> {
    fn support(&self, voter: usize) -> usize {
        self.values.iter().filter(|value| **value == self.values[voter]).count()
    }

    fn tally(&self) -> Vec<(Option<Value>, usize)> {
        let is_first = |&voter: &usize| !self.values[..voter].contains(&self.values[voter]);
        let firsts = (0..self.values.len()).filter(is_first);
        let mut tally: Vec<_> =
            firsts.map(|at| (self.values[at].cloned(), self.support(at))).collect();
        tally.sort_by_key(|&(_, voters)| Reverse(voters));
        tally
    }
}

fn splits(values: &[Value]) -> Vec<Split<'_>> {
    let mut splits = Vec::new();
    find_splits(String::new(), values.iter().map(Some).collect(), &mut splits);
    splits
}

fn find_splits<'a>(pointer: String, values: Vec<Option<&'a Value>>, splits: &mut Vec<Split<'a>>) {
    if values.windows(2).all(|pair| pair[0] == pair[1]) {
        return;
    }
    let objects: Option<Vec<_>> = values.iter().map(|&value| value?.as_object()).collect();
    let lists: Option<Vec<_>> = values.iter().map(|&value| value?.as_array()).collect();
    if let Some(objects) = objects {
        for name in objects.iter().flat_map(|object| object.keys()).collect::<BTreeSet<_>>() {
            let members = objects.iter().map(|object| object.get(name)).collect();
            find_splits(child(&pointer, name), members, splits);
        }
    } else if let Some(lists) = lists.filter(|all| all.iter().all(|it| it.len() == all[0].len())) {
        for index in 0..lists[0].len() {
            let items = lists.iter().map(|list| list.get(index)).collect();
            find_splits(format!("{pointer}/{index}"), items, splits);
        }
    } else {
        splits.push(Split { pointer, values });
    }
}
