//! A board in the narrowest planes that hold it.

use std::sync::Arc;

use dashmap::DashMap;
use dicotic_partizan::Part;
use ruint::aliases::U512;

use super::planes::Planes;
use super::{Images, RuleSet};
use crate::bitboard::Word;
use crate::grid::Grid;

type Pack = Arc<dyn Fn(&Grid) -> Part + Send + Sync>;

/// Rules, as they have been compiled for each number of rows and columns.
pub(crate) struct Packer {
    pub rules: Arc<RuleSet>,
    by_size: DashMap<(usize, usize), Option<Pack>>,
}

fn compiled<W: Word, const PLANES: usize>(rules: &Arc<RuleSet>, board: &Grid) -> Option<Pack> {
    let planes = Planes::<W, PLANES>::new(rules, board)?;
    Some(Arc::new(move |board| Part::new(planes.clone(), planes.pack(board))))
}

impl Packer {
    pub(crate) fn new(rules: RuleSet) -> Packer {
        Packer { rules: Arc::new(rules), by_size: DashMap::new() }
    }

    /// For the rules of a built-in game.
    pub(crate) fn of(left: &[&str], right: &[&str], images: Images) -> Packer {
        Packer::new(RuleSet::new(left, right, images.turns()).expect("the rules are well formed"))
    }

    /// The whole board, with every legal move; unless it has too many squares, or the rules read too many kinds.
    pub(crate) fn pack(&self, board: &Grid) -> Option<Part> {
        let size = (board.rows(), board.columns);
        let known = self.by_size.get(&size).map(|pack| pack.as_ref().map(|pack| pack(board)));
        known.unwrap_or_else(|| {
            let widths = [
                compiled::<u64, 1>,
                compiled::<u64, 2>,
                compiled::<u64, 4>,
                compiled::<u128, 4>,
                compiled::<U512, 8>,
            ];
            let narrowest = || widths.into_iter().find_map(|compile| compile(&self.rules, board));
            self.by_size.entry(size).or_insert_with(narrowest).as_ref().map(|pack| pack(board))
        })
    }
}
