//! What counts as right, for each kind of value.
#![allow(dead_code, reason = "the types are only read as JSON")]

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::report::{Case, Evaluation};
use structout_core::{Extractor, LlmSchema};

use crate::fixtures::{Category, parrot, score};

#[derive(Deserialize, LlmSchema)]
struct Order {
    id: u64,
    weight: f32,
    category: Option<Category>,
    lines: Vec<Line>,
    tags: BTreeSet<String>,
    #[llm(entries)]
    stock: BTreeMap<String, u8>,
    payment: Payment,
}

#[derive(Deserialize, LlmSchema)]
struct Line {
    item: String,
    price: f64,
}

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "by", rename_all = "lowercase")]
enum Payment {
    Cash,
    Card { last: String },
}

fn order() -> Value {
    json!({
        "id": u64::MAX, "weight": 0.1, "category": null, "tags": ["b", "a"], "stock": {"s": 1, "m": 2},
        "lines": [{"item": "mug", "price": 5}, {"item": "pen", "price": 1.5}],
        "payment": {"by": "card", "last": "42"},
    })
}

#[tokio::test]
async fn each_kind_of_value_is_compared_by_its_meaning() {
    let table: [(Value, &[&str]); 12] = [
        (order(), &[]),
        (
            json!({"lines": [{"price": 5.0}, {}], "tags": ["a", "b"], "stock": {"m": 2.0, "s": 1}}),
            &[],
        ),
        (json!({"id": u64::MAX - 1}), &["/id"]),
        (json!({"category": "billing"}), &["/category"]),
        (json!({"tags": ["a"]}), &["/tags"]),
        (json!({"stock": {"s": 1}}), &["/stock"]),
        (json!({"stock": {"s": 1, "m": 3}}), &["/stock", "/stock/m"]),
        (json!({"lines": []}), &["/lines"]),
        (json!({"lines": [{"item": "mug"}]}), &["/lines"]),
        (json!({"lines": [{"item": "Mug"}, {"price": 1.5}]}), &["/lines", "/lines/0/item"]),
        (json!({"payment": {"by": "cash"}}), &["/payment/by"]),
        (json!({"payment": {"last": "42"}, "weight": 0.2}), &["/weight"]),
    ];
    for (expected, wrong) in table {
        let report = score::<Order>([(order(), expected.clone())]).await.unwrap();
        let misses: Vec<_> = report.tasks[0].misses.iter().map(|miss| &miss.path).collect();
        assert_eq!(misses, wrong, "{expected}");
        assert_eq!(report.tasks[0].correct.hits, u64::from(wrong.is_empty()), "{expected}");
    }
}

#[tokio::test]
async fn items_share_a_score_and_every_enum_has_a_confusion_table() {
    let expected = json!({"category": "billing", "lines": [{"price": 5}, {"price": 2}], "payment": {"by": "cash"}});
    let report = score::<Order>([(order(), expected), (order(), json!({}))]).await.unwrap();
    let task = &report.tasks[0];
    let scores: Vec<_> =
        task.fields.iter().map(|it| (&*it.path, it.accuracy.hits, it.accuracy.total)).collect();
    assert_eq!(
        scores,
        [("/category", 0, 1), ("/lines", 0, 1), ("/lines/*/price", 1, 2), ("/payment/by", 0, 1)]
    );
    let confusion = |path| task.field(path).unwrap().confusion.as_ref();
    assert_eq!(confusion("/category").unwrap().count("billing", "(null)"), 1);
    assert_eq!(confusion("/payment/by").unwrap().count("cash", "card"), 1);
    assert_eq!((confusion("/lines"), task.correct.total), (None, 1));

    let root = score::<Category>([(json!({"value": "billing"}), json!("shipping"))]).await.unwrap();
    assert_eq!(root.tasks[0].fields[0].confusion.as_ref().unwrap().count("shipping", "billing"), 1);
}

