//! Impartial games, by the couples of Lemoine and Viennot (*Nimbers are inevitable*, 2012).
//!
//! The options of the couple (P, *n) are (P', *n), and (P, *k) for k < n. It is a loss just when P = *n. When P
//! splits, the nimbers of all its parts but the largest are found, and added to the heap.

use dicotic_base::{Budget, Interrupted, Player};

use super::parts::{Piece, Splitter, Sum};
use super::search::{Arena, Couple, Search, Stop};
use super::{Shortcut, Spelling};
use crate::engine::Attempt;
use crate::ruleset::{FEW_OPTIONS, LARGE_OPTION, Trail};
use crate::{Game, Ruleset, Solver};

pub(super) struct Couples<'a, R: Ruleset>(Splitter<'a, R>);

/// The n of *n, if the game is a nimber of a size that a heap can have.
pub(super) fn heap_of(game: Game) -> Option<u32> {
    let leaf = game.leaf().filter(|leaf| leaf.leader().is_none() && leaf.number.sign().is_eq())?;
    leaf.star.to_u64().and_then(|size| u16::try_from(size).ok()).map(u32::from)
}

impl<'a, R: Ruleset> Couples<'a, R> {
    pub(super) fn new(solver: &'a Solver<R>, budget: &'a Budget) -> Self {
        Couples(Splitter::new(solver, budget))
    }

    #[inline]
    fn add(&mut self, couple: &mut Couple<Sum<R::Position>>, position: R::Position) -> Attempt<()> {
        self.0.split(position, Player::Left, |splitter, piece| {
            match piece {
                Piece::Value(value) => {
                    let not_a_heap =
                        Interrupted::Full("an impartial ruleset has a value that is no small nimber");
                    couple.heap ^= heap_of(value).ok_or(not_a_heap)?;
                }
                Piece::Part(part, _)
                    if splitter.has(Shortcut::Bounds)
                        && splitter.solver.rules.bounds(&part) == Some((0, 0)) => {}
                Piece::Part(part, _) => splitter.add_part(&mut couple.state, part, Player::Left),
            }
            Ok(())
        })?;
        couple.state.arrange();
        Ok(())
    }
}

impl<R: Ruleset> Arena for Couples<'_, R> {
    type Position = R::Position;
    type State = Sum<R::Position>;

    fn start(&mut self, parts: &[(R::Position, Player)], rest: Game) -> Attempt<Couple<Self::State>> {
        let mut couple = Couple { state: Sum::default(), heap: heap_of(rest).expect("the rest is a heap") };
        parts.iter().try_for_each(|(part, _)| self.add(&mut couple, part.clone()))?;
        Ok(couple)
    }

    #[inline(always)]
    fn verdict(&mut self, couple: &Couple<Self::State>) -> Attempt<Option<bool>> {
        Ok(couple.state.parts.is_empty().then_some(couple.heap != 0))
    }

    #[inline(always)]
    fn spell(&self, state: &Self::State, spelling: &mut Spelling) -> bool {
        self.0.spell(state, spelling)
    }

    fn simplified(
        search: &mut Search<Self>,
        couple: &Couple<Self::State>,
        trail: Trail<Couple<Self::State>>,
    ) -> Result<Option<Couple<Self::State>>, Stop> {
        if couple.state.parts.len() == 1 {
            return Ok(None);
        }
        let rules = &search.arena.0.solver.rules;
        let mut parts = couple.state.parts.clone();
        parts.sort_by_key(|(part, _)| rules.bulk(part));
        let mut alone =
            parts.into_iter().map(|part| Sum { parts: [part].into_iter().collect(), ..Sum::default() });
        let mut simpler = Couple { state: alone.next_back().expect("it has parts"), heap: couple.heap };
        for state in alone {
            let mut smaller = Couple { state, heap: 0 };
            while search.wins(&smaller, trail)? {
                smaller.heap += 1;
            }
            simpler.heap ^= smaller.heap;
        }
        Ok(Some(simpler))
    }

    fn options(
        &mut self,
        couple: &Couple<Self::State>,
        mut visit: impl FnMut(&mut Self, Couple<Self::State>, i32) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Splitter { solver, budget, .. } = self.0;
        let mut count = 0;
        let mut offer = |arena: &mut Self, mut next: Couple<Self::State>, option| {
            count += 1;
            if count > FEW_OPTIONS {
                budget.spend(LARGE_OPTION)?;
            }
            arena.add(&mut next, option)?;
            let bulk: i32 = next.state.parts.iter().map(|(part, _)| solver.rules.bulk(part)).sum();
            visit(arena, next, -bulk)
        };
        for (place, (part, _)) in couple.state.parts.iter().enumerate() {
            let mut others = couple.clone();
            others.state.parts.remove(place);
            let mut result = Ok(());
            solver.rules.options(part, Player::Left, |option| {
                if result.is_ok() {
                    result = offer(self, others.clone(), option);
                }
            });
            result?;
        }
        // A move in the heap leaves the whole position to be searched, so it comes last.
        (0..couple.heap)
            .try_for_each(|heap| visit(self, Couple { state: couple.state.clone(), heap }, i32::MIN))
    }

    fn tick(&mut self) {
        self.0.tick();
    }
}
