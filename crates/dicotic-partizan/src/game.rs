//! `Game`: a value, in canonical form.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use std::sync::OnceLock;

use dicotic_base::{Budget, Interrupted, Outcome, Player, Relation, deep};
use dicotic_impartial::Nimber;
use dicotic_surreal::Dyadic;
use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::NumberUpStar;
use crate::engine::{self, Options};

/// The value of a short game: a handle to its canonical form.
///
/// `==` is equality of values and [`PartialOrd`] their partial order, in which confused games
/// compare as `None`. Each operator has a `try_` twin that obeys a [`Budget`]. A game is
/// serialised as its text.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Game(pub(crate) u32);

impl Game {
    /// 0 = { | }, in which neither player can move.
    pub const ZERO: Game = Game(0);
    /// 1 = {0 | }.
    pub const ONE: Game = Game(1 << 2);
    /// ∗ = {0 | 0}.
    pub const STAR: Game = Game(2 << 2 | 1);
    /// ↑ = {0 | ∗}.
    pub const UP: Game = Game(3 << 2 | 1);
    /// ↓ = {∗ | 0}.
    pub const DOWN: Game = Game(4 << 2 | 1);

    /// The value of {left | right}.
    pub fn from_options(left: impl IntoIterator<Item = Game>, right: impl IntoIterator<Item = Game>) -> Game {
        Budget::unlimited(|budget| Game::try_from_options(left, right, budget))
    }

    /// The value of {left | right}, within a budget.
    pub fn try_from_options(
        left: impl IntoIterator<Item = Game>,
        right: impl IntoIterator<Item = Game>,
        budget: &Budget,
    ) -> Result<Game, Interrupted> {
        let mut left: Options = left.into_iter().map(Game::bounded).collect();
        let mut right: Options = right.into_iter().map(Game::bounded).collect();
        Ok(engine::canonical_form(&mut left, &mut right, budget)?.game)
    }

    /// The value of {`left`(G^L) | `right`(G^R)}, where `image` gives either for its player.
    pub(crate) fn map_options<E: From<Interrupted>>(
        self,
        budget: &Budget,
        mut image: impl FnMut(Player, Game) -> Result<Game, E>,
    ) -> Result<Game, E> {
        let mut side = |player| -> Result<Options, E> {
            let options = self.all_options(player, budget)?;
            options.iter().map(|option| Ok(deep(|| image(player, option.game))?.bounded())).collect()
        };
        Ok(engine::canonical_form(&mut side(Player::Left)?, &mut side(Player::Right)?, budget)?.game)
    }

    /// `player`'s options in the canonical form, in the order in which they print.
    ///
    /// Those of a nimber are made as they are asked for.
    pub fn options(self, player: Player) -> impl Iterator<Item = Game> {
        let of_leaf = self.leaf().into_iter().flat_map(move |leaf| leaf.options(player)).map(Game::from);
        let stored = (!self.is_leaf()).then(|| self.stored_options(player)).flatten();
        let mut of_branch: Vec<Game> = stored.into_iter().flatten().map(|option| option.game).collect();
        of_branch.sort_by(|&a, &b| a.structural_cmp(b));
        of_leaf.chain(of_branch)
    }

    /// All of [`options`](Game::options), unless there are more than the budget can hold.
    pub fn try_options(self, player: Player, budget: &Budget) -> Result<Vec<Game>, Interrupted> {
        let count = self.all_options(player, budget)?.len();
        Ok(self.options(player).take(count).collect())
    }

    /// Visits `player`'s options in an order that may differ between runs, which is quicker.
    pub fn for_each_option(
        self,
        player: Player,
        budget: &Budget,
        visit: impl FnMut(Game),
    ) -> Result<(), Interrupted> {
        self.all_options(player, budget)
            .map(|options| options.iter().map(|option| option.game).for_each(visit))
    }

