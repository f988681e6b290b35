use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use futures_util::FutureExt;
use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::report::{FailureLog, Replay};
use structout_core::testing::{Scripted, Step};
use structout_core::{Extractor, LlmSchema, Mode, Reject};
use tempfile::TempDir;

use crate::fixtures::{Ticket, parrot, ticket};

/// `Ticket` as it is changed later: a longer summary, and a higher least confidence.
#[derive(Deserialize, LlmSchema)]
#[llm(name = "Ticket")]
#[expect(dead_code)]
struct Changed {
    #[llm(length(max = 80))]
    summary: String,
    #[llm(range(min = 0.5, max = 1.0))]
    confidence: f64,
}

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("failures.jsonl");
    (folder, path)
}

fn entries(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One call for each reply.
fn log_replies(log: &FailureLog, replies: impl IntoIterator<Item = String>) {
    let task = Extractor::new(parrot()).observe(log.clone()).task::<Ticket>().attempts(1);
    for reply in replies {
        let _ = task.run(reply).now_or_never().unwrap();
    }
}

#[tokio::test]
async fn logs_the_replies_the_violations_and_the_ending_but_not_the_input() {
    let (_folder, path) = scratch();
    let (good, bad) = (ticket("billing", "ok", 0.9), ticket("billing", "ok", 7.0));
    let model =
        Scripted::new([good.clone().into(), bad.clone().into(), good.into(), Step::cut_off("{")]);
    let task = Extractor::new(model).observe(FailureLog::open(&path).unwrap()).task::<Ticket>();
    for _ in 0..3 {
        let _ = task.run("a private message").await;
    }
    let [again, failed] = &entries(&path)[..] else { panic!("the good call was logged") };
    assert_eq!((&again["version"], &again["outcome"]), (&json!(1), &json!("asked_again")));
    assert_eq!(again["attempts"][0]["reply"], bad);
    let violation = &again["attempts"][0]["violations"][0];
    assert_eq!(
        [&violation["path"], &violation["rule"], &violation["found"]],
        ["/confidence", "range", "7.0"]
    );
    assert_eq!([&failed["error"]["kind"], &failed["attempts"][0]["reply"]], ["truncated", "{"]);
    assert!(!fs::read_to_string(&path).unwrap().contains("private"));

    let log = FailureLog::open(&path).unwrap().with_input();
    log_replies(&log, ["a private message".into()]);
    assert!(entries(&path)[2]["input"].to_string().contains("a private message"));
}

#[test]
fn invisible_characters_are_escaped_and_any_reply_reads_back() {
    let (_folder, path) = scratch();
    let hidden =
        "\u{200b}\u{feff}\u{a0}\u{202e}\u{2028}\u{7f}\u{9b}\u{ad}\u{fe0f}\u{3164}\u{e0041}\u{1b}";
    let mut random = fastrand::Rng::with_seed(3);
    let mut replies = vec![format!("é हिंदी 日本 🙂 \\{hidden}")];
    replies.extend((0..50).map(|_| (0..40).map(|_| random.char(..'\u{3000}')).collect::<String>()));
    log_replies(&FailureLog::open(&path).unwrap(), replies.clone());

    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(r"é हिंदी 日本 🙂 \\\u200b\ufeff") && text.contains(r"\udb40\udc41"));
    assert!(!text.contains(|char| hidden.contains(char)));
    let logged: Vec<_> =
        entries(&path).iter().map(|it| it["attempts"][0]["reply"].clone()).collect();
    assert_eq!(logged, replies);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_it() {
    use std::os::unix::fs::PermissionsExt;

    let (_folder, path) = scratch();
    for _ in ["new", "left open by someone"] {
        FailureLog::open(&path).unwrap();
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
    }
}

#[test]
fn concurrent_writers_do_not_interleave() {
    let (_folder, path) = scratch();
    let logs = [FailureLog::open(&path).unwrap(), FailureLog::open(&path).unwrap()];
    thread::scope(|scope| {
        for (letter, log) in ["a", "b", "c", "d"].into_iter().zip(logs.iter().cycle()) {
            scope.spawn(move || log_replies(log, vec![letter.repeat(20_000); 25]));
        }
    });
    assert_eq!(entries(&path).len(), 100);
}

/// Has room for so many more bytes.
#[derive(Clone, Default)]
struct Disk(Arc<Mutex<(usize, Vec<u8>)>>);

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (room, kept) = &mut *self.0.lock().unwrap();
        let length = bytes.len().min(*room);
        *room -= length;
        kept.extend(&bytes[..length]);
        if length == 0 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(length) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test]
async fn a_failed_write_is_reported_and_spoils_neither_the_call_nor_the_next_line() {
    let disk = Disk::default();
    let log = FailureLog::to_writer(disk.clone()).every_call();
    let task = Extractor::new(parrot()).observe(log.clone()).task::<Ticket>();
    for room in [30, 10_000] {
        disk.0.lock().unwrap().0 = room;
        task.run(ticket("billing", "ok", 0.9)).await.unwrap();
    }
    let error = log.check().unwrap_err();
    assert!(error.kind() == io::ErrorKind::StorageFull && error.to_string().contains("lost 1 "));
    log.check().unwrap();

    let (_folder, path) = scratch();
    fs::write(&path, &disk.0.lock().unwrap().1).unwrap();
    let replay = Replay::of(&path, &Ticket::schema()).unwrap();
    assert_eq!((replay.still_valid, replay.unreadable_lines), (1, vec![1]));
}

