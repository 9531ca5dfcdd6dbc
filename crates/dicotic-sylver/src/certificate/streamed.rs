//! Certificates that are too large to hold in memory.
//!
//! The file has two lines of text, and then each member as a record of bits, in the order of their CRC-32. So the
//! verifier keeps only a filter and a thin index, and reads one block of the file for each reply.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use dicotic_base::{Budget, Error, ErrorKind, Result, Stored, replace_file};
use dicotic_semigroups::generators::joined;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::Certificate;
use super::rules::{Root, Sums, check_replies};

const VERSION: u32 = 2;
/// The most bytes that are sorted at once, and that the filter takes. A fuller filter only costs time.
const ROOM: u64 = 64 << 20;
/// The fewest records in a block, and the most blocks.
const BLOCK: u64 = 16;
const MOST_BLOCKS: u64 = 1 << 22;
/// The members that a thread checks in one go.
const RUN: u64 = 4096;

/// What a certificate has been found to prove.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The generators of the position.
    pub position: Vec<u64>,
    /// A winning move, or `None` if the position is P.
    pub winning_move: Option<u64>,
    /// The number of P-positions in the proof.
    pub size: u64,
}

fn record(sums: &Sums) -> impl Iterator<Item = u8> {
    sums.0.iter().flat_map(|word| word.to_le_bytes())
}

fn sums(record: &[u8]) -> Sums {
    Sums(record.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
}

fn room(budget: &Budget) -> u64 {
    budget.memory_limit().map_or(ROOM, |limit| ROOM.min(limit / 8))
}

/// Writes the `members`, each of which fills some words with its elements. They are gone through once for each range
/// of checksums that fits in memory.
pub(crate) fn write<I: Iterator<Item: Fn(&mut [u64])>>(
    path: &Path,
    position: &[u64],
    winning_move: Option<u64>,
    members: impl Fn() -> I,
    budget: &Budget,
) -> Result<()> {
    let words = Root::of(position)?.words();
    let size = members().count() as u64;
    let passes = (size * (8 * words as u64 + 8)).div_ceil(room(budget)).max(1);
    budget.begin("passes", Some(passes));
    let written = replace_file(path, |out| {
        let claim = winning_move.map_or("P".to_owned(), |x| x.to_string());
        writeln!(out, "{} {VERSION}\n{} {claim} {size}", Certificate::FORMAT, joined(position))?;
        for pass in 0..passes {
            let (mut records, mut order, mut own) = (Vec::new(), Vec::new(), Sums::of(&[], words));
            for fill in members() {
                budget.check().map_err(io::Error::other)?;
                fill(&mut own.0);
                let start = records.len();
                records.extend(record(&own));
                let checksum = crc32fast::hash(&records[start..]);
                if (u64::from(checksum) * passes) >> 32 == pass {
                    order.push((checksum, order.len() as u32));
                } else {
                    records.truncate(start);
                }
            }
            order.par_sort_unstable();
            for (_, place) in order {
                out.write_all(&records[place as usize * 8 * words..][..8 * words])?;
            }
            budget.advance(1);
        }
        Ok(())
    });
    written.map_err(|error| budget.poll().err().map_or(error, Error::from))
}

fn damaged(cause: impl ToString) -> Error {
    Error::new(ErrorKind::File, cause.to_string())
}

/// The members of a file.
struct Shelf<'a> {
    path: &'a Path,
    /// Where the first record starts, the bytes in each, and how many there are.
    start: u64,
    width: usize,
    size: u64,
    /// The records in a block, and the checksum of the first of each.
    block: u64,
    firsts: Vec<u32>,
    filter: Vec<u64>,
}

