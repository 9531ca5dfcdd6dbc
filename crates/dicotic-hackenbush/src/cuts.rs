//! The rules with nothing left out or simplified, as misère play needs them.

use std::sync::Arc;

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::{Part, Ruleset};

use crate::graph::Graph;
use crate::{Colour, Picture};

#[derive(Clone, PartialEq)]
struct Cuts {
    graph: Arc<Graph>,
    is_childish: bool,
}

impl Ruleset for Cuts {
    /// The edges that stand.
    type Position = u128;

    fn options(&self, &edges: &u128, player: Player, mut visit: impl FnMut(u128)) {
        let links = || self.graph.links.iter().enumerate();
        for (cut, link) in links().filter(|&(i, link)| edges >> i & 1 == 1 && link.colour.allows(player)) {
            let rest = edges ^ 1 << cut;
            let reached = self.graph.reached(|i, _| rest >> i & 1 == 1);
            let standing =
                rest & links().map(|(i, link)| u128::from(reached[link.ends[0] as usize]) << i).sum::<u128>();
            if !self.is_childish || link.colour == Colour::Green || standing == rest {
                visit(standing);
            }
        }
    }
}

/// The set of so many edges.
pub(crate) fn all_of(count: u128) -> Result<u128> {
    if count >= u128::BITS.into() {
        return Err(Error::limit("a picture is played out cut by cut only if it has up to 127 edges"));
    }
    Ok((1 << count) - 1)
}

impl Picture {
    pub(crate) fn with_every_cut(&self, is_childish: bool) -> Result<Part> {
        let all = all_of(self.graph.links.len() as u128)?;
        Ok(Part::new(Cuts { graph: Arc::new(self.graph.clone()), is_childish }, all))
    }
}
