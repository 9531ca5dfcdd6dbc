//! The number that has a given sign expansion: Gonshor's rules, as `signs` has them, run backwards.
//!
//! A term ω^e·r is one sign; then ω^(p+1) signs for each sign of e, where p pluses of e came before; and then ω^p
//! signs for each further sign of r.

use std::collections::VecDeque;

use dicotic_base::{Budget, Error, Result, deep};
use dicotic_notation::{MAX_BITS, parse_within};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::normal_form::NormalForm;
use crate::simplicity::too_many_digits;
use crate::{Dyadic, Ordinal, Rational, Run, Signs, Surreal};

/// The signs that are still to be read.
struct Reader<'a> {
    rest: VecDeque<Signs>,
    budget: &'a Budget,
}

/// Adds a run, joining it to the last if they have one sign.
fn push(signs: &mut Vec<Signs>, is_plus: bool, length: Ordinal, budget: &Budget) -> Result<()> {
    budget.check()?;
    match signs.last_mut() {
        _ if length == Ordinal::ZERO => {}
        Some(Signs::Run(last)) if last.is_plus == is_plus => {
            last.length = last.length.ordinal_add(&length, budget)?;
        }
        _ => signs.push(Signs::Run(Run { is_plus, length })),
    }
    Ok(())
}

fn leading_exponent(length: &Ordinal) -> Ordinal {
    length.terms().next().map(|term| term.0).unwrap_or_default()
}

fn outside() -> Error {
    Error::domain("these signs are not those of a finite normal form whose exponents have signs that settle")
}

/// The binary digits that these runs of signs spell, with 1 for `up`, and how many there are.
fn digits(runs: &[(bool, BigUint)], up: bool, budget: &Budget) -> Result<(BigInt, u64)> {
    let mut bits = Vec::new();
    for (is_plus, count) in runs {
        let length = count.to_u64().and_then(|count| count.checked_add(bits.len() as u64));
        bits.resize(
            length.filter(|&length| length <= MAX_BITS).ok_or_else(too_many_digits)? as usize,
            u8::from(*is_plus == up),
        );
        budget.check()?;
    }
    Ok((BigUint::from_radix_be(&bits, 2).unwrap_or_default().into(), bits.len() as u64))
}

/// The real number whose signs are `runs`, and then `period` for ever.
fn real(runs: &[(bool, BigUint)], period: &[(bool, BigUint)], budget: &Budget) -> Result<Rational> {
    let up = runs[0].0;
    let whole = BigInt::from(runs[0].1.clone());
    let mut size = Rational::from(whole.clone());
    // After the turn come the binary digits, but for the last 1 of a dyadic.
    if let [_, (turn, count), later @ ..] = runs {
        let (known, places) = digits(&[&[(*turn, count - 1u8)], later].concat(), up, budget)?;
        let (block, length) = digits(period, up, budget)?;
        let tail = match length {
            0 => Rational::from(&Dyadic::new(1, 1)),
            _ => Rational::reduced(block, (BigInt::from(1) << length) - 1, budget)?,
        };
        let scale = Rational::from(&Dyadic::new(1, places));
        let fraction = tail.try_add(&known.into(), budget)?.try_mul(&scale, budget)?;
        size = fraction.try_add(&Rational::integer(whole - 1), budget)?;
    }
    Ok(if up { size } else { -&size })
}

