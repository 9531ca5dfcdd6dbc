//! The symmetries of a set of rules. A turn of the board, with some kinds exchanged, keeps every value if it
//! maps each player's rules onto themselves, and negates it if it maps them onto the other's.

use std::collections::BTreeSet;

use super::rule::{ANY, Rule};
use crate::grid::Turn;

/// Among more kinds than this no exchange is tried, since all their orders would be.
const MOST_EXCHANGED: usize = 5;
/// Each symmetry costs time at every position. Any of them may be left unused.
const MOST_USED: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Symmetry {
    pub turn: Turn,
    /// For each kind that the rules read, the place among them of the kind that it becomes.
    pub images: Vec<usize>,
    pub negates: bool,
}

impl Symmetry {
    /// What a kind becomes, if the rules read these.
    pub(super) fn image(&self, kind: u8, read: &[u8]) -> Option<u8> {
        read.iter().position(|&own| own == kind).map(|place| read[self.images[place]])
    }
}

fn orders(count: usize) -> Vec<Vec<usize>> {
    if count > MOST_EXCHANGED || count == 0 {
        return vec![(0..count).collect()];
    }
    let extended = |order: Vec<usize>| {
        (0..count).rev().map(move |place| [&order[..place], &[count - 1], &order[place..]].concat())
    };
    orders(count - 1).into_iter().flat_map(extended).collect()
}

/// The identity comes first. The kinds that no rule reads play alike, so they count as one.
pub(super) fn symmetries(rules: &[Vec<Rule>; 2], read: &[u8]) -> Vec<Symmetry> {
    const UNREAD: u8 = ANY + 128;
    let image = |symmetry: &Symmetry, rule: &Rule| {
        rule.turned(symmetry.turn).relettered(|kind| symmetry.image(kind, read).unwrap_or(UNREAD))
    };
    let identity = Symmetry { turn: Turn::NONE, images: (0..read.len()).collect(), negates: false };
    let sets: [BTreeSet<Rule>; 2] =
        rules.each_ref().map(|side| side.iter().map(|rule| image(&identity, rule)).collect());
    // A symmetry is one to one, so if each side goes into one of the two, it goes onto it.
    let holds = |symmetry: &Symmetry| {
        let target = |side: usize| &sets[side ^ usize::from(symmetry.negates)];
        (0..2).all(|side| rules[side].iter().all(|rule| target(side).contains(&image(symmetry, rule))))
    };
    let mut found = Vec::new();
    for images in orders(read.len()) {
        for turn in Turn::ALL {
            let candidates = [false, true].map(|negates| Symmetry { turn, images: images.clone(), negates });
            found.extend(candidates.into_iter().filter(holds));
        }
        if found.len() >= MOST_USED {
            break;
        }
    }
    found.truncate(MOST_USED);
    found
}
