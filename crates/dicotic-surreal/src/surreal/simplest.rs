//! The simplicity rule, one term of the normal form at a time.

use std::ops::Bound::{self, Excluded, Included, Unbounded};

use dicotic_base::{Budget, Error, Result, deep};

use super::Surreal;
use crate::Rational;
use crate::normal_form::{NormalForm, Term};

/// Bounds that are quotients may share infinitely many terms. They are followed this far.
const MAX_SHARED: usize = 1000;

fn value<T>(bound: &Bound<T>) -> Option<&T> {
    if let Included(x) | Excluded(x) = bound { Some(x) } else { None }
}

/// Whether a lower bound lets in 0.
fn admits_zero(low: &Bound<Surreal>) -> bool {
    value(low).is_none_or(|x| x.sign().is_lt() || x.sign().is_eq() && matches!(low, Included(_)))
}

fn rest(bound: &Bound<Surreal>, term: &Term, budget: &Budget) -> Result<Bound<Surreal>> {
    let rest = value(bound).map(|x| x.without(term, budget)).transpose()?;
    Ok(rest.map_or(Unbounded, |rest| bound.as_ref().map(|_| rest)))
}

/// The simplest number in an interval that is not empty.
///
/// With a `ceiling`, the number is to follow a term with that exponent. It is `None` if changing
/// that term's coefficient is simpler, which is so unless its own exponent is simpler than the ceiling.
fn simplest(
    low: &Bound<Surreal>,
    high: &Bound<Surreal>,
    ceiling: Option<&NormalForm>,
    room: usize,
    budget: &Budget,
) -> Result<Option<NormalForm>> {
    let mirror = |bound: &Bound<Surreal>| bound.as_ref().map(|x| -x);
    if admits_zero(low) {
        let mirrored =
            || Ok(simplest(&mirror(high), &mirror(low), ceiling, room, budget)?.map(|x| x.negative()));
        return if admits_zero(&mirror(high)) { Ok(Some(NormalForm::ZERO)) } else { mirrored() };
    }
    let room = room.checked_sub(1).ok_or_else(|| {
        Error::limit(
            "the bounds share so many terms that the simplest number between them may have no finite form",
        )
    })?;
    let leading =
        |bound| Ok::<_, Error>(value(bound).map(|x: &Surreal| x.leading_term(budget)).transpose()?.flatten());
    let (least, most) = (leading(low)?, leading(high)?);
    // Of the orders of magnitude that the interval meets, the simplest has the simplest exponent.
    let [from, to] = [least.as_ref().map(|term| &term.0), most.as_ref().map(|term| &term.0).or(ceiling)];
    let closed =
        |exponent: Option<&NormalForm>| exponent.map_or(Unbounded, |e| Included(Surreal::of(e.clone())));
    let exponent = if from == to {
        from.cloned()
    } else {
        deep(|| simplest(&closed(from), &closed(to), None, usize::MAX, budget))?
    }
    .unwrap_or_default();
    if Some(&exponent) == ceiling {
        return Ok(None);
    }
    let (zero, [least, most]) = (
        Rational::integer(0),
        [least, most].map(|term| term.filter(|term| term.0 == exponent).map(|term| term.1)),
    );
    let (mut from, mut to) =
        (least.as_ref().map_or(Excluded(&zero), Included), most.as_ref().map_or(Unbounded, Included));
    loop {
        let shared = least.clone().filter(|_| least == most);
        let Some(r) = shared.or_else(|| Rational::simplest_in(from, to).as_ref().map(Rational::from)) else {
            return Ok(None);
        };
        let (at_low, at_high, term) =
            (least.as_ref() == Some(&r), most.as_ref() == Some(&r), (exponent.clone(), r));
        let side = |is_tight, bound| if is_tight { rest(bound, &term, budget) } else { Ok(Unbounded) };
        let ceiling = (at_low != at_high).then_some(&exponent);
        match deep(|| simplest(&side(at_low, low)?, &side(at_high, high)?, ceiling, room, budget))? {
            Some(tail) => return NormalForm::new([term])?.add(&tail, budget).map(Some),
            None if at_low => from = least.as_ref().map_or(from, Excluded),
            None => to = most.as_ref().map_or(to, Excluded),
        }
    }
}

impl Surreal {
    /// The earliest-born number in an interval, unless that is empty. With the bounds excluded it
    /// is the value of {low | high}.
    pub fn simplest_in(
        low: Bound<&Surreal>,
        high: Bound<&Surreal>,
        budget: &Budget,
    ) -> Result<Option<Surreal>> {
        if let Some((&a, &b)) = value(&low).zip(value(&high)) {
            match a.try_cmp(b, budget)? {
                std::cmp::Ordering::Less => {}
                order => {
                    return Ok((order.is_eq() && matches!((low, high), (Included(_), Included(_))))
                        .then(|| a.clone()));
                }
            }
        }
        let terms = |bound| value(&bound).map_or(0, |x: &&Surreal| x.numerator.terms().len());
        Ok(simplest(&low.cloned(), &high.cloned(), None, MAX_SHARED + terms(low) + terms(high), budget)?
            .map(Surreal::of))
    }
}
