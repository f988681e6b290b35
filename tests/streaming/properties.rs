//! What holds for any reply in any chunking, over the corpus and generated replies.

use std::fmt::Debug;

use fastrand::Rng;
use serde::Serialize;
use serde_json::{Value, json};
use structout_core::testing::Scripted;
use structout_core::{Event, Extractor, LlmSchema, Partial};

use crate::sample::{AWKWARD, Sample};
use crate::types::{Invoice, Product, Step, Ticket};
use crate::{collect, mess, snapshot};

/// `STRUCTOUT_ROUNDS` multiplies their number.
fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let rounds = std::env::var("STRUCTOUT_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..count * rounds).map(Rng::with_seed)
}

fn chunks<'a>(mut text: &'a str, longest: usize, rng: &mut Rng) -> Vec<&'a str> {
    let mut chunks = Vec::new();
    while !text.is_empty() {
        if let Some((chunk, rest)) = text.split_at_checked(rng.usize(..=longest.max(4))) {
            chunks.push(chunk);
            text = rest;
        }
    }
    chunks
}

/// Whether `later` has all that `earlier` has.
fn has_grown(earlier: &Value, later: &Value) -> bool {
    match (earlier, later) {
        (Value::Null, _) => true,
        (Value::String(earlier), Value::String(later)) => later.starts_with(earlier),
        (Value::Array(earlier), Value::Array(later)) => {
            earlier.len() <= later.len() && earlier.iter().zip(later).all(|(a, b)| has_grown(a, b))
        }
        (Value::Object(earlier), Value::Object(later)) => (earlier.iter())
            .all(|(key, value)| later.get(key).is_some_and(|later| has_grown(value, later))),
        _ => earlier == later,
    }
}

/// Streams `reply`, shows `watch` each preview, and gives the last.
fn stream<T: LlmSchema + PartialEq + Debug>(
    reply: &str,
    chunks: &[&str],
    watch: impl Fn(Partial<'_>),
) -> Value {
    let (mut stream, mut shown, mut resets) = (T::schema().stream(), Value::Null, 0);
    for chunk in chunks {
        stream.push(chunk);
        let now = snapshot(&stream);
        assert!(stream.resets() > resets || has_grown(&shown, &now), "{shown}\n{now}\n{reply}");
        (shown, resets) = (now, stream.resets());
        watch(stream.partial().cast());
    }
    let mut at_once = T::schema().stream();
    at_once.push(reply);
    assert_eq!((&snapshot(&at_once), at_once.resets()), (&shown, resets), "{reply}");

    match (stream.finish(), T::schema().parse(reply)) {
        (Ok(a), Ok(b)) => assert_eq!((a.value, a.repairs), (b.value, b.repairs), "{reply}"),
        (a, b) => assert_eq!(a.unwrap_err().feedback(), b.unwrap_err().feedback(), "{reply}"),
    }
    shown
}

/// Asserts that all that `view` shows as complete is as in `whole`.
fn agrees(view: Partial<'_>, whole: &Value) {
    if view.is_complete() {
        assert_eq!(view.done().as_ref(), Some(whole));
    }
    match whole {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| agrees(view.get(key), field));
        }
        Value::Array(items) => view.iter().zip(items).for_each(|(view, item)| agrees(view, item)),
        Value::String(_) => {}
        _ => assert_eq!(view.has_begun(), view.is_complete()),
    }
}

/// The place in `root` that `path` points to, made on the way as `whole` has it.
fn place<'a>(root: &'a mut Value, whole: &Value, path: &str) -> &'a mut Value {
    let steps = path.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"));
    let step = |(place, whole): (&'a mut Value, &Value), step: String| {
        if !whole.is_array() {
            return (&mut place[&step], whole[&step].clone());
        }
        let index: usize = step.parse().unwrap();
        let mut items = place.as_array().cloned().unwrap_or_default();
        items.resize(items.len().max(index + 1), Value::Null);
        *place = items.into();
        (&mut place[index], whole[index].clone())
    };
    steps.fold((root, whole.clone()), |(place, whole), name| step((place, &whole), name)).0
}