    /// A total order to sort games by, the same in every run. It is not the order of values, which is partial.
    /// Numbers plus ups and stars come first, by their numbers, and then the other games by height and stops.
    ///
    /// ```
    /// # use dicotic_partizan::Game;
    /// let mut games: Vec<Game> = ["+-1", "1", "*", "0"].map(|text| text.parse().unwrap()).into();
    /// games.sort_by(Game::total_cmp);
    /// assert_eq!(format!("{games:?}"), "[0, *, 1, +-1]");
    /// ```
    pub fn total_cmp(&self, other: &Game) -> Ordering {
        self.structural_cmp(*other)
    }

    pub(crate) fn structural_cmp(self, other: Game) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        if let (Some(a), Some(b)) = (self.leaf(), other.leaf()) {
            let key = |x: &'static NumberUpStar| (&x.number, x.ups.magnitude(), x.ups.is_negative(), &x.star);
            return key(a).cmp(&key(b));
        }
        let key = |game: Game| (game.node().height, game.bounded().stop_order(), game.node().digest);
        key(self).cmp(&key(other)).then_with(|| {
            let listed =
                |game: Game| Player::BOTH.into_iter().flat_map(move |p| game.options(p).map(move |o| (p, o)));
            let difference = listed(self).zip(listed(other)).find(|(a, b)| a != b);
            difference.map_or_else(
                || listed(self).count().cmp(&listed(other).count()),
                |(a, b)| a.0.cmp(&b.0).then_with(|| deep(|| a.1.structural_cmp(b.1))),
            )
        })
    }

    /// G + H, within a budget.
    #[inline]
    pub fn try_add(self, other: Game, budget: &Budget) -> Result<Game, Interrupted> {
        engine::sum(self, other, budget)
    }

    /// G − H, within a budget.
    pub fn try_sub(self, other: Game, budget: &Budget) -> Result<Game, Interrupted> {
        self.try_add(other.try_neg(budget)?, budget)
    }

    /// −G, within a budget.
    #[inline]
    pub fn try_neg(self, budget: &Budget) -> Result<Game, Interrupted> {
        engine::negative(self, budget)
    }

    /// G for Left and −G for Right.
    pub(crate) fn signed(self, player: Player, budget: &Budget) -> Result<Game, Interrupted> {
        if player == Player::Left { Ok(self) } else { self.try_neg(budget) }
    }

    /// The sum of `n` copies of G, or of −G if `n` is negative, within a budget.
    pub fn try_mul(self, n: &BigInt, budget: &Budget) -> Result<Game, Interrupted> {
        if let Some(leaf) = self.leaf() {
            return Ok(leaf.times(n).into());
        }
        let unit = if n.is_negative() { self.try_neg(budget)? } else { self };
        (0..n.bits()).rev().try_fold(Game::ZERO, |total, bit| {
            let doubled = total.try_add(total, budget)?;
            if n.magnitude().bit(bit) { doubled.try_add(unit, budget) } else { Ok(doubled) }
        })
    }

    /// Whether G ≤ H, within a budget. That is half the work of [`try_compare`](Game::try_compare).
    pub fn try_leq(self, other: Game, budget: &Budget) -> Result<bool, Interrupted> {
        engine::leq(self.bounded(), other.bounded(), budget)
    }

    /// How G stands to H.
    pub fn compare(self, other: Game) -> Relation {
        Budget::unlimited(|budget| self.try_compare(other, budget))
    }

    /// How G stands to H, within a budget.
    pub fn try_compare(self, other: Game, budget: &Budget) -> Result<Relation, Interrupted> {
        Ok(Relation::from_order(self.try_leq(other, budget)?, other.try_leq(self, budget)?))
    }

    /// Who wins. It is read off the stops, with no search.
    pub fn outcome(self) -> Outcome {
        let above_zero = |player| {
            let section = self.section(player);
            section
                .number()
                .sign()
                .then(if section.is_above() { Ordering::Greater } else { Ordering::Less })
                .is_gt()
        };
        Outcome::from_first_moves(above_zero(Player::Left), !above_zero(Player::Right))
    }

    /// The number that best play reaches when `player` starts.
    pub fn stop(self, player: Player) -> Dyadic {
        self.section(player).number().clone()
    }

    /// The number that best play reaches when Left starts.
    pub fn left_stop(self) -> Dyadic {
        self.stop(Player::Left)
    }

    /// The number that best play reaches when Right starts.
    pub fn right_stop(self) -> Dyadic {
        self.stop(Player::Right)
    }

    /// The day on which the value is born: the height of its canonical form.
    pub fn birthday(self) -> BigUint {
        fn of(game: Game, memo: &mut FxHashMap<Game, BigUint>) -> BigUint {
            if let Some(day) = game.leaf().map(NumberUpStar::birthday).or_else(|| memo.get(&game).cloned()) {
                return day;
            }
            let options = Player::BOTH.into_iter().filter_map(|player| game.stored_options(player)).flatten();
            let day = options.map(|option| deep(|| of(option.game, memo))).max().unwrap_or_default() + 1u8;
            memo.insert(game, day.clone());
            day
        }
        of(self, &mut FxHashMap::default())
    }

    /// Whether the game equals a number.
    #[inline(always)]
    pub fn is_number(self) -> bool {
        self.0 & 3 == 0
    }

    /// Whether the game equals an integer.
    pub fn is_integer(self) -> bool {
        self.is_number() && self.section(Player::Left).number().is_integer()
    }

    /// Whether the game lies between every negative and every positive number. 0 does.
    pub fn is_infinitesimal(self) -> bool {
        Player::BOTH.iter().all(|&player| self.section(player).stop() == Game::ZERO)
    }

    /// The number that the game equals, if any.
    pub fn to_number(self) -> Option<Dyadic> {
        self.is_number().then(|| self.left_stop())
    }

    /// The nimber that the game equals, if any.
    pub fn to_nimber(self) -> Option<Nimber> {
        self.leaf()
            .filter(|leaf| self.is_infinitesimal() && leaf.leader().is_none())
            .map(|leaf| leaf.star.clone())
    }

    /// The number, ups and star that the game is the sum of, if it is such a sum.
    pub fn to_number_up_star(self) -> Option<NumberUpStar> {
        self.leaf().cloned()
    }
}

