//! The `bulk` example, killed and started again.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::Arc;

use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};

use crate::fixtures::example;

const FILES: usize = 60;
/// As in the example.
const CONCURRENCY: usize = 8;

/// Answers a request for each permit. It reports the others, and leaves them waiting for ever.
struct Provider {
    url: String,
    permits: Arc<Semaphore>,
    stalled: mpsc::UnboundedReceiver<()>,
}

impl Provider {
    async fn start() -> Self {
        let (permits, (stall, stalled)) = (Arc::new(Semaphore::new(0)), mpsc::unbounded_channel());
        let allowed = Arc::clone(&permits);
        let handler = axum::routing::post(move |body: String| async move {
            if let Ok(permit) = allowed.try_acquire() {
                permit.forget();
                return answer(&body);
            }
            stall.send(()).unwrap();
            std::future::pending().await
        });
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let router = axum::Router::new().route("/v1/chat/completions", handler);
        tokio::spawn(axum::serve(listener, router).into_future());
        Self { url, permits, stalled }
    }

    fn bulk(&self, source: &Path, output: &Path) -> Command {
        let mut command = example("bulk");
        command.args([source, output]).env("STRUCTOUT_MODEL", "model");
        command.env("STRUCTOUT_BASE_URL", &self.url);
        command
    }
}

/// Every fifth invoice never adds up.
fn answer(body: &str) -> (StatusCode, [(&'static str, &'static str); 1], String) {
    let json = [("content-type", "application/json")];
    let Some((_, rest)) = body.split_once("Invoice #") else {
        return (
            StatusCode::UNAUTHORIZED,
            json,
            json!({"error": {"message": "bad key"}}).to_string(),
        );
    };
    let number: usize = rest[..2].parse().unwrap();
    let invoice = json!({
        "supplier": "Café", "number": rest[..2], "currency": "EUR",
        "lines": [{"item": "tea", "amount": 3}], "total": if number.is_multiple_of(5) { 4 } else { 3 },
    });
    let message = json!({"role": "assistant", "content": invoice.to_string()});
    (
        StatusCode::OK,
        json,
        json!({"choices": [{"message": message, "finish_reason": "stop"}]}).to_string(),
    )
}

/// The files that have a line, in order.
fn keys(output: &Path, ledger: &str) -> Vec<String> {
    let text = fs::read_to_string(output.join(ledger)).unwrap();
    let key = |line| serde_json::from_str::<Value>(line).unwrap()["file"].as_str().unwrap().into();
    let mut keys: Vec<_> = text.lines().map(key).collect();
    keys.sort();
    keys
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn every_input_ends_up_once_however_it_is_killed() {
    let [source, output] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (source, output) = (source.path(), output.path());
    for number in 0..FILES {
        fs::write(source.join(format!("{number:02}.txt")), format!("Invoice #{number:02}"))
            .unwrap();
    }
    fs::write(source.join("binary.txt"), b"\xff\xfe").unwrap();
    fs::write(source.join("empty.txt"), "").unwrap();
    let mut provider = Provider::start().await;

    // The last line is left whole, loses its newline, is torn, and is torn inside a character.
    for torn_bytes in [0, 1, 20, usize::MAX] {
        provider.permits.add_permits(12);
        let mut child = provider.bulk(source, output).stdout(Stdio::null()).spawn().unwrap();
        for _ in 0..CONCURRENCY {
            provider.stalled.recv().await.unwrap();
        }
        let second = provider.bulk(source, output).output().unwrap();
        assert!(!second.status.success() && text(&second.stderr).contains("another run"));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success());

        for ledger in ["invoices.jsonl", "failures.jsonl"] {
            let mut file = OpenOptions::new().append(true).open(output.join(ledger)).unwrap();
            match torn_bytes {
                usize::MAX => {
                    file.write_all(b"{\"file\":\"59.txt\",\"invoice\":\"Caf\xc3").unwrap();
                }
                _ => file
                    .set_len(file.metadata().unwrap().len().saturating_sub(torn_bytes as u64))
                    .unwrap(),
            }
        }
    }

    provider.permits.add_permits(1000);
    let finished = provider.bulk(source, output).output().unwrap();
    assert!(finished.status.success(), "{}", text(&finished.stderr));
    let left: usize = text(&finished.stdout).split(' ').next().unwrap().parse().unwrap();
    assert!((10..FILES - 10).contains(&left), "{left} files were left");

    let (bad, good): (Vec<_>, Vec<_>) = (0..FILES).partition(|number| number.is_multiple_of(5));
    let names =
        |numbers: Vec<_>| numbers.iter().map(|it| format!("{it:02}.txt")).collect::<Vec<_>>();
    assert_eq!(keys(output, "invoices.jsonl"), names(good));
    assert_eq!(
        keys(output, "failures.jsonl"),
        [names(bad), vec!["binary.txt".into(), "empty.txt".into()]].concat()
    );

    let unused = provider.permits.available_permits();
    let again = provider.bulk(source, output).output().unwrap();
    assert!(text(&again.stdout).starts_with("0 of 62 files"));
    assert_eq!(provider.permits.available_permits(), unused);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_key_blames_no_file_and_a_damaged_line_is_not_cut_off() {
    let [source, output] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(source.path().join("a.txt"), "refused").unwrap();
    let provider = Provider::start().await;
    provider.permits.add_permits(1000);
    let fails = |why: &str| {
        let Output { status, stderr, .. } =
            provider.bulk(source.path(), output.path()).output().unwrap();
        assert!(!status.success() && text(&stderr).contains(why), "{}", text(&stderr));
    };
    fails("left for the next run: 1");
    assert!(keys(output.path(), "failures.jsonl").is_empty());

    fs::write(output.path().join("invoices.jsonl"), "\r\noops\n{\"file\": \"a.txt\"}\n").unwrap();
    fails("invoices.jsonl: line 2 is damaged");
}

#[test]
fn it_runs_offline_with_no_arguments() {
    let Output { status, stdout, stderr } = example("bulk").output().unwrap();
    assert!(status.success() && text(&stderr).contains("scripted"), "{}", text(&stderr));
    let first = text(&stdout).lines().next().unwrap();
    let output = Path::new(first.strip_prefix("5 of 5 files to do, into ").unwrap());
    let (invoices, failures) = (keys(output, "invoices.jsonl"), keys(output, "failures.jsonl"));
    fs::remove_dir_all(output).unwrap();
    assert_eq!((invoices.len(), failures), (4, vec!["reminder.txt".into()]));
}
