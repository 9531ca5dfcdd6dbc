//! A position inside a region, as sets of its points.

use dicotic_base::Player;

/// A set of a region's points, one to a bit.
pub(super) type Points = u64;

/// For each point of a region, the points next to it.
pub(super) struct Adjacency(pub Vec<Points>);

/// Each point of a set, alone.
pub(super) fn each(mut points: Points) -> impl Iterator<Item = Points> {
    std::iter::from_fn(move || {
        let first = points & points.wrapping_neg();
        points ^= first;
        (first != 0).then_some(first)
    })
}

impl Adjacency {
    fn around(&self, points: Points) -> Points {
        each(points).fold(0, |around, point| around | self.0[point.trailing_zeros() as usize])
    }

    /// The points of `within` that are connected to `start`, and all the points next to those.
    fn flood(&self, start: Points, within: Points) -> (Points, Points) {
        let mut reached = start;
        let mut around = self.around(start);
        loop {
            let fresh = around & within & !reached;
            if fresh == 0 {
                return (reached, around);
            }
            reached |= fresh;
            around |= self.around(fresh);
        }
    }
}

/// All that matters of a position. Immortal stones are not part of it, but for the points that they touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Area {
    pub points: Points,
    /// For each player, the points where a stone would join an immortal chain.
    pub joining: [Points; 2],
    /// Each player's mortal stones.
    pub stones: [Points; 2],
}

pub(super) struct Move {
    pub point: Points,
    pub option: Area,
    pub captured: u32,
}

impl Area {
    fn empty(&self) -> Points {
        self.points & !self.stones[0] & !self.stones[1]
    }

    fn within(&self, points: Points) -> Area {
        Area {
            points,
            joining: self.joining.map(|set| set & points),
            stones: self.stones.map(|set| set & points),
        }
    }

    /// With the colours exchanged.
    pub(super) fn negative(mut self) -> Area {
        self.joining.reverse();
        self.stones.reverse();
        self
    }

    /// How many more mortal stones `player` has than the opponent. Each such move of theirs raises it.
    pub(super) fn lead(&self, player: Player) -> i32 {
        player.signed(self.stones[0].count_ones() as i32 - self.stones[1].count_ones() as i32)
    }

    /// The binary logarithm of the number of ways to fill the empty points with mortal stones.
    pub(super) fn breadth(&self) -> f64 {
        let [black, white] = self.joining.map(|joining| self.empty() & !joining);
        f64::from((black ^ white).count_ones()) + f64::from((black & white).count_ones()) * 3f64.log2()
    }

    /// The value, if every point touches one player's immortals and none the other's.
    ///
    /// It is 1 for an empty point and 2 for an enemy stone, since each move of the owner takes one from that count,
    /// and each of the invader adds one.
    pub(super) fn territory(&self) -> Option<i64> {
        let is_owner = |&player: &Player| {
            self.joining[player as usize] == self.points && self.joining[player.opponent() as usize] == 0
        };
        let owner = Player::BOTH.into_iter().find(is_owner)?;
        Some(owner.signed(i64::from(
            self.points.count_ones() + self.stones[owner.opponent() as usize].count_ones(),
        )))
    }

    /// Its connected parts.
    pub(super) fn pieces(self, adjacency: &Adjacency) -> impl Iterator<Item = Area> {
        let mut rest = self.points;
        std::iter::from_fn(move || {
            let (piece, _) = adjacency.flood(each(rest).next()?, rest);
            rest ^= piece;
            Some(self.within(piece))
        })
    }

    pub(super) fn moves(self, player: Player, adjacency: &Adjacency) -> impl Iterator<Item = Move> {
        each(self.empty()).filter_map(move |point| self.play(point, player, adjacency))
    }

    fn play(mut self, point: Points, player: Player, adjacency: &Adjacency) -> Option<Move> {
        let [own, enemy] = [player, player.opponent()].map(|owner| owner as usize);
        self.stones[own] |= point;
        let mut captured = 0;
        let mut attacked = adjacency.around(point) & self.stones[enemy];
        while let Some(stone) = each(attacked).next() {
            let (chain, around) = adjacency.flood(stone, self.stones[enemy]);
            attacked &= !chain;
            if around & self.empty() == 0 {
                captured |= chain;
            }
        }
        self.stones[enemy] ^= captured;
        let (chain, around) = adjacency.flood(point, self.stones[own]);
        if self.joining[own] & point != 0 {
            self.joining[own] |= around;
            self = self.within(self.points ^ chain);
        } else if around & self.empty() == 0 {
            return None;
        }
        Some(Move { point, option: self, captured: captured.count_ones() })
    }
}
