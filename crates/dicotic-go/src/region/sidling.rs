//! The value of a region, as a loopy game with no ko rule.
//!
//! Sidling starts every position at `on`, and recomputes each from its options again and again, for upper bounds.
//! From `off` it gives lower ones. Where the bounds meet at V, the second player wins the region less V and repeats
//! nothing, so V is the value in every sum and whatever the ko threats.
//!
//! A move that makes a stone immortal is never undone. So each cycle lies among the positions that have the same
//! points, and a move out of those leads to a sum of smaller regions, which are solved first.

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_loopy::strong_components;
use dicotic_partizan::Game;
use rustc_hash::FxHashMap;

use super::Solver;
use super::area::{Area, Move};

/// A region is refused if its empty points can be filled in more than 2 to this power of ways.
const MOST_BREADTH: f64 = 23.0;
/// Bounds that still move after so many rounds are closing in on a loopy game.
pub(super) const MOST_ROUNDS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// The upper and the lower one.
    games: [Game; 2],
    /// Whether more rounds would change neither.
    pub is_settled: bool,
}

impl Bounds {
    pub(crate) fn exactly(value: Game) -> Bounds {
        Bounds { games: [value; 2], is_settled: true }
    }

    /// The one that favours `player`.
    pub(crate) fn of(self, player: Player) -> Game {
        self.games[player as usize]
    }

    pub(crate) fn value(self) -> Option<Game> {
        (self.games[0] == self.games[1]).then_some(self.games[0])
    }

    fn negative(self, budget: &Budget) -> Result<Bounds> {
        Ok(Bounds { games: [self.games[1].try_neg(budget)?, self.games[0].try_neg(budget)?], ..self })
    }

    fn plus(self, other: Bounds, budget: &Budget) -> Result<Bounds> {
        let upper = self.games[0].try_add(other.games[0], budget)?;
        if self.value().and(other.value()).is_some() {
            return Ok(Bounds::exactly(upper));
        }
        let lower = self.games[1].try_add(other.games[1], budget)?;
        Ok(Bounds { games: [upper, lower], is_settled: self.is_settled && other.is_settled })
    }
}

/// Where a move leads.
#[derive(Clone, Copy)]
enum Edge {
    /// To the unsolved position of this number, plus the prisoners.
    Within(u32, Game),
    Solved(Bounds),
}

/// The unsolved positions that can be reached with no stone becoming immortal.
#[derive(Default)]
struct Level {
    areas: Vec<Area>,
    edges: Vec<Edge>,
    /// For each position and then each player, the end of the moves among the edges.
    ends: Vec<u32>,
}

impl Level {
    fn span(&self, first: usize, last: usize) -> &[Edge] {
        &self.edges
            [first.checked_sub(1).map_or(0, |before| self.ends[before]) as usize..self.ends[last] as usize]
    }

    fn moves(&self, position: u32, player: Player) -> &[Edge] {
        let place = 2 * position as usize + player as usize;
        self.span(place, place)
    }

    fn all_moves(&self, position: u32) -> &[Edge] {
        self.span(2 * position as usize, 2 * position as usize + 1)
    }

    fn successors(&self, position: u32) -> impl Iterator<Item = u32> {
        self.all_moves(position)
            .iter()
            .filter_map(|edge| if let Edge::Within(to, _) = edge { Some(*to) } else { None })
    }
}

/// The bounds on a level's positions, as they close in.
struct Sidling<'a> {
    level: &'a Level,
    /// For each player, the bounds in their favour. `None` is `on` for Left, and `off` for Right.
    bounds: [Vec<Option<Game>>; 2],
    is_settled: Vec<bool>,
    /// When each position was last recomputed, and when that last changed it.
    seen_at: Vec<u64>,
    changed_at: Vec<u64>,
    clock: u64,
    options: [Vec<Game>; 2],
    budget: &'a Budget,
}

impl Sidling<'_> {
    /// The bound on a position that its options give. The opponent never moves to `on`, so that option is left out.
    fn recomputed(&mut self, position: u32, favoured: Player) -> Result<Game> {
        for (player, options) in Player::BOTH.into_iter().zip(&mut self.options) {
            options.clear();
            for edge in self.level.moves(position, player) {
                match *edge {
                    Edge::Solved(bounds) => options.push(bounds.of(favoured)),
                    Edge::Within(to, prisoners) => {
                        if let Some(bound) = self.bounds[favoured as usize][to as usize] {
                            options.push(bound.try_add(prisoners, self.budget)?);
                        }
                    }
                }
            }
        }
        let [left, right] = &self.options;
        Ok(Game::try_from_options(left.iter().copied(), right.iter().copied(), self.budget)?)
    }

    /// Finds one player's bounds on a strong component, and says whether they settled.
    fn sidle(&mut self, component: &mut [u32], favoured: Player) -> Result<bool> {
        // In this order the favoured player's options come first, so that none of them is still `on`.
        component.sort_by_key(|&position| -self.level.areas[position as usize].lead(favoured));
        let mut is_changing = true;
        for round in 1..=MOST_ROUNDS {
            is_changing = false;
            for &position in &*component {
                let is_newer =
                    |option: u32| self.changed_at[option as usize] > self.seen_at[position as usize];
                if round == 1 || self.level.successors(position).any(is_newer) {
                    self.clock += 1;
                    self.seen_at[position as usize] = self.clock;
                    let bound = Some(self.recomputed(position, favoured)?);
                    if std::mem::replace(&mut self.bounds[favoured as usize][position as usize], bound)
                        != bound
                    {
                        self.changed_at[position as usize] = self.clock;
                        is_changing = true;
                    }
                }
            }
            if !is_changing {
                break;
            }
        }
        Ok(!is_changing)
    }

    fn get(&self, position: u32) -> Option<Bounds> {
        let [upper, lower] = self.bounds.each_ref().map(|bounds| bounds[position as usize]);
        Some(Bounds {
            games: [upper?, lower?],
            is_settled: upper == lower || self.is_settled[position as usize],
        })
    }

    /// Solves a strong component whose followers are solved.
    fn solve(&mut self, component: &mut [u32]) -> Result<()> {
        let moves = component.iter().flat_map(|&position| self.level.all_moves(position));
        let followers = moves.filter_map(|edge| match *edge {
            Edge::Solved(bounds) => Some(bounds),
            Edge::Within(to, _) => self.get(to),
        });
        let (mut is_settled, are_exact) = followers.fold((true, true), |(settled, exact), next| {
            (settled && next.is_settled, exact && next.value().is_some())
        });
        if let [only] = *component
            && are_exact
        {
            let value = Some(self.recomputed(only, Player::Left)?);
            self.bounds.iter_mut().for_each(|bounds| bounds[only as usize] = value);
            return Ok(());
        }
        for favoured in Player::BOTH {
            is_settled &= self.sidle(component, favoured)?;
        }
        component.iter().for_each(|&position| self.is_settled[position as usize] = is_settled);
        Ok(())
    }
}

