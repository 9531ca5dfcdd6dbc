//! A board, its chains, and the rule of capture.

use dicotic_base::{Error, Player, Result};
use rustc_hash::FxHashSet;

use crate::Point;

/// The most points of a board.
pub(crate) const MOST_POINTS: usize = 10_000;

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    Off,
    Mortal(Player),
    /// It needs no liberties.
    Immortal(Player),
}

impl Cell {
    pub(crate) fn owner(self) -> Option<Player> {
        if let Cell::Mortal(owner) | Cell::Immortal(owner) = self { Some(owner) } else { None }
    }

    /// Whether it belongs to a region.
    pub(crate) fn is_in_play(self) -> bool {
        matches!(self, Cell::Empty | Cell::Mortal(_))
    }
}

/// A rectangle of points, which may be cut from a larger board and keep their names there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// The bottom left one.
    pub corner: Point,
    pub columns: u16,
    pub rows: u16,
    /// In rows from the top.
    cells: Vec<Cell>,
}

impl Board {
    /// The board with these cells, in rows from the top.
    pub(crate) fn new(columns: usize, cells: Vec<Cell>) -> Result<Board> {
        if cells.len() > MOST_POINTS {
            return Err(Error::limit(format!("a board may have at most {MOST_POINTS} points")));
        } else if cells.is_empty() {
            return Err(Error::domain("the board has no points"));
        }
        Ok(Board {
            corner: Point::default(),
            columns: columns as u16,
            rows: (cells.len() / columns) as u16,
            cells,
        })
    }

    fn place(&self, point: Point) -> Option<usize> {
        let column = point.column.checked_sub(self.corner.column).filter(|&column| column < self.columns)?;
        let from_top = (self.rows - 1).checked_sub(point.row.checked_sub(self.corner.row)?)?;
        Some(usize::from(from_top) * usize::from(self.columns) + usize::from(column))
    }

    pub(crate) fn at(&self, point: Point) -> Cell {
        self.place(point).map_or(Cell::Off, |place| self.cells[place])
    }

    pub(crate) fn set(&mut self, point: Point, cell: Cell) {
        let place = self.place(point).expect("the point is in the rectangle");
        self.cells[place] = cell;
    }

    /// Each row's points, from the top.
    pub(crate) fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = Point> + use<>> + use<> {
        let Point { column: left, row: bottom } = self.corner;
        let right = left + self.columns;
        (bottom..bottom + self.rows)
            .rev()
            .map(move |row| (left..right).map(move |column| Point { column, row }))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        self.lines().flatten()
    }

    /// The points that are reached from `start` through cells that `belong`, in order.
    pub(crate) fn flood(&self, start: Point, belongs: impl Fn(Cell) -> bool) -> Vec<Point> {
        let mut reached = FxHashSet::from_iter([start]);
        let mut pending = vec![start];
        while let Some(point) = pending.pop() {
            let belongs = |next: Point| self.at(next) != Cell::Off && belongs(self.at(next));
            pending.extend(point.neighbours().filter(|&next| belongs(next) && reached.insert(next)));
        }
        let mut points = Vec::from_iter(reached);
        points.sort();
        points
    }

    /// The connected sets of cells that `belong`, from the top left.
    pub(crate) fn connected(&self, belongs: impl Fn(Cell) -> bool) -> Vec<Vec<Point>> {
        let mut seen = FxHashSet::<Point>::default();
        let mut sets = Vec::new();
        for point in self.points() {
            if self.at(point) != Cell::Off && belongs(self.at(point)) && !seen.contains(&point) {
                let set = self.flood(point, &belongs);
                seen.extend(&set);
                sets.push(set);
            }
        }
        sets
    }

    pub(crate) fn regions(&self) -> Vec<Vec<Point>> {
        self.connected(Cell::is_in_play)
    }

    pub(crate) fn chains(&self, owner: Player) -> Vec<Vec<Point>> {
        self.connected(|cell| cell.owner() == Some(owner))
    }

    /// The stones that are joined to the one at `point`.
    pub(crate) fn chain(&self, point: Point) -> Vec<Point> {
        self.flood(point, |cell| cell.owner() == self.at(point).owner())
    }

