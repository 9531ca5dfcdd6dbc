//! Continued fractions, and Minkowski's question-mark function.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_notation::MAX_BITS;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::simplicity::too_many_digits;
use crate::{Ordinal, Rational, Run, Signs, Surreal};

/// A continued fraction that ends or repeats: a rational or a quadratic irrational.
///
/// It is written `[1;2,3]`, with a repeating part in parentheses as in `[1;(2)]`. It is also read
/// from a number such as `7/5` or `(1+sqrt(5))/2`.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_surreal::ContinuedFraction;
/// let golden: ContinuedFraction = "(1+sqrt(5))/2".parse()?;
/// assert_eq!(golden.to_string(), "[1;(1)]");
/// assert_eq!(golden.question_mark(&Budget::new())?.to_string(), "5/3");
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ContinuedFraction {
    terms: Vec<BigInt>,
    repeating: Vec<BigInt>,
}

/// The last two convergents of some terms, the later first, each as numerator and denominator.
pub(super) fn convergents(terms: &[BigInt], budget: &Budget) -> Result<[[BigInt; 2]; 2]> {
    terms.iter().try_fold(
        [[1.into(), 0.into()], [0.into(), 1.into()]],
        |[last, before]: [[BigInt; 2]; 2], term| {
            budget.check()?;
            let next = [0, 1].map(|i| term * &last[i] + &before[i]);
            if next[1].bits() > MAX_BITS { Err(too_many_digits()) } else { Ok([next, last]) }
        },
    )
}

/// Σ ±2^−(a₁+⋯+aₖ) with alternating signs, as a numerator over 2^(the sum of all); and that sum.
fn alternating_sum(terms: &[BigInt]) -> Result<(BigInt, u64)> {
    let total = terms
        .iter()
        .sum::<BigInt>()
        .to_u64()
        .filter(|&total| total <= MAX_BITS)
        .ok_or_else(too_many_digits)?;
    let (mut parts, mut place) = ([BigUint::ZERO, BigUint::ZERO], total);
    for (k, term) in terms.iter().enumerate() {
        place -= term.to_u64().unwrap_or_default();
        parts[k % 2].set_bit(place, true);
    }
    let [plus, minus] = parts.map(BigInt::from);
    Ok((plus - minus, total))
}

impl ContinuedFraction {
    /// `terms`, and then `repeating` for ever if it is not empty.
    ///
    /// # Errors
    /// Unless there is a term, and each after the first is positive.
    pub fn new(mut terms: Vec<BigInt>, mut repeating: Vec<BigInt>) -> Result<ContinuedFraction> {
        if terms.is_empty() {
            terms.push(
                repeating
                    .first()
                    .cloned()
                    .ok_or_else(|| Error::domain("a continued fraction needs a term"))?,
            );
            repeating.rotate_left(1);
        }
        if let Some(term) = terms[1..].iter().chain(&repeating).find(|term| !term.is_positive()) {
            return Err(Error::domain(format!(
                "each term of a continued fraction after the first must be positive, and {term} is not"
            )));
        }
        // The shortest spelling, so that equal numbers are equal.
        let length = repeating.len();
        repeating.truncate(
            (1..=length)
                .find(|&period| {
                    length.is_multiple_of(period) && repeating[period..] == repeating[..length - period]
                })
                .unwrap_or(0),
        );
        while terms.len() > 1 && terms.last() == repeating.last() {
            terms.pop();
            repeating.rotate_right(1);
        }
        if let ([.., before, last], []) = (&mut terms[..], &repeating[..])
            && last.is_one()
        {
            *before += 1;
            terms.pop();
        }
        Ok(ContinuedFraction { terms, repeating })
    }

    /// The continued fraction of a rational, by Euclid's algorithm.
    pub fn of(r: &Rational, budget: &Budget) -> Result<ContinuedFraction> {
        let (mut p, mut q, mut terms) = (r.numerator().clone(), r.denominator().clone(), Vec::new());
        while !q.is_zero() {
            budget.check()?;
            let (term, rest) = p.div_mod_floor(&q);
            (p, q) = (q, rest);
            terms.push(term);
        }
        ContinuedFraction::new(terms, Vec::new())
    }

    /// The terms before those that repeat. There is at least one.
    pub fn terms(&self) -> &[BigInt] {
        &self.terms
    }

    /// The terms that repeat. A rational has none.
    pub fn repeating(&self) -> &[BigInt] {
        &self.repeating
    }

    /// The number, if it is rational.
    pub fn to_rational(&self, budget: &Budget) -> Result<Option<Rational>> {
        let [[p, q], _] = convergents(&self.terms, budget)?;
        self.repeating.is_empty().then(|| Rational::reduced(p, q, budget)).transpose()
    }

