//! Uptimals as digits (`0.21*`) and as sums of powers (`^^*+^<2>`).

use std::str::FromStr;

use dicotic_base::{Budget, Error, ErrorKind, Player, Result};
use dicotic_notation::{MAX_TEXT, Style, parse_within};
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::Uptimal;
use crate::{NumberUpStar, Term};

impl Uptimal {
    /// The digit notation: the number, a point, the coefficients and the star. A minus after a
    /// digit negates it, and a coefficient past 9 stands in parentheses, as in `1/2.(12)01-*3`.
    ///
    /// # Errors
    /// A limit error if there would be too many digits to read back.
    pub fn to_digits(&self) -> Result<String> {
        let mut text = format!("{}.", self.number);
        for (powers, coefficient) in self.runs() {
            let (size, sign) = (coefficient.magnitude(), if coefficient.is_negative() { "-" } else { "" });
            let digit = if *size < 10u8.into() { format!("{size}{sign}") } else { format!("({size}){sign}") };
            let count = powers.end() - powers.start() + 1;
            if count.saturating_mul(digit.len() as u64).saturating_add(text.len() as u64) > MAX_TEXT as u64 {
                return Err(Error::limit(format!(
                    "this uptimal has more than {} MiB of digits",
                    MAX_TEXT >> 20
                )));
            }
            text += &digit.repeat(count as usize);
        }
        let star = if self.star.is_zero() { String::new() } else { self.star.to_string() };
        Ok(text + if self.degree() == 0 { "0" } else { "" } + &star)
    }

    /// The uptimal as a sum of powers of up, or of sums of powers if that is shorter.
    pub fn to_sum(&self, style: Style) -> String {
        let term = |copies: &BigInt, arrows: &dyn Fn(Player) -> String| {
            let arrows = arrows(if copies.is_positive() { Player::Left } else { Player::Right });
            if copies.magnitude().is_one() {
                arrows
            } else {
                format!("{}{}{arrows}", copies.magnitude(), style.pick(".", "·", r"\cdot"))
            }
        };
        let joined = |ups: BigInt, terms: Vec<String>| {
            let head = NumberUpStar { ups, ..self.head() };
            let (before, after) = match (head.ups.is_zero() && head.number.is_zero(), head.star.is_zero()) {
                (true, true) if !terms.is_empty() => (None, None),
                (true, false) => (None, Some(head.to_text(style))),
                _ => (Some(head.to_text(style)), None),
            };
            before.into_iter().chain(terms).chain(after).collect::<Vec<_>>().join("+")
        };
        let upsums =
            self.upsums.range(2..).map(|(n, copies)| term(copies, &|player| style.arrow_sum(player, n)));
        let by_upsums = joined(self.upsums.get(&1).cloned().unwrap_or_default(), upsums.collect());

        let runs = self.runs().filter(|(_, coefficient)| !coefficient.is_zero());
        let powers = runs.flat_map(|(powers, coefficient)| powers.map(move |n| (n, coefficient.clone())));
        let powers = powers
            .filter(|(n, _)| *n > 1)
            .map(|(n, copies)| term(&copies, &|player| style.arrow_power(player, n)));
        // More terms than the other spelling has characters cannot be shorter.
        let by_powers = joined(self.coefficient(1), powers.take(by_upsums.len()).collect());
        if by_powers.len() <= by_upsums.len() { by_powers } else { by_upsums }
    }
}

/// Reads digits such as `0.21*`, `-1/2.1(12)-` or, with the star first, `*2.11`.
impl FromStr for Uptimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Uptimal> {
        Uptimal::read(text, &Budget::new())
    }
}

impl Uptimal {
    /// Reads the digit notation, as `parse` does, within a budget.
    pub fn read(text: &str, budget: &Budget) -> Result<Uptimal> {
        let malformed = |cause: String| {
            Error::domain(format!("not an uptimal: {cause}"))
                .with_help("write a number, a point, digits and a star, as in 0.21-*")
        };
        let leaf = |part: &str| match part.trim() {
            "" => Ok(Uptimal::default()),
            part => {
                let term = parse_within(part, budget).and_then(|parsed| Term::read(&parsed.expr, budget));
                let leaf = match term.and_then(|term| term.value(budget)) {
                    Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Cancelled) => {
                        return Err(error.unplaced());
                    }
                    game => game.ok(),
                };
                let leaf = leaf.and_then(|game| game.to_number_up_star()).filter(|leaf| leaf.ups.is_zero());
                leaf.map(Uptimal::from)
                    .ok_or_else(|| malformed(format!("{part} is not a dyadic number or a nimber")))
            }
        };
        let (before, after) = text.split_once(['.', '·']).unwrap_or((text, ""));
        if before.trim() == "-0" {
            return Err(malformed("a minus before 0 is ambiguous, so put one after each digit".to_owned()));
        }
        let (digits, star) = after.split_at(after.find(['*', '∗']).unwrap_or(after.len()));
        let mut coefficients: Vec<BigInt> = Vec::new();
        let mut chars = digits.chars().filter(|c| !c.is_whitespace());
        while let Some(c) = chars.next() {
            budget.check()?;
            match (c, coefficients.last_mut()) {
                ('-' | '−' | '\u{304}' | '\u{305}', Some(last)) if !last.is_negative() => *last = -&*last,
                ('(', _) => {
                    let inside: String = chars.by_ref().take_while(|&c| c != ')').collect();
                    let coefficient = inside.parse::<Dyadic>().ok().filter(Dyadic::is_integer);
                    coefficients.push(
                        coefficient
                            .ok_or_else(|| malformed(format!("({inside}) is not an integer")))?
                            .numerator(),
                    );
                }
                _ => coefficients
                    .push(c.to_digit(10).ok_or_else(|| malformed(format!("{c:?} is not a digit")))?.into()),
            }
        }
        Ok(Uptimal::new(Dyadic::ZERO, Zero::zero(), coefficients) + leaf(before)? + leaf(star)?)
    }
}
