//! A search's checkpoint is its P-positions, and the last rows of the automaton. They are facts, so they serve any
//! later search.
//!
//! The file is a header line, then each position as its modulus and its Kunz coordinates in LEB128, then each
//! run as a 0 and six such lists, then the CRC-32 of those bytes, little-endian. It is streamed, since it may fill most of memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use dicotic_base::{Error, ErrorKind, Result, replace_file};

use dicotic_semigroups::apery::Apery;

use super::automaton::{Rows, Runs};

const FORMAT: &str = "dicotic-sylver-checkpoint";
const VERSION: u32 = 2;

pub(super) enum Entry {
    P(Apery),
    Run(Apery, Rows),
}

pub(super) fn write(path: &Path, p_positions: impl Iterator<Item = Apery>, runs: &Runs) -> Result<()> {
    replace_file(path, |out| {
        writeln!(out, "{FORMAT} {VERSION}")?;
        let (mut checksum, mut bytes) = (crc32fast::Hasher::new(), Vec::new());
        let mut write_list = |length: usize, numbers: &mut dyn Iterator<Item = u64>| {
            bytes.clear();
            for number in [length as u64].into_iter().chain(numbers) {
                leb128::write::unsigned(&mut bytes, number)?;
            }
            checksum.update(&bytes);
            out.write_all(&bytes)
        };
        for position in p_positions {
            write_list(position.0.len(), &mut position.kunz())?;
        }
        for (root, rows) in runs {
            for list in [Vec::new(), root.kunz().collect()].into_iter().chain(rows.to_lists()) {
                write_list(list.len(), &mut list.into_iter())?;
            }
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    })
}

/// The positions' bytes, once the header and the checksum are found right.
fn open(path: &Path) -> io::Result<io::Take<BufReader<File>>> {
    if !path.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let (mut file, mut header) = (BufReader::new(File::open(path)?), Vec::new());
    file.by_ref().take(64).read_until(b'\n', &mut header)?;
    match String::from_utf8_lossy(&header)
        .strip_prefix(FORMAT)
        .and_then(|version| version.trim().parse().ok())
    {
        Some(1..=VERSION) => {}
        Some(version) => {
            return Err(io::Error::other(format!(
                "its format is version {version}, and this program reads up to {VERSION}"
            )));
        }
        None => return Err(io::Error::other(format!("this is not a {FORMAT} file"))),
    }
    let length = path.metadata()?.len().saturating_sub(header.len() as u64 + 4);
    let (mut body, mut checksum, mut stated) = (file.take(length), crc32fast::Hasher::new(), Vec::new());
    while let block @ [_, ..] = body.fill_buf()? {
        checksum.update(block);
        let read = block.len();
        body.consume(read);
    }
    let mut file = body.into_inner();
    file.read_to_end(&mut stated)?;
    if stated != checksum.finalize().to_le_bytes() {
        return Err(io::Error::other("the file has been changed or damaged: its checksum is wrong"));
    }
    file.seek(io::SeekFrom::Start(header.len() as u64))?;
    Ok(file.take(length))
}

pub(super) fn read(path: &Path, mut learn: impl FnMut(Entry) -> Result<()>) -> Result<()> {
    let refusal = |cause: String| Error::new(ErrorKind::File, cause).within(path.display());
    let damaged = || refusal("it holds something that is not a position".to_owned());
    let semigroup = |kunz: Vec<u64>| match kunz[..] {
        [0, (1..), ..] | [0] if kunz.iter().all(|&gaps| gaps < 1 << 30) => {
            Ok(Apery::from_kunz(kunz.into_iter()))
        }
        _ => Err(damaged()),
    };
    let mut body = open(path).map_err(|error| refusal(error.to_string()))?;
    while body.limit() > 0 {
        let mut list = || {
            let mut number = || leb128::read::unsigned(&mut body).map_err(|_| damaged());
            (0..number()?).map(|_| number()).collect::<Result<Vec<u64>>>()
        };
        let first = list()?;
        learn(match first.len() {
            0 => {
                let root = semigroup(list()?)?;
                Entry::Run(
                    root,
                    Rows::from_lists([list()?, list()?, list()?, list()?, list()?]).ok_or_else(damaged)?,
                )
            }
            1 => return Err(damaged()),
            _ => Entry::P(semigroup(first)?),
        })?;
    }
    Ok(())
}
