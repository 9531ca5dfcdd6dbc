//! Terms that are uptimals by the way they are written, and so need no game tree.

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_surreal::{Dyadic, Rational};
use num_traits::ToPrimitive;

use super::{Shape, Term};
use crate::{Game, Uptimal};

impl Term {
    /// [`Game::uppow`], which for a whole number is kept as an uptimal.
    pub fn uppow(x: &Dyadic, budget: &Budget) -> Result<Term> {
        whole(x).map_or_else(|| Game::uppow(x, budget).map(Term::from), |n| Ok(Uptimal::power(n).into()))
    }

    /// [`Game::upsum`], which for a whole number is kept as an uptimal.
    pub fn upsum(x: &Dyadic, budget: &Budget) -> Result<Term> {
        whole(x).map_or_else(|| Game::upsum(x, budget).map(Term::from), |n| Ok(Uptimal::upsum(n).into()))
    }

    /// The uptimal, if the term is a sum of uptimals and number-up-stars.
    pub(crate) fn uptimal(&self) -> Option<&Uptimal> {
        let find = || match self.shape() {
            Shape::Game(game) => game.to_number_up_star().map(Uptimal::from),
            Shape::Uptimal(uptimal) => Some(uptimal.as_ref().clone()),
            Shape::Canonical(term) | Shape::Multiple { product: term, .. } => term.uptimal().cloned(),
            Shape::Negative(term) => Some(-term.uptimal()?.clone()),
            Shape::Sum(g, h) => Some(g.uptimal()?.clone() + h.uptimal()?.clone()),
            _ => None,
        };
        self.0.uptimal.get_or_init(|| deep(find).map(Box::new)).as_deref()
    }

    /// The same, if its canonical form is too large to build for no reason.
    pub(crate) fn large_uptimal(&self) -> Option<&Uptimal> {
        self.uptimal().filter(|uptimal| !uptimal.has_modest_form())
    }

    /// Does now the work that writing the value would need.
    pub fn evaluate(&self, budget: &Budget) -> Result<()> {
        if self.uptimal().is_some() { Ok(()) } else { self.value(budget).map(drop) }
    }

    /// The uptimal that the term equals, if any.
    pub fn to_uptimal(&self, budget: &Budget) -> Result<Option<Uptimal>> {
        match self.uptimal() {
            Some(uptimal) => Ok(Some(uptimal.clone())),
            None => Ok(self.value(budget)?.to_uptimal(budget)?),
        }
    }

    /// The value in digit notation, such as `0.21*`.
    ///
    /// # Errors
    /// A domain error unless it is an uptimal.
    pub fn uptimal_expansion(&self, budget: &Budget) -> Result<String> {
        let domain =
            "an uptimal expansion exists only for a number plus a nimber plus multiples of the powers of up";
        self.to_uptimal(budget)?.ok_or_else(|| Error::domain(domain))?.to_digits()
    }

    /// The number that the term equals, if any.
    pub fn to_number(&self, budget: &Budget) -> Result<Option<Dyadic>> {
        match self.uptimal() {
            Some(uptimal) => Ok(uptimal.to_number().cloned()),
            None => Ok(self.value(budget)?.to_number()),
        }
    }

    /// The number that best play reaches when `player` starts.
    pub fn stop(&self, player: Player, budget: &Budget) -> Result<Dyadic> {
        match self.uptimal() {
            Some(uptimal) => Ok(uptimal.number().clone()),
            None => Ok(self.value(budget)?.stop(player)),
        }
    }

    /// The product of two numbers, or so many copies of a game if either factor is an integer.
    pub fn times(&self, other: &Term, budget: &Budget) -> Result<Term> {
        let (x, y) = (self.to_number(budget)?, other.to_number(budget)?);
        let count = |n: &Option<Dyadic>| n.as_ref().filter(|n| n.is_integer()).map(Dyadic::numerator);
        // Of two integers the count is the first, unless only the second is written as an integer.
        let is_numeral = |term: &Term| matches!(term.shape(), Shape::Game(_));
        let counted = match (count(&x), count(&y)) {
            (Some(_), Some(n)) if is_numeral(other) && !is_numeral(self) => Some((n, self)),
            (Some(n), _) => Some((n, other)),
            (_, n) => n.map(|n| (n, self)),
        };
        let product = match (x.zip(y), &counted) {
            (Some((x, y)), _) => {
                Game::from(Dyadic::try_from(&Rational::from(&x).try_mul(&(&y).into(), budget)?)?).into()
            }
            (_, Some((n, game))) if let Some(uptimal) = game.uptimal() => uptimal.times(n).into(),
            (_, Some((n, game))) => game.value(budget)?.try_mul(n, budget)?.into(),
            _ => {
                return Err(Error::domain(
                    "a game that is not a number can be multiplied only by an integer",
                )
                .with_help("norton(G,U) and conway_product(G,H) take any games"));
            }
        };
        Ok(counted.into_iter().fold(product, |product, (copies, unit)| {
            Term::new(Shape::Multiple { copies, unit: unit.clone(), product })
        }))
    }
}

fn whole(x: &Dyadic) -> Option<u64> {
    x.is_integer().then(|| x.numerator().to_u64()).flatten().filter(|&n| 0 < n && n < u64::MAX)
}

impl From<Uptimal> for Term {
    fn from(uptimal: Uptimal) -> Term {
        Term::new(Shape::Uptimal(Box::new(uptimal)))
    }
}
