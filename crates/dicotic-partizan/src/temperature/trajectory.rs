//! Trajectories: the walls, scaffolds and masts of Berlekamp's generalised thermography.

use std::cmp::Ordering;

use dicotic_base::{Budget, Player, Result};
use dicotic_surreal::{Dyadic, Rational};
use num_bigint::BigInt;

use super::Thermograph;

/// A score as a function of the tax t ≥ −1 on a move. It is continuous and piecewise linear with whole slopes, or
/// else infinite throughout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trajectory(Course);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Course {
    /// In this player's favour.
    Infinite(Player),
    /// The first starts at −1, and each bends away from the one before.
    Pieces(Vec<Piece>),
}

/// The line `intercept + slope·t`, from the temperature `start` on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Piece {
    start: Rational,
    intercept: Rational,
    slope: i64,
}

fn whole(n: i64) -> Rational {
    BigInt::from(n).into()
}

impl Piece {
    fn at(&self, t: &Rational, budget: &Budget) -> Result<Rational> {
        if self.slope == 0 || t.sign().is_eq() {
            return Ok(self.intercept.clone());
        }
        t.try_mul(&whole(self.slope), budget)?.try_add(&self.intercept, budget)
    }

    fn starting_at(&self, start: &Rational) -> Piece {
        Piece { start: start.clone(), ..self.clone() }
    }

    /// The temperature at which the two lines cross, unless they are parallel.
    fn crossing(&self, other: &Piece, budget: &Budget) -> Result<Option<Rational>> {
        if self.slope == other.slope {
            return Ok(None);
        }
        let gap = other.intercept.try_add(&-&self.intercept, budget)?;
        gap.try_div(&whole(self.slope - other.slope), budget).map(Some)
    }
}

fn piece_at<'a>(pieces: &'a [Piece], t: &Rational) -> &'a Piece {
    &pieces[pieces.partition_point(|piece| piece.start <= *t).max(1) - 1]
}

impl Trajectory {
    /// Plus infinity for Left, and minus infinity for Right.
    pub fn infinite(player: Player) -> Trajectory {
        Trajectory(Course::Infinite(player))
    }

    fn joining(mut pieces: Vec<Piece>) -> Trajectory {
        pieces.dedup_by_key(|piece| piece.slope);
        Trajectory(Course::Pieces(pieces))
    }

    /// One wall of a short game, with its mast.
    pub fn wall_of(thermograph: &Thermograph, player: Player) -> Trajectory {
        let corners = thermograph.corners(player);
        let piece = |(place, (t, x)): (usize, &(Dyadic, Dyadic))| {
            let slope = corners.get(place + 1).map_or(Ordering::Equal, |next| next.1.cmp(x)) as i64;
            Piece { start: t.into(), intercept: (&(x - &(t * &slope.into()))).into(), slope }
        };
        Trajectory::joining(corners.iter().enumerate().map(piece).collect())
    }

    fn pieces(&self) -> &[Piece] {
        if let Course::Pieces(pieces) = &self.0 { pieces } else { &[] }
    }

    /// The score at t, unless it is infinite.
    pub fn at(&self, t: &Rational, budget: &Budget) -> Result<Option<Rational>> {
        let Course::Pieces(pieces) = &self.0 else { return Ok(None) };
        piece_at(pieces, t).at(t, budget).map(Some)
    }

    /// The temperatures at which its pieces start.
    pub fn bends(&self) -> impl Iterator<Item = &Rational> {
        self.pieces().iter().map(|piece| &piece.start)
    }

    /// The temperature from which it is vertical, and the score there.
    pub(super) fn summit(&self) -> Option<(&Rational, &Rational)> {
        self.pieces().last().filter(|last| last.slope == 0).map(|last| (&last.start, &last.intercept))
    }

    /// The score of a move to a position with this wall, once `player` has paid the tax for it.
    #[must_use]
    pub fn taxed(mut self, player: Player) -> Trajectory {
        if let Course::Pieces(pieces) = &mut self.0 {
            pieces.iter_mut().for_each(|piece| piece.slope -= player.signed(1));
        }
        self
    }

    /// The same with a number added at every temperature.
    pub fn plus(&self, number: &Rational, budget: &Budget) -> Result<Trajectory> {
        let Course::Pieces(pieces) = &self.0 else { return Ok(self.clone()) };
        let moved = |piece: &Piece| {
            Ok(Piece { intercept: piece.intercept.try_add(number, budget)?, ..piece.clone() })
        };
        pieces.iter().map(moved).collect::<Result<_>>().map(Trajectory::joining)
    }

    /// At each temperature, the one of the two that `player` prefers.
    pub fn better(&self, other: &Trajectory, player: Player, budget: &Budget) -> Result<Trajectory> {
        let (these, those) = match (&self.0, &other.0) {
            (Course::Pieces(these), Course::Pieces(those)) => (these, those),
            (Course::Infinite(side), _) => return Ok(if *side == player { self } else { other }.clone()),
            (_, Course::Infinite(side)) => return Ok(if *side == player { other } else { self }.clone()),
        };
        let bends = common_bends(self, other);
        let mut pieces = Vec::new();
        for (place, &start) in bends.iter().enumerate() {
            budget.check()?;
            let (this, that) = (piece_at(these, start), piece_at(those, start));
            let order =
                this.at(start, budget)?.cmp(&that.at(start, budget)?).then(this.slope.cmp(&that.slope));
            let (leader, rival) =
                if order.is_ge() { player.orient(this, that) } else { player.orient(that, this) };
            pieces.push(leader.starting_at(start));
            let is_within = |t: &Rational| t > start && bends.get(place + 1).is_none_or(|&end| t < end);
            if let Some(overtaken) = this.crossing(that, budget)?.filter(is_within) {
                pieces.push(rival.starting_at(&overtaken));
            }
        }
        Ok(Trajectory::joining(pieces))
    }

    /// The same up to t, and vertical from there.
    fn held_from(&self, t: &Rational, budget: &Budget) -> Result<Trajectory> {
        let Some(intercept) = self.at(t, budget)? else { return Ok(self.clone()) };
        let below = self.pieces().iter().filter(|piece| piece.start < *t).cloned();
        Ok(Trajectory::joining(below.chain([Piece { start: t.clone(), intercept, slope: 0 }]).collect()))
    }

    /// The left and right walls of a position that has these scaffolds.
    ///
    /// Where the left scaffold is the greater they are the walls, and elsewhere both walls are the mast. That starts
    /// from 0 and rises vertically, but is pushed aside to stay between the scaffolds.
    pub fn walls([left, right]: [&Trajectory; 2], budget: &Budget) -> Result<[Trajectory; 2]> {
        let lesser = left.better(right, Player::Right, budget)?;
        let greater = left.better(right, Player::Left, budget)?;
        let pushed = |mast: Trajectory| {
            mast.better(&lesser, Player::Left, budget)?.better(&greater, Player::Right, budget)
        };
        let mut mast =
            pushed(Trajectory::joining(vec![Piece { start: whole(-1), intercept: whole(0), slope: 0 }]))?;
        // Between two bends a scaffold pushes in one direction only, so the mast need remember just where it was.
        for bend in common_bends(&lesser, &greater) {
            mast = pushed(mast.held_from(bend, budget)?)?;
        }
        Ok([left.better(&mast, Player::Left, budget)?, right.better(&mast, Player::Right, budget)?])
    }
}

fn common_bends<'a>(a: &'a Trajectory, b: &'a Trajectory) -> Vec<&'a Rational> {
    let mut bends = Vec::from_iter(a.bends().chain(b.bends()));
    bends.sort();
    bends.dedup();
    bends
}
