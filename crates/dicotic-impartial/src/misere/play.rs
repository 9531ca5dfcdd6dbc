//! Who wins some heaps in misère play.

use std::time::Duration;

use dicotic_base::{Budget, Interrupted, Outcome, Result, deep};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::quotient::Growing;
use super::sets::Attempt;
use crate::compound::outcome;
use crate::{HeapGame, HeapMove, Nim, Play};

/// The most beans in a position that is searched.
const MAX_BEANS: usize = 1 << 16;

/// A search from the definition. A position is its heaps that have a move, in ascending order.
struct Search<'a> {
    game: &'a HeapGame,
    is_p: FxHashMap<Box<[u32]>, bool>,
}

impl Search<'_> {
    fn position(&self, heaps: impl Iterator<Item = usize>) -> Box<[u32]> {
        let mut live: Box<[u32]> = heaps
            .filter(|&heap| self.game.remainders(heap).next().is_some())
            .map(|heap| heap as u32)
            .collect();
        live.sort_unstable();
        live
    }

    fn wins(&mut self, heaps: &[u32], place: usize, leaves: [usize; 3], budget: &Budget) -> Attempt<bool> {
        let others = heaps[..place].iter().chain(&heaps[place + 1..]).map(|&heap| heap as usize);
        let option = self.position(others.chain(leaves));
        deep(|| self.is_p(option, budget))
    }

    fn is_p(&mut self, heaps: Box<[u32]>, budget: &Budget) -> Attempt<bool> {
        budget.check()?;
        if let Some(&known) = self.is_p.get(&heaps) {
            return Ok(known);
        }
        let game = self.game;
        let places = (0..heaps.len()).rev().filter(|&i| heaps.get(i + 1) != Some(&heaps[i]));
        let mut wins = heaps.is_empty();
        for (place, leaves) in
            places.flat_map(|i| game.remainders(heaps[i] as usize).map(move |leaves| (i, leaves)))
        {
            wins = self.wins(&heaps, place, leaves, budget)?;
            if wins {
                break;
            }
        }
        self.is_p.insert(heaps, !wins);
        Ok(!wins)
    }

    fn solve(&mut self, heaps: &[u32], most: usize, budget: &Budget) -> Attempt<(Outcome, Vec<HeapMove>)> {
        let (is_p, game) =
            (self.is_p(self.position(heaps.iter().map(|&heap| heap as usize)), budget)?, self.game);
        let mut moves = Vec::new();
        for (place, leaves) in
            (0..heaps.len()).flat_map(|i| game.remainders(heaps[i] as usize).map(move |leaves| (i, leaves)))
        {
            if !is_p && moves.len() < most && self.wins(heaps, place, leaves, budget)? {
                moves.push(HeapMove {
                    heap: place,
                    leaves: leaves.into_iter().filter(|&heap| heap > 0).map(BigUint::from).collect(),
                });
            }
        }
        Ok((outcome(is_p), moves))
    }
}

/// Who wins some heaps in misère play, and at `most` so many winning moves.
///
/// The quotient decides heaps of any size and number, but may be infinite. A search needs no quotient,
/// but only small positions. So the two take turns, with more time in each round.
pub fn solve(
    game: &HeapGame,
    heaps: &[BigUint],
    most: usize,
    budget: &Budget,
) -> Result<(Outcome, Vec<HeapMove>)> {
    if game.is_nim() {
        let nim = Nim(heaps.to_vec());
        return Ok((
            nim.outcome(Play::Misere),
            nim.winning_moves(Play::Misere).into_iter().take(most).collect(),
        ));
    }
    let greatest = heaps.iter().max().map_or(Some(0), BigUint::to_usize).unwrap_or(usize::MAX);
    let small: Option<Vec<u32>> = (heaps.iter().sum::<BigUint>() <= MAX_BEANS.into())
        .then(|| heaps.iter().filter_map(BigUint::to_u32).collect());
    let (mut search, mut growing) =
        (Search { game, is_p: FxHashMap::default() }, Growing::new(game, budget)?);
    let mut turn = Duration::from_millis(2);
    let obstacle = loop {
        match small.as_ref().map(|heaps| search.solve(heaps, most, &budget.share(turn))) {
            Some(Ok(solution)) => return Ok(solution),
            Some(Err(Interrupted::Timeout(_))) | None => {}
            Some(Err(stop)) => return Err(stop.into()),
        }
        match growing.grow(greatest, &budget.share(turn)) {
            Ok(()) => {
                return Ok((
                    growing.quotient.outcome(heaps)?,
                    growing.quotient.winning_moves(heaps, most, budget)?,
                ));
            }
            Err(Interrupted::Timeout(_)) => {
                budget.poll().map_err(|stop| growing.quotient.stopped_by(stop))?;
            }
            Err(obstacle) => break growing.quotient.stopped_by(obstacle),
        }
        turn *= 2;
    };
    drop(growing);
    Ok(search.solve(&small.ok_or(obstacle)?, most, budget)?)
}
