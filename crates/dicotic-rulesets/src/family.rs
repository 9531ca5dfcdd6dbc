//! All the boards of one size.

use dicotic_base::{Budget, Error, Result};
use dicotic_partizan::{Game, Solver};

use crate::bitboard::{Chessboard, Dominoes, Layout, fits_chessboard};
use crate::board::OnGrid;
use crate::grid::{BLOCKED, EMPTY};
use crate::{Board, Rules};

/// All the boards of one ruleset and size, in a fixed order. Their values share one memo, and
/// threads may ask for them at once.
///
/// Blocked squares occur only where the rules make them: in Domineering, Cram and Amazons.
pub struct Family {
    empty: Board,
    pieces: Vec<u8>,
    count: u64,
    on_grid: Solver<OnGrid>,
    dominoes: Solver<Dominoes<Chessboard>>,
}

impl Family {
    /// The boards of so many rows and columns.
    ///
    /// # Errors
    /// A limit error if there are more than 2^48.
    pub fn new(rules: Rules, rows: usize, columns: usize) -> Result<Family> {
        let (empty, has_blocks) =
            (Board::empty(rules, rows, columns)?, rules.has_dominoes() || rules == Rules::Amazons);
        let occurs = |&piece: &u8| {
            (piece != BLOCKED || has_blocks) && (piece != EMPTY || rules != Rules::TopplingDominoes)
        };
        let pieces: Vec<u8> =
            rules.definition().legend.iter().map(|&(piece, _)| piece).filter(occurs).collect();
        let count = (pieces.len() as u64)
            .checked_pow(empty.grid.squares.len() as u32)
            .filter(|&count| count <= 1 << 48);
        let count = count.ok_or_else(|| Error::limit("there are more than 2^48 boards of this size"))?;
        let dominoes = Solver::new(Dominoes { layout: Chessboard, is_cram: rules == Rules::Cram });
        Ok(Family { empty, pieces, count, on_grid: Solver::new(OnGrid(rules)), dominoes })
    }

    /// How many boards there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The board whose squares are the digits of `number`.
    pub fn board(&self, mut number: u64) -> Board {
        let (mut board, base) = (self.empty.clone(), self.pieces.len() as u64);
        for square in board.grid.squares.iter_mut().rev() {
            (*square, number) = (self.pieces[(number % base) as usize], number / base);
        }
        board
    }

    /// The value of that board.
    pub fn value(&self, number: u64, budget: &Budget) -> Result<Game> {
        let board = self.board(number);
        Ok(match board.rules.has_dominoes() && fits_chessboard(&board.grid) {
            true => self.dominoes.value_on_this_thread(&Chessboard.pack(&board.grid), budget)?,
            false => self.on_grid.value_on_this_thread(&board.grid, budget)?,
        })
    }
}
