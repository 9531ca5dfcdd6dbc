//! Octal and hexadecimal codes, subtraction sets and the classics' names.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Error, Result};
use num_traits::{CheckedSub, ToPrimitive, Zero};

use super::extended::Code;
use crate::Impartial;

/// The most moves in a subtraction set or digits in a code, and the most beans in a move.
const MAX_MOVES: usize = 10_000;
const MAX_TAKEN: u64 = 10_000_000;

const CLASSICS: [(&str, &str); 7] = [
    ("kayles", "0.77"),
    ("dawsonskayles", "0.07"),
    ("dawsonschess", "0.137"),
    ("officers", "0.6"),
    ("treblecross", "0.007"),
    ("guiles", "0.15"),
    ("doublekayles", "0.7777"),
];

/// The rules of a heap game.
///
/// It is read from an octal code such as `0.77` or `4.12`, a subtraction set such as `{1,3,4}`, or
/// a name: `nim`, `grundy`, `kayles`, `dawsons-kayles`, `dawsons-chess`, `officers`, `treblecross`,
/// `guiles` or `double-kayles`. Digit k of a code is about taking k beans: its bit 1 allows that to
/// leave nothing, 2 one heap, 4 two heaps, and 8 three heaps, as in the hexadecimal `0.3F`. Last digits in
/// brackets repeat for ever, as in `0.1(07)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapGame {
    kind: Kind,
    /// The numbers that may be taken so as to leave no heap, one, and two. Each list ascends.
    pub(super) clears: Vec<usize>,
    pub(super) takes: Vec<usize>,
    pub(super) splits: Vec<usize>,
    /// For a code that is not octal or does not end. The lists are then empty.
    pub(super) extended: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Nim,
    Grundy,
    Octal,
    Subtraction,
}

impl HeapGame {
    /// The game in which a move takes one of these numbers of beans.
    ///
    /// # Errors
    /// Unless they are from 1 to 10,000,000, and at most 10,000 in number.
    pub fn subtraction(set: impl IntoIterator<Item = u64>) -> Result<HeapGame> {
        let set: std::collections::BTreeSet<u64> = set.into_iter().collect();
        if set.contains(&0) {
            return Err(Error::domain("a move must take at least one bean"));
        } else if set.len() > MAX_MOVES || set.last() > Some(&MAX_TAKEN) {
            return Err(Error::limit(format!(
                "a subtraction set may hold {MAX_MOVES} numbers up to {MAX_TAKEN}"
            )));
        }
        let takes: Vec<usize> = set.into_iter().map(|n| n as usize).collect();
        Ok(HeapGame {
            kind: Kind::Subtraction,
            clears: takes.clone(),
            takes,
            splits: Vec::new(),
            extended: None,
        })
    }

    fn with_no_lists(kind: Kind) -> HeapGame {
        HeapGame { kind, clears: Vec::new(), takes: Vec::new(), splits: Vec::new(), extended: None }
    }

    /// `start` is where the code stands in the text that was read.
    fn octal(code: &str, start: usize) -> Result<HeapGame> {
        let (before, after) = code.split_once(['.', '·']).unwrap_or((code, ""));
        if !matches!(before, "" | "0" | "4" | "8" | "C" | "c") || before.is_empty() && after.is_empty() {
            let error =
                Error::syntax("an octal code starts with 0. or 4., and a hexadecimal one may with 8. or C.")
                    .at(start..start + before.len());
            return Err(error.with_help(
                "write a code such as 0.77, a subtraction set such as {1,3,4}, or a name such as kayles",
            ));
        } else if after.len() > MAX_MOVES {
            return Err(Error::limit(format!("an octal code may have {MAX_MOVES} digits")));
        }
        let code = Code::read(before, after, start + code.len() - after.len())?;
        Ok(match code.as_octal() {
            Some(digits) => {
                let [clears, takes, splits] =
                    [1, 2, 4].map(|bit| (0..digits.len()).filter(|&k| digits[k] & bit != 0).collect());
                HeapGame { kind: Kind::Octal, clears, takes, splits, extended: None }
            }
            None if code.is_nim() => HeapGame::with_no_lists(Kind::Nim),
            None => HeapGame { extended: Some(code), ..HeapGame::with_no_lists(Kind::Octal) },
        })
    }

