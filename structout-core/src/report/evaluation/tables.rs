//! A report as tables.

use std::fmt;

use super::{Bin, Report, TaskReport};
use crate::report::Summary;
use crate::report::table::{self, Cell, Comparison, Row, Table, field_name};

impl Report {
    pub(super) fn heading(&self) -> String {
        let Self { cases, repeats, .. } = self;
        let cases = if *cases == 1 { "1 case".into() } else { format!("{cases} cases") };
        let times = if *repeats == 1 { "once".into() } else { format!("{repeats} times") };
        format!("{cases}, run {times} on each task. In brackets are 95% intervals.")
    }

    pub(super) fn side_by_side(&self) -> Comparison<'_, TaskReport> {
        Comparison(self.tasks.iter().map(|task| (&*task.name, task)).collect())
    }

    pub(super) fn stats(&self) -> Comparison<'_, Summary> {
        Comparison(self.tasks.iter().map(|task| (&*task.name, &task.stats)).collect())
    }
}

impl Comparison<'_, TaskReport> {
    pub(super) fn accuracy(&self) -> Table {
        let mut table = self.table("Accuracy");
        let mut paths = Vec::new();
        for field in self.each().flat_map(|task| &task.fields) {
            if !paths.contains(&&field.path) {
                paths.push(&field.path);
            }
        }
        if !paths.is_empty() {
            table.push(self.row("all expected fields", |task| task.correct.into()));
        }
        for path in paths {
            let accuracy = |task: &TaskReport| task.field(path).map(|field| field.accuracy);
            let fails = self.each().filter_map(accuracy).any(|rate| rate.hits < rate.total);
            let cell =
                |task: &TaskReport| accuracy(task).map_or(Cell::Text("-".into()), Cell::Rate);
            let row = self.row(field_name(path), cell);
            table.push(Row { failing_field: fails.then(|| path.clone()), ..row });
        }
        table
    }

    /// The table of each distribution, without the ranges that no task has a value in.
    pub(super) fn distributions(&self) -> Vec<Table> {
        let first = self.each().take(1).flat_map(|task| &task.distributions);
        let tables = first.enumerate().map(|(index, distribution)| {
            let mut table = self.table(format!("Values of {}", field_name(&distribution.path)));
            table.push(self.row("mean", |task| Cell::real(task.distributions[index].mean, 2)));
            for (at, range) in distribution.bins.iter().enumerate() {
                if self.each().any(|task| task.distributions[index].bins[at].count > 0) {
                    let cell = |task: &TaskReport| task.distributions[index].bins[at].cell();
                    table.push(self.row(&range.label(), cell));
                }
            }
            table
        });
        tables.collect()
    }
}

impl Bin {
    fn cell(&self) -> Cell {
        match self.correct.total {
            0 => self.count.into(),
            _ => Cell::Text(format!("{}, {} right", self.count, self.correct.hits)),
        }
    }
}

impl TaskReport {
    /// Each title starts with `lead`.
    pub(super) fn confusions(&self, lead: &str) -> Vec<Table> {
        let tables = self.fields.iter().filter_map(|field| {
            let confusion = field.confusion.as_ref()?;
            let rows = confusion.expected.iter().zip(&confusion.counts);
            let rows =
                rows.map(|(label, counts)| Row::new(label, counts.iter().map(|&it| it.into())));
            let title = format!("{lead}{} expected \\ got", field_name(&field.path));
            Some(Table { title, columns: confusion.got.clone(), rows: rows.collect() })
        });
        tables.collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tasks, stats) = (self.side_by_side(), self.stats());
        let mut tables = vec![stats.calls(), stats.replies(), stats.cost(), tasks.accuracy()];
        tables.extend([stats.faults(), stats.repairs()]);
        tables.extend(tasks.distributions());
        writeln!(f, "{}\n", self.heading())?;
        for why in self.tasks.iter().filter_map(TaskReport::why_incomplete) {
            writeln!(f, "{why}\n")?;
        }
        table::write(f, &tables)?;
        for task in &self.tasks {
            let confusions = task.confusions(&format!("{}: ", task.name));
            if !confusions.is_empty() {
                writeln!(f)?;
                table::write(f, &confusions)?;
            }
        }
        Ok(())
    }
}
