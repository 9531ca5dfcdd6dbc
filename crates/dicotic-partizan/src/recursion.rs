//! Recursion over the subpositions of a game, each visited once.

use dicotic_base::{Budget, Player, Result, deep};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Game;

/// The function that a step calls for its value at another game.
pub(crate) type Recurse<'a, T> = &'a mut dyn FnMut(Game) -> Result<T>;

/// A function of games that is defined by recursion, with the values found so far.
pub(crate) struct Memo<T>(FxHashMap<Game, T>);

impl<T: Clone> Memo<T> {
    pub(crate) fn new() -> Memo<T> {
        Memo(FxHashMap::default())
    }

    pub(crate) fn get(
        &mut self,
        game: Game,
        budget: &Budget,
        step: &impl Fn(Game, Recurse<T>) -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = self.0.get(&game) {
            return Ok(known.clone());
        }
        budget.check()?;
        let value = deep(|| step(game, &mut |other| self.get(other, budget, step)))?;
        self.0.insert(game, value.clone());
        Ok(value)
    }
}

impl Game {
    /// The value here of the function that `step` defines.
    pub(crate) fn recurse<T: Clone>(
        self,
        budget: &Budget,
        step: impl Fn(Game, Recurse<T>) -> Result<T>,
    ) -> Result<T> {
        Memo::new().get(self, budget, &step)
    }

    /// The game and its subpositions, down to the leaves and not into them, in the same order in every run.
    pub(crate) fn nodes(self) -> impl Iterator<Item = Game> {
        let (mut seen, mut unvisited) = (FxHashSet::default(), std::collections::VecDeque::from([self]));
        std::iter::from_fn(move || {
            let game = unvisited.pop_front()?;
            let options =
                Player::BOTH.into_iter().filter(|_| !game.is_leaf()).flat_map(|player| game.options(player));
            unvisited.extend(options.filter(|&option| seen.insert(option)));
            Some(game)
        })
    }
}

/// The first of `items` that passes a test which may fail.
pub(crate) fn first<T: Copy, E>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Result<bool, E>,
) -> Result<Option<T>, E> {
    items.into_iter().find_map(|item| test(item).map(|passed| passed.then_some(item)).transpose()).transpose()
}