impl Reader<'_> {
    fn run(&self, ahead: usize) -> Option<&Run> {
        if let Some(Signs::Run(run)) = self.rest.get(ahead) { Some(run) } else { None }
    }

    /// Takes so many signs off the first run.
    fn take(&mut self, count: &Ordinal) -> Result<()> {
        self.budget.check()?;
        if let Some(Signs::Run(run)) = self.rest.front_mut() {
            run.length = run.length.after(count, self.budget)?;
            if run.length == Ordinal::ZERO {
                self.rest.pop_front();
            }
        }
        Ok(())
    }

    /// The signs of an exponent, as they are written after the first sign `up`, and the number of their pluses.
    fn exponent(&mut self, up: bool) -> Result<(Vec<Signs>, Ordinal)> {
        let budget = self.budget;
        let (mut signs, mut pluses) = (Vec::new(), Ordinal::ZERO);
        while let Some(run) = self.run(0).filter(|run| leading_exponent(&run.length) > pluses).cloned() {
            if run.is_plus == up {
                let all = leading_exponent(&run.length);
                push(&mut signs, true, all.after(&pluses, budget)?, budget)?;
                self.take(&all.exponential()?)?;
                pluses = all;
            } else {
                let unit = pluses.ordinal_add(&1.into(), budget)?;
                let long = run.length.terms().filter(|term| term.0 >= unit).map(|(e, n)| (e, n.clone()));
                let quotient = long
                    .clone()
                    .map(|(e, n)| Ok((e.after(&unit, budget)?, n)))
                    .collect::<Result<Vec<_>>>()?;
                push(&mut signs, false, Ordinal::from_terms(quotient, budget)?, budget)?;
                self.take(&Ordinal::from_terms(long, budget)?)?;
            }
        }
        Ok((signs, pluses))
    }

    /// A coefficient whose first sign is `up`, and each of whose other signs is written ω^pluses times.
    fn coefficient(&mut self, up: bool, pluses: &Ordinal) -> Result<Rational> {
        let budget = self.budget;
        let blocks =
            |run: &Run| run.length.terms().next().filter(|term| term.0 == *pluses).map(|term| term.1.clone());
        let mut runs = vec![(up, BigUint::from(1u8))];
        let mut add = |is_plus: bool, count: BigUint| match runs.last_mut() {
            _ if count == BigUint::ZERO => {}
            Some(last) if last.0 == is_plus => last.1 += count,
            _ => runs.push((is_plus, count)),
        };
        let mut period = Vec::new();
        while let Some((run, mut count)) = self.run(0).and_then(|run| Some((run.clone(), blocks(run)?))) {
            // A block before a far longer run starts the next term.
            let is_followed = self.run(1).is_some_and(|next| leading_exponent(&next.length) > *pluses);
            let starts_next = is_followed && run.length.terms().len() == 1;
            count -= u8::from(starts_next);
            self.take(&Ordinal::from_terms([(pluses.clone(), count.clone())], budget)?)?;
            add(run.is_plus, count);
            if starts_next {
                break;
            }
        }
        let is_in_blocks = |run: &Run| run.length.terms().len() == 1 && blocks(run).is_some();
        if let Some(Signs::Repeat(repeated)) = self
            .rest
            .front()
            .filter(|next| matches!(next, Signs::Repeat(runs) if runs.iter().all(is_in_blocks)))
        {
            period.extend(repeated.iter().filter_map(|run| Some((run.is_plus, blocks(run)?))));
            // The turn must come before the endless part.
            period.iter().for_each(|(is_plus, count)| add(*is_plus, count.clone()));
            self.rest.pop_front();
        }
        real(&runs, &period, budget)
    }

    /// The signs of an exponent, with the minuses put back that it shares with the one `before`.
    fn restored(&self, written: Vec<Signs>, before: &[Signs], was_dyadic: bool) -> Result<Vec<Signs>> {
        let budget = self.budget;
        let mut own = Reader { rest: written.into(), budget };
        let mut signs = Vec::new();
        let mut is_prefix = true;
        for shared in before {
            let Signs::Run(Run { is_plus, length }) = shared else { return Err(outside()) };
            let pluses =
                own.run(0).filter(|run| run.is_plus).map(|run| run.length.clone()).unwrap_or_default();
            let common = if *is_plus { pluses.min(length.clone()) } else { length.clone() };
            own.take(if *is_plus { &common } else { &Ordinal::ZERO })?;
            is_prefix = common == *length;
            push(&mut signs, *is_plus, common, budget)?;
            if !is_prefix {
                break;
            }
        }
        push(&mut signs, false, u64::from(is_prefix && !was_dyadic).into(), budget)?;
        for piece in own.rest {
            let Signs::Run(run) = piece else { return Err(outside()) };
            push(&mut signs, run.is_plus, run.length, budget)?;
        }
        Ok(signs)
    }

    fn normal_form(&mut self) -> Result<NormalForm> {
        let budget = self.budget;
        let mut terms: Vec<(NormalForm, Rational)> = Vec::new();
        let mut before = Vec::new();
        while let Some(first) = self.rest.front() {
            let &Signs::Run(Run { is_plus: up, .. }) = first else { return Err(outside()) };
            self.take(&1.into())?;
            let (mut signs, pluses) = self.exponent(up)?;
            if let Some((_, coefficient)) = terms.last() {
                signs = self.restored(signs, &before, coefficient.to_dyadic().is_some())?;
            }
            let exponent = deep(|| Reader { rest: signs.iter().cloned().collect(), budget }.normal_form())?;
            if terms.last().is_some_and(|last| last.0 <= exponent) {
                return Err(outside());
            }
            terms.push((exponent, self.coefficient(up, &pluses)?));
            before = signs;
        }
        NormalForm::new(terms)
    }
}

