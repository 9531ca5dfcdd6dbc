//! Endless sequences of options, continued from their first terms.
//!
//! All that matters of such a side is the gap in the number line that its terms approach. A number that lies just
//! beyond the gap, and is born far later than any term, stands in for it: the simplicity rule then gives the same
//! answer for that one option as for the endless side.

use dicotic_base::{Budget, Result};

use super::Surreal;
use crate::Rational;
use crate::normal_form::NormalForm;

/// The fewest terms that show a pattern.
const SHOWN: usize = 3;

/// How the terms before some dots go on.
///
/// ```
/// # use std::ops::Bound::{Excluded, Unbounded};
/// # use dicotic_surreal::{Budget, Continuation, Surreal};
/// let (terms, budget) = ([0, 1, 2].map(Surreal::from), Budget::new());
/// let side = Continuation::of(&terms, &[], &terms, &budget)?.unwrap();
/// assert_eq!(side.pattern, "a constant step of 1");
/// assert_eq!(Surreal::simplest_in(Excluded(&side.stand_ins[0]), Unbounded, &budget)?, Some(Surreal::omega()));
/// # Ok::<(), dicotic_surreal::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Continuation {
    /// The pattern that was assumed, in words.
    pub pattern: String,
    /// Options that can take the place of all the further terms: none if they are equal, and two if they alternate.
    pub stand_ins: Vec<Surreal>,
}

struct Reader<'a> {
    /// A positive number so small that nothing as simple as the options lies between it and 0.
    hair: Surreal,
    budget: &'a Budget,
}

impl Continuation {
    /// By the first of these that fits three terms or more: a constant step; a constant ratio; numerators and
    /// denominators with constant steps; steps that shrink by a power of two; exponents of ω that have a pattern.
    ///
    /// `denominators` are those with which the terms were written, if they are known. `options` are all the
    /// numbers that are written in the cut, on both sides.
    pub fn of(
        terms: &[Surreal],
        denominators: &[Surreal],
        options: &[Surreal],
        budget: &Budget,
    ) -> Result<Option<Continuation>> {
        let height =
            options.iter().map(|x| x.numerator.height().max(x.denominator.height())).max().unwrap_or(0);
        let tower = (0..height + 3)
            .try_fold(Surreal::from(1), |exponent, _| Surreal::omega().try_pow(&exponent, budget))?;
        let reader = Reader { hair: Surreal::omega().try_pow(&-tower, budget)?, budget };
        if terms.len() < SHOWN { Ok(None) } else { reader.continuation(terms, denominators) }
    }
}

fn continuation(pattern: String, stand_ins: Vec<Surreal>) -> Option<Continuation> {
    Some(Continuation { pattern, stand_ins })
}

/// The one value of a list that has no other.
fn constant(values: &[Surreal]) -> Option<&Surreal> {
    values.first().filter(|&first| values.iter().all(|value| value == first))
}

