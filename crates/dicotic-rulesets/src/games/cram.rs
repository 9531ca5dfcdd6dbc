//! Cram, the impartial form of Domineering. It is searched on the same bitboards.

use dicotic_base::Player;

use super::{Definition, Visit, domineering};
use crate::grid::{Grid, Symmetry};

pub(crate) const RULES: Definition = Definition {
    name: "Cram",
    legend: domineering::RULES.legend,
    pieces: [b"", b""],
    move_format: "a domino's two squares, as a1-a2",
    moves,
    components: domineering::RULES.components,
    symmetry: Symmetry::Colours(b'x', b'o'),
    small: 0,
};

fn moves(grid: &Grid, _: Player, visit: Visit) {
    Player::BOTH.into_iter().for_each(|way| (domineering::RULES.moves)(grid, way, visit));
}