/// Asserts that a task ends as `run` does, and that its events add up to its value.
fn task_adds_up<T: LlmSchema + Send + Sync>(reply: &str, chunk_size: usize) {
    let task =
        Extractor::new(Scripted::new([reply; 2]).chunk_size(chunk_size)).task::<T>().attempts(1);
    let (events, end) = collect(task.stream("go"));
    let ran = futures_util::FutureExt::now_or_never(task.run("go")).unwrap();
    let (done, ran) = match (end, ran) {
        (Ok(done), Ok(ran)) => (done, ran),
        (a, b) => {
            return assert_eq!(a.err().map(|e| e.to_string()), b.err().map(|e| e.to_string()));
        }
    };
    assert_eq!((done.json(), json!(done.record)), (ran.json(), json!(ran.record)));

    let (whole, mut built) = (done.to_value(), Value::Null);
    for event in events.rsplit(|event| matches!(event, Event::Restart)).next().unwrap() {
        match event {
            Event::Text { path, delta } => {
                let text = place(&mut built, &whole, &path.to_string());
                *text = format!("{}{delta}", text.as_str().unwrap_or_default()).into();
            }
            Event::Value { path, json } => {
                let value = place(&mut built, &whole, &path.to_string());
                assert!(value.is_null() || (value.is_string() && value == json), "{reply}");
                value.clone_from(json);
            }
            Event::Item(item) => {
                assert_eq!(whole.pointer(&item.path().to_string()), Some(&item.json()), "{reply}");
            }
            _ => unreachable!(),
        }
    }
    assert_eq!(built, whole, "{reply}");
}

#[test]
fn the_corpus_streams_in_any_chunking() {
    fn check<T: LlmSchema + PartialEq + Debug + Serialize + Send + Sync>(reply: &str) -> bool {
        let mut shown = Value::Null;
        for (mut rng, longest) in seeds(4).zip([4, 4, 9, 60].into_iter().cycle()) {
            shown = stream::<T>(reply, &chunks(reply, longest, &mut rng), |_| ());
            task_adds_up::<T>(reply, rng.usize(1..longest));
        }
        T::schema().parse(reply).is_ok_and(|parsed| {
            let whole = json!(parsed.value);
            assert!(has_grown(&shown, &whole), "{shown}\n{reply}");
            shown == whole
        })
    }
    let mut followed = 0;
    for line in include_str!("../reading/corpus/replies.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let check = match case["type"].as_str().unwrap() {
            "Ticket" => check::<Ticket>,
            "Product" => check::<Product>,
            "Invoice" => check::<Invoice>,
            "Step" => check::<Step>,
            _ => check::<Vec<Product>>,
        };
        let is_followed = check(case["reply"].as_str().unwrap());
        let kind = case["kind"].as_str().unwrap();
        let must_be = kind.starts_with("intact") || matches!(kind, "fence" | "think" | "prose");
        assert!(is_followed || !must_be, "{line}");
        followed += usize::from(is_followed);
    }
    assert!(followed >= 65, "only {followed} replies were followed to their end");
}

#[test]
fn on_a_clean_reply_what_is_complete_is_final() {
    for mut rng in seeds(25) {
        let sample = Sample::new(&mut rng, true);
        let whole = json!(sample);
        let compact = serde_json::to_string(&sample).unwrap();
        let with_entries = Sample::schema().parse(&compact).unwrap().json();
        let shuffled = mess::shuffled(&whole, &mut rng);
        for reply in [compact, with_entries, shuffled, format!("{whole:#}")] {
            let chunks = chunks(&reply, 24, &mut rng);
            assert_eq!(stream::<Sample>(&reply, &chunks, |view| agrees(view, &whole)), whole);
            task_adds_up::<Sample>(&reply, rng.usize(1..30));
        }
    }
}

#[test]
fn a_messy_reply_shows_nothing_untrue() {
    for mut rng in seeds(300) {
        let whole = json!(Sample::new(&mut rng, false));
        let reply = mess::reply(&whole, &mut rng);
        let shown = stream::<Sample>(&reply, &chunks(&reply, 40, &mut rng), |_| ());
        assert!(has_grown(&shown, &whole), "{shown}\n{reply}");
        task_adds_up::<Sample>(&reply, rng.usize(1..30));
    }
}

#[test]
fn a_damaged_reply_only_grows_and_ends_as_parse_does() {
    for mut rng in seeds(400) {
        let whole = json!(Sample::new(&mut rng, true));
        let reply = if rng.bool() { mess::reply(&whole, &mut rng) } else { whole.to_string() };
        let mut reply: Vec<char> = reply.chars().collect();
        for _ in 0..rng.usize(..4) {
            let start = rng.usize(..=reply.len());
            let end = reply.len().min(start + rng.usize(..4));
            reply.splice(start..end, rng.choice(AWKWARD).unwrap().chars());
        }
        let reply = String::from_iter(reply);
        stream::<Sample>(&reply, &chunks(&reply, 40, &mut rng), |_| ());
        task_adds_up::<Sample>(&reply, rng.usize(1..30));
    }
}
