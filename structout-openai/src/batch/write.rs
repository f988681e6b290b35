//! Writing a batch's input files.

use std::collections::HashSet;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;
use structout_core::backend::Request;

use super::in_file;
use crate::Client;

/// OpenAI's limits on one input file.
const MOST_ROWS: usize = 50_000;
const MOST_BYTES: u64 = 200_000_000;

impl Client {
    /// Starts writing input files for OpenAI's Batch API into `folder`, which is made if need be.
    ///
    /// ```no_run
    /// # use structout_core::Extractor;
    /// # let client = structout_openai::Client::from_env("openai/gpt-4o-mini")?;
    /// let cities = Extractor::new(client.clone()).task::<Vec<String>>().system("List the cities.");
    /// let mut batch = client.write_batch("batch");
    /// batch.add("trip-1", &cities.request("I flew from Oslo to Lima.")?)?;
    /// let files_to_upload = batch.finish()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_batch(&self, folder: impl Into<PathBuf>) -> BatchWriter {
        BatchWriter {
            // A batch has one endpoint, whatever the client's other calls learn meanwhile.
            client: self.clone().api(self.0.current_api()),
            folder: folder.into(),
            most_rows: MOST_ROWS,
            most_bytes: MOST_BYTES,
            ids: HashSet::new(),
            paths: Vec::new(),
            current: None,
        }
    }
}

/// Writes requests into `batch-001.jsonl`, `batch-002.jsonl` and so on, each within the API's
/// limits. It never overwrites a file, but takes the next free number.
#[must_use = "`finish` gives the files to upload"]
pub struct BatchWriter {
    client: Client,
    folder: PathBuf,
    most_rows: usize,
    most_bytes: u64,
    ids: HashSet<String>,
    paths: Vec<PathBuf>,
    current: Option<InputFile>,
}

impl BatchWriter {
    /// Limits each file to other than OpenAI's 50,000 rows and 200 MB, as a smaller queue may need.
    pub fn limits(mut self, rows: usize, bytes: u64) -> Self {
        (self.most_rows, self.most_bytes) = (rows, bytes);
        self
    }

    /// Adds a request from [`Task::request`](structout_core::Task::request), under the id by which
    /// its result comes back.
    ///
    /// # Errors
    ///
    /// With [`ErrorKind::InvalidInput`] if the id is blank or taken, or the request fits in no
    /// file; with another kind if writing fails. The row is then left out, and the files stay valid.
    pub fn add(&mut self, id: impl Into<String>, request: &Request) -> io::Result<()> {
        let id = id.into();
        let refuse = |why: &dyn fmt::Display| {
            io::Error::new(ErrorKind::InvalidInput, format!("the row {id:?} was left out: {why}"))
        };
        if id.trim().is_empty() || self.ids.contains(&id) {
            return Err(refuse(&"each row needs an id of its own"));
        }
        let body = self.client.body(request).map_err(|error| refuse(&error))?;
        let (quoted, route) = (Value::from(id.as_str()), self.client.0.current_api().path());
        let row =
            format!(r#"{{"custom_id":{quoted},"method":"POST","url":"/v1{route}","body":{body}}}"#)
                + "\n";
        let (size, limit) = (row.len() as u64, self.most_bytes);
        if size > limit {
            return Err(refuse(&format!("it has {size} bytes, and a file may have {limit}")));
        }
        self.file_with_room(size)?.append(&row)?;
        self.ids.insert(id);
        Ok(())
    }

    /// The files that were written, once they are on disk. Each is one batch.
    ///
    /// # Errors
    ///
    /// If the last file cannot be saved.
    pub fn finish(self) -> io::Result<Vec<PathBuf>> {
        self.current.as_ref().map_or(Ok(()), InputFile::save)?;
        Ok(self.paths)
    }

    fn file_with_room(&mut self, size: u64) -> io::Result<&mut InputFile> {
        let file = match self.current.take() {
            Some(file) if file.rows < self.most_rows && file.bytes + size <= self.most_bytes => {
                file
            }
            full => {
                full.as_ref().map_or(Ok(()), InputFile::save)?;
                let file = InputFile::create(&self.folder, self.paths.len() + 1)?;
                self.paths.push(file.path.clone());
                file
            }
        };
        Ok(self.current.insert(file))
    }
}

impl fmt::Debug for BatchWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchWriter")
            .field("rows", &self.ids.len())
            .field("files", &self.paths)
            .finish_non_exhaustive()
    }
}

struct InputFile {
    path: PathBuf,
    file: File,
    rows: usize,
    bytes: u64,
}

impl InputFile {
    fn create(folder: &Path, mut number: usize) -> io::Result<Self> {
        fs::create_dir_all(folder).map_err(in_file(folder))?;
        let mut options = File::options();
        options.append(true).create_new(true);
        // The rows hold the user's text.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        loop {
            let path = folder.join(format!("batch-{number:03}.jsonl"));
            match options.open(&path) {
                Ok(file) => return Ok(Self { path, file, rows: 0, bytes: 0 }),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(in_file(&path)(error)),
            }
        }
    }

    fn append(&mut self, row: &str) -> io::Result<()> {
        if let Err(error) = self.file.write_all(row.as_bytes()) {
            // Half a row would make the provider refuse the whole file.
            return self.file.set_len(self.bytes).and(Err(error)).map_err(in_file(&self.path));
        }
        self.rows += 1;
        self.bytes += row.len() as u64;
        Ok(())
    }

    fn save(&self) -> io::Result<()> {
        self.file.sync_all().map_err(in_file(&self.path))
    }
}