#[tokio::test]
async fn a_label_that_no_answer_could_match_is_refused() {
    for (expected, why) in [
        (
            json!({"category": "Billing"}),
            r#"string "Billing"; its values are "billing", "shipping""#,
        ),
        (json!({"id": "7"}), r#"/id cannot be the string "7""#),
        (json!({"id": 1.5}), "/id cannot be 1.5"),
        (json!({"id": -1}), "/id cannot be -1, which breaks its constraints"),
        (json!({"stock": {"s": 256}}), "/stock/s cannot be 256, which breaks"),
        (json!({"weight": null}), "/weight cannot be null"),
        (json!({"tags": [1]}), "/tags/0 cannot be 1"),
        (
            json!({"lines": [{"cost": 1}]}),
            r#""/lines/0/cost"; the fields there are "item", "price""#,
        ),
        (json!("billing"), "(whole) cannot be the string"),
    ] {
        let error = score::<Order>([(order(), expected)]).await.unwrap_err().to_string();
        assert!(error.starts_with("case \"0\": in `Order`, ") && error.contains(why), "{error}");
    }
}

#[tokio::test]
async fn a_task_is_scored_by_its_own_schema_and_text_as_a_string() {
    #[derive(Deserialize, LlmSchema)]
    struct Sku(String);
    #[derive(Deserialize, LlmSchema)]
    struct Pick {
        sku: Sku,
    }
    let extractor = Extractor::new(parrot());
    let of = |answer, expected| {
        Evaluation::new([Case::new("only", answer).expecting(expected)].into_iter().collect())
    };
    let narrowed = extractor.task_with(Pick::schema().choices::<Sku>(["mug", "pen"]).unwrap());
    let picks = of(r#"{"sku": "pen"}"#, json!({"sku": "mug"})).task("narrowed", narrowed);
    let report = picks.run().await.unwrap();
    assert_eq!(report.tasks[0].fields[0].confusion.as_ref().unwrap().count("mug", "pen"), 1);

    let report = of("Paris", json!("Paris")).task("text", extractor.text()).run().await.unwrap();
    assert_eq!(report.tasks[0].correct.hits, 1);
}

#[tokio::test]
async fn a_value_in_a_string_is_right_however_it_is_written() {
    #[derive(Deserialize, LlmSchema)]
    struct Payment {
        sum: Option<rust_decimal::Decimal>,
        id: Option<uuid::Uuid>,
        at: Option<jiff::Timestamp>,
        #[llm(length(max = 4))]
        code: Option<String>,
    }
    let id = "0a1b2c3d-0000-4000-8000-00000000000f";
    for (field, answer, expected, is_right) in [
        ("sum", "1.50", json!("1.5"), true),
        ("sum", "1.50", json!(1.5), true),
        ("sum", "100.00", json!(100), true),
        ("sum", "-00.0", json!("0"), true),
        ("sum", "0.050", json!(0.05), true),
        ("sum", "100", json!("1"), false),
        ("sum", "-0.5", json!("0.5"), false),
        ("sum", "1.00000000000000000001", json!("1"), false),
        ("id", id, json!(id.to_uppercase()), true),
        ("at", "2030-01-31T09:00:00Z", json!("2030-01-31t09:00:00.000+00:00"), true),
        ("at", "2030-01-31T09:00:10Z", json!("2030-01-31T09:00:10.1Z"), false),
        ("at", "2030-01-31T09:00:00Z", json!("2030-01-31T09:00:00-01:00"), false),
        ("code", "1.50", json!("1.5"), false),
    ] {
        let report = score::<Payment>([(json!({field: answer}), json!({field: expected}))]).await;
        assert_eq!(report.unwrap().tasks[0].misses.is_empty(), is_right, "{answer} {expected}");
    }
    for label in [json!({"sum": "1,5"}), json!({"at": "2030-01-31"}), json!({"code": "12345"})] {
        let error = score::<Payment>([(json!({"code": "a"}), label)]).await.unwrap_err();
        assert!(error.to_string().contains("breaks its constraints"), "{error}");
    }
}

#[tokio::test]
async fn a_field_that_is_left_out_is_scored_as_its_default() {
    #[derive(Deserialize, LlmSchema)]
    struct Job {
        #[serde(default)]
        count: u32,
        #[serde(default = "tenth")]
        share: f32,
        #[serde(default)]
        pace: Pace,
        #[serde(default)]
        wrapped: Wrapped,
        #[serde(default)]
        lines: Vec<Line>,
        #[serde(default)]
        line: Option<Line>,
        steps: Vec<Step>,
        limits: Limits,
    }
    #[derive(Default, Deserialize, LlmSchema)]
    enum Pace {
        Fast,
        #[default]
        #[serde(rename = "calm")]
        Slow,
    }
    #[derive(Default, Deserialize, LlmSchema)]
    struct Wrapped(Pace);
    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "do")]
    enum Step {
        Cut {
            #[serde(default)]
            size: f32,
        },
        Fold {
            #[serde(default = "tenth")]
            size: f32,
        },
    }
    #[derive(Deserialize, LlmSchema)]
    #[serde(default)]
    struct Limits {
        tries: u8,
    }
    impl Default for Limits {
        fn default() -> Self {
            Self { tries: 3 }
        }
    }
    fn tenth() -> f32 {
        0.1
    }

    let answer = json!({"steps": [{"do": "Fold"}, {"do": "Cut"}], "limits": {}});
    let defaults = json!({
        "count": 0, "share": 0.1, "pace": "calm", "lines": [], "line": null,
        "steps": [{"size": 0.1}, {"size": 0}], "limits": {"tries": 3},
    });
    let others = json!({"count": 1, "pace": "Fast", "wrapped": "Fast", "limits": {"tries": 0}});
    let report = score::<Job>([(answer.clone(), defaults), (answer, others)]).await.unwrap();
    let misses: Vec<_> =
        report.tasks[0].misses.iter().map(|it| json!([it.case, it.path, it.got])).collect();
    let expected = json!([
        ["1", "/count", 0],
        ["1", "/limits/tries", 3],
        ["1", "/pace", "calm"],
        ["1", "/wrapped", null]
    ]);
    assert_eq!(json!(misses), expected);
}
