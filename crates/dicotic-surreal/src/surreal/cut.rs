//! A number as a cut {L | R}. Each side is empty, or one option, or an endless sequence that
//! approaches the number as closely as any simpler number does.

use std::ops::Bound::Included;

use dicotic_base::{Budget, Player, Result};
use dicotic_notation::Style;
use num_bigint::BigInt;

use super::Surreal;
use crate::normal_form::{NormalForm, Term};
use crate::{Dyadic, Rational};

/// The options that are shown of an endless side.
const SHOWN: u32 = 3;

/// The n-th option of a rational: a truncation of its binary expansion, at the end of a run of digits.
fn approximant(r: &Rational, player: Player, n: u32, budget: &Budget) -> Result<Option<Rational>> {
    if let Some(dyadic) = r.to_dyadic() {
        return Ok(dyadic.option(player).as_ref().map(Rational::from));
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
fn option(terms: &[Term], player: Player, n: u32, budget: &Budget) -> Result<Option<(NormalForm, bool)>> {
    for (i, (exponent, r)) in terms.iter().enumerate().rev() {
        let start = NormalForm::part(&terms[..i]);
        let plus = |form: NormalForm, e: NormalForm, size: Dyadic| {
            form.add(&NormalForm::new([(e, Rational::from(&player.signed(size)))])?, budget)
        };
        if let Some(near) = approximant(r, player, n, budget)? {
            let near = start.add(&NormalForm::new([(exponent.clone(), near)])?, budget)?;
            return Ok(Some(
                match option(exponent.terms(), Player::Left, n, budget)?.filter(|_| r.to_dyadic().is_some()) {
                    Some((e, is_endless)) => {
                        (plus(near, e, Dyadic::new(if is_endless { 1 } else { n }, 0))?, true)
                    }
                    None => (near, r.to_dyadic().is_none()),
                },
            ));
        }
        // An integer has no option on its far side. A greater power of ω stands in, unless the
        // earlier terms have closer options.
        let Some((mut e, is_endless)) = option(exponent.terms(), Player::Right, n, budget)? else { continue };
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

impl Surreal {
    /// The number as the books show it, such as `{0, 1, 2, ... | omega}`. That is for display: an
    /// endless list does not read back.
    ///
    /// # Errors
    /// Unless the normal form is finite.
    pub fn to_cut(&self, style: Style, budget: &Budget) -> Result<String> {
        let terms = self.finite_form("the cut")?.terms();
        let side = |player: Player| {
            let mut options = (0..SHOWN)
                .filter_map(|n| option(terms, player, n, budget).transpose())
                .collect::<Result<Vec<_>>>()?;
            options.dedup();
            let dots =
                options.iter().any(|option| option.1).then(|| style.pick("...", "…", r"\dots").to_owned());
            let texts = options.iter().map(|option| option.0.try_to_text(style, budget)).chain(dots.map(Ok));
            Ok::<_, dicotic_base::Error>(texts.collect::<Result<Vec<_>, _>>()?.join(", "))
        };
        let inside =
            format!("{} {} {}", side(Player::Left)?, style.pick("|", "|", r"\mid"), side(Player::Right)?);
        Ok(format!("{}{}{}", style.pick("{", "{", r"\{"), inside.trim(), style.pick("}", "}", r"\}")))
    }
}
