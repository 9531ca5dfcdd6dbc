//! The boards that a hunt breeds from: the best few of each size and rectangle, so that no one family takes over.

use std::collections::BTreeMap;

use dicotic_surreal::Rational;
use fastrand::Rng;

use super::shape::{Shape, below};

/// How many boards are kept of one size and rectangle.
const KEPT: usize = 16;
/// A parent is the best of so many boards of its size.
const DRAWS: usize = 4;

#[derive(Clone)]
pub(super) struct Specimen {
    pub shape: Shape,
    pub board: String,
    pub likeness: String,
    /// `None` if it fails the condition. Such a board is bred from only for want of others.
    pub score: Option<Rational>,
}

/// For each size, the boards from the best down. Among equals the latest comes first, so the stock drifts.
#[derive(Default)]
pub(super) struct Stock(BTreeMap<usize, Vec<(Niche, Specimen)>>);

/// The short side and the long side of a board's rectangle.
type Niche = (usize, usize);

impl Stock {
    pub(super) fn add(&mut self, specimen: Specimen) {
        let (rows, columns) = specimen.shape.extent();
        let niche = (rows.min(columns), rows.max(columns));
        let peers = self.0.entry(specimen.shape.size()).or_default();
        let place = peers.partition_point(|(_, peer)| peer.score > specimen.score);
        let mut equals = peers[place..].iter().take_while(|(_, peer)| peer.score == specimen.score);
        if equals.any(|(_, peer)| peer.likeness == specimen.likeness) {
            return;
        }
        peers.insert(place, (niche, specimen));
        let mut neighbours = peers.iter().enumerate().filter(|(_, (other, _))| *other == niche);
        if let Some((surplus, _)) = neighbours.nth(KEPT) {
            peers.remove(surplus);
        }
    }

    /// A board of any size, and most likely one of the best of that size.
    pub(super) fn choose(&self, rng: &mut Rng) -> Option<&Shape> {
        let peers = self.0.values().nth(below(rng, self.0.len().max(1)))?;
        let place = (0..DRAWS).map(|_| below(rng, peers.len())).min()?;
        Some(&peers[place].1.shape)
    }

    /// In an order that rebuilds the same stock when they are added one by one.
    pub(super) fn all(&self) -> impl Iterator<Item = &Specimen> {
        self.0.values().flat_map(|peers| peers.iter().rev()).map(|(_, specimen)| specimen)
    }

    pub(super) fn best_of_each_size(&self) -> impl Iterator<Item = &Specimen> {
        self.0.values().filter_map(|peers| peers.first()).map(|(_, specimen)| specimen)
    }
}
