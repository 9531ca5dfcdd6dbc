//! Every shortcut against plain search over subsets of edges.

mod gardens;
mod reading;
mod values;

use std::collections::HashMap;

use dicotic_base::Player;
use dicotic_hackenbush::{Colour, Picture};
use dicotic_partizan::Game;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Edges = Vec<(u64, u64, Colour)>;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(4), cases, failure_persistence: None, ..Default::default() }
}

fn picture(edges: &Edges) -> Picture {
    Picture::from_edges(edges.iter().copied()).unwrap()
}

/// The edges of `alive` that reach the ground.
fn standing(edges: &Edges, alive: u32) -> u32 {
    let (mut reached, mut kept) = (1u64, 0);
    loop {
        let before = kept;
        for (i, &(a, b, _)) in edges.iter().enumerate() {
            if alive >> i & 1 == 1 && reached & (1 << a | 1 << b) != 0 {
                (reached, kept) = (reached | 1 << a | 1 << b, kept | 1 << i);
            }
        }
        if kept == before {
            return kept;
        }
    }
}

/// The value from the rules alone.
fn plain(edges: &Edges, childish: bool) -> Game {
    fn value(edges: &Edges, alive: u32, childish: bool, memo: &mut HashMap<u32, Game>) -> Game {
        if let Some(&known) = memo.get(&alive) {
            return known;
        }
        let [left, right] = Player::BOTH.map(|player| {
            let cuts = (0..edges.len()).filter(|&i| alive >> i & 1 == 1 && edges[i].2.allows(player));
            let rests = cuts.map(|i| (edges[i].2, standing(edges, alive ^ 1 << i)));
            let legal = rests.filter(|(colour, rest)| {
                !childish || *colour == Colour::Green || rest.count_ones() + 1 == alive.count_ones()
            });
            legal.map(|(_, rest)| value(edges, rest, childish, memo)).collect::<Vec<_>>()
        });
        *memo.entry(alive).or_insert(Game::from_options(left, right))
    }
    value(edges, (1 << edges.len()) - 1, childish, &mut HashMap::new())
}

/// Connected multigraphs: a tree that may be deep or bushy, and further edges, which may be loops.
fn graphs(
    colours: &'static [Colour],
    tree: std::ops::Range<usize>,
    further: std::ops::Range<usize>,
) -> impl Strategy<Value = Edges> {
    let edge = || (any::<u8>(), any::<u8>(), prop::sample::select(colours));
    (prop::collection::vec(edge(), tree), prop::collection::vec(edge(), further), 1u64..9).prop_map(
        |(tree, further, reach)| {
            let vertices = tree.len() as u64 + 1;
            let tree = tree
                .into_iter()
                .zip(1..)
                .map(|((back, _, colour), v): (_, u64)| (v - 1 - u64::from(back) % reach.min(v), v, colour));
            tree.chain(
                further
                    .into_iter()
                    .map(|(a, b, colour)| (u64::from(a) % vertices, u64::from(b) % vertices, colour)),
            )
            .collect()
        },
    )
}
