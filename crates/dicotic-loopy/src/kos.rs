//! Thermographs with kos, when nobody has ko threats (Berlekamp, Müller and Spight, 1996).
//!
//! A ko is a move that one move of the opponent would undo. It cannot be retaken at once, but a move elsewhere lifts
//! the ban. So whoever takes it leaves the opponent a choice: another move here, or the taker's wall.
//!
//! The walls then depend on each other in cycles. They are recomputed until they settle, once from plus infinity and
//! once from minus infinity, and the thermograph exists if the two agree.

use std::ops::Range;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_partizan::{Game, GeneralThermograph, Trajectory};
use dicotic_surreal::Dyadic;
use rustc_hash::FxHashMap;

use crate::{Graph, Vertex, strong_components};

/// Walls that have not settled after so many rounds are creeping towards a limit.
const MOST_ROUNDS: usize = 100;

/// What a graph's moves and positions are worth.
pub trait Scoring {
    /// The value of a position, if it is known to be a short game. Its moves are then read only to see through a ko.
    fn value(&self, vertex: Vertex) -> Option<Game>;

    /// What a move adds to Left's score, as a capture does.
    fn gain(&self, _from: Vertex, _to: Vertex) -> i64 {
        0
    }
}

/// The place of a trajectory in the [`Store`].
type Handle = u32;

/// Few trajectories differ, so each is kept once, and so is each result.
struct Store<'a> {
    trajectories: Vec<Trajectory>,
    handles: FxHashMap<Trajectory, Handle>,
    of_games: FxHashMap<Game, [Handle; 2]>,
    taxed: FxHashMap<(Handle, Player, i64), Handle>,
    better: FxHashMap<(Handle, Handle, Player), Handle>,
    walls: FxHashMap<[Handle; 2], [Handle; 2]>,
    budget: &'a Budget,
}

impl<'a> Store<'a> {
    fn new(budget: &'a Budget) -> Store<'a> {
        let mut store = Store {
            trajectories: Vec::new(),
            handles: FxHashMap::default(),
            of_games: FxHashMap::default(),
            taxed: FxHashMap::default(),
            better: FxHashMap::default(),
            walls: FxHashMap::default(),
            budget,
        };
        for player in Player::BOTH {
            store.keep(Trajectory::infinite(player));
        }
        store
    }

    fn infinite(player: Player) -> Handle {
        player as Handle
    }

    fn get(&self, handle: Handle) -> &Trajectory {
        &self.trajectories[handle as usize]
    }

    fn keep(&mut self, trajectory: Trajectory) -> Handle {
        *self.handles.entry(trajectory).or_insert_with_key(|new| {
            self.trajectories.push(new.clone());
            self.trajectories.len() as Handle - 1
        })
    }

    fn of_game(&mut self, game: Game) -> Result<[Handle; 2]> {
        if let Some(&known) = self.of_games.get(&game) {
            return Ok(known);
        }
        let thermograph = game.thermograph(self.budget)?;
        let walls = Player::BOTH.map(|player| self.keep(Trajectory::wall_of(&thermograph, player)));
        Ok(*self.of_games.entry(game).or_insert(walls))
    }

    fn taxed(&mut self, wall: Handle, player: Player, gain: i64) -> Result<Handle> {
        if let Some(&known) = self.taxed.get(&(wall, player, gain)) {
            return Ok(known);
        }
        let taxed = self.keep(self.get(wall).plus(&(&Dyadic::from(gain)).into(), self.budget)?.taxed(player));
        Ok(*self.taxed.entry((wall, player, gain)).or_insert(taxed))
    }

    fn better(&mut self, a: Handle, b: Handle, player: Player) -> Result<Handle> {
        let key = (a.min(b), a.max(b), player);
        if let Some(&known) = self.better.get(&key) {
            return Ok(known);
        }
        let better = self.keep(self.get(a).better(self.get(b), player, self.budget)?);
        Ok(*self.better.entry(key).or_insert(better))
    }

    fn walls(&mut self, scaffolds: [Handle; 2]) -> Result<[Handle; 2]> {
        if let Some(&known) = self.walls.get(&scaffolds) {
            return Ok(known);
        }
        self.budget.poll()?;
        let walls = Trajectory::walls(scaffolds.map(|scaffold| self.get(scaffold)), self.budget)?;
        let walls = walls.map(|wall| self.keep(wall));
        Ok(*self.walls.entry(scaffolds).or_insert(walls))
    }
}

/// Bounds on all the walls, in favour of one player.
struct Bounds<'a, 'b> {
    graph: &'a Graph,
    scoring: &'a dyn Scoring,
    store: &'a mut Store<'b>,
    walls: Vec<[Handle; 2]>,
    /// For each player, the score of each move, in the order of the graph's edges.
    moves: [Vec<Handle>; 2],
}

impl Bounds<'_, '_> {
    fn edges(&self, vertex: Vertex, player: Player) -> Range<usize> {
        self.graph.0[player as usize].places(vertex)
    }

