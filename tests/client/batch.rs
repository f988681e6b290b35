//! Batch files: written, answered as OpenAI would, and read back.

use std::fs;
use std::io::ErrorKind::{InvalidData, InvalidInput, NotFound};
use std::path::{Path, PathBuf};

use futures_util::StreamExt;
use serde_json::{Value, json};
use structout_core::backend::{Output, Request};
use structout_core::{Error, ErrorKind, Extracted, Extractor, Message, Reject, Task};
use structout_openai::{Api, Client};
use tempfile::TempDir;

use crate::fixtures::{INPUT, KETTLE, Product, completion, message_item, response};

const KEY: &str = "sk-planted-0123456789";

/// A job in a folder of its own. It sends nothing.
struct Job {
    folder: TempDir,
    client: Client,
    task: Task<Product>,
}

impl Job {
    fn new(api: Api) -> Self {
        let client =
            Client::new("https://api.openai.com/v1", "gpt-4o-mini").unwrap().key(KEY).api(api);
        let task = Extractor::new(client.clone()).task().check(|product: &Product| {
            if product.price > 1000.0 { Err(Reject::retry("/price", "too dear")) } else { Ok(()) }
        });
        Self { folder: TempDir::new().unwrap(), client, task }
    }

    fn write<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Vec<PathBuf> {
        let mut batch = self.client.write_batch(self.folder.path().join("in")).limits(4, 1 << 20);
        for id in ids {
            batch.add(id, &self.task.request(INPUT).unwrap()).unwrap();
        }
        batch.finish().unwrap()
    }

