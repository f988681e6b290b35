//! JSON Lines, as people save it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The format of logs and case files. It rises only with a change that older code would misread.
pub(super) const VERSION: u64 = 1;

pub(super) struct Line<'a> {
    pub(super) number: usize,
    bytes: &'a [u8],
}

impl Line<'_> {
    pub(super) fn json<T: DeserializeOwned>(&self) -> io::Result<T> {
        if !self.bytes.trim_ascii_start().starts_with(b"{") {
            return Err(self.fault("expected one JSON object on each line"));
        }
        let text = str::from_utf8(self.bytes).map_err(|_| self.fault("save the file as UTF-8"))?;
        serde_json::from_str(text).map_err(|error| {
            let why = error.to_string().replace(" at line 1 column ", " at column ");
            let hint = if error.is_eof() {
                "; each object must end on its own line"
            } else if text.contains('\r') {
                "; lines must end with LF or CRLF, not CR alone"
            } else {
                ""
            };
            self.fault(format_args!("{why}{hint}"))
        })
    }

    pub(super) fn fault(&self, why: impl Display) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {}: {why}", self.number))
    }

    /// A later format may differ in any other way, so this is asked first.
    fn check_version(&self) -> io::Result<()> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match self.json() {
            Ok(Versioned { version }) if version != VERSION => Err(self.fault(format_args!(
                "the format has version {version}, and this release reads version {VERSION}"
            ))),
            _ => Ok(()),
        }
    }
}

/// Visits each line that is not blank.
pub(super) fn each(
    source: impl BufRead,
    mut visit: impl FnMut(Line<'_>) -> io::Result<()>,
) -> io::Result<()> {
    for (bytes, number) in source.split(b'\n').zip(1..) {
        let bytes = bytes?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_end();
        let line = Line { number, bytes };
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes {
            return Err(line.fault("the file is UTF-16: save it as UTF-8"));
        }
        if !bytes.is_empty() {
            line.check_version()?;
            visit(line)?;
        }
    }
    Ok(())
}

/// Lets `read` have the file, and names it in any error.
pub(super) fn in_file<T>(
    path: &Path,
    read: impl FnOnce(BufReader<File>) -> io::Result<T>,
) -> io::Result<T> {
    File::open(path).map(BufReader::new).and_then(read).map_err(|error| named(path, &error))
}

pub(super) fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