    /// The nearest simpler fraction in the Stern-Brocot tree: the one below for Left, above for
    /// Right. An integer has one only towards 0, and an irrational has none.
    pub fn parent(&self, player: Player, budget: &Budget) -> Result<Option<Rational>> {
        let [[p, q], [r, s]] = convergents(&self.terms, budget)?;
        Ok(match self.terms.len() {
            _ if !self.repeating.is_empty() => None,
            1 => player.signed(p.clone()).is_positive().then(|| Rational::from(p - player.signed(1))),
            // The convergents lie below and above by turns.
            count if count.is_even() == (player == Player::Left) => Some(Rational::reduced(r, s, budget)?),
            _ => Some(Rational::reduced(p - r, q - s, budget)?),
        })
    }

    /// The path from 0 in the Stern-Brocot tree, with a plus for each step to the right. It is the
    /// sign expansion of the question mark.
    ///
    /// # Errors
    /// For an irrational, as for its [`question_mark`](Self::question_mark).
    pub fn path(&self, budget: &Budget) -> Result<Vec<Signs>> {
        let Some(r) = self.to_rational(budget)? else {
            return Surreal::from(self.question_mark(budget)?).signs(budget);
        };
        let mut runs =
            if r.sign().is_lt() { ContinuedFraction::of(&-&r, budget)?.terms } else { self.terms.clone() };
        runs[0] += 1;
        runs.last_mut().into_iter().for_each(|last| *last -= 1);
        let run = |(length, i): (BigInt, u32)| {
            Signs::Run(Run {
                is_plus: i.is_even() == r.sign().is_gt(),
                length: Ordinal::finite(length.into_parts().1),
            })
        };
        Ok(runs.into_iter().zip(0..).filter(|(length, _)| !length.is_zero()).map(run).collect())
    }

    /// Minkowski's function ?(x) = a₀ + 2 Σ (−1)^(k+1) / 2^(a₁+⋯+aₖ). It is dyadic exactly when x is rational.
    ///
    /// # Errors
    /// A limit error if the terms add up to more than the digits that a number may have.
    pub fn question_mark(&self, budget: &Budget) -> Result<Rational> {
        let (head, bits) = alternating_sum(&self.terms[1..])?;
        let (cycle, period) = alternating_sum(&self.repeating)?;
        let sign = |count: usize| if count.is_even() { 1 } else { -1 };
        // The repeats are a geometric series.
        let ratio =
            if period == 0 { BigInt::one() } else { (BigInt::one() << period) - sign(self.repeating.len()) };
        let sum = head * &ratio + cycle * sign(self.terms.len() - 1);
        Rational::reduced(sum * 2, ratio << bits, budget)?.try_add(&self.terms[0].clone().into(), budget)
    }

    /// The x for which ?(x) = `y`.
    pub fn inverse_question_mark(y: &Rational, budget: &Budget) -> Result<ContinuedFraction> {
        let (floor, fraction) = y.split();
        let (mut terms, mut repeating) = (Vec::new(), Vec::new());
        let length = |run: &Run| BigInt::from(run.length.to_finite().unwrap_or_default());
        for signs in Surreal::from(fraction).signs(budget)? {
            match signs {
                Signs::Run(run) => terms.push(length(&run)),
                Signs::Repeat(runs) => repeating.extend(runs.iter().map(length)),
            }
        }
        // The first plus stands for the integer part, even if it is a repeat's.
        match (terms.is_empty(), repeating.is_empty()) {
            (true, true) => {}
            (true, false) => repeating.rotate_left(1),
            (false, is_rational) => terms = terms.drain(1..).chain(is_rational.then(BigInt::one)).collect(),
        }
        ContinuedFraction::new([floor].into_iter().chain(terms).collect(), repeating)
    }
}

impl fmt::Display for ContinuedFraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cycle = self.repeating.iter().map(BigInt::to_string).collect::<Vec<_>>().join(",");
        let rest: Vec<String> = self.terms[1..]
            .iter()
            .map(BigInt::to_string)
            .chain((!cycle.is_empty()).then(|| format!("({cycle})")))
            .collect();
        write!(f, "[{}{}{}]", self.terms[0], if rest.is_empty() { "" } else { ";" }, rest.join(","))
    }
}

impl ContinuedFraction {
    /// Reads text as [`FromStr`] does, under a budget.
    pub fn read(text: &str, budget: &Budget) -> Result<ContinuedFraction> {
        let Some(inside) = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
            return super::surd::read(text, budget);
        };
        let (terms, repeating) =
            inside.trim_end().strip_suffix(')').and_then(|rest| rest.split_once('(')).unwrap_or((inside, ""));
        let term = |word: &str| {
            let term = word.parse::<Rational>().ok().and_then(|term| term.to_integer().cloned());
            term.ok_or_else(|| {
                Error::syntax(format!("{word:?} is not a term of a continued fraction"))
                    .with_help("write [1;2,3], or [1;(2)] if 2 repeats")
            })
        };
        let list = |text: &str| {
            text.split([',', ';', ' ']).filter(|word| !word.is_empty()).map(term).collect::<Result<Vec<_>>>()
        };
        ContinuedFraction::new(list(terms)?, list(repeating)?)
    }
}

impl FromStr for ContinuedFraction {
    type Err = Error;
    fn from_str(text: &str) -> Result<ContinuedFraction> {
        ContinuedFraction::read(text, &Budget::new())
    }
}