    pub(crate) fn is_nim(&self) -> bool {
        self.kind == Kind::Nim
    }

    /// In Grundy's game the two parts must differ.
    pub(super) fn allows_equal_parts(&self) -> bool {
        self.kind != Kind::Grundy
    }

    /// Whether its code is hexadecimal, or does not end.
    pub(crate) fn is_extended(&self) -> bool {
        self.extended.is_some()
    }

    /// The most heaps that a move leaves, but at least one.
    pub(super) fn most_parts(&self) -> usize {
        self.extended.as_ref().map_or(1 + usize::from(!self.splits.is_empty()), Code::most_parts)
    }

    /// Whether the theorem of Guy and Smith covers it, so that enough values can prove a period.
    pub fn has_periodicity_theorem(&self) -> bool {
        !self.is_nim() && self.allows_equal_parts() && self.extended.as_ref().is_none_or(Code::ends)
    }

    /// The most beans that a move takes, if the code ends.
    pub(super) fn reach(&self) -> usize {
        if let Some(code) = &self.extended {
            return code.written_length();
        }
        [&self.clears, &self.takes, &self.splits]
            .into_iter()
            .filter_map(|list| list.last().copied())
            .max()
            .unwrap_or(0)
    }

    /// The greatest smaller part when `beans` are split.
    pub(super) fn last_part(&self, beans: usize) -> usize {
        beans.saturating_sub(usize::from(!self.allows_equal_parts())) / 2
    }

    /// What each move leaves of a heap, as two heaps that may be empty.
    #[deprecated = "`remainders` also has the moves that leave three heaps"]
    pub fn moves(&self, heap: usize) -> impl Iterator<Item = [usize; 2]> {
        self.remainders(heap).filter(|&[least, ..]| least == 0).map(|[_, a, b]| [a, b])
    }

    /// What each move leaves of a heap, as three heaps in ascending order, which may be empty.
    pub fn remainders(&self, heap: usize) -> impl Iterator<Item = [usize; 3]> {
        let (unsplit, splits) = self.moves_by_kind(heap);
        let extended = self.extended.iter().flat_map(move |code| code.remainders(heap));
        unsplit.chain(splits.flatten()).map(|[a, b]| [0, a, b]).chain(extended)
    }

    /// For a heap of any size, unless the code is extended: the moves that leave one heap or none; and for each
    /// amount that a split takes, its moves by their smaller part. There may be vastly many, so a caller stops where
    /// a period allows.
    pub(crate) fn moves_by_kind<N: Size>(
        &self,
        heap: N,
    ) -> (impl Iterator<Item = [N; 2]>, impl Iterator<Item = impl Iterator<Item = [N; 2]>>) {
        let small = heap.to_usize();
        let rest = move |&taken: &usize| heap.checked_sub(&taken.into()).filter(|rest| !rest.is_zero());
        let of_nim = 0..small.filter(|_| self.is_nim()).unwrap_or(0);
        let cleared = small.filter(|heap| self.clears.contains(heap)).map(|_| 0);
        let unsplit = of_nim.chain(cleared).map(N::from).chain(self.takes.iter().filter_map(rest.clone()));
        let splits = self.splits.iter().filter_map(rest).map(|rest: N| {
            let parts = 1..=self.last_part(rest.to_usize().unwrap_or(usize::MAX));
            parts.map(move |part| [part.into(), rest.clone() - part.into()])
        });
        (unsplit.map(|rest| [N::zero(), rest]), splits)
    }
}

