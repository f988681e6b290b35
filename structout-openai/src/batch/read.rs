//! Reading a batch's output and error files back, through the task's validator.

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::path::Path;

use futures_util::stream::{self, BoxStream, StreamExt};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;
use structout_core::backend::{BackendError, Reply};
use structout_core::{Error, ErrorKind, Extracted, Task};

use super::lines::Lines;
use crate::fault::{Fault, Report};
use crate::retry::Hints;
use crate::{Api, Client};

/// Each id of a batch with its result.
pub type BatchResults<T> = BoxStream<'static, (String, Result<Extracted<T>, Error>)>;

impl Client {
    /// Judges a batch's results as `task` would judge a call's reply, but never asks again.
    ///
    /// `inputs` are the files from [`Client::write_batch`], and `results` are the provider's output
    /// and error files, oldest first. Every id in `inputs` is yielded once, in their order. One that
    /// has no result, or expired, gets a [transient](Error::is_transient) error. One that was sent
    /// more than once gets its latest reply.
    ///
    /// ```no_run
    /// # use futures_util::StreamExt;
    /// # async fn read(client: structout_openai::Client, task: structout_core::Task<Vec<String>>) -> std::io::Result<()> {
    /// let inputs = ["batch/batch-001.jsonl"];
    /// let mut rows = client.read_batch(&task, inputs, ["output.jsonl", "errors.jsonl"])?;
    /// while let Some((id, result)) = rows.next().await {
    ///     match result {
    ///         Ok(done) => println!("{id}: {:?}", done.value),
    ///         Err(error) => eprintln!("{id} must be sent again: {error}"),
    ///     }
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or a line is damaged or belongs to another batch. The error names
    /// the file and the line, and comes before any row is judged.
    pub fn read_batch<T: Send + Sync + 'static>(
        &self,
        task: &Task<T>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
        results: impl IntoIterator<Item: AsRef<Path>>,
    ) -> io::Result<BatchResults<T>> {
        let mut index = Index::default();
        inputs.into_iter().try_for_each(|path| index.add_inputs(path.as_ref()))?;
        results.into_iter().try_for_each(|path| index.add_results(path.as_ref()))?;

        let (client, task, Index { rows, mut files, .. }) = (self.clone(), task.clone(), index);
        Ok(Box::pin(stream::iter(rows).then(move |(id, found)| {
            let (reply, task) = (client.reply_at(found, &mut files), task.clone());
            async move {
                match reply {
                    Ok(reply) => (id, task.accept(reply).await),
                    Err(error) => (id, Err(error.into())),
                }
            }
        })))
    }

    fn reply_at(&self, found: Option<Found>, files: &mut [Lines]) -> Result<Reply, BackendError> {
        let lost = |why: String| BackendError::new(ErrorKind::Transport, why);
        let found = found.ok_or_else(|| lost("the batch has no result for this id".into()))?;
        let line = files[found.file].read(found.place).map_err(|error| lost(error.to_string()))?;
        let row: ResultRow<'_> = serde_json::from_slice(&line)
            .map_err(|_| lost("a result file changed while it was being read".into()))?;

        let request_id = row.response.as_ref().and_then(|response| response.request_id.clone());
        let hints =
            Hints { request_id: request_id.filter(|id| !id.is_empty()), ..Hints::default() };
        let reply = row.body().and_then(|body| {
            let api = api_of(body);
            let answer = api.decode(body.as_bytes())?;
            Ok(answer.into_reply(&self.0, api, hints.request_id.as_deref()))
        });
        reply.map_err(|fault| fault.explain(&self.0, &hints).error)
    }
}

/// Where each id's result is. The results themselves stay on disk.
#[derive(Default)]
struct Index {
    rows: Vec<(String, Option<Found>)>,
    places: HashMap<String, usize>,
    files: Vec<Lines>,
}

struct Found {
    file: usize,
    place: Range<u64>,
    has_reply: bool,
}

impl Index {
    fn add_inputs(&mut self, path: &Path) -> io::Result<()> {
        Lines::open(path)?.each(|line, _| {
            let row: InputRow = parse(line, "a request")?;
            self.places.entry(row.custom_id).or_insert_with_key(|id| {
                self.rows.push((id.clone(), None));
                self.rows.len() - 1
            });
            Ok(())
        })
    }

    fn add_results(&mut self, path: &Path) -> io::Result<()> {
        let (lines, file) = (Lines::open(path)?, self.files.len());
        lines.each(|line, place| {
            let row: ResultRow<'_> = parse(line, "a result")?;
            if row.response.is_none() && row.error.is_none() {
                return Err("is not a result of a batch".into());
            }
            let foreign = || format!("has the id {:?}, which is in no input file", row.custom_id);
            let known = &mut self.rows[*self.places.get(&row.custom_id).ok_or_else(foreign)?].1;
            let has_reply = row.body().is_ok();
            if has_reply || !known.as_ref().is_some_and(|known| known.has_reply) {
                *known = Some(Found { file, place, has_reply });
            }
            Ok(())
        })?;
        self.files.push(lines);
        Ok(())
    }
}

/// Serde's own message would quote the line.
fn parse<'a, T: Deserialize<'a>>(line: &'a [u8], what: &str) -> Result<T, String> {
    serde_json::from_slice(line.trim_ascii_end()).map_err(|error| {
        if error.is_eof() {
            "is cut short: get the whole file again".into()
        } else {
            format!("is not {what} of a batch")
        }
    })
}

#[derive(Deserialize)]
struct InputRow {
    custom_id: String,
    #[serde(rename = "body")]
    _body: IgnoredAny,
}

#[derive(Deserialize)]
struct ResultRow<'a> {
    custom_id: String,
    #[serde(borrow)]
    response: Option<Response<'a>>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Response<'a> {
    status_code: Option<u16>,
    request_id: Option<String>,
    #[serde(borrow)]
    body: Option<&'a RawValue>,
}

impl<'a> ResultRow<'a> {
    /// The body of a successful response.
    fn body(&self) -> Result<&'a str, Fault> {
        let status = self.response.as_ref().and_then(|response| response.status_code);
        let failed = status.filter(|status| !(200..300).contains(status));
        let body = self.response.as_ref().and_then(|response| response.body);
        let body = body.map_or("", RawValue::get);
        match (&self.error, failed) {
            (Some(error), _) => {
                let report = Report::from_json(error);
                Err(Report { status: failed.or(report.status), ..report }.into())
            }
            (None, Some(status)) => Err(Report::from_body(status, body.as_bytes()).into()),
            (None, None) => Ok(body),
        }
    }
}

/// The client that reads a batch need not be set up like the one that wrote it.
fn api_of(body: &str) -> Api {
    #[derive(Deserialize)]
    struct Head {
        output: Option<IgnoredAny>,
    }
    let has_output = serde_json::from_str(body).is_ok_and(|head: Head| head.output.is_some());
    if has_output { Api::Responses } else { Api::Chat }
}
