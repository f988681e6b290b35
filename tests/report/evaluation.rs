use std::time::Duration;

use serde_json::{Value, json};
use structout_core::report::{Case, Cases, Evaluation, Report, Threshold};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Extractor};

use crate::fixtures::{Ticket, has_row, parrot, score, task, ticket};

const CASES: &str = r#"
{"id": "twice", "input": "Charged twice", "expected": {"category": "billing"}}
{"id": "late", "input": "Parcel is late", "expected": {"category": "shipping"}}
{"id": "lost", "input": "Parcel is lost", "expected": {"category": "shipping", "summary": "lost"}}
{"id": "hello", "input": "Hello"}
"#;

async fn compared() -> Report {
    let step = |category, confidence| {
        Step::text(ticket(category, "lost", confidence)).usage(20, 5).after(Duration::from_secs(2))
    };
    let good =
        [step("billing", 1.0), step("shipping", 0.9), step("shipping", 0.9), step("billing", 0.3)];
    let poor = [step("billing", 9.0), step("billing", 0.9), step("billing", 0.3)];
    let poor = poor.into_iter().chain([Step::refusal("no"), step("billing", 0.0)]);
    let evaluation = Evaluation::new(CASES.parse().unwrap())
        .task("good", task::<Ticket>(good))
        .task("poor", task::<Ticket>(poor))
        .distribution("/confidence");
    tokio::spawn(async move { evaluation.run().await }).await.unwrap().unwrap()
}

#[tokio::test]
async fn compares_tasks_side_by_side() {
    let report = compared().await;
    let table = report.to_string();
    for row in [
        "Calls good poor",
        "valid 100% (51-100) 75% (30-95)",
        "after asking again 0% (0-49) 25% (5-70)",
        "refused 0 1",
        "cut off or refused 0% (0-49) 20% (3-66)",
        "requests per valid value 1.00 1.67",
        "90th percentile ms 2000 4000",
        "/category 100% (44-100) 33% (6-79)",
        "/summary 100% (21-100) 0% (0-79)",
        "/confidence range 0 1",
        "0 to 0.1 0 1",
        "0.3 to 0.4 1 1, 0 right",
        "0.9 to 1 3, 3 right 1, 1 right",
        r"poor: /category expected \ got billing shipping (no value)",
        "shipping 1 0 1",
    ] {
        has_row(&table, row);
    }

    let json: Value = serde_json::from_str(&report.json()).unwrap();
    let miss = json!({"case": "late", "path": "/category", "expected": "shipping", "got": "billing", "runs": 1});
    assert_eq!((&json["version"], &json["tasks"][1]["misses"]), (&json!(1), &json!([miss])));
    assert_eq!(json["tasks"][0]["stats"]["tokens_per_valid"], 25.0);
}

#[tokio::test]
async fn thresholds_fail_with_every_figure_that_was_missed() {
    use Threshold::{Accuracy, Correct, P90Ms, RequestsPerValid, TokensPerValid, Valid};

    let report = compared().await;
    let all = [Valid(1.0), Correct(1.0), Accuracy("/category", 0.9), RequestsPerValid(1.0)];
    let good = report.task("good").unwrap();
    good.require(&all).unwrap();
    good.require(&[TokensPerValid(25.0), P90Ms(2000.0)]).unwrap();
    assert_eq!(
        format!("{:?}", report.require(&all).unwrap_err()),
        "poor: the valid share is 0.750 (3 of 4), below 1\n\
         poor: the correct share is 0.333 (1 of 3), below 1\n\
         poor: the accuracy of /category is 0.333 (1 of 3), below 0.9\n\
         poor: the number of requests per valid value is 1.67, above 1"
    );
    for missed in [Accuracy("/catgory", 0.0), Valid(f64::NAN), TokensPerValid(24.0), P90Ms(1999.0)]
    {
        good.require(&[missed]).unwrap_err();
    }
}

#[tokio::test]
async fn intervals_are_wilsons_and_repeats_do_not_narrow_them() {
    let case = |index: usize| {
        let category = if index < 8 { "billing" } else { "shipping" };
        Case::new(index.to_string(), ticket(category, "ok", 1.0))
            .expecting(json!({"category": "billing"}))
    };
    for repeats in [1, 7] {
        let evaluation =
            Evaluation::new((0..10).map(case).collect()).repeats(repeats).concurrency(4);
        let report =
            evaluation.task("a", Extractor::new(parrot()).task::<Ticket>()).run().await.unwrap();
        let (rate, runs) = (report.tasks[0].correct, repeats as u64);
        assert_eq!(
            (rate.hits, rate.total, report.tasks[0].misses[0].runs),
            (8 * runs, 10 * runs, runs)
        );
        assert!(
            (rate.low - 0.490_162).abs() < 1e-6 && (rate.high - 0.943_318).abs() < 1e-6,
            "{rate:?}"
        );
    }
}

