//! Tables as data, which the terminal and the page both show.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, iter};

use unicode_width::UnicodeWidthStr;

use super::{Rate, invisible};

pub(super) struct Table {
    pub(super) title: String,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) label: String,
    pub(super) cells: Vec<Cell>,
    /// The field that this row finds fault with, beside which its advice belongs.
    pub(super) failing_field: Option<String>,
}

pub(super) enum Cell {
    Text(String),
    Rate(Rate),
}

/// Named things to show side by side, one in each column.
pub(super) struct Comparison<'a, T>(pub(super) Vec<(&'a str, &'a T)>);

impl<'a, T> Comparison<'a, T> {
    pub(super) fn each(&self) -> impl Iterator<Item = &'a T> {
        self.0.iter().map(|&(_, it)| it)
    }

    pub(super) fn table(&self, title: impl Into<String>) -> Table {
        let columns = self.0.iter().map(|&(name, _)| name.into()).collect();
        Table { title: title.into(), columns, rows: Vec::new() }
    }

    pub(super) fn row(&self, label: &str, cell: impl Fn(&T) -> Cell) -> Row {
        Row::new(label, self.each().map(cell))
    }

    /// A row for each label that any column counts, commonest first.
    pub(super) fn counts(&self, of: impl Fn(&T) -> BTreeMap<String, u64>) -> Vec<Row> {
        let columns: Vec<_> = self.each().map(of).collect();
        let across = |label| columns.iter().map(move |it| it.get(label).copied().unwrap_or(0));
        let mut labels =
            Vec::from_iter(columns.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>());
        labels.sort_by_key(|&label| Reverse(across(label).sum::<u64>()));
        labels.into_iter().map(|label| Row::new(label, across(label).map(Cell::from))).collect()
    }
}

impl Table {
    pub(super) fn push(&mut self, row: Row) {
        self.rows.push(row);
    }

    pub(super) fn extend(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.rows.extend(rows);
    }

    /// The heading and then each row, as text that cannot steer a terminal.
    fn lines(&self) -> Vec<Vec<String>> {
        let heading =
            iter::once(&self.title).chain(&self.columns).map(|text| invisible::show(text));
        let rows = self.rows.iter().map(|row| {
            let cells = row.cells.iter().map(|cell| invisible::show(&cell.to_string()));
            iter::once(format!("  {}", invisible::show(&row.label))).chain(cells).collect()
        });
        iter::once(heading.collect()).chain(rows).collect()
    }
}

impl Row {
    pub(super) fn new(label: &str, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { label: label.into(), cells: cells.into_iter().collect(), failing_field: None }
    }
}

impl Cell {
    pub(super) fn real(value: Option<f64>, decimals: usize) -> Self {
        Self::Text(value.map_or("-".into(), |value| format!("{value:.decimals$}")))
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Text(count.to_string())
    }
}

impl From<Rate> for Cell {
    fn from(rate: Rate) -> Self {
        Self::Rate(rate)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Rate(rate) => rate.fmt(f),
        }
    }
}

pub(super) fn field_name(path: &str) -> &str {
    if path.is_empty() { "(whole)" } else { path }
}

/// Writes the tables that have rows, with their columns in line.
pub(super) fn write(f: &mut fmt::Formatter<'_>, tables: &[Table]) -> fmt::Result {
    let tables: Vec<_> = tables.iter().filter(|it| !it.rows.is_empty()).map(Table::lines).collect();
    let mut widths = Vec::new();
    for line in tables.iter().flatten() {
        widths.resize(widths.len().max(line.len()), 0);
        for (width, text) in widths.iter_mut().zip(line) {
            *width = text.width().max(*width);
        }
    }
    for (index, table) in tables.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { "\n" })?;
        for line in table {
            let padded = line.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
                let gap = " ".repeat(width - text.width());
                if column == 0 { format!("{text}{gap}") } else { format!("{gap}{text}") }
            });
            writeln!(f, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
        }
    }
    Ok(())
}
