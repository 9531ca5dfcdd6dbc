//! Text files as editors and shells save them: UTF-8 or UTF-16, with or without a byte-order mark,
//! and with any of the three line endings.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use dicotic_base::{Budget, Error, ErrorKind, Result};
use dicotic_notation::MAX_TEXT;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes of a file that is read whole.
const MAX_FILE: usize = 512 << 20;

/// The lines of a file, each given as soon as it has arrived.
///
/// A line that is not text is an error of its own. After a failure to read, the lines end.
pub struct Lines {
    name: String,
    reader: Box<dyn BufRead>,
    after_return: bool,
}

impl Lines {
    /// Opens `path`, or standard input if it is `-`.
    pub fn open(path: &Path) -> Result<Lines> {
        let standard = path == Path::new("-");
        let name = name_of(path);
        let open = || {
            decoded(if standard {
                Box::new(io::stdin().lock())
            } else {
                Box::new(BufReader::new(File::open(path)?))
            })
        };
        Ok(Lines { reader: open().map_err(|error| unreadable(&name, &error))?, name, after_return: false })
    }

    /// The name by which messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next line without its ending. One that is too long is cut just past the limit.
    fn bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end =
                buffer[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map(|end| start + end);
            line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                return Ok(Some(line));
            }
            if line.len() > MAX_TEXT {
                // It may never end, so nothing after it is read.
                self.reader = Box::new(io::empty());
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        Some(match self.bytes().transpose()? {
            Ok(line) if line.len() > MAX_TEXT => {
                Err(Error::limit(format!("a line may be at most {} MiB long", MAX_TEXT >> 20)))
            }
            Ok(line) => String::from_utf8(line).map_err(|_| not_text()),
            Err(error) => {
                self.reader = Box::new(io::empty());
                Err(unreadable(&self.name, &error))
            }
        })
    }
}

/// The whole of the file `path`, or of standard input if it is `-`. UTF-16 has become UTF-8, and nothing is checked.
pub fn read_bytes(path: &Path, budget: &Budget) -> Result<Vec<u8>> {
    let Lines { name, mut reader, .. } = Lines::open(path)?;
    let mut bytes = Vec::new();
    while reader.by_ref().take(1 << 24).read_to_end(&mut bytes).map_err(|error| unreadable(&name, &error))?
        > 0
    {
        budget.poll()?;
        if bytes.len() > MAX_FILE {
            return Err(Error::limit(format!("{name} is larger than the limit of {} MiB", MAX_FILE >> 20)));
        }
    }
    Ok(bytes)
}

/// The same as text.
pub fn read_text(path: &Path, budget: &Budget) -> Result<String> {
    String::from_utf8(read_bytes(path, budget)?).map_err(|error| {
        let line = 1 + error.as_bytes()[..error.utf8_error().valid_up_to()]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        not_text().within(format!("{}: line {line}", name_of(path)))
    })
}

fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

fn not_text() -> Error {
    Error::syntax("this line is not UTF-8 text").with_help("save the file as UTF-8")
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(ErrorKind::File, format!("could not read {name}: {error}"))
}

/// The reader as UTF-8, without its byte-order mark.
fn decoded(mut reader: Box<dyn BufRead>) -> io::Result<Box<dyn BufRead>> {
    // The decoder waits for three bytes, and whoever has just typed `1` and Enter waits for the answer.
    if reader.fill_buf()?.len() < 3 {
        return Ok(reader);
    }
    Ok(Box::new(BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader),
    )))
}

impl std::fmt::Debug for Lines {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lines").finish_non_exhaustive()
    }
}
