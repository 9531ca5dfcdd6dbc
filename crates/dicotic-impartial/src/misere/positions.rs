//! All the P-positions of a heap game at once, with heaps up to some size and in any number.
//!
//! Beside m heaps of the greatest size, the smaller heaps play the same game, but with some positions
//! declared won for the mover: those in which moving in a greatest heap wins. These are known from the
//! P-positions beside m - 1. So each slice follows from the one before, and when a slice comes again
//! the sequence is periodic for ever. Nothing is guessed, and so nothing needs to be verified.

use dicotic_base::{Budget, Interrupted, deep};
use rustc_hash::FxHashMap;

use super::sets::{Attempt, Set, Sets, Slices};
use crate::HeapGame;

/// With an infinite quotient the slices never repeat. Finite ones repeat within a few.
const MAX_SLICES: usize = 64;
pub(super) const NO_PERIOD: Interrupted =
    Interrupted::Full("64 equal heaps show no period, so the quotient is probably infinite");

pub(super) struct Positions {
    pub sets: Sets,
    /// The level of each heap so far. One that has no move is at level 0.
    pub levels: Vec<u32>,
    /// The levels of the two heaps that each move leaves, for each level from 1.
    moves: Vec<Vec<[u32; 2]>>,
    /// The position with no move, which the mover has won.
    terminal: Set,
    /// The P-positions.
    pub previous_wins: Set,
    solutions: FxHashMap<(u32, Set), Set>,
    threats: FxHashMap<(u32, Set), Set>,
}

impl Positions {
    pub(super) fn new() -> Positions {
        Positions {
            sets: Sets::new(),
            levels: vec![0],
            moves: Vec::new(),
            terminal: Set::ALL,
            previous_wins: Set::EMPTY,
            solutions: FxHashMap::default(),
            threats: FxHashMap::default(),
        }
    }

    /// Takes in the next heap. After a failure it can be tried again, and does not start afresh.
    pub(super) fn extend(&mut self, game: &HeapGame, budget: &Budget) -> Attempt<()> {
        if game.is_extended() {
            return Err(Interrupted::Full("quotients are built only for codes that are octal and end"));
        }
        let levels = |[_, a, b]: [usize; 3]| [self.levels[a], self.levels[b]];
        let moves: Vec<[u32; 2]> = game.remainders(self.levels.len()).map(levels).collect();
        if moves.is_empty() {
            self.levels.push(0);
            return Ok(());
        }
        let level = self.moves.len() as u32 + 1;
        let terminal =
            self.sets.of_slices(level, Slices::from_slice(&[self.terminal, Set::EMPTY]), 1, budget)?;
        self.moves.push(moves);
        self.previous_wins = self.solve(level, terminal, budget).inspect_err(|_| _ = self.moves.pop())?;
        self.terminal = terminal;
        self.levels.push(level);
        Ok(())
    }

    /// The P-positions with heaps up to `level`, if the mover wins outright in the positions `won`.
    fn solve(&mut self, level: u32, won: Set, budget: &Budget) -> Attempt<Set> {
        match won {
            Set::ALL => return Ok(Set::EMPTY),
            _ if level == 0 => return Ok(Set::ALL),
            _ if let Some(&known) = self.solutions.get(&(level, won)) => return Ok(known),
            _ => {}
        }
        let ((preperiod, period), mut slices) = (self.sets.rhythm(won, level), Slices::new());
        let start = loop {
            let heaps = slices.len();
            let threats =
                slices.last().map_or(Ok(Set::EMPTY), |&fewer| self.threats(level, fewer, budget))?;
            let won_here = self.sets.union(self.sets.slice(won, level, heaps), threats, budget)?;
            let slice = deep(|| self.solve(level - 1, won_here, budget))?;
            let repeats =
                |&earlier: &usize| slices[earlier] == slice && (heaps - earlier).is_multiple_of(period);
            match (preperiod..heaps).find(repeats) {
                Some(earlier) => break earlier,
                None if heaps >= MAX_SLICES => return Err(NO_PERIOD),
                None => slices.push(slice),
            }
        };
        let solution = self.sets.of_slices(level, slices, start, budget)?;
        self.solutions.insert((level, won), solution);
        Ok(solution)
    }

    /// The positions beside which a move in a heap of `level` reaches `target`.
    fn threats(&mut self, level: u32, target: Set, budget: &Budget) -> Attempt<Set> {
        if let Some(&known) = self.threats.get(&(level, target)) {
            return Ok(known);
        }
        let sets = &mut self.sets;
        let beside =
            |&[a, b]: &[u32; 2]| sets.shift(target, b, budget).and_then(|set| sets.shift(set, a, budget));
        let mut parts = self.moves[level as usize - 1].iter().map(beside).collect::<Attempt<Vec<Set>>>()?;
        parts.sort_unstable();
        parts.dedup();
        let threats = parts.into_iter().try_fold(Set::EMPTY, |all, part| sets.union(all, part, budget))?;
        self.threats.insert((level, target), threats);
        Ok(threats)
    }
}