    /// The best score of `player`'s moves from a position, but for those to `banned`.
    fn scaffold(&mut self, vertex: Vertex, player: Player, banned: Option<Vertex>) -> Result<Handle> {
        let mut best = Store::infinite(player.opponent());
        for (edge, &option) in self.edges(vertex, player).zip(self.graph.options(vertex, player)) {
            if Some(option) != banned {
                best = self.store.better(best, self.moves[player as usize][edge], player)?;
            }
        }
        Ok(best)
    }

    fn score(&mut self, from: Vertex, to: Vertex, player: Player) -> Result<Handle> {
        let opponent = player.opponent();
        let walls = self.walls[to as usize];
        let wall = if from != to && self.graph.options(to, opponent).contains(&from) {
            let elsewhere_here = self.scaffold(to, opponent, Some(from))?;
            self.store.better(elsewhere_here, walls[player as usize], opponent)?
        } else {
            walls[opponent as usize]
        };
        self.store.taxed(wall, player, self.scoring.gain(from, to))
    }

    /// Recomputes a position from its options, and says whether anything has changed.
    fn revise(&mut self, vertex: Vertex) -> Result<bool> {
        let mut has_changed = false;
        for player in Player::BOTH {
            for (edge, &option) in self.edges(vertex, player).zip(self.graph.options(vertex, player)) {
                let score = self.score(vertex, option, player)?;
                has_changed |= std::mem::replace(&mut self.moves[player as usize][edge], score) != score;
            }
        }
        let walls = match self.scoring.value(vertex) {
            Some(game) => self.store.of_game(game)?,
            None => {
                let scaffolds =
                    [self.scaffold(vertex, Player::Left, None)?, self.scaffold(vertex, Player::Right, None)?];
                self.store.walls(scaffolds)?
            }
        };
        Ok(has_changed | (std::mem::replace(&mut self.walls[vertex as usize], walls) != walls))
    }

    /// Revises each strong component in turn, and says whether they all settled.
    fn settle(&mut self, components: &[Vec<Vertex>]) -> Result<bool> {
        // When each position was last revised, and when that last changed it.
        let mut seen_at = vec![0u64; self.walls.len()];
        let mut changed_at = seen_at.clone();
        let mut clock = 0;
        let mut is_settled = true;
        for component in components {
            let mut is_changing = true;
            for round in 1..=MOST_ROUNDS {
                is_changing = false;
                for &vertex in component.iter().rev() {
                    self.store.budget.check()?;
                    let is_newer = |option: Vertex| changed_at[option as usize] >= seen_at[vertex as usize];
                    if round == 1 || self.graph.successors(vertex).any(is_newer) {
                        clock += 1;
                        seen_at[vertex as usize] = clock;
                        if self.revise(vertex)? {
                            changed_at[vertex as usize] = clock;
                            is_changing = true;
                        }
                    }
                }
                if !is_changing {
                    break;
                }
            }
            is_settled &= !is_changing;
        }
        Ok(is_settled)
    }
}

impl Graph {
    /// The thermograph of vertex 0, by the convention that nobody has ko threats.
    ///
    /// # Errors
    /// A domain error if a longer cycle, or a ko that cannot be filled, decides the score. A limit error if the walls
    /// neither meet nor settle.
    pub fn ko_thermograph(&self, scoring: &dyn Scoring, budget: &Budget) -> Result<GeneralThermograph> {
        let components = strong_components(self.size(), |vertex| self.successors(vertex));
        let mut store = Store::new(budget);
        let mut is_settled = true;
        let mut results = Vec::new();
        for start in Player::BOTH.map(Store::infinite) {
            let moves = self.0.each_ref().map(|edges| vec![start; edges.count()]);
            let mut bounds = Bounds {
                graph: self,
                scoring,
                store: &mut store,
                walls: vec![[start; 2]; self.size()],
                moves,
            };
            is_settled &= bounds.settle(&components)?;
            results.extend(bounds.walls.first().copied());
        }
        match results[..] {
            [upper, lower] if upper == lower => {
                let walls = upper.map(|wall| store.get(wall).clone());
                GeneralThermograph::new(walls, budget)?
                    .ok_or_else(|| Error::domain("its walls never meet in a mast"))
            }
            _ if is_settled => {
                Err(Error::domain("a long cycle, or a ko that cannot be filled, decides its score"))
            }
            _ => Err(Error::limit(format!("its walls have not settled after {MOST_ROUNDS} rounds"))),
        }
    }
}
