//! The search itself: the mover wins if some option is a loss for the other player.
//!
//! Every thread searches the whole tree, and they meet in the table, where each marks the states that it is
//! in. Once the first option of a state has failed, a thread puts off those that are marked. This is Weill's
//! ABDADA (1996). A thread that finds one of its states settled by another gives up all below it.

use std::cmp::Reverse;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dicotic_base::{Budget, Interrupted, Player, deep};

use super::spelling::{Spelling, Words};
use super::table::Table;
use super::{Shortcut, Shortcuts};
use crate::Game;
use crate::engine::Attempt;
use crate::ruleset::Trail;

/// A thread looks up from its work after searching so many states.
const TICK: u64 = 128;

/// A state and a Nim heap, seen from the mover's side, so that a game and its negative share an entry.
#[derive(Clone, PartialEq)]
pub(super) struct Couple<S> {
    pub state: S,
    pub heap: u32,
}

/// One thread's way of playing a kind of state.
pub(super) trait Arena: Sized {
    type Position;
    type State: Clone + Eq + Hash + Send + Sync;

    /// Whether the best-ranked option wins so often that it should be tried before the others are looked up.
    const TRUSTS_RANKS: bool = false;

    /// The sum of `parts`, each with the player that the mover is in it, and `rest`, in which the mover is Left.
    fn start(&mut self, parts: &[(Self::Position, Player)], rest: Game) -> Attempt<Couple<Self::State>>;

    /// Whether the mover wins, if that needs no search.
    fn verdict(&mut self, couple: &Couple<Self::State>) -> Attempt<Option<bool>>;

    /// Writes the state, and says whether it could.
    fn spell(&self, state: &Self::State, spelling: &mut Spelling) -> bool;

    /// Gives each option with its rank, until `visit` fails. The mover should try high ranks first.
    fn options(
        &mut self,
        couple: &Couple<Self::State>,
        visit: impl FnMut(&mut Self, Couple<Self::State>, i32) -> Result<(), Stop>,
    ) -> Result<(), Stop>;

    /// An equal couple that is simpler, where finding one takes searches of its own.
    fn simplified(
        _search: &mut Search<Self>,
        _couple: &Couple<Self::State>,
        _trail: Trail<Couple<Self::State>>,
    ) -> Result<Option<Couple<Self::State>>, Stop> {
        Ok(None)
    }

    /// Called now and then.
    fn tick(&mut self) {}

    #[inline(always)]
    fn words(&self, state: &Self::State) -> Option<Words> {
        let mut spelling = Spelling::default();
        if self.spell(state, &mut spelling) { spelling.finish() } else { None }
    }
}

/// Why a thread leaves a state before it has gone through the options.
pub(super) enum Stop {
    Interrupted(Interrupted),
    /// An option that has just been listed is a loss for the other player.
    Won,
    /// Another thread has settled the state at this place on the path.
    Settled {
        place: usize,
        wins: bool,
    },
    /// Another thread has finished, or the table needs room.
    Paused,
}

impl From<Interrupted> for Stop {
    fn from(reason: Interrupted) -> Stop {
        Stop::Interrupted(reason)
    }
}

struct Choice<S> {
    couple: Couple<S>,
    words: Option<Words>,
    rank: i32,
}

/// The options of a state, and the rank and place of those that are still to be tried.
struct Agenda<S> {
    choices: Vec<Choice<S>>,
    order: Vec<(Reverse<i32>, u32)>,
}

/// What the threads of one search have in common.
pub(super) struct Team<'a, S> {
    pub table: &'a Table<S>,
    pub is_paused: AtomicBool,
    pub is_alone: bool,
    pub shortcuts: Shortcuts,
    pub budget: &'a Budget,
}

/// One thread's search.
pub(super) struct Search<'a, A: Arena> {
    pub arena: A,
    team: &'a Team<'a, A::State>,
    /// The states that the thread is in, if it has company.
    path: Vec<(Couple<A::State>, Option<Words>)>,
    spare_agendas: Vec<Agenda<A::State>>,
    nodes: u64,
}

impl<'a, A: Arena> Search<'a, A> {
    pub(super) fn new(arena: A, team: &'a Team<'a, A::State>) -> Self {
        Search { arena, team, path: Vec::new(), spare_agendas: Vec::new(), nodes: 0 }
    }

    /// Whether the mover wins the state that the whole team is to settle.
    pub(super) fn settle(&mut self, root: &Couple<A::State>) -> Result<bool, Stop> {
        let result = self.wins(root, Trail::START);
        self.team.table.count(self.nodes % TICK);
        self.team.is_paused.store(true, Relaxed);
        result
    }

    /// Whether the mover wins.
    pub(super) fn wins(
        &mut self,
        couple: &Couple<A::State>,
        trail: Trail<Couple<A::State>>,
    ) -> Result<bool, Stop> {
        let words = self.arena.words(&couple.state);
        self.team.table.prefetch(words);
        if let Some(wins) = self.arena.verdict(couple)? {
            return Ok(wins);
        }
        match self.team.table.get((&couple.state, words)).wins(couple.heap) {
            Some(wins) => Ok(wins),
            None => self.search(couple, words, trail),
        }
    }