impl Solver {
    /// The bounds on an area that may have fallen apart.
    pub(super) fn of_sum(&mut self, area: Area, budget: &Budget) -> Result<Bounds> {
        let mut sum = Bounds::exactly(Game::ZERO);
        let mut rest = area;
        while let Some(piece) = { rest.pieces(&self.adjacency).next() } {
            sum = self.of_piece(piece, budget)?.plus(sum, budget)?;
            rest.points ^= piece.points;
        }
        Ok(sum)
    }

    /// The bounds on a connected area.
    pub(super) fn of_piece(&mut self, area: Area, budget: &Budget) -> Result<Bounds> {
        if let Some(points) = area.territory() {
            return Ok(Bounds::exactly(points.into()));
        }
        let images = self.symmetries.iter().map(|symmetry| symmetry.of_area(area));
        let (least, negative) = images.fold((area, area.negative()), |(least, negative), image| {
            (least.min(image), negative.min(image.negative()))
        });
        // Only different immortal stones decide, so that the positions of a level all go one way.
        if (negative.points, negative.joining) < (least.points, least.joining) {
            return self.of_least(negative, budget)?.negative(budget);
        }
        self.of_least(least, budget)
    }

    /// The same for the least of its images.
    fn of_least(&mut self, area: Area, budget: &Budget) -> Result<Bounds> {
        if let Some(&known) = self.bounds.get(&area) {
            return Ok(known);
        }
        let level = deep(|| self.explore(area, budget))?;
        let size = level.areas.len();
        let mut sidling = Sidling {
            level: &level,
            bounds: [vec![None; size], vec![None; size]],
            is_settled: vec![true; size],
            seen_at: vec![0; size],
            changed_at: vec![0; size],
            clock: 0,
            options: Default::default(),
            budget,
        };
        for mut component in strong_components(size, |position| level.successors(position)) {
            sidling.solve(&mut component)?;
        }
        for (&area, position) in level.areas.iter().zip(0..) {
            budget.reserve_growth(&self.bounds)?;
            self.bounds.extend(sidling.get(position).map(|bounds| (area, bounds)));
        }
        budget.advance(size as u64);
        Ok(self.bounds[&area])
    }

    fn explore(&mut self, start: Area, budget: &Budget) -> Result<Level> {
        let mut level = Level { areas: vec![start], ..Level::default() };
        let mut numbers = FxHashMap::from_iter([(start.stones, 0)]);
        let bare = Area { stones: [0; 2], ..start };
        let own = Vec::from_iter(
            (0..self.symmetries.len()).filter(|&one| self.symmetries[one].of_area(bare) == bare),
        );
        let mut moves = Vec::new();
        while let Some(&area) = level.areas.get(level.ends.len() / 2) {
            if area.breadth() > MOST_BREADTH {
                return Err(Error::limit(format!("it has more than 2^{MOST_BREADTH} positions")));
            }
            budget.check()?;
            for player in Player::BOTH {
                moves.extend(area.moves(player, &self.adjacency));
                for Move { option, captured, .. } in moves.drain(..) {
                    let prisoners = Game::from(player.signed(i64::from(captured)));
                    let is_within = option.points == area.points;
                    let images =
                        own.iter().filter(|_| is_within).map(|&one| self.symmetries[one].of_area(option));
                    let option = images.fold(option, Area::min);
                    let solved = match is_within {
                        true if let Some(&number) = numbers.get(&option.stones) => {
                            level.edges.push(Edge::Within(number, prisoners));
                            continue;
                        }
                        true => self.bounds.get(&option).copied(),
                        false => Some(self.of_sum(option, budget)?),
                    };
                    level.edges.push(match solved {
                        Some(bounds) => Edge::Solved(bounds.plus(Bounds::exactly(prisoners), budget)?),
                        None => {
                            budget.reserve_growth(&numbers)?;
                            numbers.insert(option.stones, level.areas.len() as u32);
                            level.areas.push(option);
                            Edge::Within(level.areas.len() as u32 - 1, prisoners)
                        }
                    });
                }
                level.ends.push(level.edges.len() as u32);
            }
        }
        Ok(level)
    }
}
