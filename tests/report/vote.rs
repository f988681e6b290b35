use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use structout_core::report::{Panel, Vote};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, LlmSchema};

use crate::fixtures::{Category, Invoice, Ticket, task, ticket};

fn panel<T: LlmSchema + Send + Sync>(
    replies: impl IntoIterator<Item = impl Into<Step>>,
) -> Panel<T> {
    Panel::new(replies.into_iter().map(|reply| task([reply]).attempts(1)))
}

fn flags<T>(vote: &Vote<T>) -> Vec<String> {
    vote.winner.flags.iter().map(ToString::to_string).collect()
}

#[tokio::test]
async fn the_majority_wins_and_the_fields_that_differ_are_flagged() {
    let replies = ["shipping", "billing", "billing"].map(|category| ticket(category, "ok", 1.0));
    let vote = panel::<Ticket>(replies).run("text").await.unwrap();
    assert_eq!(
        (&vote.winner.value.category, vote.votes, vote.tied),
        (&Category::Billing, 2, false)
    );
    assert_eq!(flags(&vote), ["/category: 2 of 3 answers agree"]);
    assert_eq!(
        vote.disputes[0].values,
        [(Some(json!("billing")), 2), (Some(json!("shipping")), 1)]
    );
    assert_eq!((vote.records.len(), &vote.winner.record.flags[..]), (3, &["/category".into()][..]));
}

#[tokio::test]
async fn a_tie_goes_to_the_first_voter_and_says_so() {
    let replies = ["shipping", "billing", "billing", "shipping"].map(|it| ticket(it, "ok", 1.0));
    let vote = panel::<Ticket>(replies).run("text").await.unwrap();
    assert_eq!(
        (&vote.winner.value.category, vote.votes, vote.tied),
        (&Category::Shipping, 2, true)
    );
    assert_eq!(flags(&vote), ["/category: 2 of 4 answers agree", "the vote was tied"]);
}

#[tokio::test]
async fn free_text_does_not_hide_the_majority() {
    let replies =
        [("shipping", "a"), ("billing", "b"), ("billing", "c")].map(|(a, b)| ticket(a, b, 1.0));
    let whole = panel::<Ticket>(replies.clone()).run("text").await.unwrap();
    assert_eq!((&*whole.winner.value.summary, whole.votes, whole.tied), ("b", 1, true));
    let narrow = panel::<Ticket>(replies).on(["/category"]).run("text").await.unwrap();
    assert_eq!((&*narrow.winner.value.summary, narrow.votes, narrow.tied), ("b", 2, false));
}

#[tokio::test]
async fn spelling_and_the_order_of_sets_and_maps_make_no_dispute() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[expect(dead_code)]
    struct Stock {
        tags: BTreeSet<String>,
        #[llm(entries)]
        sizes: BTreeMap<String, f64>,
    }
    let replies = [
        r#"{"tags": ["a", "b"], "sizes": [{"key": "s", "value": 1}, {"key": "m", "value": 2}]}"#,
        "Sure: {sizes: {'m': 2.0, 's': 1e0}, tags: ['b', 'a']}",
    ];
    let vote = panel::<Stock>(replies).run("text").await.unwrap();
    assert_eq!((vote.votes, flags(&vote)), (2, vec![]));
}

#[tokio::test]
async fn lists_are_compared_by_item_unless_their_lengths_differ() {
    let invoice = |prices: &[u8]| {
        json!({"lines": prices.iter().map(|it| json!({"price": it})).collect::<Vec<_>>()})
            .to_string()
    };
    for (other, path) in [(&[1, 3][..], "/lines/1/price"), (&[1], "/lines")] {
        let vote = panel::<Invoice>([invoice(&[1, 2]), invoice(other)]).run("text").await.unwrap();
        assert_eq!(vote.disputes.iter().map(|it| it.path.to_string()).collect::<Vec<_>>(), [path]);
    }
}

#[tokio::test]
async fn a_voter_that_fails_abstains_and_is_flagged() {
    let down = || Step::error(ErrorKind::Auth, "bad key");
    let vote =
        panel::<Ticket>([down(), ticket("billing", "ok", 1.0).into()]).run("text").await.unwrap();
    assert_eq!(
        (vote.failures.len(), flags(&vote)),
        (1, vec!["1 of 2 voters gave no value".into()])
    );
    let error = panel::<Ticket>([down(), "no JSON".into()]).run("text").await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Auth);
}

#[tokio::test]
async fn samples_run_at_once_and_a_bad_panel_sends_nothing() {
    let second = Duration::from_secs(1);
    let model = Scripted::from_fn(move |_| Step::text(ticket("billing", "ok", 1.0)).after(second));
    let task = Extractor::new(model.clone()).task::<Ticket>();
    for bad in [Panel::samples(task.clone(), 0), Panel::samples(task.clone(), 3).on(["/catgory"])] {
        assert_eq!(bad.run("text").await.unwrap_err().kind(), ErrorKind::Configuration);
    }
    let vote = tokio::spawn(async move { Panel::samples(task, 5).run("text").await });
    assert_eq!(vote.await.unwrap().unwrap().votes, 5);
    assert_eq!((model.requests().len(), model.elapsed()), (5, second));
}
