//! Bar charts as inline SVG. Each stretches to its box, so their words stand outside, as HTML.

use maud::{Markup, html};

use crate::report::{Rate, Summary, TaskReport, ratio};

/// A bar for the share, and a line for its interval.
pub(super) fn rate(rate: &Rate) -> Markup {
    html! {
        @if let Some(share) = rate.share {
            svg.rate viewBox="0 0 100 7" preserveAspectRatio="none" aria-hidden="true" {
                rect.track width="100" height="7" {}
                rect.share width=(percent(share)) height="7" {}
                rect.interval x=(percent(rate.low)) y="3" width=(percent(rate.high - rate.low)) height="1" {}
            }
        }
    }
}

/// For each task, one bar that is divided by how the calls ended.
pub(super) fn outcomes(tasks: &[TaskReport]) -> Markup {
    html! {
        figure {
            div.outcomes { @for task in tasks {
                span { (task.name) }
                svg viewBox="0 0 100 1" preserveAspectRatio="none" role="img"
                    aria-label={ "valid: " (task.stats.valid) } {
                    @for (index, (class, name, rate)) in parts(&task.stats).iter().enumerate() {
                        @let before = parts(&task.stats).into_iter().take(index);
                        rect class=(class) height="1" width=(percent(rate.share.unwrap_or(0.0)))
                            x=(percent(before.filter_map(|(.., rate)| rate.share).sum())) {
                            title { (name) ": " (rate) }
                        }
                    }
                }
            } }
            figcaption { @for task in tasks.iter().take(1) {
                @for (class, name, _) in parts(&task.stats) { (key(class, name)) }
            } }
        }
    }
}

fn parts(stats: &Summary) -> [(&'static str, &'static str, Rate); 4] {
    [
        ("first", "valid at first try", stats.first_try),
        ("repaired", "after local repair", stats.repaired),
        ("again", "after asking again", stats.asked_again),
        ("failed", "failed", stats.failed),
    ]
}

/// For each task, its distribution number `index`, all to one scale.
pub(super) fn histograms(tasks: &[TaskReport], index: usize) -> Markup {
    let bins = tasks.iter().flat_map(|task| &task.distributions[index].bins);
    let tallest = bins.map(|bin| bin.count).max().unwrap_or(0);
    let column = |class, at: usize, count| {
        let height = ratio(count, tallest).unwrap_or(0.0);
        html! { rect class=(class) x=(at * 10) y=(percent(1.0 - height)) width="9" height=(percent(height)) {} }
    };
    html! {
        figure {
            div.histograms { @for task in tasks {
                @let bins = &task.distributions[index].bins;
                div {
                    (task.name)
                    svg viewBox={ "0 0 " (bins.len() * 10) " 100" } preserveAspectRatio="none" role="img"
                        aria-label="a histogram of the table below" {
                        @for (at, bin) in bins.iter().enumerate() {
                            g {
                                title { (bin.label()) ": " (bin.count) }
                                (column("rest", at, bin.count))
                                (column("first", at, bin.correct.hits))
                            }
                        }
                    }
                    @if let Some((first, last)) = bins.first().zip(bins.last()) {
                        div.axis { span { (first.from) } span { (last.to) } }
                    }
                }
            } }
            figcaption { (key("first", "every expected field right")) (key("rest", "other answers")) }
        }
    }
}

fn key(class: &str, name: &str) -> Markup {
    html! { span { svg.key viewBox="0 0 1 1" aria-hidden="true" { rect class=(class) width="1" height="1" {} } (name) } }
}

fn percent(share: f64) -> String {
    format!("{:.2}", share.abs() * 100.0)
}
