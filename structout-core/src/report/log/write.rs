//! Writing the log.

use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::entry::Entry;
use crate::report::{invisible, lines, lock};
use crate::{Observation, Observer, Outcome};

/// Appends a line of JSON for each call that failed or had to ask again.
///
/// A line holds the model's raw replies, so the log is as private as the inputs. Give a clone to
/// [`Extractor::observe`](crate::Extractor::observe). A write that fails leaves the call alone: it
/// is a `tracing` error, and [`check`](Self::check) reports it.
#[derive(Clone)]
pub struct FailureLog {
    sink: Arc<Mutex<Sink>>,
    every_call: bool,
    with_input: bool,
}

struct Sink {
    out: Box<dyn Write + Send>,
    /// The output may end inside a line.
    torn: bool,
    lost: u64,
    last_error: Option<io::Error>,
}

impl FailureLog {
    /// Appends to the file at `path`, which is created if need be. On Unix, only its owner can
    /// read it from then on.
    ///
    /// # Errors
    /// If the file cannot be opened, or cannot be made private.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let opened = open_private(path).and_then(|file| Ok((is_torn(&file)?, file)));
        let (torn, file) = opened.map_err(|error| lines::named(path, &error))?;
        let log = Self::to_writer(file);
        lock(&log.sink).torn = torn;
        Ok(log)
    }

    /// Writes to `out`, such as a rotating file. Each line is written in one piece and flushed.
    pub fn to_writer(out: impl Write + Send + 'static) -> Self {
        let sink = Sink { out: Box::new(out), torn: false, lost: 0, last_error: None };
        Self { sink: Arc::new(Mutex::new(sink)), every_call: false, with_input: false }
    }

    /// Logs the good calls too, so that a [`Replay`](super::Replay) sees all that a change breaks.
    #[must_use]
    pub fn every_call(self) -> Self {
        Self { every_call: true, ..self }
    }

    /// Logs each call's input too.
    #[must_use]
    pub fn with_input(self) -> Self {
        Self { with_input: true, ..self }
    }

    /// Whether every line since the last check was written.
    ///
    /// # Errors
    /// With the number of lines that were lost, and the latest cause.
    pub fn check(&self) -> io::Result<()> {
        let mut sink = lock(&self.sink);
        let Some(error) = sink.last_error.take() else { return Ok(()) };
        let lost = std::mem::take(&mut sink.lost);
        let message = format!("the failure log lost {lost} of its lines: {error}");
        Err(io::Error::new(error.kind(), message))
    }
}

impl Observer for FailureLog {
    fn observe(&self, call: &Observation<'_>) {
        let went_well = matches!(call.record().outcome(), Outcome::FirstTry | Outcome::Repaired);
        if self.every_call || !went_well {
            let json = serde_json::to_string(&Entry::new(call, self.with_input));
            let line = invisible::show(&json.expect("an entry is plain data"));
            lock(&self.sink).append(&line);
        }
    }
}

impl Sink {
    /// One write to a file in append mode also keeps other processes' lines apart.
    fn append(&mut self, line: &str) {
        let text = [if self.torn { "\n" } else { "" }, line, "\n"].concat();
        let written = self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush());
        self.torn = written.is_err();
        if let Err(error) = written {
            tracing::error!(%error, "cannot write to the failure log");
            self.lost += 1;
            self.last_error = Some(error);
        }
    }
}

impl fmt::Debug for FailureLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FailureLog")
            .field("every_call", &self.every_call)
            .field("with_input", &self.with_input)
            .finish_non_exhaustive()
    }
}

fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).append(true).create(true);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};

        const OWNER_ONLY: u32 = 0o600;
        let file = options.mode(OWNER_ONLY).open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.permissions().mode() & 0o077 != 0 {
            file.set_permissions(PermissionsExt::from_mode(OWNER_ONLY))?;
        }
        Ok(file)
    }
    #[cfg(not(unix))]
    options.open(path)
}

/// Whether an earlier process died in the middle of a line.
fn is_torn(mut file: &File) -> io::Result<bool> {
    let mut last = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    Ok(&last != b"\n")
}
