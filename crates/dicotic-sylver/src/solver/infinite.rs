//! Positions with a gcd above 1, which have infinitely many moves.
//!
//! The moves are tried in ascending order, each with a share of the work allowed. What is proved is
//! kept, so the search can be repeated with more.

use dicotic_base::{Result, deep};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::automaton::{self, Findings, Odd};
use super::finite::{FOREVER, Finite};
use super::{Reason, Verdict};
use dicotic_semigroups::apery::Apery;

/// The work of looking at one move, and the least that is worth giving to an option.
const STEP: u64 = 8;
const LEAST_SHARE: u64 = 2_000;
const FIRST_TURN: u64 = 1 << 18;

/// What is known of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Known {
    P(Reason),
    /// With a winning move, unless the gcd is 1.
    N(Option<u64>, Reason),
    Open,
}

enum Race {
    OddWinner(u64),
    Option(Known),
}

/// The moves that have been tried in a position that is still open.
#[derive(Clone, Default)]
struct Trial {
    /// All below this lose, but for those that are open.
    untried: u64,
    open: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Infinite {
    decided: FxHashMap<Apery, Known>,
    trials: FxHashMap<Apery, Trial>,
    pub odd: Findings,
}

/// Blok's pairing shows that {8,12} and {8,12,8n+2,8n+6} are P.
fn is_paired(generators: &[u64]) -> bool {
    matches!(*generators, [8, 12] | [8, 10, 12, 14])
        || matches!(*generators, [8, 12, a, b] if a % 8 == 2 && b == a + 4)
}

impl Infinite {
    /// Decides a position whose gcd has no prime factor above 3, unless the work spent reaches `until` first.
    pub(super) fn judge(&mut self, position: &Apery, finite: &mut Finite, until: u64) -> Result<Known> {
        if position.gcd() == 1 {
            return Ok(match finite.is_p(position, until)? {
                Some(true) => Known::P(Reason::Search),
                Some(false) => Known::N(None, Reason::Search),
                None => Known::Open,
            });
        }
        if let Some(&known) = self.decided.get(position) {
            return Ok(known);
        }
        if is_paired(&position.generators()) {
            return Ok(Known::P(Reason::Pairing));
        }
        let mut trial = self.trials.remove(position).unwrap_or(Trial { untried: 2, open: Vec::new() });
        let known = deep(|| self.try_moves(position, &mut trial, finite, until));
        match known {
            Ok(Known::Open) | Err(_) => drop(self.trials.insert(position.clone(), trial)),
            Ok(known) => drop(self.decided.insert(position.clone(), known)),
        }
        known
    }

    fn try_moves(
        &mut self,
        position: &Apery,
        trial: &mut Trial,
        finite: &mut Finite,
        until: u64,
    ) -> Result<Known> {
        let (gcd, reduced) = (position.gcd(), position.reduced());
        let is_short = reduced.is_symmetric();
        // With a prime gcd, each move from here on is coprime to it.
        let end =
            if gcd == 2 || gcd == 3 && is_short { (gcd * reduced.conductor()).max(4) } else { u64::MAX };
        let allowance = until.saturating_sub(finite.spent);
        let mut rank = 0;
        loop {
            if rank == trial.open.len() {
                let is_quiet = |x: u64| x > 3 && is_short && gcd.gcd(&x) == 1 && reduced.contains(x);
                let Some(x) = (trial.untried..end).find(|&x| !position.contains(x) && !is_quiet(x)) else {
                    break;
                };
                trial.open.push(x);
                trial.untried = x + 1;
            }
            // With gcd 2 each option can be decided, so it may have all that is left. Otherwise the shares are
            // 1/3, 1/6, 1/10, …, which add up to 1, so that a few hard moves do not hide the easy ones after them.
            let share =
                if gcd == 2 { allowance } else { allowance / ((rank as u64 + 2) * (rank as u64 + 3) / 2) };
            if finite.spent >= until || rank > 0 && share < LEAST_SHARE {
                return Ok(Known::Open);
            }
            finite.spend(STEP + position.modulus() / 8)?;
            let (x, until) =
                (trial.open[rank], if until == FOREVER { until } else { until.min(finite.spent + share) });
            let option = position.with(x);
            let known = if option.gcd() == 2 && gcd == 2 {
                match self.race(&reduced, &option, finite, until)? {
                    Race::OddWinner(y) => return Ok(Known::N(Some(y), Reason::Search)),
                    Race::Option(known) => known,
                }
            } else {
                self.judge(&option, finite, until)?
            };
            match known {
                Known::P(reason) => return Ok(Known::N(Some(x), reason)),
                Known::N(..) => drop(trial.open.remove(rank)),
                Known::Open => rank += 1,
            }
        }
        Ok(match (is_short, rank) {
            (_, 1..) => Known::Open,
            (true, _) => Known::P(Reason::Short),
            (false, _) => match automaton::odd_moves(&reduced, &mut self.odd, finite, until)? {
                Odd::LeastWinner(x) if x + 3 <= 3 * reduced.conductor() => Known::N(Some(x), Reason::Search),
                Odd::LeastWinner(x) => Known::N(Some(x), Reason::Periodicity),
                Odd::AllLose => Known::P(Reason::Periodicity),
                Odd::LoseBelow(_) => Known::Open,
            },
        })
    }

    /// Judges an even option of 2 · `reduced`, by turns with the odd moves that it would have to meet.
    /// Either may be far the cheaper way to a win.
    fn race(&mut self, reduced: &Apery, option: &Apery, finite: &mut Finite, until: u64) -> Result<Race> {
        let (bound, mut turn) = (2 * option.reduced().conductor(), FIRST_TURN);
        loop {
            let end = |finite: &Finite| until.min(finite.spent.saturating_add(turn));
            let is_odd_done =
                match automaton::search_below(reduced, bound, &mut self.odd, finite, end(finite))? {
                    Odd::LeastWinner(y) if y < bound => return Ok(Race::OddWinner(y)),
                    Odd::LoseBelow(y) => y >= bound,
                    _ => true,
                };
            match self.judge(option, finite, if is_odd_done { until } else { end(finite) })? {
                Known::Open if finite.spent < until && !is_odd_done => turn = turn.saturating_mul(2),
                known => return Ok(Race::Option(known)),
            }
        }
    }

    /// What has been ruled out in an open position.
    pub(super) fn ruled_out(&self, position: &Apery) -> Verdict {
        let Trial { untried, open } = self.trials.get(position).cloned().unwrap_or_default();
        let reply = |x: u64| match self.decided.get(&position.with(x)) {
            Some(&Known::N(Some(reply), _)) => Some((x, reply)),
            _ => None,
        };
        Verdict::Unknown {
            replies: (2..untried).filter_map(reply).collect(),
            tried_below: untried.max(2),
            open,
        }
    }
}
