//! Contorted Fractions (Conway, *On Numbers and Games*, chapter 8).
//!
//! A move replaces a fraction by one with a smaller denominator, or an integer by an integer nearer
//! 0. Left must lower it, and Right must raise it. The best options of a fraction are its parents
//! in the Stern-Brocot tree, so its value is Minkowski's question-mark function.

mod continued_fraction;
mod surd;

pub use continued_fraction::ContinuedFraction;
use dicotic_base::{Budget, Player, Result};

use crate::{Dyadic, Rational};

/// A position of Contorted Fractions.
///
/// ```
/// # use dicotic_base::{Budget, Player};
/// # use dicotic_surreal::Contorted;
/// let (position, budget) = (Contorted(vec!["2/5".parse()?, "-1/3".parse()?]), Budget::new());
/// assert_eq!(position.value(&budget)?.to_string(), "1/8");
/// assert_eq!(position.best_move(Player::Left, &budget)?, Some((0, "1/3".parse()?)));
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contorted(pub Vec<Rational>);

fn value(fraction: &Rational, budget: &Budget) -> Result<Dyadic> {
    Dyadic::try_from(&ContinuedFraction::of(fraction, budget)?.question_mark(budget)?)
}

impl Contorted {
    /// The value, whose sign tells who wins.
    ///
    /// # Errors
    /// A limit error if a value would have too many digits, as that of 1/10^30 would.
    pub fn value(&self, budget: &Budget) -> Result<Dyadic> {
        self.0.iter().try_fold(Dyadic::ZERO, |sum, fraction| Ok(sum + value(fraction, budget)?))
    }

    /// Whether `player` may replace one fraction by another.
    pub fn allows(player: Player, from: &Rational, to: &Rational) -> bool {
        let is_nearer = to
            .to_integer()
            .zip(from.to_integer())
            .is_some_and(|(to, from)| to.magnitude() < from.magnitude());
        let (low, high) = player.orient(to, from);
        low < high && (is_nearer || to.denominator() < from.denominator())
    }

    /// The place of a fraction and what to replace it by, unless the player has no move. It is the
    /// move that costs least, in the fraction that lies deepest in the tree.
    pub fn best_move(&self, player: Player, budget: &Budget) -> Result<Option<(usize, Rational)>> {
        let mut best = None;
        for (place, fraction) in self.0.iter().enumerate() {
            let terms = ContinuedFraction::of(fraction, budget)?;
            let depth: num_bigint::BigInt = terms.terms()[1..].iter().sum();
            if let Some(parent) = terms.parent(player, budget)?
                && best.as_ref().is_none_or(|(deepest, _)| depth > *deepest)
            {
                best = Some((depth, (place, parent)));
            }
        }
        Ok(best.map(|(_, found)| found))
    }
}
