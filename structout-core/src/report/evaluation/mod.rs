//! Running labelled cases on several tasks, and comparing the results.

mod cases;
mod distribution;
mod expected;
#[cfg(feature = "html")]
mod html;
mod report;
mod score;
mod tables;
mod threshold;
mod unique_keys;

use std::fmt;

use futures_util::stream::{BoxStream, StreamExt};
use serde_json::Value;

pub use cases::{Case, Cases};
pub use distribution::{Bin, Distribution};
pub use report::{Confusion, FieldScore, Miss, Report, TaskReport};
pub use threshold::{Shortfall, Threshold};

use self::score::Scorer;
use crate::backend::BackendError;
use crate::graph::Graph;
use crate::{Advice, Error, ErrorKind, LlmSchema, Record, Schema, Task};

/// Runs the same [`Cases`] on one or more tasks, and reports on them side by side.
///
/// ```
/// # use structout_core::{Extractor, LlmSchema, testing::Scripted};
/// # use structout_core::report::{Cases, Evaluation};
/// # use futures_util::FutureExt;
/// #[derive(serde::Deserialize, LlmSchema)]
/// struct Rating {
///     stars: u8,
/// }
///
/// # async {
/// # let extractor = Extractor::new(Scripted::new([r#"{"stars": 5}"#]));
/// let cases: Cases = r#"{"input": "Superb!", "expected": {"stars": 5}}"#.parse()?;
/// let report = Evaluation::new(cases).task("plain", extractor.task::<Rating>()).run().await?;
/// assert_eq!(report.tasks[0].correct.share, Some(1.0));
/// # Ok::<(), Box<dyn std::error::Error>>(()) }.now_or_never().unwrap().unwrap();
/// ```
#[must_use]
pub struct Evaluation {
    cases: Cases,
    tasks: Vec<(String, Box<dyn Subject>)>,
    repeats: usize,
    concurrency: usize,
    numbers: Vec<String>,
}

impl Evaluation {
    /// An evaluation that runs each case once, one call at a time.
    pub fn new(cases: Cases) -> Self {
        Self { cases, tasks: Vec::new(), repeats: 1, concurrency: 1, numbers: Vec::new() }
    }

    /// Adds a task. Tasks may ask for different types, if each has all the expected fields.
    pub fn task<T: LlmSchema + Send + Sync>(
        mut self,
        name: impl Into<String>,
        task: Task<T>,
    ) -> Self {
        let schema = task.schema().cloned().unwrap_or_default();
        self.tasks.push((name.into(), Box::new((task, schema))));
        self
    }

    /// Runs each case this many times on each task.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats, ..self }
    }

    /// Keeps this many calls under way. The tasks still take turns.
    pub fn concurrency(self, concurrency: usize) -> Self {
        Self { concurrency, ..self }
    }

    /// Reports how the number at a JSON Pointer is spread, and how often the answer is right in
    /// each range. `*` is any item of a list.
    pub fn distribution(mut self, pointer: impl Into<String>) -> Self {
        self.numbers.push(pointer.into());
        self
    }

    /// Makes the calls. One that fails is a result like any other.
    ///
    /// An error that [affects every call](Error::affects_every_call) stops its task. The report
    /// keeps the results so far, says what [stopped](TaskReport::stopped), and meets no threshold.
    ///
    /// # Errors
    /// Before any call, a configuration error if a case expects what a task's type cannot hold, or
    /// if there is nothing to run. After that, only if every task stopped before its first result.
    pub async fn run(&self) -> Result<Report, Error> {
        let mut scorers =
            self.scorers().map_err(|why| BackendError::new(ErrorKind::Configuration, why))?;
        for ((_, task), scorer) in self.tasks.iter().zip(&mut scorers) {
            let mut runs = task.runs(self);
            while let Some(run) = runs.next().await {
                match run {
                    Ok(run) => scorer.add(run),
                    Err(error) => _ = scorer.stopped.get_or_insert(error),
                }
            }
        }
        if scorers.iter().all(|scorer| scorer.runs == 0)
            && let Some(error) = scorers[0].stopped.take()
        {
            return Err(error);
        }
        let ranges = distribution::ranges(&self.numbers, &scorers);
        let tasks = self.tasks.iter().zip(scorers);
        let tasks = tasks.map(|((name, task), scorer)| scorer.report(name, task.advice(), &ranges));
        Ok(Report::new(self.cases.len(), self.repeats, tasks.collect()))
    }

    fn scorers(&self) -> Result<Vec<Scorer<'_>>, String> {
        if self.cases.is_empty() || self.tasks.is_empty() || self.repeats == 0 {
            return Err("an evaluation needs at least one case, one task and one repeat".into());
        }
        let scorers = self.tasks.iter().enumerate().map(|(index, (name, task))| {
            if self.tasks[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(format!("two tasks are named {name:?}"));
            }
            Scorer::new(task.graph(), &self.cases, &self.numbers)
        });
        scorers.collect()
    }
}

impl fmt::Debug for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluation")
            .field("cases", &self.cases.len())
            .field("tasks", &self.tasks.iter().map(|(name, _)| name).collect::<Vec<_>>())
            .field("repeats", &self.repeats)
            .finish_non_exhaustive()
    }
}

/// One call on one case.
struct Run {
    case: usize,
    record: Record,
    value: Option<Value>,
}

/// A task without its type.
trait Subject: Send + Sync {
    fn graph(&self) -> &Graph;
    fn advice(&self) -> Vec<Advice>;
    fn runs<'a>(&self, evaluation: &'a Evaluation) -> BoxStream<'a, Result<Run, Error>>;
}

impl<T: LlmSchema + Send + Sync> Subject for (Task<T>, Schema<T>) {
    fn graph(&self) -> &Graph {
        &self.1.compiled.graph
    }

    fn advice(&self) -> Vec<Advice> {
        self.1.advice()
    }

    fn runs<'a>(&self, evaluation: &'a Evaluation) -> BoxStream<'a, Result<Run, Error>> {
        let cases = &evaluation.cases;
        let order = (0..evaluation.repeats).flat_map(|_| 0..cases.len());
        let inputs = order.map(|case| (case, cases[case].input.clone()));
        let results = self.0.run_all(inputs, evaluation.concurrency);
        Box::pin(results.map(|(case, result)| match result {
            Ok(done) => Ok(Run { case, value: Some(done.to_value()), record: done.record }),
            Err(error) if error.affects_every_call() => Err(error),
            Err(error) => Ok(Run { case, value: None, record: error.record().clone() }),
        }))
    }
}