    fn search(
        &mut self,
        couple: &Couple<A::State>,
        words: Option<Words>,
        trail: Trail<Couple<A::State>>,
    ) -> Result<bool, Stop> {
        let Team { table, is_alone, shortcuts, .. } = *self.team;
        let trail = trail.through(couple)?;
        if let Some(simpler) = A::simplified(self, couple, trail)? {
            return self.wins(&simpler, trail);
        }
        let nodes_before = self.nodes;
        self.count_node()?;
        let here = self.path.len();
        if !is_alone {
            table.update((&couple.state, words), |known| known.busy());
            self.path.push((couple.clone(), words));
        }
        let mut agenda =
            self.spare_agendas.pop().unwrap_or(Agenda { choices: Vec::new(), order: Vec::new() });
        let result = deep(|| self.has_winning_option(couple, &mut agenda, trail));
        agenda.choices.clear();
        agenda.order.clear();
        self.spare_agendas.push(agenda);
        self.path.truncate(here);
        let wins = match result {
            Err(Stop::Won) => true,
            Err(Stop::Settled { place, wins }) if place == here => return Ok(wins),
            Ok(wins) => wins,
            Err(stop) => {
                // Were the mark left, every thread would put off the best line after a pause.
                if !is_alone {
                    table.update((&couple.state, words), |known| known.idle());
                }
                return Err(stop);
            }
        };
        if shortcuts.has(Shortcut::Table) {
            let nodes = self.nodes - nodes_before;
            table.update((&couple.state, words), |known| known.with(couple.heap, wins, nodes));
        }
        Ok(wins)
    }

    #[inline(always)]
    fn has_winning_option(
        &mut self,
        couple: &Couple<A::State>,
        Agenda { choices, order }: &mut Agenda<A::State>,
        trail: Trail<Couple<A::State>>,
    ) -> Result<bool, Stop> {
        let table = self.team.table;
        let is_ordered = self.team.shortcuts.has(Shortcut::Ordering);
        // The best rank among the options that are known to fail.
        let mut failed = None;

        self.arena.options(couple, |arena, couple, rank| {
            let mut choice = Choice { couple, words: None, rank: if is_ordered { rank } else { 0 } };
            if A::TRUSTS_RANKS || Self::is_open(arena, table, &mut choice)? {
                choices.push(choice);
            }
            Ok(())
        })?;
        if A::TRUSTS_RANKS {
            let Some(best) = (0..choices.len()).min_by_key(|&place| Reverse(choices[place].rank)) else {
                return Ok(false);
            };
            if !self.wins(&choices[best].couple, trail)? {
                return Ok(true);
            }
            failed = Some(choices.swap_remove(best).rank);
        }
        for (place, choice) in choices.iter_mut().enumerate() {
            if !A::TRUSTS_RANKS || Self::is_open(&mut self.arena, table, choice)? {
                order.push((Reverse(choice.rank), place as u32));
            }
        }

        // All the options are looked up before any is searched.
        let mut is_won = false;
        order.retain(|&(Reverse(rank), place)| {
            let Choice { couple, words, .. } = &choices[place as usize];
            let known = table.get((&couple.state, *words)).wins(couple.heap);
            is_won |= known == Some(false);
            failed = failed.max(known.map(|_| rank));
            known.is_none()
        });
        if is_won {
            return Ok(true);
        }
        order.sort_unstable();

        // An option that is put off goes to the end of the order, where it is not put off again.
        let first_round = if self.team.is_alone { 0 } else { order.len() };
        let mut next = 0;
        while let Some(&(Reverse(rank), place)) = order.get(next) {
            let Choice { couple, words, .. } = &choices[place as usize];
            let known = table.get((&couple.state, *words));
            let option_wins = match known.wins(couple.heap) {
                Some(wins) => wins,
                None if next < first_round && known.is_busy() && failed >= Some(rank) => {
                    order.push(order[next]);
                    true
                }
                None => self.search(couple, *words, trail)?,
            };
            if !option_wins {
                return Ok(true);
            }
            failed = failed.max(Some(rank));
            next += 1;
        }
        Ok(false)
    }

    /// Whether an option needs more than a static test. If so, its entry in the table is sent for.
    #[inline(always)]
    fn is_open(arena: &mut A, table: &Table<A::State>, choice: &mut Choice<A::State>) -> Result<bool, Stop> {
        match arena.verdict(&choice.couple)? {
            Some(false) => Err(Stop::Won),
            Some(true) => Ok(false),
            None => {
                choice.words = arena.words(&choice.couple.state);
                table.prefetch(choice.words);
                Ok(true)
            }
        }
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stop> {
        self.nodes += 1;
        self.team.budget.check()?;
        if self.nodes.is_multiple_of(TICK) { self.tick() } else { Ok(()) }
    }

    #[cold]
    fn tick(&mut self) -> Result<(), Stop> {
        let Team { table, is_paused, budget, .. } = self.team;
        self.arena.tick();
        budget.advance(TICK);
        if table.count(TICK) || is_paused.load(Relaxed) {
            return Err(Stop::Paused);
        }
        for (place, (couple, words)) in self.path.iter().enumerate() {
            if let Some(wins) = table.get((&couple.state, *words)).wins(couple.heap) {
                return Err(Stop::Settled { place, wins });
            }
        }
        Ok(())
    }
}
