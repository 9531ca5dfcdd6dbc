//! Files that the program writes and reads back: checkpoints, certificates and results.

use std::io::{self, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Error, ErrorKind, Result};

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u32,
    /// Of the text of `data`.
    crc32: u32,
    #[serde(borrow)]
    data: &'a RawValue,
}

/// Data that is kept as one JSON object with a format name, a version and a checksum.
pub trait Stored: Serialize + DeserializeOwned {
    /// The name of the format.
    const FORMAT: &'static str;
    /// The version that is written, and the latest that is read.
    const VERSION: u32;

    /// The content of the file.
    fn to_json(&self) -> Result<String> {
        let envelope = |data: Box<RawValue>| {
            let crc32 = checksum(&data);
            serde_json::to_string(&Envelope {
                format: Self::FORMAT,
                version: Self::VERSION,
                crc32,
                data: &data,
            })
        };
        serde_json::value::to_raw_value(self).and_then(envelope).map_err(|error| failure(error.to_string()))
    }

    /// Reads the content of a file. Another format, a newer version or damage is refused.
    fn from_json(text: &str) -> Result<Self> {
        let damaged =
            |error: serde_json::Error| failure(format!("this is not a whole {} file: {error}", Self::FORMAT));
        let envelope: Envelope =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        if envelope.format != Self::FORMAT {
            return Err(failure(format!("this is a {} file, not a {} file", envelope.format, Self::FORMAT)));
        }
        if envelope.version > Self::VERSION {
            return Err(failure(format!(
                "its format is version {}, and this program reads up to {}",
                envelope.version,
                Self::VERSION
            )));
        }
        if checksum(envelope.data) != envelope.crc32 {
            return Err(failure("the file has been changed or damaged: its checksum is wrong".to_owned()));
        }
        serde_json::from_str(envelope.data.get()).map_err(damaged)
    }

    /// Replaces the file at `path` in one step, so that a crash leaves the old one or the new.
    fn save(&self, path: &Path) -> Result<()> {
        let text = self.to_json()?;
        replace_file(path, |out| writeln!(out, "{text}"))
    }

    /// Reads the file at `path`, and leaves it as it is.
    fn load(path: &Path) -> Result<Self> {
        let read = || {
            if path.metadata()?.is_file() {
                std::fs::read_to_string(path)
            } else {
                Err(io::Error::other("it is not a file"))
            }
        };
        let text = read().map_err(|error| failure(format!("could not read {}: {error}", path.display())))?;
        Self::from_json(&text).map_err(|error| error.within(path.display()))
    }
}

/// Replaces the file at `path` in one step with what `write` writes, so that a crash leaves the old
/// file or the new.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let replace = || -> io::Result<()> {
        let mut options = tempfile::Builder::new();
        #[cfg(unix)]
        options.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        if path.exists() && !path.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let file =
            options.prefix(".dicotic").tempfile_in(std::path::absolute(path)?.parent().unwrap_or(path))?;
        let mut out = io::BufWriter::new(file);
        write(&mut out)?;
        let file = out.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    replace().map_err(|error| failure(format!("could not write {}: {}", path.display(), cause(&error))))
}

/// White space is left out, since new line endings or indentation are no damage.
fn checksum(data: &RawValue) -> u32 {
    crc32fast::hash(&data.get().bytes().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<u8>>())
}

fn failure(message: String) -> Error {
    Error::new(ErrorKind::File, message)
}

/// The error's own text would name the temporary file.
fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "its directory does not exist".to_owned(),
        io::ErrorKind::InvalidInput => "it is not a plain file".to_owned(),
        kind => kind.to_string(),
    }
}
