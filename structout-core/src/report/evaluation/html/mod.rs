//! A report as one page. The templates escape every text that is spliced into them.

mod charts;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value;

use super::{Report, TaskReport};
use crate::Advice;
use crate::report::invisible;
use crate::report::table::{Cell, Table, field_name};

const LISTED_MISSES: usize = 100;
const QUOTED_CHARS: usize = 200;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

impl Report {
    /// The report as one HTML page, which has no script and loads nothing. It needs the `html`
    /// feature.
    ///
    /// Beside each field that fails stands any [advice](crate::Schema::advice) on it.
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { "Evaluation" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body { main { (self.body()) } }
            }
        };
        page.into_string()
    }

    fn body(&self) -> Markup {
        let (tasks, stats) = (self.side_by_side(), self.stats());
        let fields = [tasks.accuracy(), stats.faults()];
        let failing = || fields.iter().flat_map(|it| &it.rows).flat_map(|row| &row.failing_field);
        let mut advice: Vec<&Advice> = Vec::new();
        for piece in self.tasks.iter().flat_map(|task| &task.advice) {
            if !advice.contains(&piece) {
                advice.push(piece);
            }
        }
        let (shown, other): (Vec<_>, Vec<_>) =
            advice.into_iter().partition(|it| failing().any(|field| concerns(it, field)));
        html! {
            h1 { "Evaluation" }
            p.note { (self.heading()) }
            @for why in self.tasks.iter().filter_map(TaskReport::why_incomplete) { p { strong { (why) } } }
            h2 { "Validity and cost" }
            (charts::outcomes(&self.tasks))
            @for it in [stats.calls(), stats.replies(), stats.cost(), stats.repairs()] {
                (table(&it, &[]))
            }
            @if fields.iter().any(|it| !it.rows.is_empty()) { h2 { "Fields" } }
            @for it in &fields { (table(it, &shown)) }
            @for (index, it) in tasks.distributions().iter().enumerate() {
                h2 { (it.title) }
                (charts::histograms(&self.tasks, index))
                (table(it, &[]))
            }
            @if !other.is_empty() {
                h2 { "Other advice on the type" }
                ul { @for it in other { li { code { (field_name(&it.path)) } " " (it.message) } } }
            }
            @for task in self.tasks.iter().filter(|task| !task.fields.is_empty()) {
                h2 { "Task: " (task.name) }
                @for it in task.confusions("") { (table(&it, &[])) }
                (misses(task))
            }
        }
    }
}

/// Whether `advice` is about `field`, or about something that holds it.
fn concerns(advice: &Advice, field: &str) -> bool {
    // Advice names a map's values as the wire has them.
    [advice.path.clone(), advice.path.replace("/*/value", "/*")].iter().any(|path| {
        let rest = field.strip_prefix(path.as_str());
        rest.is_some_and(|rest| rest.is_empty() || (rest.starts_with('/') && !path.is_empty()))
    })
}

fn table(table: &Table, advice: &[&Advice]) -> Markup {
    html! {
        @if !table.rows.is_empty() {
            div.scroll { table.figures style={ "--columns: " (table.columns.len()) } {
                thead { tr {
                    th scope="col" { (table.title) }
                    @for column in &table.columns { th scope="col" { (column) } }
                } }
                tbody { @for row in &table.rows {
                    tr {
                        th.part[row.label.starts_with(' ')] scope="row" { (row.label.trim_start()) }
                        @for it in &row.cells { (cell(it)) }
                    }
                    @if let Some(field) = &row.failing_field {
                        @for it in advice.iter().filter(|it| concerns(it, field)) {
                            tr.advice { td colspan=(row.cells.len() + 1) {
                                "Advice on " code { (field_name(&it.path)) } ": " (it.message)
                            } }
                        }
                    }
                } }
            } }
        }
    }
}

fn cell(cell: &Cell) -> Markup {
    html! {
        @match cell {
            Cell::Text(text) => td.zero[text == "0"] { (text) },
            Cell::Rate(rate) => td title={ (rate.hits) " of " (rate.total) } { (rate) (charts::rate(rate)) },
        }
    }
}

fn misses(task: &TaskReport) -> Markup {
    html! {
        @if !task.misses.is_empty() {
            details {
                summary { "Wrong values in valid answers: " (task.misses.len()) }
                div.scroll { table.misses {
                    thead { tr {
                        @for name in ["Case", "Field", "Expected", "Got", "Runs"] { th scope="col" { (name) } }
                    } }
                    tbody { @for miss in task.misses.iter().take(LISTED_MISSES) {
                        tr {
                            td { (excerpt(&miss.case)) }
                            td { code { (excerpt(field_name(&miss.path))) } }
                            td { (quote(Some(&miss.expected))) }
                            td { (quote(miss.got.as_ref())) }
                            td { (miss.runs) }
                        }
                    } }
                } }
                @if task.misses.len() > LISTED_MISSES {
                    p.note { "These are the first " (LISTED_MISSES) ". The JSON has them all." }
                }
            }
        }
    }
}

fn quote(value: Option<&Value>) -> Markup {
    html! { @if let Some(value) = value { code { (excerpt(&value.to_string())) } } @else { "left out" } }
}

/// Two values that differ only in an invisible character must not look the same.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => invisible::show(&text[..end]) + "…",
        None => invisible::show(text),
    }
}
