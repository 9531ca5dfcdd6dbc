//! Who wins a position, how, and why.

mod automaton;
mod checkpoint;
mod finite;
mod grundy;
mod infinite;
mod packed;
mod unpacked;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use automaton::Odd;
use dicotic_base::{Budget, Error, ErrorKind, Instant, Outcome, Result};
use finite::{FOREVER, Finite};
use infinite::{Infinite, Known};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use crate::{Certificate, Position, certificate};
use dicotic_semigroups::apery::Apery;

/// Why a position is P: the one asked about, or the one that its winning move reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The gcd is 1, and a search went through the game.
    Search,
    /// It is a single prime above 3.
    Hutchings,
    /// It is short, and each of the moves that the Quiet End Theorem leaves has an answer.
    Short,
    /// It is {8,12} or {8,12,8n+2,8n+6}.
    Pairing,
    /// It rests on the periodicity automaton for gcd 2.
    Periodicity,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::Search => "exhaustive search",
            Reason::Hutchings => "Hutchings's theorem",
            Reason::Short => {
                "the Quiet End Theorem, and a search of the moves that it leaves in a short position"
            }
            Reason::Pairing => "Blok's pairing",
            Reason::Periodicity => "the Periodicity Theorem, and a search",
        })
    }
}

/// What is proved about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The previous player wins.
    P(Reason),
    /// The next player wins by naming this number. With gcd 1 it is the least that wins.
    N(u64, Reason),
    /// Nothing is proved but that some moves lose.
    #[non_exhaustive]
    Unknown {
        /// Every move below this loses, but for those that are `open`.
        tried_below: u64,
        /// The moves that were tried and not settled.
        open: Vec<u64>,
        /// The losing moves that keep the gcd above 1, each with a winning reply.
        replies: Vec<(u64, u64)>,
    },
}

/// Solves positions of Sylver Coinage on all threads, and remembers what it has proved.
///
/// With gcd 1 or 2 every position is decided, unless the budget runs out. With a greater gcd no
/// method is known that always ends, so the answer may be unknown.
pub struct Solver<'a> {
    finite: Finite<'a>,
    infinite: Infinite,
    patience: Duration,
}

impl<'a> Solver<'a> {
    /// A solver that knows nothing yet.
    pub fn new(budget: &'a Budget) -> Solver<'a> {
        budget.begin("positions", None);
        Solver {
            finite: Finite::new(budget),
            infinite: Infinite::default(),
            patience: Duration::from_secs(5),
        }
    }

    /// Sets how long to look for a proof when the gcd is above 2. The default is five seconds.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Solver<'a> {
        Solver { patience, ..self }
    }

