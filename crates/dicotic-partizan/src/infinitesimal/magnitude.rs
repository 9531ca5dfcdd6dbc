//! G ≪ H: every positive multiple of G is less than H. No finite trial proves that, so it is
//! affirmed only by a theorem, and denied only with a multiple that fails.

use std::collections::BTreeSet;

use dicotic_base::{Budget, ErrorKind, Player, Relation, Result};
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::{Game, Term, Uptimal};

/// How many multiples are tried one by one, while their canonical forms stay under `TRIAL_NODES`.
const TRIALS: u32 = 32;
const TRIAL_NODES: usize = 300;

/// Whether every positive multiple of G is less than H.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Yes, for this reason.
    Proved(&'static str),
    /// No: this multiple of G is not less than H.
    Refuted(#[serde(serialize_with = "decimal")] BigInt),
    /// No theorem applies, and the multiples that were tried are all less.
    Undecided,
}

/// A verdict, with the games and numbers that show it.
pub(crate) enum Argument {
    /// This multiple of G is not less than H.
    Witness(BigInt),
    /// Both are uptimals, and past this multiple the order does not change.
    Coefficients { large: BigInt },
    /// G < H, and G ≤ 0.
    NeverRises,
    /// The mean of G is at most 0, and with its temperature is below both stops of H.
    Stops,
    /// G ≤ tiny x and tiny y ≤ H, where x > y > 0.
    Tinies { x: Dyadic, y: Dyadic },
    /// The atomic weights of G and of H. The first is at most 0, and the second two ahead of it.
    Weights { lesser: Game, greater: Game },
    /// ↑ⁿ ≤ H for this power n, and G is at most so many copies of the next.
    Powers { power: u64, copies: BigInt },
    /// The multiples up to this one are less than H, and this one is at most 0.
    Falls { at: u32 },
    /// The multiples up to this one are less than H.
    Undecided { tried: u32 },
}

impl From<Argument> for Verdict {
    fn from(argument: Argument) -> Verdict {
        Verdict::Proved(match argument {
            Argument::Witness(n) => return Verdict::Refuted(n),
            Argument::Undecided { .. } => return Verdict::Undecided,
            Argument::Coefficients { .. } => "the coefficients decide the order of uptimals",
            Argument::NeverRises => "the multiples of a game that is at most 0 never rise",
            Argument::Stops => "the stops of every multiple lie below the other game's",
            Argument::Tinies { .. } => "a tiny of a larger number is far below a tiny of a smaller one",
            Argument::Weights { .. } => "by atomic weight the other game stays two ahead of every multiple",
            Argument::Powers { .. } => "each power of up is far below the one before",
            Argument::Falls { .. } => "one multiple is at most 0, so no later one exceeds those before it",
        })
    }
}

fn decimal<S: serde::Serializer>(n: &BigInt, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(n)
}

impl Term {
    /// Whether this game G is far below H: n·G < H for every n ≥ 1.
    ///
    /// ```
    /// # use dicotic_base::Budget;
    /// # use dicotic_partizan::{Term, Verdict};
    /// let verdict = |g: &str, h: &str| g.parse::<Term>()?.far_below(&h.parse()?, &Budget::new());
    /// assert!(matches!(verdict("tiny(2)", "tiny(1)")?, Verdict::Proved(_)));
    /// assert_eq!(verdict("^", "^^")?, Verdict::Refuted(2.into()));
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    pub fn far_below(&self, other: &Term, budget: &Budget) -> Result<Verdict> {
        self.argue_far_below(other, budget).map(Verdict::from)
    }

    pub(crate) fn argue_far_below(&self, other: &Term, budget: &Budget) -> Result<Argument> {
        if let Some((g, h)) = self.to_uptimal(budget)?.zip(other.to_uptimal(budget)?) {
            return Ok(by_coefficients(&g, &h));
        }
        let (g, h) = (self.value(budget)?, other.value(budget)?);
        if g.try_compare(h, budget)? != Relation::Less {
            return Ok(Argument::Witness(1.into()));
        }
        for theorem in [by_stops, by_tinies, by_atomic_weight, by_powers] {
            if let Some(argument) = theorem(g, h, budget)? {
                return Ok(argument);
            }
        }
        by_trial(g, h, budget)
    }
}

/// 2·G is comparable with 0, so the even multiples and the odd ones are each monotone, and past the
/// size of H's coefficients nothing changes. The first and last of each kind decide.
fn by_coefficients(g: &Uptimal, h: &Uptimal) -> Argument {
    let mut large: BigInt = h.runs().map(|(_, coefficient)| coefficient.abs()).max().unwrap_or_default() + 2;
    if !g.number().is_zero() {
        large += quotient(&h.number().abs(), &g.number().abs());
    }
    let deciding = [1.into(), 2.into(), &large + 1, large.clone()];
    match deciding.into_iter().find(|n| g.times(n).compare(h) != Relation::Less) {
        Some(witness) => Argument::Witness(witness),
        None => by_leading_power(g, h).unwrap_or(Argument::Coefficients { large }),
    }
}

/// The plainer argument that holds if the power before G's first is at most H.
fn by_leading_power(g: &Uptimal, h: &Uptimal) -> Option<Argument> {
    let (powers, leading) = g.runs().find(|(_, coefficient)| !coefficient.is_zero())?;
    let power = Some(powers.start() - 1).filter(|&power| power > 0)?;
    let is_at_most = |a: &Uptimal, b: &Uptimal| matches!(a.compare(b), Relation::Less | Relation::Equal);
    let bounds_g = |copies: &BigInt| is_at_most(g, &Uptimal::power(power + 1).times(copies));
    let copies = [leading.abs(), leading.abs() + 1].into_iter().find(bounds_g)?;
    is_at_most(&Uptimal::power(power), h).then_some(Argument::Powers { power, copies })
}

/// A positive integer above x/y, for y > 0.
fn quotient(x: &Dyadic, y: &Dyadic) -> BigInt {
    (x.abs().ceil() << y.exponent()) / y.numerator() + 1
}

/// A positive n for which both stops of n·G exceed `bound`, if the mean of G is positive. By the
/// mean value theorem they lie within G's temperature of n times its mean.
fn multiple_beyond(g: Game, bound: &Dyadic, budget: &Budget) -> Result<Option<BigInt>> {
    let (mean, temperature) = (g.mean(budget)?, g.temperature(budget)?.max(Dyadic::ZERO));
    Ok(mean.sign().is_gt().then(|| quotient(&(bound.abs() + temperature), &mean)))
}

fn by_stops(g: Game, h: Game, budget: &Budget) -> Result<Option<Argument>> {
    if let Some(witness) = multiple_beyond(g, &h.left_stop(), budget)? {
        return Ok(Some(Argument::Witness(witness)));
    }
    if !g.outcome().wins_first(Player::Left) {
        return Ok(Some(Argument::NeverRises));
    }
    let ceiling = g.mean(budget)? + g.temperature(budget)?.max(Dyadic::ZERO);
    Ok((ceiling < h.right_stop()).then_some(Argument::Stops))
}

/// Looks for numbers x > y > 0 with G ≤ tiny x and tiny y ≤ H, at or just under the threats that G holds.
fn by_tinies(g: Game, h: Game, budget: &Budget) -> Result<Option<Argument>> {
    let stops = |game: Game| game.nodes().flat_map(|node| Player::BOTH.map(|player| node.stop(player).abs()));
    let step =
        Dyadic::ONE.halved(stops(g).chain(stops(h)).map(|stop| stop.exponent()).max().unwrap_or(0) + 2);
    let threats: BTreeSet<Dyadic> = stops(g).filter(|stop| !stop.is_zero()).collect();
    for x in threats.into_iter().rev().flat_map(|threat| [threat.clone(), &threat - &step]) {
        let y = &x - &step;
        if g.try_leq(Game::from(x.clone()).tiny(budget)?, budget)? {
            let proved = Game::from(y.clone()).tiny(budget)?.try_leq(h, budget)?;
            return Ok(proved.then_some(Argument::Tinies { x, y }));
        }
    }
    Ok(None)
}

fn by_atomic_weight(g: Game, h: Game, budget: &Budget) -> Result<Option<Argument>> {
    let weight = |game: Game| match game.atomic_weight(budget) {
        Err(error) if error.kind() == ErrorKind::Domain => Ok(None),
        weight => weight.map(Some),
    };
    let Some((g, h)) = weight(g)?.zip(weight(h)?) else { return Ok(None) };
    if let Some(witness) = multiple_beyond(g, &(h.left_stop().abs() + Dyadic::from(2)), budget)? {
        return Ok(Some(Argument::Witness(witness)));
    }
    let two_ahead = g.try_leq(Game::ZERO, budget)? && Game::from(2).try_leq(h.try_sub(g, budget)?, budget)?;
    Ok(two_ahead.then_some(Argument::Weights { lesser: g, greater: h }))
}

/// Looks for an n with G ≤ 2·↑ⁿ⁺¹ and ↑ⁿ ≤ H.
fn by_powers(g: Game, h: Game, budget: &Budget) -> Result<Option<Argument>> {
    for n in 1..=u64::from(h.node().height.min(TRIALS)) + 1 {
        if Uptimal::power(n).to_game(budget)?.try_leq(h, budget)? {
            let proved = g.try_leq(Uptimal::power(n + 1).times(&2.into()).to_game(budget)?, budget)?;
            return Ok(proved.then_some(Argument::Powers { power: n, copies: 2.into() }));
        }
    }
    Ok(None)
}

fn by_trial(g: Game, h: Game, budget: &Budget) -> Result<Argument> {
    let mut multiple = g;
    for n in 2..=TRIALS {
        multiple = multiple.try_add(g, budget)?;
        if multiple.try_compare(h, budget)? != Relation::Less {
            return Ok(Argument::Witness(n.into()));
        }
        if !multiple.outcome().wins_first(Player::Left) {
            return Ok(Argument::Falls { at: n });
        }
        if multiple.nodes().nth(TRIAL_NODES).is_some() {
            return Ok(Argument::Undecided { tried: n });
        }
    }
    Ok(Argument::Undecided { tried: TRIALS })
}
