//! Contorted Fractions (Conway, *On Numbers and Games*, chapter 8).
//!
//! A move replaces a fraction by one with a smaller denominator, or an integer by an integer nearer
//! 0. Left must lower it, and Right must raise it. The best options of a fraction are its parents
//! in the Stern-Brocot tree, so its value is Minkowski's question-mark function.

mod continued_fraction;
mod surd;

pub use continued_fraction::ContinuedFraction;
use dicotic_base::{Budget, Player, Result};
use num_bigint::BigInt;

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

    /// All that `player` may replace a fraction by, from the best to ever worse. Only an integer has
    /// finitely many options.
    ///
    /// ```
    /// # use dicotic_base::{Budget, Player};
    /// # use dicotic_surreal::Contorted;
    /// let options = Contorted::options(&"2/5".parse()?, Player::Left, &Budget::new())?;
    /// assert_eq!(options.take(4).map(|x| x.to_string()).collect::<Vec<_>>(), ["1/3", "1/4", "0", "-1/4"]);
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    pub fn options(
        from: &Rational,
        player: Player,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Rational> + use<>> {
        let terms = ContinuedFraction::of(from, budget)?;
        // They are a Farey sequence, in which the two parents are neighbours.
        let (order, before) = match from.to_integer() {
            Some(_) => (BigInt::from(1), Some(from.clone())),
            None => (from.denominator() - 1, terms.parent(player.opponent(), budget)?),
        };
        let neighbours =
            std::iter::successors(before.zip(terms.parent(player, budget)?), move |(before, last)| {
                let k = (&order + before.denominator()) / last.denominator();
                let next = Rational::in_lowest_terms(
                    &k * last.numerator() - before.numerator(),
                    &k * last.denominator() - before.denominator(),
                );
                Some((last.clone(), next))
            });
        let from = from.clone();
        Ok(neighbours.map(|(_, option)| option).take_while(move |to| Contorted::allows(player, &from, to)))
    }

    /// The place of a fraction and what to replace it by, unless the player has no move. It is the
    /// move that costs least, in the fraction that lies deepest in the tree.
    pub fn best_move(&self, player: Player, budget: &Budget) -> Result<Option<(usize, Rational)>> {
        let mut best = None;
        for (place, fraction) in self.0.iter().enumerate() {
            let terms = ContinuedFraction::of(fraction, budget)?;
            let depth: BigInt = terms.terms()[1..].iter().sum();
            if let Some(parent) = terms.parent(player, budget)?
                && best.as_ref().is_none_or(|(deepest, _)| depth > *deepest)
            {
                best = Some((depth, (place, parent)));
            }
        }
        Ok(best.map(|(_, found)| found))
    }
}
