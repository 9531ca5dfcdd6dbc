//! Proofs of who wins, and their verifier. It works on plain sets of bits, and uses no code of the
//! solver or of the semigroups.

use dicotic_base::{Budget, Error, ErrorKind, Result, Stored};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use dicotic_semigroups::generators::joined;

/// The verifier looks for the conductor below this.
const MAX_BITS: usize = 1 << 26;

/// A proof of who wins a position with gcd 1.
///
/// It is a set of positions in which every move from a member, other than 1, has a reply that leads
/// to a member. All members are then P. The set holds the position, or the option that its winning
/// move reaches.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_sylver::Solver;
/// let budget = Budget::new();
/// let certificate = Solver::new(&budget).certify(&"5 7".parse()?)?;
/// assert_eq!(certificate.winning_move(), Some(8));
/// certificate.verify(&budget)?;
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    position: Vec<u64>,
    winning_move: Option<u64>,
    /// Each by its generators.
    members: Vec<Vec<u64>>,
}

impl Stored for Certificate {
    const FORMAT: &'static str = "dicotic-sylver-certificate";
    const VERSION: u32 = 1;
}

/// The sums below some bound.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sums(SmallVec<[u64; 6]>);

impl Sums {
    fn of(generators: &[u64], words: usize) -> Sums {
        let zero = Sums((0..words).map(|i| u64::from(i == 0)).collect());
        generators.iter().fold(zero, |sums, &n| sums.with(n))
    }

    fn with(&self, n: u64) -> Sums {
        let mut sums = self.clone();
        let (words, mut shift) = (&mut sums.0[..], n);
        while 0 < shift && shift < 64 * words.len() as u64 {
            let (skip, bits) = ((shift / 64) as usize, shift % 64);
            for i in (skip..words.len()).rev() {
                let carried = if i > skip { words[i - skip - 1] >> 1 >> (63 - bits) } else { 0 };
                words[i] |= words[i - skip] << bits | carried;
            }
            shift *= 2;
        }
        sums
    }

    fn moves(&self) -> impl Iterator<Item = u64> {
        let holes = |(word, i): (&u64, u64)| {
            let rests = std::iter::successors(Some(!word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * i + u64::from(rest.trailing_zeros()))
        };
        self.0.iter().zip(0..).flat_map(holes).filter(|&n| n > 1)
    }

    /// Whether all numbers past the bound are sums: they are, if the last `least` below it are.
    fn is_complete(&self, least: u64) -> bool {
        self.moves().last().unwrap_or(1).saturating_add(least) < 64 * self.0.len() as u64
    }
}

impl Certificate {
    pub(crate) fn new(
        position: Vec<u64>,
        winning_move: Option<u64>,
        mut members: Vec<Vec<u64>>,
    ) -> Certificate {
        members.sort_unstable();
        Certificate { position, winning_move, members }
    }

    /// The generators of the position that it is about.
    pub fn position(&self) -> &[u64] {
        &self.position
    }

    /// The move that it claims to win, or `None` if it claims that the position is P.
    pub fn winning_move(&self) -> Option<u64> {
        self.winning_move
    }

    /// The number of P-positions in the proof.
    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// Checks the proof.
    ///
    /// # Errors
    /// A file error that names the first fault.
    pub fn verify(&self, budget: &Budget) -> Result<()> {
        let fault = |generators: &[u64], fault: &str| {
            Err(Error::new(
                ErrorKind::File,
                format!("the certificate is wrong: {{{}}} {fault}", joined(generators)),
            ))
        };
        let least = self.position.iter().copied().min().unwrap_or(0);
        let mut sizes = std::iter::successors(Some(1), |words| Some(words + 1 + words / 8))
            .take_while(|words| 64 * words <= MAX_BITS);
        let is_bounded = least > 1 && self.position.iter().fold(0, |gcd, &n| num_integer::gcd(gcd, n)) == 1;
        let Some(words) = sizes
            .find(|&words| !is_bounded || Sums::of(&self.position, words).is_complete(least))
            .filter(|_| is_bounded)
        else {
            return fault(&self.position, "is not a position with gcd 1 that could be searched");
        };
        let root = Sums::of(&self.position, words);
        budget.reserve((self.members.len() * (64 + 8 * words)) as u64)?;
        let mut members = FxHashSet::default();
        for member in &self.members {
            budget.check()?;
            let sums = Sums::of(member, words);
            // Holding the root, a member has no gap past the bound.
            if sums.0[0] & 2 != 0 || root.0.iter().zip(&sums.0).any(|(root, own)| root & !own != 0) {
                return fault(member, "cannot arise in play");
            }
            members.insert(sums);
        }
        match self.winning_move {
            Some(x) if !root.moves().any(|legal| legal == x) => {
                return fault(&self.position, &format!("does not allow the move {x}"));
            }
            Some(x) if !members.contains(&root.with(x)) => {
                return fault(&self.position, &format!("with {x} is not listed as P"));
            }
            None if !members.contains(&root) => return fault(&self.position, "is not listed as P"),
            _ => {}
        }
        budget.begin("positions", Some(self.members.len() as u64));
        let check = |member: &Vec<u64>| {
            let sums = Sums::of(member, words);
            for x in sums.moves() {
                budget.check()?;
                let option = sums.with(x);
                if !option.moves().any(|reply| members.contains(&option.with(reply))) {
                    return fault(member, &format!("has no listed reply to {x}"));
                }
            }
            budget.advance(1);
            Ok(())
        };
        self.members.par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))
    }
}
