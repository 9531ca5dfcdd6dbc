//! A number as a cut {L | R}. Each side is empty, or one option, or an endless sequence that
//! approaches the number as closely as any simpler number does.

use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::Range;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_notation::Style;
use num_bigint::BigInt;
use num_integer::Integer;

use super::{Continuation, Surreal};
use crate::normal_form::{NormalForm, Term};
use crate::{Dyadic, Rational};

/// How the options of a rational that is not dyadic are chosen.
#[derive(Clone, Copy, PartialEq)]
enum Approach {
    /// As in the books, though they may show no pattern.
    Truncations,
    /// Truncations after each whole period of the binary digits, if that is short.
    Periods,
    /// At the distances 1/2, 1/4, 1/8 and so on.
    Halvings,
}

/// The ways to show an endless side, with the numbers of the options, from the most familiar on. Early options may
/// be too far off to show where the later ones lead.
const WAYS: [(Approach, Range<u32>); 7] = {
    use Approach::*;
    [
        (Truncations, 0..3),
        (Periods, 0..3),
        (Halvings, 0..3),
        (Halvings, 4..8),
        (Halvings, 16..20),
        (Halvings, 64..68),
        (Halvings, 1024..1028),
    ]
};
const LONGEST_PERIOD: u64 = 24;

/// A player's first options, and whether there are endlessly many.
struct Side {
    options: Vec<Surreal>,
    is_endless: bool,
}

/// The binary places of a rational, to the end of so many periods.
fn after_periods(r: &Rational, periods: u32) -> Option<u64> {
    let twos = r.denominator().trailing_zeros()?;
    let odd = u64::try_from(r.denominator() >> twos).ok()?;
    let period = (1..=LONGEST_PERIOD).find(|period| (1 << period) % odd == 1)?;
    Some(twos + period * u64::from(periods))
}

/// The n-th option of a rational: a truncation of its binary expansion, at the end of a run of digits.
fn approximant(
    r: &Rational,
    player: Player,
    n: u32,
    approach: Approach,
    budget: &Budget,
) -> Result<Option<Rational>> {
    if let Some(dyadic) = r.to_dyadic() {
        return Ok(dyadic.option(player).as_ref().map(Rational::from));
    } else if let Some(places) = after_periods(r, n + 1).filter(|_| approach == Approach::Periods) {
        let floor = (r.numerator() << places).div_floor(r.denominator());
        return Ok(Some(Rational::from(&Dyadic::new(floor + player.pick(0, 1), places))));
    } else if approach != Approach::Truncations {
        return r
            .try_add(&Rational::from(&player.signed(Dyadic::new(-1, u64::from(n) + 1))), budget)
            .map(Some);
    }
    let (floor, fraction) = r.split();
    let (mut rest, mut digits, mut found, mut last) = (fraction.numerator().clone(), floor, 0, None);
    for exponent in 0u64.. {
        budget.check()?;
        // The point halfway through the interval is below r exactly when the next digit is 1.
        let (is_below, halfway): (_, BigInt) = (&rest * 2 > *r.denominator(), &digits * 2 + 1);
        if is_below == (player == Player::Left) {
            last = Some(Dyadic::new(halfway, exponent + 1));
        } else if last.is_some() && found == n {
            break;
        } else {
            found += u32::from(last.take().is_some());
        }
        (digits, rest) = (digits * 2 + u8::from(is_below), rest * 2 % r.denominator());
    }
    Ok(last.as_ref().map(Rational::from))
}