impl From<NumberUpStar> for Game {
    fn from(value: NumberUpStar) -> Game {
        engine::leaf(value).game
    }
}

impl From<Dyadic> for Game {
    fn from(number: Dyadic) -> Game {
        NumberUpStar::from(number).into()
    }
}

impl From<i64> for Game {
    fn from(n: i64) -> Game {
        /// The search for a winner asks for these at every node, and the store's map is slow for that.
        static SMALL: [OnceLock<Game>; 128] = [const { OnceLock::new() }; _];
        let stored = || Dyadic::from(n).into();
        let place = usize::try_from(n.saturating_add(SMALL.len() as i64 / 2)).ok();
        place.and_then(|place| SMALL.get(place)).map_or_else(stored, |known| *known.get_or_init(stored))
    }
}

impl From<Nimber> for Game {
    fn from(star: Nimber) -> Game {
        NumberUpStar { star, ..NumberUpStar::default() }.into()
    }
}

impl Add for Game {
    type Output = Game;
    fn add(self, other: Game) -> Game {
        Budget::unlimited(|budget| self.try_add(other, budget))
    }
}

impl Sub for Game {
    type Output = Game;
    fn sub(self, other: Game) -> Game {
        Budget::unlimited(|budget| self.try_sub(other, budget))
    }
}

impl AddAssign for Game {
    fn add_assign(&mut self, other: Game) {
        *self = *self + other;
    }
}

impl SubAssign for Game {
    fn sub_assign(&mut self, other: Game) {
        *self = *self - other;
    }
}

impl Neg for Game {
    type Output = Game;
    fn neg(self) -> Game {
        Budget::unlimited(|budget| self.try_neg(budget))
    }
}

/// `n * g` is the sum of n copies of g.
impl Mul<Game> for i64 {
    type Output = Game;
    fn mul(self, game: Game) -> Game {
        Budget::unlimited(|budget| game.try_mul(&self.into(), budget))
    }
}

impl std::iter::Sum for Game {
    fn sum<I: Iterator<Item = Game>>(terms: I) -> Game {
        terms.fold(Game::ZERO, Add::add)
    }
}

impl PartialOrd for Game {
    fn partial_cmp(&self, other: &Game) -> Option<Ordering> {
        self.compare(*other).ordering()
    }
}
