//! A JSON Lines file that is its own checkpoint: an input is done once it has a whole line.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use fs4::{FileExt, TryLockError};
use serde::{Deserialize, Serialize};

use crate::support::Result;

pub(crate) struct Ledger(File);

#[derive(Deserialize)]
struct Key {
    file: String,
}

impl Ledger {
    /// Adds the inputs that have a line to `done`, and cuts off a last line that a kill tore.
    ///
    /// The file stays locked until the process ends, however it ends.
    pub(crate) fn open(path: &Path, done: &mut HashSet<String>) -> Result<Self> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        FileExt::try_lock(&file).map_err(|error| match error {
            TryLockError::WouldBlock => format!("{}: another run is writing to it", path.display()),
            TryLockError::Error(error) => format!("{}: {error}", path.display()),
        })?;
        let (mut reader, mut line, mut length) = (BufReader::new(&file), Vec::new(), 0);
        for number in 1.. {
            line.clear();
            if reader.read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let row = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            let is_ended = line.ends_with(b"\n");
            match serde_json::from_slice(row) {
                Ok(Key { file }) => _ = done.insert(file),
                Err(_) if !is_ended => return Ok(file.set_len(length).map(|()| Self(file))?),
                Err(_) if row.is_empty() => {}
                Err(_) => {
                    return Err(format!("{}: line {number} is damaged", path.display()).into());
                }
            }
            if !is_ended {
                file.write_all(b"\n")?;
                break;
            }
            length += line.len() as u64;
        }
        Ok(Self(file))
    }

    /// Nothing is buffered, so a kill or a power cut loses only the calls that are under way.
    pub(crate) fn append(&self, row: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(row)?;
        line.push(b'\n');
        (&self.0).write_all(&line)?;
        self.0.sync_data()
    }
}