    pub(crate) fn liberties(&self, chain: &[Point]) -> usize {
        let beside = chain.iter().flat_map(|stone| stone.neighbours());
        FxHashSet::from_iter(beside.filter(|&point| self.at(point) == Cell::Empty)).len()
    }

    /// Makes the chain of the stone at `point` immortal.
    pub(crate) fn make_safe(&mut self, point: Point) {
        if let Some(owner) = self.at(point).owner() {
            self.chain(point).into_iter().for_each(|stone| self.set(stone, Cell::Immortal(owner)));
        }
    }

    /// Makes immortal each chain that has an immortal stone, and refuses a mortal one with no liberty.
    pub(crate) fn checked(mut self) -> Result<Board> {
        for owner in Player::BOTH {
            for chain in self.chains(owner) {
                if chain.iter().any(|&stone| self.at(stone) == Cell::Immortal(owner)) {
                    self.make_safe(chain[0]);
                } else if self.liberties(&chain) == 0 {
                    return Err(Error::domain(format!("the chain at {} has no liberty", chain[0])));
                }
            }
        }
        Ok(self)
    }

    /// Takes the chain at `point` off if it is `owner`'s, mortal and without liberties. Gives the number of stones.
    pub(crate) fn remove_if_dead(&mut self, point: Point, owner: Player) -> i64 {
        let is_free = |next: Point| self.at(next) == Cell::Empty;
        if self.at(point) != Cell::Mortal(owner) || point.neighbours().any(is_free) {
            return 0;
        }
        let chain = self.chain(point);
        if self.liberties(&chain) > 0 {
            return 0;
        }
        chain.iter().for_each(|&stone| self.set(stone, Cell::Empty));
        chain.len() as i64
    }

    /// Places a stone on an empty point, and gives the number that it captures. A suicide is left standing.
    pub(crate) fn place_stone(&mut self, point: Point, player: Player) -> i64 {
        self.set(point, Cell::Mortal(player));
        if point.neighbours().any(|next| self.at(next) == Cell::Immortal(player)) {
            self.make_safe(point);
        }
        point.neighbours().map(|next| self.remove_if_dead(next, player.opponent())).sum()
    }

    /// The board after a legal move, and the number of stones that it captures.
    pub(crate) fn after(&self, point: Point, player: Player) -> Option<(Board, i64)> {
        let mut next = (self.at(point) == Cell::Empty).then(|| self.clone())?;
        let captured = next.place_stone(point, player);
        (next.remove_if_dead(point, player) == 0).then_some((next, captured))
    }

    /// If `player`'s stone at `point` has just taken one stone and could be taken back alone: where.
    pub(crate) fn retake(&self, point: Point, player: Player, captured: i64) -> Option<Point> {
        let is_lone = self.at(point) == Cell::Mortal(player) && self.chain(point).len() == 1;
        let hole = point.neighbours().find(|&next| self.at(next) == Cell::Empty)?;
        let is_ko = captured == 1 && is_lone && self.after(hole, player.opponent())?.1 == 1;
        (is_ko && self.liberties(&[point]) == 1).then_some(hole)
    }

    /// A region and the stones around it, with all else off the board.
    pub(crate) fn cut(&self, region: &[Point]) -> Board {
        let around = region.iter().flat_map(|point| point.neighbours());
        let kept =
            Vec::from_iter(region.iter().copied().chain(around).filter(|&point| self.at(point) != Cell::Off));
        let span = |of: fn(&Point) -> u16| {
            let least = kept.iter().map(of).min().unwrap_or(0);
            (least, kept.iter().map(of).max().unwrap_or(0) - least + 1)
        };
        let (column, columns) = span(|point| point.column);
        let (row, rows) = span(|point| point.row);
        let cells = vec![Cell::Off; usize::from(columns) * usize::from(rows)];
        let mut cut = Board { corner: Point { column, row }, columns, rows, cells };
        kept.iter().for_each(|&point| cut.set(point, self.at(point)));
        cut
    }
}
