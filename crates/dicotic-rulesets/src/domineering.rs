//! Domineering: the players take turns to cover two empty squares with a domino, Left vertically
//! and Right horizontally.

use std::collections::HashMap;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Player, Result};
use dicotic_partizan::{Game, Position, Representative, Ruleset, Solver};
use num_traits::Zero;
use ruint::aliases::{U512, U4096};

use crate::bitboard::{Chessboard, Layout, Rows, lowest};
use crate::grid::{Grid, Square};

/// A Domineering board. As text it is rows of `.` (empty) and `#` (blocked), split by `|`.
///
/// Each connected region must fit in a rectangle of about 4,000 squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domineering(Grid);

impl Domineering {
    /// The empty board of so many rows and columns.
    pub fn empty(rows: usize, columns: usize) -> Result<Domineering> {
        Grid::filled(rows, columns, '.').map(Domineering)
    }
}

impl FromStr for Domineering {
    type Err = Error;
    fn from_str(text: &str) -> Result<Domineering> {
        Grid::read(text, &[('.', "an empty square"), ('#', "a blocked one")]).map(Domineering)
    }
}

impl Position for Domineering {
    fn value(&self, budget: &Budget) -> Result<Game> {
        let small = Solver::new(Rules(Chessboard));
        let mut large = HashMap::new();
        self.0.regions('.').into_iter().try_fold(Game::ZERO, |total, region| {
            let (rows, columns) = extent(&region);
            let value = if rows.max(columns) <= 8 {
                small.value(&Chessboard.pack(&region), budget)?
            } else if let Some(&known) = large.get(&region) {
                known
            } else {
                let value = large_value(&region, budget)?;
                *large.entry(region).or_insert(value)
            };
            Ok(total.try_add(value, budget)?)
        })
    }
}

fn extent(region: &[Square]) -> (usize, usize) {
    region.iter().fold((0, 0), |(rows, columns), &(row, column)| (rows.max(row + 1), columns.max(column + 1)))
}

/// The value of a region, found in the narrowest word that holds it.
fn large_value(region: &[Square], budget: &Budget) -> Result<Game> {
    let (rows, columns) = extent(region);
    if rows > columns {
        let transposed: Vec<Square> = region.iter().map(|&(row, column)| (column, row)).collect();
        return Ok(large_value(&transposed, budget)?.try_neg(budget)?);
    }
    fn solve(layout: impl Layout, region: &[Square], budget: &Budget) -> Result<Game> {
        let board = layout.pack(region);
        Ok(Solver::new(Rules(layout)).value(&board, budget)?)
    }
    (Rows::<u64>::new(rows, columns).map(|layout| solve(layout, region, budget)))
        .or_else(|| Rows::<u128>::new(rows, columns).map(|layout| solve(layout, region, budget)))
        .or_else(|| Rows::<U512>::new(rows, columns).map(|layout| solve(layout, region, budget)))
        .or_else(|| Rows::<U4096>::new(rows, columns).map(|layout| solve(layout, region, budget)))
        .unwrap_or_else(|| {
            Err(Error::limit(format!(
                "a region of {rows} by {columns} squares is past the limit of about 4000 squares"
            )))
        })
}

/// A position is the set of empty squares.
struct Rules<L>(L);

impl<L: Layout> Ruleset for Rules<L> {
    type Position = L::Bits;

    #[inline(always)]
    fn options(&self, &empty: &L::Bits, player: Player, mut visit: impl FnMut(L::Bits)) {
        let (layout, stride) = (&self.0, self.0.stride());
        let before =
            |player, set: L::Bits| if player == Player::Left { set >> stride } else { layout.left_of(set) };
        let after =
            |player, set: L::Bits| if player == Player::Left { set << stride } else { layout.right_of(set) };
        // Each domino is named by its first square.
        let dominoes = empty & before(player, empty);
        let private = empty & !(before(player.opponent(), empty) | after(player.opponent(), empty));
        // If a line of squares starts a, b, c and the opponent cannot use c, then covering ab leaves
        // the mover every move that bc would, and the opponent no more. Likewise from the far end.
        let dominoes =
            dominoes & !(after(player, dominoes & !after(player, empty)) & before(player, private));
        let last = dominoes & !before(player, before(player, empty));
        let mut dominoes = dominoes & !(before(player, last) & private);
        while !dominoes.is_zero() {
            let first = lowest(dominoes);
            dominoes = dominoes ^ first;
            visit(empty ^ first ^ after(player, first));
        }
    }

    #[inline(always)]
    fn components(&self, empty: L::Bits, visit: impl FnMut(L::Bits)) {
        self.0.regions(empty, visit);
    }

    #[inline(always)]
    fn representative(&self, region: L::Bits) -> Representative<L::Bits> {
        match self.0.least_image(region) {
            (image, false) => Representative::Equal(image),
            // Transposing the board swaps the players.
            (image, true) => Representative::Negative(image),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The rules as written, with no components, symmetry or pruning.
    struct Plain;

    impl Ruleset for Plain {
        type Position = BTreeSet<Square>;

        fn options(&self, empty: &BTreeSet<Square>, player: Player, mut visit: impl FnMut(BTreeSet<Square>)) {
            for &(row, column) in empty {
                let other = player.orient((row + 1, column), (row, column + 1)).0;
                if empty.contains(&other) {
                    visit(empty - &BTreeSet::from([(row, column), other]));
                }
            }
        }
    }

    fn value(board: &str) -> String {
        board.parse::<Domineering>().unwrap().value(&Budget::new()).unwrap().to_string()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 80, failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_layout_agrees_with_the_plain_rules(
            columns in 1usize..12,
            squares in prop::collection::vec(prop::bool::weighted(0.8), 22),
        ) {
            let rows: Vec<&[bool]> = squares.chunks_exact(columns).collect();
            let empty: Vec<Square> = (0..rows.len() * columns).filter(|&i| squares[i]).map(|i| (i / columns, i % columns)).collect();
            let budget = Budget::new();
            let expected = Solver::new(Plain).value(&empty.iter().copied().collect(), &budget).unwrap();

            let text: Vec<String> = rows.iter().map(|row| row.iter().map(|&e| if e { '.' } else { '#' }).collect()).collect();
            prop_assert_eq!(value(&text.join("|")), expected.to_string());
            let wide = Rows::<U512>::new(rows.len(), columns).unwrap();
            let board = wide.pack(&empty);
            prop_assert_eq!(Solver::new(Rules(wide)).value(&board, &budget), Ok(expected));
        }
    }

    #[test]
    fn long_strips_need_more_than_a_word() {
        assert_eq!(value(&".".repeat(101)), "-50");
        assert_eq!(value(&".|".repeat(200)), "100");
    }

    #[test]
    fn a_malformed_board_is_refused_by_row() {
        let message = |board: &str| board.parse::<Domineering>().unwrap_err().to_string();
        assert_eq!(message("...|.."), "the board is ragged: row 2 has length 2, but row 1 has 3");
        assert_eq!(message("..|.?"), "unknown square '?' in row 2, column 2");
    }
}