#[tokio::test]
async fn rounding_never_hides_a_failure() {
    let pairs = (0..300).map(|index| (json!(index > 0), json!(true)));
    let report = score::<bool>(pairs).await.unwrap();
    assert_eq!(report.tasks[0].correct.to_string(), "99% (98-100)");
}

#[tokio::test]
async fn every_number_falls_in_exactly_one_bin() {
    let mut random = fastrand::Rng::with_seed(4);
    let scattered: Vec<_> = (0..200).map(|_| random.f64() * 70.0 - 20.0).collect();
    for numbers in [&scattered[..], &[5.0, 5.0], &[f64::MIN, 0.0, f64::MAX], &[0.1, 0.7, 1.0], &[]]
    {
        let cases = [Case::new("all", json!(numbers).to_string())].into_iter().collect();
        let task = Extractor::new(parrot()).task::<Vec<f64>>();
        let report = Evaluation::new(cases).task("a", task).distribution("/*").run().await.unwrap();
        let spread = &report.tasks[0].distributions[0];
        assert_eq!(spread.bins.iter().map(|bin| bin.count).sum::<u64>(), numbers.len() as u64);
        assert_eq!(spread.mean.map(f64::is_finite), (!numbers.is_empty()).then_some(true));
        assert!(!report.html().contains("NaN"));
    }
}

#[tokio::test]
async fn a_bad_setup_sends_nothing_and_a_bad_key_stops_at_once() {
    let model = Scripted::from_fn(|_| Step::error(ErrorKind::Auth, "bad key"));
    let task = Extractor::new(model.clone()).task::<Ticket>();
    let of = |cases: Cases| Evaluation::new(cases).task("a", task.clone());
    let usual = || of(CASES.parse().unwrap());
    let mislabelled = CASES.replace("\"summary\"", "\"sumary\"").parse().unwrap();
    for (evaluation, why) in [
        (of(Cases::default()), "at least one case"),
        (usual().repeats(0), "one repeat"),
        (usual().task("a", task.clone()), "two tasks are named \"a\""),
        (usual().distribution("/summary"), "no JSON Pointer to a number"),
        (of(mislabelled), "line 4 of the cases: in `Ticket`, there is no field \"/sumary\""),
    ] {
        let error = evaluation.run().await.unwrap_err();
        assert!(
            error.kind() == ErrorKind::Configuration && error.to_string().contains(why),
            "{error}"
        );
    }
    assert_eq!(usual().run().await.unwrap_err().kind(), ErrorKind::Auth);
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn a_spent_quota_keeps_the_results_so_far() {
    let answer = || Step::text(ticket("billing", "lost", 1.0));
    let spent = || Step::error(ErrorKind::Quota, "no credit");
    let slow = answer().after(Duration::from_secs(1));
    let evaluation = Evaluation::new(CASES.parse().unwrap())
        .task("never", task::<Ticket>([spent(), spent()]))
        .task("half", task::<Ticket>([answer(), slow, spent(), spent()]))
        .task("whole", task::<Ticket>([(); 4].map(|()| answer())))
        .distribution("/confidence")
        .concurrency(2);
    let report = evaluation.run().await.unwrap();

    let runs: Vec<_> =
        report.tasks.iter().map(|it| (it.stats.calls, it.stopped.is_some())).collect();
    assert_eq!(runs, [(0, true), (2, true), (4, false)]);
    let shortfall = report.require(&[]).unwrap_err().to_string();
    for shown in [report.to_string(), report.html(), shortfall] {
        assert!(shown.contains("half: incomplete, stopped after 2 of its calls: "), "{shown}");
        assert!(shown.contains("no credit") && !shown.contains("NaN"), "{shown}");
    }
    report.task("half").unwrap().require(&[Threshold::Valid(0.5)]).unwrap_err();
    report.task("whole").unwrap().require(&[Threshold::Valid(1.0)]).unwrap();
}

#[tokio::test]
async fn columns_line_up_under_wide_and_combining_characters() {
    let table = async |name| {
        let evaluation = Evaluation::new([Case::new("only", "true")].into_iter().collect());
        let task = Extractor::new(parrot()).task::<bool>();
        evaluation.task(name, task).run().await.unwrap().to_string()
    };
    assert_eq!(table("账单e\u{301}").await.replace("账单e\u{301}", "abcde"), table("abcde").await);
}