impl Reader<'_> {
    fn minus(&self, a: &Surreal, b: &Surreal) -> Result<Surreal> {
        a.try_add(&-b, self.budget)
    }

    fn steps(&self, terms: &[Surreal]) -> Result<Vec<Surreal>> {
        terms.windows(2).map(|pair| self.minus(&pair[1], &pair[0])).collect()
    }

    fn ratio(&self, terms: &[Surreal]) -> Result<Option<Surreal>> {
        if terms.iter().any(|term| term.sign().is_eq()) {
            return Ok(None);
        }
        // A quotient needs a greatest common divisor, which is slow where there is none to find.
        for three in terms.windows(3) {
            if three[0].try_mul(&three[2], self.budget)? != three[1].try_mul(&three[1], self.budget)? {
                return Ok(None);
            }
        }
        terms[1].try_div(&terms[0], self.budget).map(Some)
    }

    /// The same if it is rational, and then it is that of the leading coefficients.
    fn rational_ratio(&self, terms: &[Surreal]) -> Result<Option<Surreal>> {
        let (Some(first), Some(second)) =
            (terms[0].leading_term(self.budget)?, terms[1].leading_term(self.budget)?)
        else {
            return Ok(None);
        };
        let ratio = Surreal::from(second.1.try_div(&first.1, self.budget)?);
        for pair in terms.windows(2) {
            if pair[0].try_mul(&ratio, self.budget)? != pair[1] {
                return Ok(None);
            }
        }
        Ok(Some(ratio))
    }

    /// The exponent of the leading term, or 0.
    fn order(&self, x: &Surreal) -> Result<Surreal> {
        Ok(Surreal::of(x.leading_term(self.budget)?.map(|term| term.0).unwrap_or_default()))
    }

    /// `base`, moved in the direction of `offset` by a power of ω whose exponent is that of `offset` plus `shift`.
    fn moved(&self, base: &Surreal, offset: &Surreal, shift: &Surreal) -> Result<Surreal> {
        let size =
            Surreal::omega().try_pow(&self.order(offset)?.try_add(shift, self.budget)?, self.budget)?;
        base.try_add(&size.try_mul(&Surreal::from(offset.sign() as i64), self.budget)?, self.budget)
    }

    /// Just beyond base + n·step for every n.
    fn past_steps(&self, base: &Surreal, step: &Surreal) -> Result<Surreal> {
        self.moved(base, step, &self.hair)
    }

    /// Just beyond limit + offset/n for every n.
    fn short_of(&self, limit: &Surreal, offset: &Surreal) -> Result<Surreal> {
        self.moved(limit, offset, &-&self.hair)
    }

    /// Just beyond centre + offset·ratioⁿ for every n.
    fn past_powers(&self, centre: &Surreal, offset: &Surreal, ratio: &Surreal) -> Result<Vec<Surreal>> {
        let budget = self.budget;
        let next = offset.try_mul(ratio, budget)?;
        if ratio.sign().is_lt() {
            let square = ratio.try_mul(ratio, budget)?;
            return Ok([
                self.past_powers(centre, offset, &square)?,
                self.past_powers(centre, &next, &square)?,
            ]
            .concat());
        }
        let growth = self.minus(ratio, &1.into())?;
        let order = self.order(ratio)?;
        Ok(vec![if growth.is_infinitesimal() {
            self.past_steps(&centre.try_add(offset, budget)?, &self.minus(&next, offset)?)?
        } else if order.sign().is_ne() {
            self.moved(centre, offset, &self.past_steps(&0.into(), &order)?)?
        } else if growth.sign().is_gt() {
            self.past_steps(centre, offset)?
        } else {
            self.short_of(centre, offset)?
        }])
    }

    fn continuation(&self, terms: &[Surreal], denominators: &[Surreal]) -> Result<Option<Continuation>> {
        let budget = self.budget;
        let last = &terms[terms.len() - 1];
        let steps = self.steps(terms)?;
        if let Some(step) = constant(&steps) {
            let stand_in = step.sign().is_ne().then(|| self.past_steps(last, step)).transpose()?;
            return Ok(continuation(format!("a constant step of {}", step.name()), Vec::from_iter(stand_in)));
        }
        if let Some(ratio) = self.ratio(terms)? {
            let stand_ins = self.past_powers(&0.into(), last, &ratio)?;
            return Ok(continuation(format!("a constant ratio of {}", ratio.name()), stand_ins));
        }
        if denominators.len() == terms.len()
            && let Some(found) = self.fractions(&0.into(), terms, denominators)?
        {
            return Ok(Some(found));
        }
        let (shared, tails) = self.last_terms(terms)?.unwrap_or_else(|| (0.into(), Vec::new()));
        let denominator = |tail: &Surreal| {
            let coefficient = tail.numerator.terms().first().map(|term| term.1.denominator().clone());
            Surreal::from(coefficient.map_or(Rational::integer(1), Rational::from))
        };
        if !tails.is_empty()
            && let Some(found) =
                self.fractions(&shared, &tails, &Vec::from_iter(tails.iter().map(denominator)))?
        {
            return Ok(Some(found));
        }
        let is_halving = |ratio: &Surreal| {
            let ratio = ratio.to_rational().and_then(|ratio| ratio.to_dyadic());
            ratio.is_some_and(|ratio| ratio.exponent() > 0 && ratio.numerator().bits() == 1)
        };
        if let Some(ratio) = self.rational_ratio(&steps)?.filter(is_halving) {
            // What is still to come is a geometric series.
            let to_come = steps[steps.len() - 1]
                .try_mul(&ratio, budget)?
                .try_div(&self.minus(&1.into(), &ratio)?, budget)?;
            let stand_ins = self.past_powers(&last.try_add(&to_come, budget)?, &-to_come, &ratio)?;
            return Ok(continuation(format!("steps with a constant ratio of {}", ratio.name()), stand_ins));
        }
        self.exponents(&shared, &tails)
    }

    /// What the terms share, and what each adds to that, if this is never more than one term of a normal form.
    fn last_terms(&self, terms: &[Surreal]) -> Result<Option<(Surreal, Vec<Surreal>)>> {
        let Some([shared @ .., _]) = terms[terms.len() - 1].normal_form().map(NormalForm::terms) else {
            return Ok(None);
        };
        let shared = Surreal::of(NormalForm::part(shared));
        let tails = terms.iter().map(|term| self.minus(term, &shared)).collect::<Result<Vec<_>>>()?;
        let is_single = |tail: &Surreal| tail.normal_form().is_some_and(|form| form.terms().len() <= 1);
        Ok(tails.iter().all(is_single).then_some((shared, tails)))
    }

    fn fractions(
        &self,
        shared: &Surreal,
        terms: &[Surreal],
        denominators: &[Surreal],
    ) -> Result<Option<Continuation>> {
        let budget = self.budget;
        let numerators = terms.iter().zip(denominators).map(|(term, under)| term.try_mul(under, budget));
        let (above, below) =
            (self.steps(&numerators.collect::<Result<Vec<_>>>()?)?, self.steps(denominators)?);
        let (Some(above), Some(below), [.., before, last]) = (constant(&above), constant(&below), terms)
        else {
            return Ok(None);
        };
        let stand_in = if below.try_div(&denominators[0], budget)?.is_infinitesimal() {
            self.past_steps(last, &self.minus(last, before)?)?
        } else if below.sign() == denominators[0].sign() {
            let limit = above.try_div(below, budget)?;
            self.short_of(&limit, &self.minus(last, &limit)?)?
        } else {
            return Ok(None);
        };
        let pattern = format!(
            "numerators with a step of {}, and denominators with a step of {}",
            above.name(),
            below.name()
        );
        Ok(continuation(pattern, vec![shared.try_add(&stand_in, budget)?]))
    }

    fn exponents(&self, shared: &Surreal, tails: &[Surreal]) -> Result<Option<Continuation>> {
        let exponents = tails.iter().map(|tail| self.order(tail)).collect::<Result<Vec<_>>>()?;
        let Some(first) = tails.first().filter(|first| tails.iter().all(|tail| tail.sign() == first.sign()))
        else {
            return Ok(None);
        };
        if constant(&exponents).is_some() {
            return Ok(None);
        }
        let Some(inner) = self.continuation(&exponents, &[])? else { return Ok(None) };
        let unit = Surreal::from(first.sign() as i64);
        let stand_ins = inner.stand_ins.iter().map(|exponent| self.moved(shared, &unit, exponent));
        Ok(continuation(format!("exponents that have {}", inner.pattern), stand_ins.collect::<Result<_>>()?))
    }
}
