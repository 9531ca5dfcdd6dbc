//! Sign expansions: the path from 0 to a number in the tree of numbers. The rules are Gonshor's
//! (*An Introduction to the Theory of Surreal Numbers*, chapter 5).

use std::collections::VecDeque;

use dicotic_base::{Budget, Error, Result};
use dicotic_notation::Style;
use num_bigint::BigInt;
use num_traits::Zero;

use crate::normal_form::NormalForm;
use crate::{Ordinal, Rational, Surreal};

/// The most binary digits of a fraction's period that are written out.
const MAX_PERIOD: u64 = 100_000;

/// Equal signs in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Whether they are pluses.
    pub is_plus: bool,
    /// How many there are.
    pub length: Ordinal,
}

/// A stretch of a sign expansion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signs {
    /// One run.
    Run(Run),
    /// These runs, ω times over.
    Repeat(Vec<Run>),
}

#[derive(Clone, PartialEq)]
enum Piece {
    Known(Signs),
    /// Signs that never settle and are not written out. There are this many of each kind.
    Unwritten(Ordinal),
}

fn unwritten() -> Error {
    Error::limit(format!("these signs do not settle into a repeat of {MAX_PERIOD} or fewer"))
}

struct Expansion<'a> {
    pieces: Vec<Piece>,
    budget: &'a Budget,
}

impl Piece {
    fn length(&self, budget: &Budget) -> Result<Ordinal> {
        match self {
            Piece::Known(Signs::Run(Run { length, .. })) | Piece::Unwritten(length) => Ok(length.clone()),
            Piece::Known(Signs::Repeat(runs)) => runs[0].length.ordinal_mul(&Ordinal::omega(), budget),
        }
    }
}