impl Surreal {
    /// The number with this sign expansion, which undoes [`signs`](Surreal::signs).
    ///
    /// ```
    /// # use dicotic_surreal::{Budget, Signs, Surreal};
    /// let budget = Budget::new();
    /// let number = |text| Surreal::from_signs(&Signs::read(text, &budget)?, &budget).map(|x| x.to_string());
    /// assert_eq!([number("++++-")?, number("+^omega -")?, number("+-(-+)^omega")?], ["7/2", "omega-1", "1/3"]);
    /// # Ok::<(), dicotic_surreal::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a repeat is not the tail of one coefficient.
    pub fn from_signs(signs: &[Signs], budget: &Budget) -> Result<Surreal> {
        let mut joined = Vec::new();
        for piece in signs {
            let (mut period, is_repeat) = (Vec::new(), matches!(piece, Signs::Repeat(_)));
            let runs = match piece {
                Signs::Run(run) => std::slice::from_ref(run),
                Signs::Repeat(runs) => runs,
            };
            for run in runs {
                push(&mut period, run.is_plus, run.length.clone(), budget)?;
            }
            match &period[..] {
                [] => {}
                [Signs::Run(only)] => {
                    let times = if is_repeat { Ordinal::omega() } else { 1.into() };
                    push(&mut joined, only.is_plus, only.length.ordinal_mul(&times, budget)?, budget)?;
                }
                _ => {
                    // Written out once, a period may hold the start of the term whose tail it is.
                    for run in runs {
                        push(&mut joined, run.is_plus, run.length.clone(), budget)?;
                    }
                    joined.push(Signs::Repeat(
                        runs.iter().filter(|run| run.length != Ordinal::ZERO).cloned().collect(),
                    ));
                }
            }
        }
        Reader { rest: joined.into(), budget }.normal_form().map(Surreal::of)
    }
}

/// The text up to the partner of the bracket that `text` starts with, and the text after that.
fn bracketed(text: &str) -> Result<(&str, &str)> {
    let mut open = 0;
    let closes = |c: char| {
        open += i32::from("({".contains(c)) - i32::from(")}".contains(c));
        open == 0
    };
    let end =
        text.find(closes).ok_or_else(|| Error::syntax("a bracket among these signs is never closed"))?;
    Ok((&text[1..end], &text[end + 1..]))
}

impl Signs {
    /// Reads what [`to_text`](Signs::to_text) writes in any style, such as `++-`, `+^omega -` or `+(-+)^omega`.
    pub fn read(text: &str, budget: &Budget) -> Result<Vec<Signs>> {
        let is_filler = |c: char| c.is_whitespace() || c == ',';
        let mut signs = Vec::new();
        let mut rest = text.trim_start_matches(is_filler);
        while let Some(c) = rest.chars().next() {
            let (base, after) = match c {
                '+' | '-' | '−' => {
                    (vec![Signs::Run(Run { is_plus: c == '+', length: 1.into() })], &rest[c.len_utf8()..])
                }
                '(' | '{' => {
                    let (inside, after) = bracketed(rest)?;
                    budget.spend(inside.len() as u64)?;
                    (deep(|| Signs::read(inside, budget))?, after)
                }
                _ => return Err(Error::syntax(format!("expected + or -, but found {c:?}"))),
            };
            let (times, after) = match after.strip_prefix('^') {
                Some(power) if power.starts_with(['(', '{']) => bracketed(power)?,
                Some(power) => {
                    power.split_at(power.find(|c: char| !c.is_alphanumeric()).unwrap_or(power.len()))
                }
                None => ("1", after),
            };
            let times = match times {
                "1" => 1.into(),
                _ => Ordinal::try_from(&Surreal::evaluate(&parse_within(times, budget)?.expr, budget)?)?,
            };
            repeat(&mut signs, base, &times, budget)?;
            rest = after.trim_start_matches(is_filler);
        }
        Ok(signs)
    }
}

fn repeat(signs: &mut Vec<Signs>, base: Vec<Signs>, times: &Ordinal, budget: &Budget) -> Result<()> {
    let as_run = |piece: &Signs| if let Signs::Run(run) = piece { Some(run.clone()) } else { None };
    let runs: Option<Vec<Run>> = base.iter().map(as_run).collect();
    match (runs.as_deref(), times.to_finite()) {
        (Some([]), _) => {}
        (Some([only]), _) => push(signs, only.is_plus, only.length.ordinal_mul(times, budget)?, budget)?,
        (Some(runs), None) if *times == Ordinal::omega() => signs.push(Signs::Repeat(runs.to_vec())),
        (_, Some(count)) => {
            for _ in 0..count.to_u64().filter(|&count| count <= MAX_BITS).ok_or_else(too_many_digits)? {
                budget.spend(base.len() as u64)?;
                signs.extend_from_slice(&base);
            }
        }
        _ => return Err(outside()),
    }
    Ok(())
}
