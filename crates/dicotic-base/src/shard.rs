//! One of several equal shares of a long computation.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind, Result};

/// Share I of N, written `I/N`, with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Share `index` of `count`, unless `index` is not from 1 to `count`.
    pub fn new(index: u32, count: u32) -> Result<Shard> {
        let valid = (1..=count).contains(&index).then_some(Shard { index, count });
        valid.ok_or_else(|| {
            Error::domain(format!(
                "there is no shard {index}/{count}: shards are numbered from 1 to their count"
            ))
        })
    }

    /// The I of I/N.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The N of I/N.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Fails unless `shards` are all the shares of one piece of work, each once.
    pub fn check_complete(shards: impl IntoIterator<Item = Shard>) -> Result<()> {
        let mut shards: Vec<Shard> = shards.into_iter().collect();
        shards.sort_unstable();
        let count = shards.first().map_or(1, |shard| shard.count);
        let mismatched = shards
            .iter()
            .find(|shard| shard.count != count)
            .map(|shard| format!("shard {shard} does not match shard {}", shards[0]));
        let doubled = || {
            shards
                .windows(2)
                .find(|pair| pair[0] == pair[1])
                .map(|pair| format!("shard {} is given twice", pair[0]))
        };
        let missing = || {
            (1..=count)
                .find(|&index| shards.get(index as usize - 1) != Some(&Shard { index, count }))
                .map(|index| format!("shard {index}/{count} is missing"))
        };
        mismatched
            .or_else(doubled)
            .or_else(missing)
            .map_or(Ok(()), |fault| Err(Error::new(ErrorKind::File, fault)))
    }

    /// This shard's share of `tasks`.
    pub fn select<T>(self, tasks: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        tasks.skip(self.index as usize - 1).step_by(self.count as usize)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;
    fn from_str(text: &str) -> Result<Shard> {
        let parts = text
            .split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        let (index, count) = parts.ok_or_else(|| Error::syntax("a shard is written I/N, as in 2/8"))?;
        Shard::new(index, count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;
    fn try_from(text: String) -> Result<Shard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
