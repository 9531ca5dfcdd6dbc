//! The value of a block of any colours, from the values of all its options.

use dashmap::DashMap;
use dicotic_base::{Budget, Player, Result, deep};
use dicotic_partizan::Game;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::subgraphs::{Block, EdgeSet, Subgraphs, members};
use crate::Colour;

/// A value for each vertex of the graph.
pub(super) type Hanging = SmallVec<[Game; 32]>;

/// A set of edges, its root, and the values at its vertices in order.
pub(super) type Key<S> = (S, u32, SmallVec<[Game; 13]>);

/// A move in a state.
#[derive(Clone, Copy)]
pub(super) enum Move {
    Cut(usize),
    /// In the value that hangs at a vertex, to this option.
    Hanging(usize, Game),
}

pub(super) struct Values<'a, S> {
    pub graph: Subgraphs<S>,
    pub budget: &'a Budget,
    blocks: DashMap<Key<S>, Game, FxBuildHasher>,
    on_edges: DashMap<(Colour, Game), Game, FxBuildHasher>,
}

impl<'a, S: EdgeSet> Values<'a, S> {
    pub(super) fn new(graph: Subgraphs<S>, budget: &'a Budget) -> Values<'a, S> {
        budget.begin("positions", None);
        Values { graph, budget, blocks: DashMap::default(), on_edges: DashMap::default() }
    }

    pub(super) fn of_whole(&self, hanging: &[Game]) -> Result<Game> {
        let edges = self.graph.all();
        let span =
            tracing::debug_span!("block", edges = edges.count_ones(), positions = tracing::field::Empty)
                .entered();
        let value =
            self.of_block(Block { edges, base: 0 }, &hanging.into(), super::forks(edges.count_ones(), 3));
        span.record("positions", self.blocks.len());
        value
    }

    /// The ordinal sum of one edge and `top`.
    fn on_edge(&self, colour: Colour, top: Game) -> Result<Game> {
        if let Some(known) = self.on_edges.get(&(colour, top)) {
            return Ok(*known);
        }
        let value = if top.to_number_up_star().is_some() {
            colour
                .owner()
                .map_or(Game::STAR, |player| player.signed(1).into())
                .canonical_under(top, self.budget)?
        } else {
            let side = |player| -> Result<Vec<Game>> {
                let cut = colour.allows(player).then_some(Ok(Game::ZERO));
                top.options(player).map(|option| deep(|| self.on_edge(colour, option))).chain(cut).collect()
            };
            Game::try_from_options(side(Player::Left)?, side(Player::Right)?, self.budget)?
        };
        self.on_edges.insert((colour, top), value);
        Ok(value)
    }

    /// Adds a block's value to that at its base.
    pub(super) fn fold(&self, block: Block<S>, hanging: &mut Hanging, forks: u32) -> Result<()> {
        let value = match self.graph.single(block) {
            Some((colour, top)) => {
                self.on_edge(colour, if top == block.base { Game::ZERO } else { hanging[top] })?
            }
            None => self.of_block(block, hanging, forks)?,
        };
        hanging[block.base] = hanging[block.base].try_add(value, self.budget)?;
        Ok(())
    }

    /// `player`'s cuts among `edges`, and moves in the values at `vertices`.
    pub(super) fn moves(
        &self,
        player: Player,
        edges: S,
        vertices: impl Iterator<Item = usize>,
        hanging: &Hanging,
    ) -> Result<Vec<Move>> {
        let mut moves: Vec<Move> = members(edges & self.graph.cuttable(player)).map(Move::Cut).collect();
        for vertex in vertices.filter(|&vertex| hanging[vertex] != Game::ZERO) {
            hanging[vertex]
                .for_each_option(player, self.budget, |option| moves.push(Move::Hanging(vertex, option)))?;
        }
        Ok(moves)
    }

    fn of_block(&self, block: Block<S>, hanging: &Hanging, forks: u32) -> Result<Game> {
        let above = || self.graph.vertices(block.edges).filter(|&vertex| vertex != block.base);
        let key = (block.edges, block.base as u32, above().map(|vertex| hanging[vertex]).collect());
        if let Some(known) = self.blocks.get(&key) {
            return Ok(*known);
        }
        if size_of::<S>() > 8 { self.budget.poll() } else { self.budget.check() }?;
        let option = |&play: &Move| {
            let (mut hanging, forks) = (hanging.clone(), forks.saturating_sub(1));
            match play {
                Move::Cut(edge) => {
                    hanging[block.base] = Game::ZERO;
                    let rest = self.graph.blocks(block.edges ^ S::one() << edge, block.base);
                    rest.into_iter().try_for_each(|piece| self.fold(piece, &mut hanging, forks))?;
                    Ok(hanging[block.base])
                }
                Move::Hanging(vertex, option) => {
                    hanging[vertex] = option;
                    self.of_block(block, &hanging, forks)
                }
            }
        };
        let side = |player| -> Result<Vec<Game>> {
            let moves = self.moves(player, block.edges, above(), hanging)?;
            deep(|| {
                if forks > 0 {
                    moves.par_iter().with_max_len(1).map(option).collect()
                } else {
                    moves.iter().map(option).collect()
                }
            })
        };
        let value = Game::try_from_options(side(Player::Left)?, side(Player::Right)?, self.budget)?;
        self.blocks.insert(key, value);
        self.budget.advance(1);
        Ok(value)
    }
}
