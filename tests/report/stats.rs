use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use structout_core::report::Stats;
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor, LlmSchema, Record, Reject, RepairKind};

use crate::fixtures::{Invoice, Ticket, has_row, parrot, ticket};

#[tokio::test]
async fn counts_each_way_that_a_call_ends() {
    let good = ticket("billing", "ok", 0.9);
    let replies = [
        good.clone(),
        format!("```json\n{good}\n```"),
        ticket("billing", "ok", 7.0),
        good,
        "a secret, and no JSON".into(),
        ticket("billing", "veto", 0.9),
    ];
    let steps = replies.map(|reply| Step::text(reply).usage(10, 5));
    let steps = steps.into_iter().chain([Step::error(ErrorKind::Transport, "down")]);
    let stats = Stats::new();
    let task =
        Extractor::new(Scripted::new(steps)).observe(stats.clone()).task().attempts(2).check(
            |it: &Ticket| {
                if it.summary == "veto" { Err(Reject::retry("/summary", "no")) } else { Ok(()) }
            },
        );
    for _ in 0..5 {
        let _ = task.run("text").await;
    }

    let all = stats.summary();
    let calls = [all.valid, all.first_try, all.repaired, all.asked_again, all.failed];
    assert_eq!(calls.map(|rate| (rate.hits, rate.total)), [(3, 5), (1, 5), (1, 5), (1, 5), (2, 5)]);
    let replies =
        [all.valid_replies, all.malformed_replies, all.invalid_replies, all.rejected_replies];
    assert_eq!(replies.map(|rate| (rate.hits, rate.total)), [(3, 6), (1, 6), (1, 6), (1, 6)]);
    assert_eq!(all.errors, [(ErrorKind::Invalid, 1), (ErrorKind::Transport, 1)].into());
    assert_eq!(all.repairs.keys().copied().map(RepairKind::name).collect::<Vec<_>>(), ["fence"]);
    assert_eq!((all.requests, all.tokens_per_valid, all.calls_without_usage), (7, Some(30.0), 0));

    let table = stats.to_string();
    for row in ["valid 60% (23-88)", "/confidence range 1", "requests per valid value 2.33"] {
        has_row(&table, row);
    }
    let json = serde_json::to_value(&stats).unwrap();
    assert_eq!(json["errors"], json!({"invalid": 1, "transport": 1}));
    assert!(!format!("{table}{json}{stats:?}").contains("secret"));
}

#[tokio::test]
async fn folds_list_indexes_and_counts_a_fault_once_in_a_reply() {
    let stats = Stats::new();
    let task = Extractor::new(parrot()).observe(stats.clone()).task::<Invoice>().attempts(1);
    for reply in [r#"[{"price": -1}, {"price": -2}]"#, r#"[{"price": 1}, {"price": -2}, {}]"#] {
        task.run(format!(r#"{{"lines": {reply}}}"#)).await.unwrap_err();
    }
    let faults = stats.summary().faults;
    let faults: Vec<_> = faults.iter().map(|it| (&*it.field, it.rule, it.replies)).collect();
    assert_eq!(faults, [("/lines/*/price", "range", 2), ("/lines/*/price", "required", 1)]);
}

#[tokio::test]
async fn unreported_tokens_are_not_taken_for_zero() {
    let (stats, good) = (Stats::new(), ticket("billing", "ok", 0.9));
    let model = Scripted::new([Step::text(&good), Step::text(&good).usage(30, 10)]);
    let task = Extractor::new(model).observe(stats.clone()).task::<Ticket>();
    task.run("text").await.unwrap();
    assert_eq!(stats.summary().tokens_per_valid, None);
    task.run("text").await.unwrap();
    assert_eq!(stats.summary().tokens_per_valid, Some(40.0));
    has_row(&stats.to_string(), "calls without usage 1");
}

fn taking(micros: u64) -> Record {
    let mut record = Record::default();
    record.elapsed = Duration::from_micros(micros);
    record
}

#[test]
fn percentiles_are_at_most_one_percent_high() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [1_usize, 2, 10, 101, 5000] {
        let stats = Stats::new();
        let mut times: Vec<_> = (0..count).map(|_| random.u32(..) >> random.u32(..30)).collect();
        for &micros in &times {
            stats.add(&taking(micros.into()));
        }
        times.sort_unstable();
        let it = stats.summary().latency.unwrap();
        for (percent, got) in [(50, it.p50_ms), (90, it.p90_ms), (99, it.p99_ms), (100, it.max_ms)]
        {
            let exact = f64::from(times[(count * percent).div_ceil(100) - 1]) / 1e3;
            assert!(exact - 1e-6 <= got && got <= exact * 1.01 + 1e-6, "{got} for {exact}");
        }
    }
}

#[test]
fn threads_share_it_and_periods_lose_no_call() {
    let stats = Stats::new();
    let taken: u64 = std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..1000).for_each(|micros| stats.add(&taking(micros))));
        }
        (0..50).map(|_| stats.take().calls).sum()
    });
    assert_eq!(taken + stats.take().calls, 4000);
    assert_eq!((stats.summary().valid.share, stats.summary().latency), (None, None));
    has_row(&stats.to_string(), "valid -");
}

#[test]
fn memory_does_not_grow_with_the_calls() {
    let kept = |calls| {
        let (stats, mut random) = (Stats::new(), fastrand::Rng::with_seed(2));
        let add = || (0..calls).for_each(|_| stats.add(&taking(random.u64(100_000..60_000_000))));
        allocation_counter::measure(add).bytes_current
    };
    let (few, many) = (kept(20_000), kept(200_000));
    assert!(many < few * 3 / 2 && many < 200_000, "{few} then {many} bytes");
}

#[tokio::test]
async fn a_recursive_type_cannot_add_paths_for_ever() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[expect(dead_code)]
    struct Tree {
        left: Option<Box<Tree>>,
        right: Option<Box<Tree>>,
        size: u8,
    }
    let stats = Stats::new();
    let task = Extractor::new(parrot()).observe(stats.clone()).task::<Tree>().attempts(1);
    for path in 0..1100 {
        let bad = json!({"size": -1});
        let side = |level: u32| if path >> level & 1 == 0 { "left" } else { "right" };
        let tree = (0..11).fold(bad, |tree, level| json!({side(level): tree, "size": 1}));
        task.run(tree.to_string()).await.unwrap_err();
    }
    let all = stats.summary();
    assert_eq!((all.faults.len(), all.unlisted_faults), (1000, 100));
}
