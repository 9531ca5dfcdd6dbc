//! A rule as shifts and masks, on boards that have a word for each kind of square.

use super::RuleSet;
use super::rule::{ANY, Rule};
use crate::bitboard::Word;

impl RuleSet {
    /// There is one for each kind that is read, and if there are wildcards one more for all other kinds.
    pub(super) fn planes(&self) -> usize {
        self.read.len() + usize::from(self.has_wildcards)
    }

    /// A square in no plane can take no part in any move.
    pub(super) fn plane(&self, kind: u8) -> Option<usize> {
        self.read.iter().position(|&own| own == kind).or(self.has_wildcards.then_some(self.read.len()))
    }
}

/// A square of a rule: how many bits it lies after the first, and the plane that it is in.
#[derive(Clone, Copy)]
struct Cell {
    offset: usize,
    plane: usize,
}

/// A placement of the rule is named by the bit of its first square.
pub(super) struct Pattern<W, const PLANES: usize> {
    pub rows: usize,
    pub columns: usize,
    /// The placements whose rows do not wrap round.
    fitting: W,
    reads: Vec<Cell>,
    wildcards: Vec<usize>,
    writes: Vec<Cell>,
    /// For the first placement, the squares that are rewritten, and those that then join each plane.
    rewritten: W,
    gained: [W; PLANES],
}

impl<W: Word, const PLANES: usize> Pattern<W, PLANES> {
    /// `None` if the rule does not fit a word of so many `rows`, which are `stride` bits apart.
    pub(super) fn new(rule: &Rule, rules: &RuleSet, rows: usize, stride: usize) -> Option<Self> {
        let spare_columns = stride.checked_sub(rule.before.columns)?;
        let spare_rows = rows.checked_sub(rule.before.rows())?;
        let corners = (0..=spare_rows).flat_map(|row| row * stride..=row * stride + spare_columns);
        let mut pattern = Pattern {
            rows: rule.before.rows(),
            columns: rule.before.columns,
            fitting: corners.fold(W::zero(), |set, at| set | W::one() << at),
            reads: Vec::new(),
            wildcards: Vec::new(),
            writes: Vec::new(),
            rewritten: W::zero(),
            gained: [W::zero(); PLANES],
        };
        for square in rule.squares() {
            let offset = square.row * stride + square.column;
            let cell = |kind| rules.plane(kind).map(|plane| Cell { offset, plane });
            match square.before {
                ANY => pattern.wildcards.push(offset),
                kind => pattern.reads.extend(cell(kind)),
            }
            if square.after != ANY {
                pattern.rewritten = pattern.rewritten | W::one() << offset;
                pattern.writes.extend(cell(square.after));
            }
        }
        for &Cell { offset, plane } in &pattern.writes {
            pattern.gained[plane] = pattern.gained[plane] | W::one() << offset;
        }
        Some(pattern)
    }

    /// Whether a move can put a square in some plane.
    pub(super) fn writes_planes(&self) -> bool {
        !self.writes.is_empty()
    }

    /// The placements that match, where `present` is the union of the planes.
    #[inline(always)]
    pub(super) fn matches(&self, planes: &[W; PLANES], present: W) -> W {
        let read = |matches: W, cell: &Cell| matches & planes[cell.plane % PLANES] >> cell.offset;
        let matches = self.reads.iter().fold(self.fitting, read);
        self.wildcards.iter().fold(matches, |matches, &offset| matches & present >> offset)
    }

    /// The board after the move at one placement.
    #[inline(always)]
    pub(super) fn applied(&self, planes: &[W; PLANES], at: usize) -> [W; PLANES] {
        let kept = !(self.rewritten << at);
        std::array::from_fn(|plane| planes[plane] & kept | self.gained[plane] << at)
    }

    /// Adds to the planes all that moves at these placements would, and takes nothing away.
    #[inline(always)]
    pub(super) fn spread(&self, planes: &mut [W; PLANES], placements: W) {
        for cell in &self.writes {
            let plane = &mut planes[cell.plane % PLANES];
            *plane = *plane | placements << cell.offset;
        }
    }
}
