//! Hydras in brackets.

use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Result};
use dicotic_surreal::{Ordinal, Surreal};
use num_bigint::BigUint;

use crate::Hydra;

/// The most copies that are written out rather than counted.
const SPELT_OUT: u8 = 4;
const MAX_COUNT_DIGITS: usize = 700_000;

impl Hydra {
    /// Reads text as [`FromStr`] does, under a budget.
    pub fn read(text: &str, budget: &Budget) -> Result<Hydra> {
        if !text.replace(char::is_whitespace, "").trim_start_matches('(').starts_with(')')
            && text.contains(char::is_alphanumeric)
        {
            return Ordinal::try_from(&Surreal::evaluate(
                &dicotic_notation::parse_within(text, budget)?.expr,
                budget,
            )?)
            .map(Hydra::from);
        }
        // The branches so far of each open node, and where it opened. The first holds the root.
        let mut open: Vec<(Vec<(Ordinal, BigUint)>, usize)> = vec![(Vec::new(), 0)];
        let mut rest = text.trim_start();
        while let Some(c) = rest.chars().next() {
            budget.check()?;
            let at = text.len() - rest.len();
            let fault = |message: &str| Err(Error::syntax(message).at(at..at + c.len_utf8()));
            rest = rest[c.len_utf8()..].trim_start();
            match (c, &mut open[..]) {
                ('(', [(roots, _)]) if !roots.is_empty() => {
                    return fault("a hydra has one root: put brackets around the whole");
                }
                ('(', _) => open.push((Vec::new(), at)),
                (')', [.., (siblings, _), (branches, _)]) => {
                    siblings.push((Ordinal::from_terms(branches.drain(..), budget)?, 1u8.into()));
                    open.pop();
                }
                (')', _) => return fault("this bracket closes nothing"),
                ('*' | '×', [_, .., (siblings, _)]) => {
                    let (digits, after) =
                        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
                    if digits.len() > MAX_COUNT_DIGITS {
                        return Err(Error::limit(format!("a count may have {MAX_COUNT_DIGITS} digits")));
                    }
                    let (Some((_, count)), Ok(times)) = (siblings.last_mut(), digits.parse::<BigUint>())
                    else {
                        return fault("a count follows a subtree, as in (()*3)");
                    };
                    (*count, rest) = (times, after.trim_start());
                }
                (',', [_, _, ..]) => {}
                _ => return fault("a hydra is written in round brackets, as in ((())())"),
            }
        }
        match open.pop() {
            Some((_, at)) if !open.is_empty() => {
                Err(Error::syntax("this bracket is never closed").at(at..at + 1))
            }
            last => last
                .and_then(|(mut roots, _)| roots.pop())
                .map(|(root, _)| root.into())
                .ok_or_else(|| Error::syntax("a hydra needs a root, which is written ()")),
        }
    }
}

impl FromStr for Hydra {
    type Err = Error;
    fn from_str(text: &str) -> Result<Hydra> {
        Hydra::read(text, &Budget::new())
    }
}

impl fmt::Display for Hydra {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        for (branch, count) in self.branches() {
            match u8::try_from(count) {
                Ok(count) if count == 1 || count <= SPELT_OUT && branch.height() < 2 => {
                    (0..count).try_for_each(|_| branch.fmt(f))?;
                }
                _ => write!(f, "{branch}*{count}")?,
            }
        }
        f.write_str(")")
    }
}
