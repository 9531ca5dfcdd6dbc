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

impl Picture {
    pub(crate) fn with_every_cut(&self, is_childish: bool) -> Result<Part> {
        let all = u32::try_from(self.graph.links.len()).ok().and_then(|count| 1u128.checked_shl(count));
        let all =
            all.ok_or_else(|| Error::limit("misère play is searched on pictures of up to 127 edges"))?;
        Ok(Part::new(Cuts { graph: Arc::new(self.graph.clone()), is_childish }, all - 1))
    }
}
