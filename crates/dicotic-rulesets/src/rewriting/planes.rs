//! Rewrite rules on bit planes, where a board splits as its rules allow.
//!
//! Let every rule that matches add what it writes and take nothing away, until nothing is new. A square is then in
//! the plane of every kind that it can ever have, so every placement that can ever be played matches. A square under
//! none of those is dead, and squares that no chain of them joins are independent.

use std::sync::Arc;

use dicotic_base::Player;
use dicotic_partizan::{Representative, Ruleset, Spelling};

use super::RuleSet;
use super::pattern::Pattern;
use crate::bitboard::{Extent, Frame, Word, lowest};
use crate::grid::{Grid, Turn};

/// The most squares of a component that a search for the winner replaces by its value.
const SMALL: u32 = 12;

/// Its options are all the legal moves, of any board.
#[derive(Clone)]
pub(super) struct Planes<W, const PLANES: usize>(Arc<Compiled<W, PLANES>>);

struct Compiled<W, const PLANES: usize> {
    rules: Arc<RuleSet>,
    frame: Frame<W>,
    /// Left's, and then Right's.
    patterns: Vec<Pattern<W, PLANES>>,
    bar: usize,
    /// Whether a move can make another possible.
    can_spread: bool,
    symmetries: Vec<Symmetry<PLANES>>,
    has_transposes: bool,
}

struct Symmetry<const PLANES: usize> {
    turn: Turn,
    /// For each plane of the image, the plane that it comes from.
    sources: [usize; PLANES],
    negates: bool,
}

/// The squares that a move may some day cover, and those that it may cover with the next to the right, or below.
struct Reach<W> {
    live: W,
    across: W,
    down: W,
}

#[inline(always)]
fn union<W: Word>(planes: &[W]) -> W {
    planes.iter().fold(W::zero(), |union, &plane| union | plane)
}

impl<W: Word, const PLANES: usize> PartialEq for Planes<W, PLANES> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.0.frame == other.0.frame && self.0.rules.sides == other.0.rules.sides
    }
}

impl<W: Word, const PLANES: usize> Planes<W, PLANES> {
    /// The rules for boards of this size, if they have planes and bits enough.
    pub(super) fn new(rules: &Arc<RuleSet>, board: &Grid) -> Option<Self> {
        let frame = Frame::new(board.rows(), board.columns).filter(|_| rules.planes() <= PLANES)?;
        let side = |player: Player| {
            rules.sides[player as usize]
                .iter()
                .filter_map(|rule| Pattern::new(rule, rules, frame.rows, frame.stride))
        };
        let mut patterns: Vec<_> = side(Player::Left).collect();
        let bar = patterns.len();
        patterns.extend(side(Player::Right));
        let usable = rules.symmetries.iter().filter(|own| frame.is_chessboard() || !own.turn.transposes());
        let symmetries: Vec<_> = usable
            .map(|own| Symmetry {
                turn: own.turn,
                sources: std::array::from_fn(|plane| {
                    own.images.iter().position(|&image| image == plane).unwrap_or(plane)
                }),
                negates: own.negates,
            })
            .collect();
        Some(Planes(Arc::new(Compiled {
            rules: rules.clone(),
            can_spread: patterns.iter().any(Pattern::writes_planes),
            has_transposes: symmetries.iter().any(|own| own.turn.transposes()),
            frame,
            patterns,
            bar,
            symmetries,
        })))
    }

    pub(super) fn pack(&self, board: &Grid) -> [W; PLANES] {
        let mut planes = [W::zero(); PLANES];
        for (at, &kind) in board.squares.iter().enumerate() {
            if let Some(plane) = self.0.rules.plane(kind) {
                let bit = at / board.columns * self.0.frame.stride + at % board.columns;
                planes[plane] = planes[plane] | W::one() << bit;
            }
        }
        planes
    }

    #[inline(always)]
    fn patterns(&self, player: Player) -> &[Pattern<W, PLANES>] {
        let (left, right) = self.0.patterns.split_at(self.0.bar);
        player.pick(left, right)
    }

    #[inline(always)]
    fn reach(&self, planes: &[W; PLANES]) -> Reach<W> {
        let present = union(planes);
        let mut possible = *planes;
        let mut is_growing = self.0.can_spread;
        while is_growing {
            let before = possible;
            for pattern in &self.0.patterns {
                let placements = pattern.matches(&possible, present);
                pattern.spread(&mut possible, placements);
            }
            is_growing = possible != before;
        }
        let stride = self.0.frame.stride;
        let mut reach = Reach { live: W::zero(), across: W::zero(), down: W::zero() };
        for pattern in &self.0.patterns {
            let mut squares = pattern.matches(&possible, present);
            for _ in 1..pattern.rows {
                reach.down = reach.down | squares;
                squares = squares | squares << stride;
            }
            for _ in 1..pattern.columns {
                reach.across = reach.across | squares;
                squares = squares | squares << 1;
            }
            reach.live = reach.live | squares;
        }
        reach
    }

