//! The files of OpenAI's Batch API. Uploading them and creating the batch is left to the user.

mod lines;
mod read;
mod write;

use std::io;
use std::path::Path;

pub use read::BatchResults;
pub use write::BatchWriter;

/// Names the file in an error of the system's.
fn in_file(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
