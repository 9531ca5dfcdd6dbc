//! Common factors and roots.
//!
//! A normal form is a Laurent polynomial. Each v for which ω^v occurs in an exponent gives a
//! variable ω^(ω^v), and the coefficient there is the degree, which may be a fraction.

use std::collections::BTreeSet;

use dicotic_base::{Budget, Result};

use super::{NormalForm, check_size, ratio};
use crate::Rational;

impl NormalForm {
    /// The multiple by one term whose leading coefficient is 1 and whose least exponent is 0.
    pub(crate) fn monic(&self, budget: &Budget) -> Result<NormalForm> {
        self.unit().map_or(Ok(NormalForm::ZERO), |unit| self.over(&unit, budget))
    }

    pub(crate) fn unit(&self) -> Option<super::Term> {
        Some((self.terms().last()?.0.clone(), self.terms()[0].1.clone()))
    }

    /// The quotient by a factor.
    pub(crate) fn divide(&self, factor: &NormalForm, budget: &Budget) -> Result<NormalForm> {
        if let [term] = factor.terms() {
            return self.over(term, budget);
        }
        let (mut rest, mut quotient) = (self.clone(), Vec::new());
        while let Some(leading) = rest.terms().first() {
            let term = ratio(leading, &factor.terms()[0], budget)?;
            rest = rest.sub(&factor.mul(&NormalForm::new([term.clone()])?, budget)?, budget)?;
            quotient.push(term);
            check_size(quotient.len())?;
        }
        NormalForm::new(quotient)
    }

    /// The parts of each degree in the highest variable, from the top.
    fn slices(&self, variable: &NormalForm) -> impl Iterator<Item = NormalForm> {
        self.terms()
            .chunk_by(|a, b| a.0.coefficient(variable) == b.0.coefficient(variable))
            .map(NormalForm::part)
    }

    /// The gcd of the slices, and the monic form without that factor.
    fn content(&self, variable: &NormalForm, budget: &Budget) -> Result<(NormalForm, NormalForm)> {
        let content =
            self.slices(variable).try_fold(NormalForm::ZERO, |gcd, slice| gcd.gcd(&slice, budget))?;
        let primitive = self.divide(&content, budget)?.monic(budget)?;
        Ok((content, primitive))
    }

    /// The monic gcd, by primitive remainder sequences.
    pub(crate) fn gcd(&self, other: &NormalForm, budget: &Budget) -> Result<NormalForm> {
        if self.terms().len() == 1 || other.terms().len() == 1 {
            return Ok(NormalForm::one());
        }
        let (a, b) = (self.monic(budget)?, other.monic(budget)?);
        let ([(e, _), ..], [(f, _), ..]) = (a.terms(), b.terms()) else {
            return Ok(if a.is_zero() { b } else { a });
        };
        let variable = &e.max(f).terms()[0].0.clone();
        let ((a_content, mut a), (b_content, mut b)) =
            (a.content(variable, budget)?, b.content(variable, budget)?);
        let degree = |form: &NormalForm| form.terms().first().map(|term| term.0.coefficient(variable));
        let leading = |form: &NormalForm| form.slices(variable).next().unwrap_or_default();
        let mut steps = 0;
        while !b.is_zero() {
            while !b.is_one() && degree(&a) >= degree(&b) {
                steps += 1;
                check_size(steps)?;
                a = a.mul(&leading(&b), budget)?.sub(&b.mul(&leading(&a), budget)?, budget)?.monic(budget)?;
            }
            let rest =
                if a.is_zero() || b.is_one() { NormalForm::ZERO } else { a.content(variable, budget)?.1 };
            (a, b) = (b, rest);
        }
        a.mul(&a_content.gcd(&b_content, budget)?, budget)
    }

    /// The n-th root, if it is a finite normal form.
    pub(crate) fn root(&self, n: u32, budget: &Budget) -> Result<Option<NormalForm>> {
        let Some((exponent, coefficient)) = self.terms().first() else { return Ok(Some(NormalForm::ZERO)) };
        let Some(coefficient) = coefficient.root(n, budget)? else { return Ok(None) };
        let times = NormalForm::constant(Rational::integer(n));
        let mut root = NormalForm::new([(exponent.divide(&times, budget)?, coefficient)])?;
        let slope = root.pow(&(n - 1).into(), budget)?.mul(&times, budget)?;
        let exponents = || self.terms().iter().map(|term| &term.0);
        let variables: BTreeSet<&NormalForm> =
            exponents().flat_map(|e| e.terms().iter().map(|term| &term.0)).collect();
        loop {
            let error = self.sub(&root.pow(&n.into(), budget)?, budget)?;
            let Some(leading) = error.terms().first() else { return Ok(Some(root)) };
            let next = ratio(leading, &slope.terms()[0], budget)?;
            // In each variable, n times the root's degrees lie within the form's own.
            let scaled = next.0.mul(&times, budget)?;
            let is_outside = |variable: &&NormalForm| {
                let sides =
                    || exponents().map(|e| e.coefficient(variable).cmp(&scaled.coefficient(variable)));
                sides().all(|side| side.is_gt()) || sides().all(|side| side.is_lt())
            };
            if variables.iter().any(is_outside) {
                return Ok(None);
            }
            root = root.add(&NormalForm::new([next])?, budget)?;
        }
    }
}