    /// Visits a component's image under each symmetry, moved to the corner, with whether that negates it.
    #[inline(always)]
    fn images(&self, component: &[W; PLANES], mut visit: impl FnMut([W; PLANES], bool)) {
        let Compiled { frame, symmetries, has_transposes, .. } = &*self.0;
        let Extent { corner, rows, columns } = frame.extent(union(component));
        let turned = component.map(|plane| {
            let plane = plane >> corner;
            let upright = frame.reflections(plane, rows, columns);
            let lying = match has_transposes {
                true => frame.reflections(frame.transposed(plane), columns, rows),
                false => upright,
            };
            [upright, lying]
        });
        for Symmetry { turn, sources, negates } in symmetries {
            visit(sources.map(|source| turned[source % PLANES].as_flattened()[turn.number()]), *negates);
        }
    }

    fn count_moves(&self, planes: &[W; PLANES], player: Player) -> i32 {
        let present = union(planes);
        self.patterns(player).iter().map(|pattern| pattern.matches(planes, present).count_ones() as i32).sum()
    }
}

impl<W: Word, const PLANES: usize> Ruleset for Planes<W, PLANES> {
    type Position = [W; PLANES];

    #[inline(always)]
    fn options(&self, planes: &[W; PLANES], player: Player, mut visit: impl FnMut([W; PLANES])) {
        let present = union(planes);
        for pattern in self.patterns(player) {
            let mut placements = pattern.matches(planes, present);
            while !placements.is_zero() {
                visit(pattern.applied(planes, placements.trailing_zeros() as usize));
                placements = placements ^ lowest(placements);
            }
        }
    }

    #[inline(always)]
    fn components(&self, planes: [W; PLANES], mut visit: impl FnMut([W; PLANES])) {
        let Reach { mut live, across, down } = self.reach(&planes);
        let stride = self.0.frame.stride;
        while !live.is_zero() {
            let mut region = lowest(live);
            loop {
                let tall = region | (region & down) << stride | region >> stride & down;
                // A carry runs to the right along the links. Leftwards goes two squares.
                let wide = tall | (across + (tall & across)) ^ across;
                let wide = wide | wide >> 1 & across;
                let wide = wide | wide >> 1 & across;
                if std::mem::replace(&mut region, wide) == wide || wide == live {
                    break;
                }
            }
            visit(planes.map(|plane| plane & region));
            live = live ^ region;
        }
    }

    fn summands(&self, planes: [W; PLANES], visit: impl FnMut([W; PLANES])) {
        self.components(planes, visit);
    }

    #[inline(always)]
    fn representative(&self, component: [W; PLANES]) -> Representative<[W; PLANES]> {
        let mut least = [[W::max_value(); PLANES]; 2];
        self.images(&component, |image, negates| {
            let least = &mut least[usize::from(negates)];
            if image.iter().lt(least.iter()) {
                *least = image;
            }
        });
        let [equal, negative] = least;
        if negative.iter().lt(&equal) {
            Representative::Negative(negative)
        } else {
            Representative::Equal(equal)
        }
    }

    fn is_own_negative(&self, component: &[W; PLANES]) -> bool {
        let mut is_found = false;
        self.images(component, |image, negates| is_found |= negates && image == *component);
        is_found
    }

    #[inline(always)]
    fn is_small(&self, component: &[W; PLANES]) -> bool {
        union(component).count_ones() <= SMALL
    }

    /// The balance of the moves that can be made at once.
    fn appeal(&self, planes: &[W; PLANES]) -> i32 {
        1024 * (self.count_moves(planes, Player::Left) - self.count_moves(planes, Player::Right))
    }

    fn bulk(&self, component: &[W; PLANES]) -> i32 {
        64 * (self.count_moves(component, Player::Left) + self.count_moves(component, Player::Right))
    }

    /// The mover, the bits in use, and so many of each plane.
    #[inline]
    fn spell(&self, component: &[W; PLANES], mover: Player, spelling: &mut Spelling) -> bool {
        let length = 8 * size_of::<W>() as u32 - union(component).leading_zeros();
        if length > 64 {
            return false;
        }
        spelling.push(u64::from(length) << 1 | mover as u64, 8);
        component[..self.0.rules.planes()].iter().for_each(|plane| spelling.push(plane.low_u64(), length));
        true
    }
}
