//! In Sylver Coinage the players name positive integers, never a sum of those named before. Whoever
//! names 1 loses.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Interrupted, Result};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};

use crate::Semigroup;
use dicotic_semigroups::apery::Apery;
use dicotic_semigroups::{generators, round_robin};

/// A position of Sylver Coinage: the sums of the numbers named so far. It is its gcd times a
/// numerical semigroup.
///
/// ```
/// # use dicotic_sylver::Position;
/// let position: Position = "{8, 12, 14, 20}".parse()?;
/// assert_eq!(position.to_string(), "{8,12,14}");
/// assert_eq!(position.reduced().to_string(), "<4,6,7>");
/// assert_eq!(position.is_short(), Some(true));
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    gcd: BigUint,
    reduced: Semigroup,
}

impl Position {
    /// The position after these numbers are named.
    ///
    /// # Errors
    /// Unless there are some, all above 1, and within the limits of a [`Semigroup`].
    pub fn new(named: impl IntoIterator<Item: Into<BigInt>>, budget: &Budget) -> Result<Position> {
        let (generators, gcd) = generators::normalise(named, budget)?;
        if gcd.is_one() && generators[0].is_one() {
            return Err(Error::domain("this game is over: 1 has been named"));
        }
        Ok(Position { gcd, reduced: Semigroup::of_normalised(generators, budget)? })
    }

    /// The greatest common divisor of the numbers named. Only when it is 1 are the moves finite in number.
    pub fn gcd(&self) -> &BigUint {
        &self.gcd
    }

    /// The position divided by its gcd.
    pub fn reduced(&self) -> &Semigroup {
        &self.reduced
    }

    /// The fewest numbers that give this position, ascending.
    pub fn generators(&self) -> Vec<BigUint> {
        self.reduced.minimal_generators().iter().map(|n| n * &self.gcd).collect()
    }

    /// Whether `n` is a sum of the numbers named, and so may not be named.
    pub fn contains(&self, n: &BigUint) -> bool {
        Budget::unlimited(|budget| self.try_contains(n, budget))
    }

    /// The same, within a budget.
    pub fn try_contains(&self, n: &BigUint, budget: &Budget) -> Result<bool, Interrupted> {
        Ok(n % self.gcd() == BigUint::ZERO
            && self.reduced().try_contains(&(n / self.gcd()).into(), budget)?)
    }

    /// Whether the gcd is 1 and every other move rules out the greatest. By strategy stealing the
    /// next player wins an ender, unless it is {2,3}.
    pub fn is_ender(&self) -> bool {
        self.gcd.is_one() && (self.reduced.is_symmetric() || self.reduced.is_pseudo_symmetric())
    }

    /// With a gcd above 1, whether the position is *short* rather than *long*: the reduced semigroup
    /// is symmetric, so the Quiet End Theorem refutes all but finitely many moves coprime to the gcd.
    pub fn is_short(&self) -> Option<bool> {
        (!self.gcd.is_one()).then(|| self.reduced.is_symmetric())
    }

    /// The gap bound: the length of the longest play, counting the last move 1. Naming the gaps from
    /// the top down attains it. With a gcd above 1 every play ends, but there is no bound.
    pub fn longest_play(&self) -> Option<BigUint> {
        self.gcd.is_one().then(|| self.reduced.genus())
    }

    pub(crate) fn need_gcd_one(&self, purpose: &str) -> Result<()> {
        let error = || {
            Error::domain(format!(
                "{purpose} needs gcd 1: with gcd {} there are infinitely many moves",
                self.gcd
            ))
        };
        if self.gcd.is_one() { Ok(()) } else { Err(error()) }
    }

    /// The position in the form that searches use.
    pub(crate) fn monoid(&self, budget: &Budget) -> Result<Apery> {
        const MAX_SEARCHED: u64 = 1 << 24;
        let generators = self.generators();
        let is_small = |n: &BigUint| n.to_u64().is_some_and(|n| n <= MAX_SEARCHED);
        if !generators.iter().all(is_small) || !is_small(&(self.reduced.conductor() * &self.gcd)) {
            return Err(Error::limit(
                "this position is too large to search: its generators and its conductor may be up to 2^24",
            ));
        }
        Ok(round_robin(&generators, budget)?.0)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", generators::joined(self.generators()))
    }
}

/// Reads the numbers named as `5 7`, `5,7`, `{5, 7}` or `<5,7>`.
impl FromStr for Position {
    type Err = Error;
    fn from_str(text: &str) -> Result<Position> {
        Position::new(generators::read(text)?, &Budget::new())
    }
}
