//! The connected regions of a grid.

use smallvec::{SmallVec, smallvec};

use super::{Grid, KING, Step};

impl Grid {
    /// Visits each region that `steps` connect among the squares other than `wall`, cropped, with
    /// walls in the place of all else. The steps are a king's or a rook's.
    pub(crate) fn regions(self, wall: u8, steps: &[Step], mut visit: impl FnMut(Grid)) {
        if self.squares.len() == self.columns {
            self.squares
                .split(|&piece| piece == wall)
                .filter(|run| !run.is_empty())
                .for_each(|run| visit(Grid::row(run)));
        } else if self.squares.len() <= 64 {
            self.regions_by_bits(wall, steps.len() == KING.len(), visit);
        } else {
            self.regions_by_squares(wall, steps, visit);
        }
    }

    fn regions_by_bits(self, wall: u8, has_diagonals: bool, mut visit: impl FnMut(Grid)) {
        let (width, starts) = (self.columns, || (0..self.squares.len()).step_by(self.columns));
        let open = self.squares.iter().rev().fold(0u64, |open, &piece| open << 1 | u64::from(piece != wall));
        let first_column: u64 = starts().map(|start| 1 << start).sum();
        let mut rest = open;
        while rest != 0 {
            let mut region = rest & rest.wrapping_neg();
            loop {
                let wide = region | region << 1 & !first_column | (region & !first_column) >> 1;
                let middle = if has_diagonals { wide } else { region };
                let larger = (wide | middle << width | middle >> width) & rest;
                if std::mem::replace(&mut region, larger) == larger {
                    break;
                }
            }
            rest ^= region;
            let row = |start: usize| region >> start & ((1 << width) - 1);
            let used = starts().fold(0, |used, start| used | row(start));
            let (columns, mut squares) =
                (used.trailing_zeros() as usize..used.ilog2() as usize + 1, [wall; 64]);
            let spans_rows = row(0) != 0 && row(self.squares.len() - width) != 0;
            if region == open && spans_rows && columns.len() == width {
                return visit(self);
            }
            let mut length = 0;
            for start in starts().filter(|&start| row(start) != 0) {
                for at in start + columns.start..start + columns.end {
                    squares[length] = if region >> at & 1 == 1 { self.squares[at] } else { wall };
                    length += 1;
                }
            }
            visit(Grid { columns: columns.len(), squares: SmallVec::from_slice(&squares[..length]) });
        }
    }

    fn regions_by_squares(mut self, wall: u8, steps: &[Step], mut visit: impl FnMut(Grid)) {
        for start in 0..self.squares.len() {
            let (mut region, mut next) = (SmallVec::<[(usize, u8); 32]>::new(), 0);
            let take = |grid: &mut Grid, at: usize| {
                Some((at, std::mem::replace(&mut grid.squares[at], wall))).filter(|&(_, piece)| piece != wall)
            };
            region.extend(take(&mut self, start));
            let (mut left, mut right, mut last) = (usize::MAX, 0, start);
            while let Some(&(at, _)) = region.get(next) {
                (left, right, last, next) =
                    (left.min(at % self.columns), right.max(at % self.columns), last.max(at), next + 1);
                for &step in steps {
                    region.extend(self.ray(at, step).next().and_then(|at| take(&mut self, at)));
                }
            }
            if !region.is_empty() {
                let (top, columns) = (start / self.columns, right + 1 - left);
                let mut squares = smallvec![wall; (last / self.columns + 1 - top) * columns];
                region.into_iter().for_each(|(at, piece)| {
                    squares[(at / self.columns - top) * columns + at % self.columns - left] = piece;
                });
                visit(Grid { columns, squares });
            }
        }
    }
}