impl<'a> Expansion<'a> {
    fn new(budget: &'a Budget) -> Expansion<'a> {
        Expansion { pieces: Vec::new(), budget }
    }

    fn run(&mut self, is_plus: bool, length: Ordinal) -> Result<()> {
        self.budget.check()?;
        match self.pieces.last_mut() {
            _ if length == Ordinal::ZERO => {}
            Some(Piece::Known(Signs::Run(last))) if last.is_plus == is_plus => {
                last.length = last.length.ordinal_add(&length, self.budget)?;
            }
            _ => self.pieces.push(Piece::Known(Signs::Run(Run { is_plus, length }))),
        }
        Ok(())
    }

    /// Adds the signs of a rational but the first, each `unit` times.
    fn coefficient(&mut self, r: &Rational, unit: &Ordinal) -> Result<()> {
        let (up, budget) = (r.sign().is_gt(), self.budget);
        let (whole, fraction) = if up { r.split() } else { (-r).split() };
        let times = |n: num_bigint::BigUint| unit.ordinal_mul(&Ordinal::finite(n), budget);
        let (q, is_whole) = (fraction.denominator(), fraction.sign().is_eq());
        self.run(up, times((whole - u8::from(is_whole)).into_parts().1)?)?;
        if is_whole {
            return Ok(());
        }
        // After the turn come the binary digits, but for the last 1 of a dyadic.
        self.run(!up, unit.clone())?;
        let twos = q.trailing_zeros().unwrap_or(0);
        let (digits, odd): (_, BigInt) = (fraction.numerator() / (q >> twos), q >> twos);
        let start = fraction.numerator() % &odd;
        for bit in (u64::from(start.is_zero())..twos).rev() {
            self.run(digits.bit(bit) == up, unit.clone())?;
        }
        if start.is_zero() {
            return Ok(());
        }
        let (mut rest, mut period) = (start.clone(), VecDeque::new());
        while period.is_empty() || rest != start {
            budget.check()?;
            if period.len() as u64 > MAX_PERIOD {
                self.pieces.push(Piece::Unwritten(unit.ordinal_mul(&Ordinal::omega(), budget)?));
                return Ok(());
            }
            rest <<= 1;
            period.push_back((rest > odd) == up);
            rest -= if rest > odd { &odd } else { &BigInt::ZERO };
        }
        // The period is turned until it starts with a new run.
        let first = period[0];
        while period[0] == first {
            self.run(first, unit.clone())?;
            period.rotate_left(1);
        }
        let runs = period
            .make_contiguous()
            .chunk_by(|a, b| a == b)
            .map(|run| Ok(Run { is_plus: run[0], length: times(run.len().into())? }));
        let mut runs = runs.collect::<Result<VecDeque<Run>>>()?;
        while let Some(Piece::Known(Signs::Run(last))) = self.pieces.last()
            && Some(last) == runs.back()
        {
            self.pieces.pop();
            runs.rotate_right(1);
        }
        self.pieces.push(Piece::Known(Signs::Repeat(runs.into())));
        Ok(())
    }

    /// Adds a term, given the signs of its exponent.
    fn term(&mut self, exponent: &[Piece], r: &Rational) -> Result<()> {
        let (up, budget, mut pluses) = (r.sign().is_gt(), self.budget, Ordinal::ZERO);
        self.run(up, 1.into())?;
        for piece in exponent {
            if let Piece::Known(Signs::Run(Run { is_plus: false, length })) = piece {
                self.run(
                    !up,
                    pluses.ordinal_add(&1.into(), budget)?.exponential()?.ordinal_mul(length, budget)?,
                )?;
                continue;
            }
            pluses = pluses.ordinal_add(&piece.length(budget)?, budget)?;
            match piece {
                Piece::Known(Signs::Run(_)) => self.run(up, pluses.exponential()?)?,
                _ => self.pieces.push(Piece::Unwritten(pluses.exponential()?)),
            }
        }
        self.coefficient(r, &pluses.exponential()?)
    }

    fn of(form: &NormalForm, budget: &'a Budget) -> Result<Vec<Piece>> {
        let (mut expansion, mut previous) = (Expansion::new(budget), None);
        for (exponent, r) in form.terms() {
            let signs = Expansion::of(exponent, budget)?;
            match previous.replace((signs.clone(), r.to_dyadic().is_some())) {
                Some((before, is_dyadic)) => {
                    expansion.term(&reduced(signs, before, is_dyadic, budget)?, r)?;
                }
                None => expansion.term(&signs, r)?,
            }
        }
        Ok(expansion.pieces)
    }
}

/// An exponent's signs, without the minuses that it shares with the exponent before. If that is a
/// prefix and its coefficient is not dyadic, the next minus goes too.
fn reduced(own: Vec<Piece>, before: Vec<Piece>, is_dyadic: bool, budget: &Budget) -> Result<Vec<Piece>> {
    let (mut sides, mut kept) = ([VecDeque::from(own), VecDeque::from(before)], Expansion::new(budget));
    // Takes so many signs off the first run.
    let shorten = |side: &mut VecDeque<Piece>, count: &Ordinal| {
        if let Some(Piece::Known(Signs::Run(run))) = side.front_mut() {
            run.length = run.length.after(count, budget)?;
            if run.length == Ordinal::ZERO {
                side.pop_front();
            }
        } else {
            return Err(unwritten());
        }
        Ok::<_, Error>(())
    };
    for _ in 0..4 * MAX_PERIOD + sides[0].len() as u64 * 2 {
        match (sides[0].front().cloned(), sides[1].front().cloned()) {
            (Some(Piece::Known(Signs::Run(a))), Some(Piece::Known(Signs::Run(b))))
                if a.is_plus == b.is_plus =>
            {
                let shared = a.length.min(b.length);
                sides.iter_mut().try_for_each(|side| shorten(side, &shared))?;
                kept.run(true, if a.is_plus { shared } else { Ordinal::ZERO })?;
            }
            (Some(Piece::Unwritten(_)), Some(_)) | (Some(_), Some(Piece::Unwritten(_))) => break,
            (Some(a @ Piece::Known(Signs::Repeat(_))), Some(b)) if a == b => {
                sides.iter_mut().for_each(|side| drop(side.pop_front()));
                kept.run(true, a.length(budget)?)?;
            }
            (None, _)
            | (_, None)
            | (Some(Piece::Known(Signs::Run(_))), Some(Piece::Known(Signs::Run(_)))) => {
                if sides[1].is_empty() && !is_dyadic {
                    unroll(&mut sides[0]);
                    shorten(&mut sides[0], &1.into())?;
                }
                kept.pieces.extend(std::mem::take(&mut sides[0]));
                return Ok(kept.pieces);
            }
            _ => sides.iter_mut().for_each(unroll),
        }
    }
    Err(unwritten())
}

/// Takes the first run out of a repeat at the front.
fn unroll(signs: &mut VecDeque<Piece>) {
    if let Some(Piece::Known(Signs::Repeat(runs))) = signs.front_mut() {
        let first = runs[0].clone();
        runs.rotate_left(1);
        signs.push_front(Piece::Known(Signs::Run(first)));
    }
}

impl Surreal {
    /// The sign expansion. That of a rational which is not dyadic ends in a repeat.
    ///
    /// # Errors
    /// If the normal form is endless, or has an exponent whose own signs never settle.
    pub fn signs(&self, budget: &Budget) -> Result<Vec<Signs>> {
        let pieces = Expansion::of(self.finite_form("the signs")?, budget)?.into_iter();
        pieces
            .map(|piece| if let Piece::Known(signs) = piece { Ok(signs) } else { Err(unwritten()) })
            .collect()
    }

    /// The day on which the number is born: the length of its sign expansion.
    ///
    /// # Errors
    /// If the normal form is endless.
    pub fn birthday(&self, budget: &Budget) -> Result<Ordinal> {
        if let Some(r) = self.to_rational() {
            return Ok(r.to_dyadic().map_or_else(Ordinal::omega, |x| Ordinal::finite(x.birthday())));
        }
        let pieces = Expansion::of(self.finite_form("the birthday")?, budget)?;
        pieces.iter().try_fold(Ordinal::ZERO, |day, piece| day.ordinal_add(&piece.length(budget)?, budget))
    }
}

impl Signs {
    /// The signs for display, as in `+--`, `+^omega` or `(+-)^omega`.
    pub fn to_text(&self, style: Style) -> String {
        let raised = |base: &str, length: &Ordinal| match length.to_text(style) {
            text if style == Style::Latex => format!("{{{base}}}^{{{text}}}"),
            text if text.chars().all(char::is_alphanumeric) => format!("{base}^{text} "),
            text => format!("{base}^({text}) "),
        };
        let run = |Run { is_plus, length }: &Run| {
            let sign = if *is_plus { "+" } else { style.minus() };
            (1..=6)
                .find(|&n| *length == n.into())
                .map_or_else(|| raised(sign, length), |n| sign.repeat(n as usize))
        };
        match self {
            Signs::Run(only) => run(only),
            Signs::Repeat(runs) => raised(
                &format!("({})", runs.iter().map(run).collect::<String>().trim_end()),
                &Ordinal::omega(),
            ),
        }
    }
}