/// The n-th option of the sum of `terms`, and whether there are endlessly many, by Conway's rule
/// ω^e = {0, k·ω^(e^L) | ω^(e^R)/2^k}. If the exponent's options are endless, k need not vary.
fn option(
    terms: &[Term],
    player: Player,
    n: u32,
    approach: Approach,
    budget: &Budget,
) -> Result<Option<(NormalForm, bool)>> {
    for (i, (exponent, r)) in terms.iter().enumerate().rev() {
        let start = NormalForm::part(&terms[..i]);
        let plus = |form: NormalForm, e: NormalForm, size: Dyadic| {
            form.add(&NormalForm::new([(e, Rational::from(&player.signed(size)))])?, budget)
        };
        if let Some(near) = approximant(r, player, n, approach, budget)? {
            let near = start.add(&NormalForm::new([(exponent.clone(), near)])?, budget)?;
            return Ok(Some(
                match option(exponent.terms(), Player::Left, n, approach, budget)?
                    .filter(|_| r.to_dyadic().is_some())
                {
                    Some((e, is_endless)) => {
                        (plus(near, e, Dyadic::new(if is_endless { 1 } else { n }, 0))?, true)
                    }
                    None => (near, r.to_dyadic().is_none()),
                },
            ));
        }
        // An integer has no option on its far side. A greater power of ω stands in, unless the
        // earlier terms have closer options.
        let Some((mut e, is_endless)) = option(exponent.terms(), Player::Right, n, approach, budget)? else {
            continue;
        };
        let mut halvings = if is_endless { 0 } else { n.into() };
        if let Some((previous, coefficient)) = terms[..i].last() {
            let [low, high] = [exponent, previous].map(|e| Surreal::of(e.clone()));
            if Surreal::simplest_in(Included(&low), Included(&high), budget)? == Some(low) {
                continue;
            } else if e >= *previous {
                (e, halvings) = (previous.clone(), u64::from(n) + coefficient.denominator().bits() - 1);
            }
        }
        return Ok(Some((plus(start, e, Dyadic::new(-1, halvings))?, true)));
    }
    Ok(None)
}

impl Side {
    fn of(
        terms: &[Term],
        player: Player,
        (approach, shown): (Approach, Range<u32>),
        budget: &Budget,
    ) -> Result<Side> {
        let options = shown.filter_map(|n| option(terms, player, n, approach, budget).transpose());
        let mut options = options.collect::<Result<Vec<_>>>()?;
        options.dedup();
        Ok(Side {
            is_endless: options.iter().any(|option| option.1),
            options: options.into_iter().map(|option| Surreal::of(option.0)).collect(),
        })
    }

    fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let dots = self.is_endless.then(|| style.pick("...", "…", r"\dots").to_owned());
        let texts = self.options.iter().map(|option| option.try_to_text(style, budget)).chain(dots.map(Ok));
        Ok(texts.collect::<Result<Vec<_>, _>>()?.join(", "))
    }
}

/// The number that a reader who continues the dots would find.
fn as_read(sides: &[Side; 2], budget: &Budget) -> Result<Option<Surreal>> {
    let all = [&sides[0].options[..], &sides[1].options].concat();
    let mut nearest = Vec::new();
    for side in sides {
        nearest.push(match side.is_endless {
            true => {
                Continuation::of(&side.options, &[], &all, budget)?.and_then(|mut rest| rest.stand_ins.pop())
            }
            false => side.options.last().cloned(),
        });
        if side.is_endless && nearest.last() == Some(&None) {
            return Ok(None);
        }
    }
    let [low, high] = [0, 1].map(|side| nearest[side].as_ref().map_or(Unbounded, Excluded));
    Surreal::simplest_in(low, high, budget)
}

impl Surreal {
    /// The number as the books show it, such as `{0, 1, 2, ... | omega}`. An endless side shows a pattern that
    /// [`Continuation`] knows, so the text reads back.
    ///
    /// # Errors
    /// Unless the normal form is finite, and a pattern shows within a thousand options.
    pub fn to_cut(&self, style: Style, budget: &Budget) -> Result<String> {
        let terms = self.finite_form("the cut")?.terms();
        for way in WAYS {
            let sides = [
                Side::of(terms, Player::Left, way.clone(), budget)?,
                Side::of(terms, Player::Right, way, budget)?,
            ];
            // Past the limits on size nothing could be read back, and the books' way is kept.
            if as_read(&sides, budget).ok().is_none_or(|read| read.as_ref() == Some(self)) {
                let [left, right] = [sides[0].to_text(style, budget)?, sides[1].to_text(style, budget)?];
                let inside = format!("{left} {} {right}", style.pick("|", "|", r"\mid"));
                return Ok(format!(
                    "{}{}{}",
                    style.pick("{", "{", r"\{"),
                    inside.trim(),
                    style.pick("}", "}", r"\}")
                ));
            }
        }
        Err(Error::limit("the options of this number show no pattern soon enough to be written with dots"))
    }
}