    fn save(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// Each id with its product's title, or its kind of error.
    async fn read(&self, inputs: &[PathBuf], results: &[PathBuf]) -> Vec<String> {
        let rows = self.client.read_batch(&self.task, inputs, results).unwrap();
        let line = |(id, result): (String, Result<Extracted<Product>, Error>)| match result {
            Ok(done) => format!("{id} {}", done.value.title),
            Err(error) => {
                assert!(!format!("{error} {error:?}").contains(KEY));
                format!("{id} {}", error.kind())
            }
        };
        rows.map(line).collect().await
    }
}

fn row(id: &str, status: u16, body: &Value) -> String {
    let response = json!({ "status_code": status, "request_id": "req_7", "body": body });
    format!(
        "{}\n",
        json!({ "id": "batch_req_1", "custom_id": id, "response": response, "error": null })
    )
}

fn answered(id: &str, text: &str) -> String {
    row(id, 200, &completion(&json!({ "content": text }), "stop"))
}

fn expired(id: &str) -> String {
    let message = "This request could not be executed before the completion window expired.";
    let error = json!({ "code": "batch_expired", "message": message });
    format!(
        "{}\n",
        json!({ "id": "batch_req_1", "custom_id": id, "response": null, "error": error })
    )
}

fn rows(path: &Path) -> Vec<Value> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[tokio::test]
async fn missing_and_failed_rows_are_found_and_sent_again() {
    let job = Job::new(Api::Chat);
    let ids = ["a", "b", "c", "d", "e", "f", "g", "h", "i \"\n水"];
    let mut inputs = job.write(ids);
    assert_eq!(inputs.iter().map(|path| rows(path).len()).collect::<Vec<_>>(), [4, 4, 1]);

    let output = [
        answered(ids[8], &format!("```json\n{KETTLE}\n```")),
        row("d", 200, &completion(&json!({ "content": KETTLE }), "length")),
        answered("c", r#"{"title":"Gold","price":9999}"#),
        answered("b", r#"{"title":"Debt","price":-1}"#),
        answered("a", r#"{"title":"Mug","price":8}"#),
    ];
    let too_long = json!({ "error": { "code": "context_length_exceeded", "message": KEY } });
    let errors = [expired("e"), row("f", 400, &too_long), row("g", 500, &json!({}))];
    let mut results =
        vec![job.save("output", output.concat()), job.save("errors", errors.concat())];
    let first = job.read(&inputs, &results).await;
    let failed = [
        "b invalid",
        "c invalid",
        "d truncated",
        "e transport",
        "f bad_input",
        "g transport",
        "h transport",
    ];
    assert_eq!(first, [&["a Mug"][..], &failed, &["i \"\n水 Kettle"]].concat());

    inputs.extend(job.write(failed.map(|line| &line[..1])));
    assert!(inputs[3].ends_with("batch-004.jsonl") && rows(&inputs[0])[0]["custom_id"] == "a");
    let again = ["h", "g", "e", "d", "c", "b"].map(|id| answered(id, KETTLE)).concat();
    results.push(job.save("output-2", again + &expired("f") + &expired("a")));
    let second = job.read(&inputs, &results).await;
    let expected = [
        "a Mug",
        "b Kettle",
        "c Kettle",
        "d Kettle",
        "e Kettle",
        "f transport",
        "g Kettle",
        "h Kettle",
    ];
    assert_eq!((&second[..8], second.len()), (&expected.map(String::from)[..], 9));
}

#[tokio::test]
async fn a_row_holds_the_body_of_a_call_and_its_result_has_a_record() {
    for (api, url, body) in [
        (Api::Chat, "/v1/chat/completions", completion(&json!({ "content": KETTLE }), "stop")),
        (Api::Responses, "/v1/responses", response(&[message_item(KETTLE, "final_answer")])),
    ] {
        let job = Job::new(api);
        let inputs = job.write(["a", "b"]);
        let sent = job.client.body(&job.task.request(INPUT).unwrap()).unwrap();
        let line = format!(r#"{{"custom_id":"a","method":"POST","url":"{url}","body":{sent}}}"#);
        assert_eq!(fs::read_to_string(&inputs[0]).unwrap().lines().next(), Some(&*line));

        let results = [job.save("output", row("a", 200, &body))];
        let mut rows = Job::new(Api::Chat).client.read_batch(&job.task, inputs, results).unwrap();
        let attempt = rows.next().await.unwrap().1.unwrap().record.attempts.remove(0);
        assert_eq!((attempt.request_id.as_deref(), attempt.usage.input), (Some("req_7"), Some(40)));
        let missing = rows.next().await.unwrap().1.unwrap_err();
        assert!(missing.is_transient() && missing.to_string().contains("no result"), "{missing}");
        assert_eq!(missing.kind(), ErrorKind::Transport);
    }
}

#[test]
fn files_are_split_at_50_000_rows() {
    let job = Job::new(Api::Chat);
    let (mut batch, request) = (
        job.client.write_batch(job.folder.path()),
        Request::new(vec![Message::user("Hi")], Output::Text),
    );
    (0..50_001).for_each(|id| batch.add(id.to_string(), &request).unwrap());
    let lines = |path| fs::read_to_string(path).unwrap().lines().count();
    assert_eq!(batch.finish().unwrap().into_iter().map(lines).collect::<Vec<_>>(), [50_000, 1]);
}

#[test]
fn files_are_split_at_the_byte_and_a_refused_row_spoils_nothing() {
    let job = Job::new(Api::Chat);
    let size = fs::metadata(&job.write(["a"])[0]).unwrap().len();
    for (limit, expected) in [(2 * size, &[2, 1][..]), (2 * size - 1, &[1, 1, 1])] {
        let mut batch = job.client.write_batch(job.folder.path()).limits(9, limit);
        let (request, huge) =
            (job.task.request(INPUT).unwrap(), job.task.request(INPUT.repeat(99)).unwrap());
        batch.add("a", &request).unwrap();
        for (id, request, why) in
            [("a", &request, "its own"), (" ", &request, "its own"), ("b", &huge, "bytes")]
        {
            let error = batch.add(id, request).unwrap_err();
            assert!(error.kind() == InvalidInput && error.to_string().contains(why), "{error}");
        }
        batch.add("b", &request).unwrap();
        batch.add("c", &request).unwrap();
        let files = batch.finish().unwrap();
        assert_eq!(files.iter().map(|path| rows(path).len()).collect::<Vec<_>>(), expected);
    }
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_files() {
    use std::os::unix::fs::PermissionsExt;
    let job = Job::new(Api::Chat);
    assert_eq!(fs::metadata(&job.write(["a"])[0]).unwrap().permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn files_as_people_save_them_read_like_clean_ones() {
    let job = Job::new(Api::Chat);
    let resave = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n \r\n").trim_end());
    let input = job.save("input", resave(fs::read_to_string(&job.write(["a", "b"])[0]).unwrap()));
    let output = job.save("output", resave(answered("b", KETTLE) + &answered("a", KETTLE)));
    assert_eq!(
        job.read(&[input], &[output, job.save("errors", "")]).await,
        ["a Kettle", "b Kettle"]
    );
}

#[test]
fn a_bad_file_is_named_with_its_line_and_not_quoted() {
    let job = Job::new(Api::Chat);
    let (inputs, good) = (job.write(["a", "b"]), answered("a", KETTLE));
    let read =
        |inputs: &[PathBuf], path| job.client.read_batch(&job.task, inputs, [path]).err().unwrap();
    let utf16 = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (content, words) in [
        (format!("{good}\n{}", &good[..good.len() - 9]).into_bytes(), "line 3 is cut short"),
        (answered("z", KETTLE).into_bytes(), "line 1 has the id \"z\""),
        (br#"{"custom_id":"a","response":"Kettle"}"#.to_vec(), "line 1 is not a result"),
        (fs::read(&inputs[0]).unwrap(), "line 1 is not a result"),
        (utf16, "line 1 is UTF-16"),
    ] {
        let error = read(&inputs, job.save("output", content));
        let message = error.to_string();
        assert!(
            message.contains(&format!("output: {words}")) && !message.contains("Kettle"),
            "{message}"
        );
        assert_eq!(error.kind(), InvalidData);
    }
    let swapped = read(&[job.save("output", good)], inputs[0].clone());
    assert!(swapped.to_string().contains("line 1 is not a request"), "{swapped}");
    let absent = read(&inputs, job.folder.path().join("absent"));
    assert!(absent.kind() == NotFound && absent.to_string().contains("absent"), "{absent}");
}
