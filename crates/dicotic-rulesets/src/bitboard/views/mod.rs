//! Domineering as the search for its winner plays it. The board is kept twice, once as each player sees it, and
//! is never split: the [static test](cover) ends most lines of play long before it would fall apart.

mod cover;
#[cfg(test)]
mod tests;
mod view;

use std::ops::RangeInclusive;
use std::sync::Arc;

use dicotic_base::Player;
use dicotic_partizan::{Part, Ruleset, Spelling};
use view::{Set, View, count, inside, packing};

use super::kernel::counting_bits;

/// The test lays its areas greedily, so one that fails by at most so many moves is tried again on the turned
/// board. That saves a third of the positions of 8x8; the other two reflections save little more.
const NEAR_MISS: i32 = 2;
/// A board of so few lines falls apart at once, and is ten times as quick as a sum of its parts.
const NARROW: u32 = 2;

/// Left's view and Right's, of one size of board.
#[derive(Clone)]
pub(crate) struct Views {
    views: [View; 2],
    dominoes: Arc<[[Domino; Set::BITS as usize]; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Domino {
    /// Its squares in the opponent's view.
    crosswise: Set,
    /// Breaks ties in the order of moves.
    preference: i32,
}

impl PartialEq for Views {
    fn eq(&self, other: &Views) -> bool {
        self.views == other.views
    }
}

/// The second line from an edge makes safe moves, and so does every other line from there. The order among
/// ties should be the same everywhere, so that lines of play meet. The weights were tuned on boards of 56 to 66
/// squares.
fn preference(from_side: u32, from_end: u32) -> i32 {
    let (side, end) = (from_side as i32, from_end as i32);
    let line = match side {
        0 => -16,
        1 => 16,
        _ => side % 2 * 13,
    };
    line - 8 * (end % 2) - end - 3 * side
}

impl Views {
    /// The board with these empty squares, each a row and a column, if it fits and is not narrow.
    pub(super) fn pack(squares: &[(u32, u32)]) -> Option<Part> {
        let (top, left) = squares.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        let (bottom, right) = squares.iter().copied().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        let (rows, columns) = (bottom + 1 - top, right + 1 - left);
        if rows.min(columns) <= NARROW {
            return None;
        }
        let views = Views::new(rows, columns)?;
        let empty = views.sets(squares.iter().map(|(row, column)| (row - top, column - left)));
        Some(Part::new(views, empty))
    }

    fn new(rows: u32, columns: u32) -> Option<Views> {
        let views = [View::new(columns, rows)?, View::new(rows, columns)?];
        let mut dominoes = [[Domino::default(); Set::BITS as usize]; 2];
        for (own, other) in [(0, 1), (1, 0)] {
            let View { rows, stride } = views[own];
            let crosswise = |row: u32, column: u32| 1 << (column * views[other].stride + row);
            for (row, column) in (0..rows).flat_map(|row| (1..stride - 1).map(move |column| (row, column))) {
                dominoes[own][(row * stride + column) as usize] = Domino {
                    crosswise: crosswise(row, column - 1) | crosswise(row, column),
                    preference: preference(row.min(rows - 1 - row), (column - 1).min(stride - 2 - column)),
                };
            }
        }
        Some(Views { views, dominoes: Arc::new(dominoes) })
    }

    /// Some squares, as each player sees them.
    fn sets(&self, squares: impl Iterator<Item = (u32, u32)>) -> [Set; 2] {
        let [left, right] = self.views;
        squares.fold([0; 2], |[turned, upright], (row, column)| {
            [turned | 1 << (column * left.stride + row), upright | 1 << (row * right.stride + column)]
        })
    }

    /// The view and the empty squares of `player`, and then those of the opponent.
    #[inline(always)]
    fn sides(&self, empty: &[Set; 2], player: Player) -> [(View, Set); 2] {
        let own = player as usize;
        [(self.views[own], empty[own]), (self.views[1 - own], empty[1 - own])]
    }
}

/// The moves that no other is known to dominate.
#[inline(always)]
fn worthwhile_moves(view: View, empty: Set) -> Set {
    let guarded = view.guarded(empty);
    let moves = inside(empty);
    // If a run starts a, b, c and c is guarded, then ab is at least as good as bc. Likewise from the far end.
    let moves = moves & !((moves & !(empty << 2)) << 1 & guarded);
    let moves = moves & !((moves & !(empty >> 1)) >> 1 & guarded << 1);
    // While there is another move, a safe one need not be tried.
    match moves & !inside(guarded) {
        0 => moves,
        unsafe_moves => unsafe_moves,
    }
}

impl Ruleset for Views {
    type Position = [Set; 2];

    const STAYS_WHOLE: bool = true;

    fn options(&self, empty: &[Set; 2], player: Player, mut visit: impl FnMut([Set; 2])) {
        self.ranked_options(empty, player, |option, _| visit(option));
    }

    /// By the mover's real and safe moves afterwards, less the opponent's real ones. Real moves are the most
    /// dominoes that fit at once. The opponent's safe moves, which Bullock counts too, save no positions.
    #[inline(always)]
    fn ranked_options(&self, empty: &[Set; 2], player: Player, mut visit: impl FnMut([Set; 2], i32)) {
        let [(own_view, own), (_, other)] = self.sides(empty, player);
        let dominoes = &self.dominoes[player as usize];
        counting_bits(
            #[inline(always)]
            || {
                let mut moves = worthwhile_moves(own_view, own);
                while moves != 0 {
                    let domino = moves & moves.wrapping_neg();
                    let Domino { crosswise, preference } =
                        dominoes[(moves.trailing_zeros() % Set::BITS) as usize];
                    moves ^= domino;
                    let (own, other) = (own ^ view::under(domino), other ^ crosswise);
                    let lead =
                        count(packing(own)) + count(packing(own_view.guarded(own))) - count(packing(other));
                    let rank = 64 * lead + preference;
                    visit(player.orient(own, other).into(), rank);
                }
            },
        );
    }

    #[inline]
    fn verdict(&self, empty: &[Set; 2], mover: Player, spare: RangeInclusive<i32>) -> Option<bool> {
        let [(own_view, own), (other_view, other)] = self.sides(empty, mover);
        let (least, most) = spare.into_inner();
        counting_bits(
            #[inline(always)]
            || {
                let own_lead = own_view.lead(own, true) + least;
                if own_lead >= 0 {
                    return Some(true);
                }
                // A player who is nearly sure to win is hardly ever sure to lose.
                if own_lead >= -NEAR_MISS {
                    return (own_view.lead(own_view.turned(own), true) + least >= 0).then_some(true);
                }
                let other_lead = other_view.lead(other, false) - most;
                let is_lost = other_lead >= 0
                    || other_lead >= -NEAR_MISS && other_view.lead(other_view.turned(other), false) >= most;
                is_lost.then_some(false)
            },
        )
    }

    /// On a square board the two players' views have one shape, so they share their entries.
    #[inline(always)]
    fn spell(&self, empty: &[Set; 2], mover: Player, spelling: &mut Spelling) -> bool {
        let [(view, empty), _] = self.sides(empty, mover);
        let image = view.least_image(empty);
        spelling.push(view.stride.into(), 32);
        spelling.push(image as u64, 64);
        spelling.push((image >> 64) as u64, 64);
        true
    }
}
