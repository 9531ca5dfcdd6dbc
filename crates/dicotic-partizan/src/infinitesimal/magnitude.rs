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
        if let Some((g, h)) = self.to_uptimal(budget)?.zip(other.to_uptimal(budget)?) {
            return Ok(by_coefficients(&g, &h));
        }
        let (g, h) = (self.value(budget)?, other.value(budget)?);
        if g.try_compare(h, budget)? != Relation::Less {
            return Ok(Verdict::Refuted(1.into()));
        }
        for theorem in [by_stops, by_tinies, by_atomic_weight, by_powers] {
            if let Some(verdict) = theorem(g, h, budget)? {
                return Ok(verdict);
            }
        }
        by_trial(g, h, budget)
    }
}

/// 2·G is comparable with 0, so the even multiples and the odd ones are each monotone, and past the
/// size of H's coefficients nothing changes. The first and last of each kind decide.
fn by_coefficients(g: &Uptimal, h: &Uptimal) -> Verdict {
    let mut large = h.runs().map(|(_, coefficient)| coefficient.abs()).max().unwrap_or_default() + 2;
    if !g.number().is_zero() {
        large += quotient(&h.number().abs(), &g.number().abs());
    }
    let witness =
        [1.into(), 2.into(), &large + 1, large].into_iter().find(|n| g.times(n).compare(h) != Relation::Less);
    witness.map_or(Verdict::Proved("the coefficients decide the order of uptimals"), Verdict::Refuted)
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

fn by_stops(g: Game, h: Game, budget: &Budget) -> Result<Option<Verdict>> {
    if let Some(witness) = multiple_beyond(g, &h.left_stop(), budget)? {
        return Ok(Some(Verdict::Refuted(witness)));
    }
    if !g.outcome().wins_first(Player::Left) {
        return Ok(Some(Verdict::Proved("the multiples of a game that is at most 0 never rise")));
    }
    let ceiling = g.mean(budget)? + g.temperature(budget)?.max(Dyadic::ZERO);
    Ok((ceiling < h.right_stop())
        .then_some(Verdict::Proved("the stops of every multiple lie below the other game's")))
}

/// Looks for numbers x > y > 0 with G ≤ tiny x and tiny y ≤ H, just under the threats that G holds.
fn by_tinies(g: Game, h: Game, budget: &Budget) -> Result<Option<Verdict>> {
    let stops = |game: Game| game.nodes().flat_map(|node| Player::BOTH.map(|player| node.stop(player).abs()));
    let step =
        Dyadic::ONE.halved(stops(g).chain(stops(h)).map(|stop| stop.exponent()).max().unwrap_or(0) + 2);
    for threat in stops(g).filter(|stop| !stop.is_zero()).collect::<BTreeSet<_>>().into_iter().rev() {
        let x = &threat - &step;
        let y = &x - &step;
        if g.try_leq(Game::from(x).tiny(budget)?, budget)? {
            let proved = Game::from(y).tiny(budget)?.try_leq(h, budget)?;
            return Ok(proved.then_some(Verdict::Proved(
                "a tiny of a larger number is far below a tiny of a smaller one",
            )));
        }
    }
    Ok(None)
}

fn by_atomic_weight(g: Game, h: Game, budget: &Budget) -> Result<Option<Verdict>> {
    let weight = |game: Game| match game.atomic_weight(budget) {
        Err(error) if error.kind() == ErrorKind::Domain => Ok(None),
        weight => weight.map(Some),
    };
    let Some((g, h)) = weight(g)?.zip(weight(h)?) else { return Ok(None) };
    if let Some(witness) = multiple_beyond(g, &(h.left_stop().abs() + Dyadic::from(2)), budget)? {
        return Ok(Some(Verdict::Refuted(witness)));
    }
    let two_ahead = g.try_leq(Game::ZERO, budget)? && Game::from(2).try_leq(h.try_sub(g, budget)?, budget)?;
    Ok(two_ahead
        .then_some(Verdict::Proved("by atomic weight the other game stays two ahead of every multiple")))
}

/// Looks for an n with G ≤ 2·↑ⁿ⁺¹ and ↑ⁿ ≤ H.
fn by_powers(g: Game, h: Game, budget: &Budget) -> Result<Option<Verdict>> {
    for n in 1..=u64::from(h.node().height.min(TRIALS)) + 1 {
        if Uptimal::power(n).to_game(budget)?.try_leq(h, budget)? {
            let proved = g.try_leq(Uptimal::power(n + 1).times(&2.into()).to_game(budget)?, budget)?;
            return Ok(proved.then_some(Verdict::Proved("each power of up is far below the one before")));
        }
    }
    Ok(None)
}

fn by_trial(g: Game, h: Game, budget: &Budget) -> Result<Verdict> {
    let mut multiple = g;
    for n in 2..=TRIALS {
        multiple = multiple.try_add(g, budget)?;
        if multiple.try_compare(h, budget)? != Relation::Less {
            return Ok(Verdict::Refuted(n.into()));
        }
        if !multiple.outcome().wins_first(Player::Left) {
            return Ok(Verdict::Proved("one multiple is at most 0, so no later one exceeds those before it"));
        }
        if multiple.nodes().nth(TRIAL_NODES).is_some() {
            break;
        }
    }
    Ok(Verdict::Undecided)
}
