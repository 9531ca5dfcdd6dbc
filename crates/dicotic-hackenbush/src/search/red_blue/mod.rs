//! The value of a red-blue block, by questions with yes-or-no answers.
//!
//! Every red-blue picture is a number, and G ≥ x unless some G^R ≤ x or G ≤ x^L. Each such question
//! needs one refutation or none, which prunes far more than computing every option would. The
//! answers narrow an interval for each state, and a walk down the tree of numbers finds the value.

mod bounds;
mod fixed;

use std::cmp::Ordering;

use dashmap::DashMap;
use dicotic_base::{Budget, Interrupted, Player, deep};
use dicotic_surreal::Dyadic;
use fixed::{Fixed, ONE, PLACES};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::subgraphs::{Block, Subgraphs, members};
use crate::graph::Graph;

type Attempt<T> = Result<T, Interrupted>;
/// The number that hangs at each vertex. A graph in fixed point has no more vertices than this.
type Hanging = [Fixed; PLACES as usize + 1];

/// The edges with the root, then the lengths of the hanging numbers in unary, then their signs.
type Key = [u64; 3];

/// An interval that holds every value and every threshold.
const UNKNOWN: [Fixed; 2] = [-(1 << 62), 1 << 62];

pub(crate) struct RedBlue<'a> {
    graph: Subgraphs<u64>,
    /// For each edge, its two vertices, and the edges that share one.
    ends: Vec<u64>,
    neighbours: Vec<u64>,
    hanging: Hanging,
    /// What the search has proved of the least and greatest value of each state.
    intervals: DashMap<Key, [Fixed; 2], FxBuildHasher>,
    budget: &'a Budget,
}

/// A 2-connected block, and the numbers that hang on it.
#[derive(Clone, Copy)]
struct State<'h> {
    edges: u64,
    root: usize,
    /// The vertices other than the root, and those of them at which something hangs.
    vertices: u64,
    loaded: u64,
    hanging: &'h Hanging,
}

impl State<'_> {
    #[inline(always)]
    fn key(&self) -> Key {
        let (mut lengths, mut signs, mut used) = (0, 0, 0);
        for vertex in members(self.loaded) {
            let (length, bits) = fixed::signs(self.hanging[vertex]);
            let before = (self.vertices & ((1 << vertex) - 1)).count_ones();
            lengths |= ((1 << length) - 1) << (used + before);
            signs |= bits << used;
            used += length;
        }
        [self.edges | (self.root as u64) << PLACES, lengths, signs]
    }
}

/// How a position stands to a number: known outright, or as a block stands to another number.
enum Question<'h> {
    Settled(Ordering),
    Open(State<'h>, Fixed),
}

/// A move in the difference of a state and a number.
#[derive(Clone, Copy)]
enum Move {
    Cut(usize),
    InHanging(usize),
    InNumber,
}

impl Move {
    /// How much better its option must seem than others to be tried first. Large blocks are slow to settle.
    fn handicap(self, option: &State) -> Fixed {
        let of_kind = match self {
            Move::InHanging(_) => -1,
            Move::Cut(_) => 0,
            Move::InNumber => 2,
        };
        (Fixed::from(option.edges.count_ones()) + of_kind) * (ONE / 8)
    }
}

/// Whether `player` likes every value of the interval at least as well as x, or none.
#[inline(always)]
fn decides(player: Player, [low, high]: [Fixed; 2], x: Fixed) -> Option<bool> {
    let (worst, best) = player.orient(low, high);
    (player.signed(worst - x) >= 0 || player.signed(best - x) < 0).then(|| player.signed(worst - x) >= 0)
}

impl<'a> RedBlue<'a> {
    /// The search for a graph with these numbers at its vertices, unless it is too large for fixed point.
    pub(crate) fn new(graph: &Graph, hanging: &[Dyadic], budget: &'a Budget) -> Option<RedBlue<'a>> {
        let birthday = hanging.iter().map(Dyadic::birthday).sum::<num_bigint::BigUint>() + graph.links.len();
        if birthday > PLACES.into() || graph.vertices > PLACES as usize + 1 {
            return None;
        }
        budget.begin("positions", None);
        let subgraphs = Subgraphs::<u64>::new(graph);
        let union = |set: &dyn Fn(usize) -> u64| {
            graph.links.iter().map(|link| set(link.ends[0] as usize) | set(link.ends[1] as usize)).collect()
        };
        let mut fixed = [0; _];
        for (fixed, x) in fixed.iter_mut().zip(hanging) {
            *fixed = x.to_fixed_point(PLACES)?;
        }
        Some(RedBlue {
            ends: union(&|vertex| 1 << vertex),
            neighbours: union(&|vertex| subgraphs.incident[vertex]),
            graph: subgraphs,
            hanging: fixed,
            intervals: DashMap::with_hasher_and_shard_amount(FxBuildHasher, 64),
            budget,
        })
    }

    fn whole(&self) -> State<'_> {
        self.state(Block { edges: self.graph.all(), base: 0 }, &self.hanging)
    }