    /// Resumes from the file at `path` if there is one, and saves there while it works and when it stops.
    ///
    /// The file holds P-positions with gcd 1, which serve any search with the same least generator; and the rows that
    /// each search for an odd winner has reached.
    pub fn with_checkpoint(mut self, path: impl Into<PathBuf>) -> Result<Solver<'a>> {
        self.finite.resume(path.into()).map(|()| self)
    }

    /// Does `work` on the position's monoid, and saves the checkpoint however that ends.
    fn search<T>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&mut Self, &Apery) -> Result<T>,
    ) -> Result<T> {
        let span = tracing::debug_span!("sylver", p_positions = tracing::field::Empty).entered();
        let result = work(self, &position.monoid(self.finite.budget)?);
        if !span.is_disabled() {
            span.record("p_positions", self.finite.p_positions().count());
        }
        self.finite.save().and(result)
    }

    /// Who wins, if that can be proved. An ender needs no search, and so may be of any size.
    pub fn outcome(&mut self, position: &Position) -> Result<Option<Outcome>> {
        if position.is_ender() && position.reduced().conductor() > 2u8.into() {
            return Ok(Some(Outcome::Next));
        }
        Ok(match self.solve(position)? {
            Verdict::P(_) => Some(Outcome::Previous),
            Verdict::N(..) => Some(Outcome::Next),
            Verdict::Unknown { .. } => None,
        })
    }

    /// Who wins, with a winning move and the reason.
    pub fn solve(&mut self, position: &Position) -> Result<Verdict> {
        if let Some(prime) = large_prime_factor(position.gcd(), self.finite.budget)? {
            let is_alone = position.generators() == [prime.into()];
            return Ok(if is_alone {
                Verdict::P(Reason::Hutchings)
            } else {
                Verdict::N(prime, Reason::Hutchings)
            });
        }
        self.search(position, |solver, monoid| match monoid.gcd() {
            1 => Ok(solver
                .winners(monoid)
                .next()
                .transpose()?
                .map_or(Verdict::P(Reason::Search), |x| Verdict::N(x, Reason::Search))),
            _ => solver.deepen(monoid),
        })
    }

    fn winners(&mut self, monoid: &Apery) -> impl Iterator<Item = Result<u64>> {
        monoid.moves().filter_map(|x| {
            self.finite
                .is_p(&monoid.with(x), FOREVER)
                .map(|is_p| (is_p == Some(true)).then_some(x))
                .transpose()
        })
    }

    fn deepen(&mut self, monoid: &Apery) -> Result<Verdict> {
        let (started, is_decidable, mut allowance) = (Instant::now(), monoid.gcd() == 2, 10_000u64);
        loop {
            let (round, until) =
                (Instant::now(), if is_decidable { FOREVER } else { self.finite.spent + allowance });
            match self.infinite.judge(monoid, &mut self.finite, until) {
                Ok(Known::P(reason)) => return Ok(Verdict::P(reason)),
                Ok(Known::N(Some(x), reason)) => return Ok(Verdict::N(x, reason)),
                Ok(_) if started.elapsed() < self.patience => {}
                Err(error) if is_decidable || error.kind() != ErrorKind::Limit => return Err(error),
                _ => return Ok(self.infinite.ruled_out(monoid)),
            }
            // The last rounds must not run far past the patience.
            if 2 * round.elapsed() < self.patience.saturating_sub(started.elapsed()) {
                allowance = (allowance + allowance / 2).min(1 << 60);
            }
        }
    }

    /// All winning moves, ascending. The gcd must be 1.
    pub fn winning_moves(&mut self, position: &Position) -> Result<Vec<u64>> {
        position.need_gcd_one("a list of all winning moves")?;
        self.search(position, |solver, monoid| solver.winners(monoid).collect())
    }

    /// The Grundy value, when naming 1 is forbidden. The gcd must be 1.
    pub fn grundy_value(&mut self, position: &Position) -> Result<u32> {
        position.need_gcd_one("a Grundy value")?;
        Ok(grundy::value(&position.monoid(self.finite.budget)?, self.finite.budget)?)
    }

    /// The least odd winning move, or `None` if it is proved that there is none. The gcd must be 1 or 2.
    pub fn least_odd_winner(&mut self, position: &Position) -> Result<Option<u64>> {
        if *position.gcd() > 2u8.into() {
            return Err(Error::domain(format!(
                "odd moves can be decided with gcd 1 or 2, and here the gcd is {}",
                position.gcd()
            )));
        }
        self.search(position, |solver, monoid| {
            if monoid.gcd() == 1 {
                return solver.winners(monoid).find(|x| x.as_ref().map_or(true, |x| x % 2 == 1)).transpose();
            }
            Ok(
                match automaton::odd_moves(
                    &monoid.reduced(),
                    &mut solver.infinite.odd,
                    &mut solver.finite,
                    FOREVER,
                )? {
                    Odd::LeastWinner(x) => Some(x),
                    _ => None,
                },
            )
        })
    }

    /// A proof of who wins, which can be checked with no search. The gcd must be 1.
    pub fn certify(&mut self, position: &Position) -> Result<Certificate> {
        let (generators, winner, prover) = self.prove(position, true)?;
        let members = prover.p_positions().map(|member| prover.budget.check().map(|()| member.generators()));
        Ok(Certificate::new(generators, winner, members.collect::<Result<_, _>>()?))
    }

    /// The same, found on all threads and streamed to a file for [`Certificate::verify_file`]. It takes at most 64 MiB
    /// more than the search does.
    pub fn certify_to(&mut self, position: &Position, path: &Path) -> Result<()> {
        let (generators, winner, prover) = self.prove(position, false)?;
        let filler = |member: Apery| {
            move |words: &mut [u64]| {
                words.fill(u64::MAX);
                for (residue, &least) in member.0.iter().enumerate() {
                    (residue..least as usize)
                        .step_by(member.0.len())
                        .for_each(|gap| words[gap / 64] ^= 1 << (gap % 64));
                }
            }
        };
        certificate::write(path, &generators, winner, || prover.p_positions().map(filler), prover.budget)
    }

    /// The generators, the least winning move, and a search that holds just a proof of that.
    fn prove(&mut self, position: &Position, is_alone: bool) -> Result<(Vec<u64>, Option<u64>, Finite<'a>)> {
        position.need_gcd_one("a certificate")?;
        let winner = if let Verdict::N(x, _) = self.solve(position)? { Some(x) } else { None };
        let monoid = position.monoid(self.finite.budget)?;
        let mut prover = Finite::new(self.finite.budget);
        (prover.is_certifying, prover.is_alone) = (true, is_alone);
        prover.is_p(&winner.map_or_else(|| monoid.clone(), |x| monoid.with(x)), FOREVER)?;
        Ok((monoid.generators(), winner, prover))
    }
}

/// The least prime factor above 3, if there is one.
fn large_prime_factor(gcd: &BigUint, budget: &Budget) -> Result<Option<u64>> {
    let mut rest = gcd >> gcd.trailing_zeros().unwrap_or(0);
    while (&rest % 3u8).is_zero() {
        budget.check()?;
        rest /= 3u8;
    }
    let small = rest.to_u64();
    if rest.is_one() || small.is_some_and(primal_check::miller_rabin) {
        return Ok(small.filter(|&n| n > 1));
    }
    for divisor in (5u64..if small.is_some() { 1 << 32 } else { 1 << 20 }).step_by(2) {
        budget.check()?;
        if small.map_or_else(|| (&rest % divisor).is_zero(), |n| n % divisor == 0) {
            return Ok(Some(divisor));
        }
    }
    Err(Error::limit("the gcd is too large to factorise"))
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