/// The size of a heap, in a word or of any length.
pub(crate) trait Size: Clone + From<usize> + ToPrimitive + Zero + CheckedSub<Output = Self> {}
impl<N: Clone + From<usize> + ToPrimitive + Zero + CheckedSub<Output = N>> Size for N {}

impl FromStr for HeapGame {
    type Err = Error;
    fn from_str(text: &str) -> Result<HeapGame> {
        let (code, start) = (text.trim(), text.len() - text.trim_start().len());
        let name: String =
            code.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        if name == "nim" {
            Ok(HeapGame::with_no_lists(Kind::Nim))
        } else if matches!(&*name, "grundy" | "grundys" | "grundysgame") {
            Ok(HeapGame { splits: vec![0], ..HeapGame::with_no_lists(Kind::Grundy) })
        } else if let Some((_, code)) = CLASSICS.iter().find(|(known, _)| *known == name) {
            HeapGame::octal(code, 0)
        } else if let Some(inside) = [("{", "}"), ("[", "]"), ("S(", ")")]
            .iter()
            .find_map(|(open, close)| code.strip_prefix(open)?.strip_suffix(close))
            .or(code.contains(',').then_some(code))
        {
            let number = |word: &str| {
                word.parse().map_err(|_| Error::syntax(format!("{word:?} is not a number of beans")))
            };
            HeapGame::subtraction(
                inside
                    .split([',', ' '])
                    .filter(|word| !word.is_empty())
                    .map(number)
                    .collect::<Result<Vec<_>>>()?,
            )
        } else if code.starts_with(char::is_alphabetic) && !matches!(code.get(..2), Some("C." | "c.")) {
            let names = "nim, grundy, kayles, dawsons-kayles, dawsons-chess, officers, treblecross, guiles and double-kayles";
            Err(Error::domain("no heap game has this name")
                .at(start..start + code.len())
                .with_help(format!("the names are {names}")))
        } else {
            HeapGame::octal(code, start)
        }
    }
}

impl fmt::Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has = |list: &[usize], k: usize| u8::from(list.binary_search(&k).is_ok());
        let digit = |k: usize| has(&self.clears, k) + 2 * has(&self.takes, k) + 4 * has(&self.splits, k);
        match self.kind {
            _ if let Some(code) = &self.extended => code.fmt(f),
            Kind::Nim => f.write_str("Nim"),
            Kind::Grundy => f.write_str("Grundy's game"),
            Kind::Subtraction => {
                write!(f, "{{{}}}", self.takes.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
            }
            Kind::Octal => write!(f, "{}.", digit(0))
                .and_then(|()| (1..=self.reach().max(1)).try_for_each(|k| write!(f, "{}", digit(k)))),
        }
    }
}

/// A position of a heap game, for a [`Solver`](crate::Solver). For values alone a
/// [`Sequence`](crate::Sequence) is far faster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heaps<'a> {
    game: &'a HeapGame,
    /// Ascending, and none empty.
    sizes: Vec<usize>,
}

impl<'a> Heaps<'a> {
    /// Heaps of these sizes.
    pub fn new(game: &'a HeapGame, sizes: impl IntoIterator<Item = usize>) -> Heaps<'a> {
        let mut sizes: Vec<usize> = sizes.into_iter().filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        Heaps { game, sizes }
    }
}

impl Impartial for Heaps<'_> {
    fn options(&self) -> impl Iterator<Item = Self> {
        (0..self.sizes.len()).flat_map(move |i| {
            let others = self.sizes[..i].iter().chain(&self.sizes[i + 1..]).copied();
            self.game
                .remainders(self.sizes[i])
                .map(move |left| Heaps::new(self.game, others.clone().chain(left)))
        })
    }

    fn parts(&self) -> impl Iterator<Item = Self> {
        self.sizes.iter().map(|&size| Heaps::new(self.game, [size]))
    }
}