#[tokio::test]
async fn a_replay_shows_what_a_change_fixes_and_breaks() {
    let (_folder, path) = scratch();
    let model = Scripted::new([
        ticket("billing", "a summary that is rather long", 0.9).into(),
        ticket("billing", "ok", 0.2).into(),
        "no JSON".into(),
        ticket("billing", "veto", 0.9).into(),
        Step::cut_off(ticket("billing", "ok", 0.9)),
        Step::cut_off("text"),
    ]);
    let extractor = Extractor::new(model).observe(FailureLog::open(&path).unwrap());
    let task = extractor.task().check(|it: &Ticket| {
        if it.summary == "veto" { Err(Reject::retry("/summary", "no")) } else { Ok(()) }
    });
    task.run("first").await.unwrap();
    task.run("second").await.unwrap_err();
    extractor.text().run("third").await.unwrap_err();

    let same = Replay::of(&path, &Ticket::schema()).unwrap();
    assert!(same.fixed.is_empty() && same.broken.is_empty(), "{same}");
    let changed = Replay::of(&path, &Changed::schema()).unwrap();
    assert_eq!(changed.other_types, [("text".into(), 1)].into());
    assert_eq!(
        changed.to_string(),
        "1 fixed, 1 broken, 1 still valid, 1 still invalid, 1 unjudged\n\
         fixed: line 1, attempt 1: /summary length\n\
         broken: line 1, attempt 2: /confidence range\n"
    );
}

#[test]
fn a_torn_line_costs_only_itself() {
    let (_folder, path) = scratch();
    fs::write(&path, b"{\"version\":1,\"schema\":\"caf\xc3").unwrap();
    log_replies(&FailureLog::open(&path).unwrap(), ["no JSON".into()]);
    let replay = Replay::of(&path, &Ticket::schema()).unwrap();
    assert_eq!((replay.still_invalid, replay.unreadable_lines), (1, vec![1]));
}

#[test]
fn a_replay_takes_new_fields_but_no_other_format_or_type() {
    let (_folder, path) = scratch();
    log_replies(&FailureLog::open(&path).unwrap(), ["no JSON".into()]);
    let line = fs::read_to_string(&path).unwrap();
    let replay = |text: &str| {
        fs::write(&path, text).unwrap();
        Replay::of(&path, &Ticket::schema()).map(|it| it.still_invalid).map_err(|it| it.to_string())
    };
    assert_eq!(replay(""), Ok(0));
    assert_eq!(replay(&format!("\u{feff}\r\n{{\"new\":1,{}\r\n", line[1..].trim())), Ok(1));
    let later = replay(&format!("{line}{{\"version\":2}}")).unwrap_err();
    assert!(later.contains("failures.jsonl: line 2: the format has version 2"), "{later}");
    assert!(replay("{\"input\": \"a case\"}").unwrap_err().contains("no line of it is an entry"));
    assert!(replay(&line.replace("Ticket", "Old")).unwrap_err().contains(r#"only for ["Old"]"#));
    assert_eq!(Replay::of_renamed(&path, &Ticket::schema(), "Old").unwrap().still_invalid, 1);
}

#[tokio::test]
async fn tool_calls_are_replayed_as_calls() {
    #[derive(Deserialize, LlmSchema)]
    #[expect(dead_code)]
    enum Tool {
        Wait { minutes: u8 },
        Stop,
    }
    #[derive(Deserialize, LlmSchema)]
    #[expect(dead_code)]
    enum Later {
        Wait { minutes: u16 },
    }

    let (_folder, path) = scratch();
    let wait = |minutes: u16| Step::call("Wait", json!({"minutes": minutes}).to_string());
    let as_value = Step::call("Tool", r#"{"value": {"Wait": {"minutes": 1}}}"#);
    let script = [wait(300), wait(5).and_call("Stop", ""), Step::text("Done."), as_value];
    let extractor = Extractor::new(Scripted::new(script));
    let extractor = extractor.observe(FailureLog::open(&path).unwrap().every_call());
    for _ in 0..2 {
        extractor.tools::<Tool>().run("go").await.unwrap();
    }
    extractor.task::<Tool>().mode(Mode::Tool).run("go").await.unwrap();

    assert_eq!(
        Replay::of(&path, &Tool::schema()).unwrap().to_string(),
        "0 fixed, 0 broken, 2 still valid, 1 still invalid, 1 unjudged\n"
    );
    let later = Replay::of_renamed(&path, &Later::schema(), "Tool").unwrap();
    assert_eq!((later.fixed[0].attempt, later.broken[0].attempt, later.still_valid), (1, 2, 1));
}
