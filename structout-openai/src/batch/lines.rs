//! A JSON Lines file, read in order once and then row by row.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::in_file;

pub(super) struct Lines {
    path: PathBuf,
    file: File,
}

impl Lines {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), file: File::open(path).map_err(in_file(path))? })
    }

    /// Gives `visit` each line that is not blank, with its place in the file. If `visit` says what
    /// is wrong with one, the error adds the line's number.
    pub(super) fn each(
        &self,
        mut visit: impl FnMut(&[u8], Range<u64>) -> Result<(), String>,
    ) -> io::Result<()> {
        let (mut reader, mut line, mut end) = (BufReader::new(&self.file), Vec::new(), 0);
        for number in 1_u64.. {
            line.clear();
            match reader.read_until(b'\n', &mut line).map_err(in_file(&self.path))? {
                0 => break,
                length => end += length as u64,
            }
            let row = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            let verdict = match row {
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                    Err("is UTF-16: save it as UTF-8".to_owned())
                }
                _ if row.trim_ascii().is_empty() => Ok(()),
                _ => visit(row, end - row.len() as u64..end),
            };
            verdict.map_err(|why| {
                let message = format!("{}: line {number} {why}", self.path.display());
                io::Error::new(ErrorKind::InvalidData, message)
            })?;
        }
        Ok(())
    }

    pub(super) fn read(&mut self, place: Range<u64>) -> io::Result<Vec<u8>> {
        let mut row = Vec::new();
        self.file
            .seek(SeekFrom::Start(place.start))
            .and_then(|_| (&self.file).take(place.end - place.start).read_to_end(&mut row))
            .map_err(in_file(&self.path))?;
        Ok(row)
    }
}