    fn forks(&self) -> u32 {
        super::forks(self.graph.all().count_ones().saturating_sub(6), 5)
    }

    /// The value of the graph, which must be one block.
    pub(crate) fn value(&self) -> Attempt<Dyadic> {
        self.value_of(&self.whole(), self.forks()).map(fixed::to_dyadic)
    }

    /// What is known of that value, rounded outwards.
    pub(crate) fn proved_bounds(&self) -> [Dyadic; 2] {
        let [low, high] = self.interval(&self.whole());
        [low & !1, (high + 1) & !1].map(fixed::to_dyadic)
    }

    /// How the graph, of any number of blocks, stands to x, unless x is too fine for fixed point.
    pub(crate) fn compare(&self, x: &Dyadic) -> Attempt<Option<Ordering>> {
        let Some(x) = x
            .to_fixed_point(PLACES)
            .filter(|x_fixed| x.exponent() <= PLACES.into() && x_fixed.unsigned_abs() < 1 << 61)
        else {
            return Ok(None);
        };
        Ok(Some(match self.question(self.graph.all(), 0, &mut self.hanging.clone(), x)? {
            Question::Settled(ordering) => ordering,
            Question::Open(state, x) => self.compare_state(&state, x, self.forks())?,
        }))
    }

    #[inline(always)]
    fn state<'h>(&self, block: Block<u64>, hanging: &'h Hanging) -> State<'h> {
        let vertices =
            members(block.edges).fold(0, |vertices, edge| vertices | self.ends[edge]) & !(1 << block.base);
        let loaded =
            members(vertices).fold(0, |loaded, vertex| loaded | u64::from(hanging[vertex] != 0) << vertex);
        State { edges: block.edges, root: block.base, vertices, loaded, hanging }
    }

    fn interval(&self, state: &State) -> [Fixed; 2] {
        let [low, high] = self.intervals.get(&state.key()).map_or(UNKNOWN, |known| *known);
        let grounded = self.grounded(state);
        let [least, most] = Player::BOTH.map(|player| self.bound(player, state, grounded));
        [low.max(least), high.min(most)]
    }

    fn compare_state(&self, state: &State, x: Fixed, forks: u32) -> Attempt<Ordering> {
        // The likelier failure is tried first, since it makes the other question needless.
        let player =
            if self.estimate(state, self.grounded(state)) < x { Player::Left } else { Player::Right };
        let lost = player.orient(Ordering::Less, Ordering::Greater).0;
        if !self.holds(player, state, x, forks)? {
            return Ok(lost);
        }
        Ok(if self.holds(player.opponent(), state, x, forks)? { Ordering::Equal } else { lost.reverse() })
    }

    fn value_of(&self, state: &State, forks: u32) -> Attempt<Fixed> {
        let [low, high] = self.interval(state);
        if low == high {
            return Ok(low);
        }
        // Whole steps from the estimate until the value is passed, and then ever smaller ones.
        let estimate = self.estimate(state, self.grounded(state));
        let (mut x, mut step, mut direction) = ((estimate + ONE / 2) & -ONE, ONE, None);
        loop {
            let ordering = self.compare_state(state, x, forks)?;
            if ordering.is_eq() {
                return Ok(x);
            }
            if step < ONE || *direction.get_or_insert(ordering) != ordering {
                step /= 2;
            }
            x += step * ordering as Fixed;
        }
    }

    /// Reduces the comparison of any position with x to one about its largest block that stands on
    /// bridges alone. The other blocks are replaced by their values, and x is carried up the bridges.
    #[inline(always)]
    fn question<'h>(
        &self,
        edges: u64,
        root: usize,
        hanging: &'h mut Hanging,
        mut x: Fixed,
    ) -> Attempt<Question<'h>> {
        let blocks = self.graph.blocks(edges, root);
        let (mut on_bridges, mut main) = (1u64 << root, None::<Block<u64>>);
        for &block in blocks.iter().rev() {
            match self.graph.single(block) {
                _ if on_bridges >> block.base & 1 == 0 => {}
                Some((_, top)) => on_bridges |= 1 << top,
                None if main.is_some_and(|main| main.edges.count_ones() >= block.edges.count_ones()) => {}
                None => main = Some(block),
            }
        }
        let (mut bridges, mut carrier) = (SmallVec::<[(Player, usize); 8]>::new(), None);
        for &block in &blocks {
            let owner = if block.edges & self.graph.cuttable(Player::Left) == 0 {
                Player::Right
            } else {
                Player::Left
            };
            match self.graph.single(block) {
                Some((_, top)) if top == block.base => hanging[top] += owner.signed(ONE),
                Some((_, top)) if carrier == Some(top) => {
                    bridges.push((owner, top));
                    carrier = Some(block.base);
                }
                Some((_, top)) => hanging[block.base] += fixed::on_edge(owner, hanging[top]),
                None if main.is_some_and(|main| main.edges == block.edges) => carrier = Some(block.base),
                None => hanging[block.base] += self.value_of(&self.state(block, hanging), 0)?,
            }
        }
        x -= hanging[root];
        let Some(main) = main else { return Ok(Question::Settled(0.cmp(&x))) };
        for &(owner, top) in bridges.iter().rev() {
            let Some(above) = fixed::above_edge(owner, x) else {
                return Ok(Question::Settled(owner.signed(1).cmp(&0)));
            };
            x = above - hanging[top];
        }
        Ok(Question::Open(self.state(main, hanging), x))
    }

    /// What a move of `player`'s leaves to ask, if there is such a move. `scratch` takes what then hangs.
    #[inline(always)]
    fn after<'h>(
        &self,
        step: Move,
        player: Player,
        state: &State<'h>,
        x: Fixed,
        scratch: &'h mut Hanging,
    ) -> Attempt<Option<Question<'h>>> {
        let vertices = self.graph.incident.len();
        scratch[..vertices].copy_from_slice(&state.hanging[..vertices]);
        scratch[state.root] = 0;
        Ok(match step {
            Move::Cut(edge) => Some(self.question(state.edges ^ 1 << edge, state.root, scratch, x)?),
            Move::InHanging(vertex) => fixed::option(scratch[vertex], player).map(|to| {
                scratch[vertex] = to;
                let loaded = state.loaded ^ u64::from(to == 0) << vertex;
                Question::Open(State { loaded, hanging: scratch, ..*state }, x)
            }),
            Move::InNumber => fixed::option(x, player.opponent()).map(|x| Question::Open(*state, x)),
        })
    }

    #[inline(always)]
    fn recall(&self, player: Player, state: &State, x: Fixed) -> Option<bool> {
        decides(player, *self.intervals.get(&state.key())?, x)
    }

    /// Whether `player` likes the state at least as well as x.
    fn holds(&self, player: Player, state: &State, x: Fixed, forks: u32) -> Attempt<bool> {
        decides(player, self.interval(state), x).map_or_else(|| self.search(player, state, x, forks), Ok)
    }

    /// The same, where the bounds do not say.
    fn search(&self, player: Player, state: &State, x: Fixed, forks: u32) -> Attempt<bool> {
        self.budget.check()?;
        let opponent = player.opponent();
        let refuted = deep(|| self.wins_first(opponent, state, x, forks))?;
        // No value lies between neighbours in fixed point, so a strict bound is the next one along.
        let (gainer, bound) = if refuted { (opponent, x - player.signed(1)) } else { (player, x) };
        let mut known = self.intervals.entry(state.key()).or_insert(UNKNOWN);
        known[gainer as usize] =
            gainer.signed(gainer.signed(known[gainer as usize]).max(gainer.signed(bound)));
        drop(known);
        self.budget.advance(1);
        Ok(!refuted)
    }

    /// Whether `player` likes the state at least as well as x if that needs no search, and otherwise by how much it
    /// seems to fall short.
    #[inline(always)]
    fn glance(&self, player: Player, state: &State, x: Fixed) -> Result<bool, Fixed> {
        let grounded = self.grounded(state);
        let shortfall = player.signed(x - self.estimate(state, grounded));
        // Only the bound of the player who seems to lead is likely to decide.
        let leader = if shortfall <= 0 { player } else { player.opponent() };
        let mut interval = UNKNOWN;
        interval[leader as usize] = self.bound(leader, state, grounded);
        decides(player, interval, x).or_else(|| self.recall(player, state, x)).ok_or(shortfall)
    }

    /// Whether `player` wins the difference of the state and x, moving first.
    fn wins_first(&self, player: Player, state: &State, x: Fixed, forks: u32) -> Attempt<bool> {
        let mut scratch = [0; _];
        let cuts = members(state.edges & self.graph.cuttable(player)).map(Move::Cut);
        // Every option is glanced at before any is searched.
        let mut open = SmallVec::<[(Fixed, Move); 24]>::new();
        for step in members(state.loaded).map(Move::InHanging).chain(cuts).chain([Move::InNumber]) {
            match self.after(step, player, state, x, &mut scratch)? {
                Some(Question::Settled(ordering)) if player.signed(ordering as i8) >= 0 => return Ok(true),
                None | Some(Question::Settled(_)) => {}
                Some(Question::Open(option, x)) => match self.glance(player, &option, x) {
                    Ok(true) => return Ok(true),
                    Ok(false) => {}
                    Err(shortfall) => open.push((shortfall + step.handicap(&option), step)),
                },
            }
        }
        open.sort_unstable_by_key(|&(shortfall, _)| shortfall);
        super::any_of(&open, forks, |&(_, step)| match self.after(step, player, state, x, &mut [0; _])? {
            Some(Question::Open(option, x)) => self
                .recall(player, &option, x)
                .map_or_else(|| self.search(player, &option, x, forks.saturating_sub(1)), Ok),
            _ => unreachable!("the move left an open question before"),
        })
    }
}