impl Shelf<'_> {
    /// A word of the filter, and the bits that a member sets in it.
    fn marks(&self, sums: &Sums) -> (usize, u64) {
        let hash =
            std::hash::BuildHasher::hash_one(&FxBuildHasher, &sums.0[..]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = [8, 14, 20, 26].iter().fold(0, |bits, shift| bits | 1 << (hash >> shift & 63));
        ((((hash >> 32) * self.filter.len() as u64) >> 32) as usize, bits)
    }

    fn read(&self, file: &mut File, first: u64, end: u64, records: &mut Vec<u8>) -> Result<()> {
        records.resize((end.min(self.size) - first) as usize * self.width, 0);
        let at = SeekFrom::Start(self.start + first * self.width as u64);
        file.seek(at).and_then(|_| file.read_exact(records)).map_err(damaged)
    }

    /// Reads the file through, to check each member and to make the filter and the index.
    fn survey(&mut self, file: &mut impl Read, root: &Root, budget: &Budget) -> Result<()> {
        let (mut record, mut last) = (vec![0; self.width], 0);
        for place in 0..self.size {
            budget.check()?;
            file.read_exact(&mut record).map_err(damaged)?;
            let (member, checksum) = (sums(&record), crc32fast::hash(&record));
            if std::mem::replace(&mut last, checksum) > checksum {
                return Err(damaged(format!(
                    "the file has been changed or damaged: member {} is out of order",
                    place + 1
                )));
            }
            root.check_member(&member)?;
            let (word, bits) = self.marks(&member);
            self.filter[word] |= bits;
            self.firsts.extend(place.is_multiple_of(self.block).then_some(checksum));
        }
        Ok(())
    }

    /// For one thread, with a file of its own.
    fn finder(&self) -> Result<impl FnMut(&Sums) -> Result<bool>> {
        let mut file = File::open(self.path).map_err(damaged)?;
        let (mut wanted, mut records) = (Vec::new(), Vec::new());
        Ok(move |sums: &Sums| {
            let (word, bits) = self.marks(sums);
            if !self.filter[word] & bits != 0 {
                return Ok(false);
            }
            wanted.clear();
            wanted.extend(record(sums));
            let checksum = crc32fast::hash(&wanted);
            let after = self.firsts.partition_point(|&first| first < checksum);
            let end = after + self.firsts[after..].iter().take_while(|&&first| first == checksum).count();
            self.read(
                &mut file,
                after.saturating_sub(1) as u64 * self.block,
                end as u64 * self.block,
                &mut records,
            )?;
            Ok(records.chunks(self.width).any(|record| record == wanted))
        })
    }
}

/// The claim in the second line.
fn claim(line: &str) -> Option<Verified> {
    let [position, winner, size] = Vec::from_iter(line.split_whitespace())[..] else { return None };
    Some(Verified {
        position: position.split(',').map(|n| n.parse().ok()).collect::<Option<_>>()?,
        winning_move: if winner == "P" { None } else { Some(winner.parse().ok()?) },
        size: size.parse().ok()?,
    })
}

fn verify(path: &Path, mut file: BufReader<File>, budget: &Budget) -> Result<Verified> {
    let mut header = String::new();
    for _ in 0..2 {
        file.by_ref().take(1 << 20).read_line(&mut header).map_err(damaged)?;
    }
    let (version, line) = header[Certificate::FORMAT.len()..]
        .split_once('\n')
        .ok_or_else(|| damaged("it ends in its first line"))?;
    if version.trim() != VERSION.to_string() {
        return Err(damaged(format!(
            "its format is version {}, and this program reads up to {VERSION}",
            version.trim()
        )));
    }
    let claim =
        claim(line).ok_or_else(|| damaged("its second line is not a position, a claim and a count"))?;
    let root = Root::of(&claim.position)?;
    let (start, width, size) = (header.len() as u64, 8 * root.words(), claim.size);
    if size.checked_mul(width as u64) != Some(path.metadata().map_err(damaged)?.len() - start) {
        return Err(damaged(format!("the file is cut short or damaged: it does not hold {size} members")));
    }
    let filter = vec![0; (size / 2).clamp(1, room(budget) / 8) as usize];
    let block = BLOCK.max(size.div_ceil(MOST_BLOCKS));
    let mut shelf = Shelf { path, start, width, size, block, firsts: Vec::new(), filter };
    shelf.survey(&mut file, &root, budget)?;
    root.check_claim(claim.winning_move, &mut shelf.finder()?)?;

    budget.begin("positions", Some(size));
    let check = |run: u64| {
        let (mut records, mut is_member) = (Vec::new(), shelf.finder()?);
        shelf.read(&mut File::open(path).map_err(damaged)?, run * RUN, (run + 1) * RUN, &mut records)?;
        records.chunks(width).try_for_each(|record| check_replies(&sums(record), &mut is_member, budget))
    };
    (0..size.div_ceil(RUN)).into_par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))?;
    Ok(claim)
}

impl Certificate {
    /// Checks the file at `path`, on all threads. One that was [streamed](crate::Solver::certify_to) is checked within
    /// about 80 MiB, however large it is.
    ///
    /// # Errors
    /// A file error that names the first fault.
    pub fn verify_file(path: &Path, budget: &Budget) -> Result<Verified> {
        let file = path.is_file().then(|| File::open(path).ok()).flatten().map(BufReader::new);
        if let Some(mut file) = file
            && file.fill_buf().is_ok_and(|start| start.starts_with(Certificate::FORMAT.as_bytes()))
        {
            return verify(path, file, budget).map_err(|error| error.within(path.display()));
        }
        let certificate = Certificate::load(path)?;
        certificate.verify(budget).map_err(|error| error.within(path.display()))?;
        let Certificate { position, winning_move, members } = certificate;
        Ok(Verified { position, winning_move, size: members.len() as u64 })
    }
}
