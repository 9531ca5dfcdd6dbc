//! What the search needs to know of a value, found once for each.

use dashmap::DashMap;
use dicotic_base::{Budget, Player, deep};
use dicotic_impartial::Nimber;
use dicotic_surreal::Dyadic;
use num_traits::ToPrimitive;
use rustc_hash::FxBuildHasher;

use crate::Game;
use crate::engine::Attempt;

/// Stops are kept to so many binary places.
pub(super) const PLACES: u32 = 16;
/// Integers are cut off here, far beyond what any board is worth.
const FAR: i32 = 1 << 24;
/// The entries of each thread's own cache.
const RECENT: usize = 1 << 12;

#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    pub game: Game,
    pub negative: Game,
    /// The greatest integer that is at most the game, and the least that is at least the game.
    pub integers: [i32; 2],
    /// The right stop rounded down and the left stop rounded up, unless they are vast.
    pub stops: Option<[i32; 2]>,
    pub left_wins_first: bool,
}

/// What takes a walk through all of a value.
#[derive(Clone, Copy)]
pub(super) struct Anatomy {
    pub game: Game,
    /// The nodes of the canonical form as a tree.
    pub size: u32,
    /// The atomic weight, if the game is all-small and has only small nimbers in it.
    pub weight: Option<Game>,
    /// The mean of that weight's stops, in 64ths.
    pub appeal: i32,
    largest_star: u8,
}

pub(in crate::ruleset) struct Anatomies(DashMap<Game, Anatomy, FxBuildHasher>);

impl Default for Anatomies {
    fn default() -> Anatomies {
        Anatomies(DashMap::with_hasher_and_shard_amount(FxBuildHasher, 64))
    }
}

/// One thread's appraisals.
pub(super) struct Appraiser<'a> {
    appraisals: Vec<Option<Appraisal>>,
    anatomies: Vec<Option<Anatomy>>,
    shared: &'a Anatomies,
    budget: &'a Budget,
}

fn slot(game: Game) -> usize {
    (game.0 >> 2) as usize % RECENT
}

fn fixed(number: &Dyadic) -> Option<i32> {
    number.to_fixed_point(PLACES).and_then(|point| point.try_into().ok())
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(shared: &'a Anatomies, budget: &'a Budget) -> Appraiser<'a> {
        Appraiser { appraisals: Vec::new(), anatomies: Vec::new(), shared, budget }
    }

    #[inline(always)]
    pub(super) fn appraisal(&mut self, game: Game) -> Attempt<Appraisal> {
        match self.appraisals.get(slot(game)) {
            Some(&Some(known)) if known.game == game => Ok(known),
            _ => self.appraise(game),
        }
    }

    fn appraise(&mut self, game: Game) -> Attempt<Appraisal> {
        let negative = game.try_neg(self.budget)?;
        let floor = |game: Game| {
            let stop = game.section(Player::Right);
            let far = FAR * stop.number().sign() as i32;
            let floor =
                stop.number().to_fixed_point(0).map_or(far, |n| n.clamp((-FAR).into(), FAR.into()) as i32);
            floor - i32::from(stop.stop().is_integer() && !stop.is_above())
        };
        let right_stop = |game: Game| fixed(game.section(Player::Right).number());
        let appraisal = Appraisal {
            game,
            negative,
            integers: [floor(game), -floor(negative)],
            stops: right_stop(game).zip(right_stop(negative).and_then(i32::checked_neg)).map(Into::into),
            left_wins_first: game.outcome().wins_first(Player::Left),
        };
        self.appraisals.resize(RECENT, None);
        self.appraisals[slot(game)] = Some(appraisal);
        Ok(appraisal)
    }

    #[inline(always)]
    pub(super) fn anatomy(&mut self, game: Game) -> Attempt<Anatomy> {
        match self.anatomies.get(slot(game)) {
            Some(&Some(known)) if known.game == game => Ok(known),
            _ => self.recall_anatomy(game),
        }
    }

    fn recall_anatomy(&mut self, game: Game) -> Attempt<Anatomy> {
        let known = self.shared.0.get(&game).map(|known| *known);
        let anatomy = known.map_or_else(|| deep(|| self.dissect(game)), Ok)?;
        self.anatomies.resize(RECENT, None);
        self.anatomies[slot(game)] = Some(anatomy);
        Ok(anatomy)
    }

    fn dissect(&mut self, game: Game) -> Attempt<Anatomy> {
        self.budget.check()?;
        let mut anatomy = Anatomy { game, size: 1, weight: None, appeal: 0, largest_star: 0 };
        if let Some(leaf) = game.leaf() {
            let star = leaf.star.to_u64().and_then(|star| u8::try_from(star).ok());
            let ups = leaf.ups.magnitude().to_u16();
            anatomy.size += u32::from(star.unwrap_or(u8::MAX)) + u32::from(ups.unwrap_or(u16::MAX));
            anatomy.largest_star = star.unwrap_or_default();
            if star.is_some() && leaf.number.sign().is_eq() {
                anatomy.weight = Some(Dyadic::from(leaf.ups.clone()).into());
            }
        } else {
            let mut weights = [Some(Vec::new()), Some(Vec::new())];
            for (player, weights) in Player::BOTH.into_iter().zip(&mut weights) {
                for option in game.stored_options(player).unwrap_or_default() {
                    let option = self.anatomy(option.game)?;
                    anatomy.size = anatomy.size.saturating_add(option.size);
                    anatomy.largest_star = anatomy.largest_star.max(option.largest_star);
                    match (weights.as_mut(), option.weight) {
                        (Some(weights), Some(weight)) => weights.push(weight),
                        _ => *weights = None,
                    }
                }
            }
            if let [Some(left), Some(right)] = weights {
                let remote_star = Nimber::from(u64::from(anatomy.largest_star) + 2).into();
                anatomy.weight = Some(game.weight_by_options([left, right], remote_star, self.budget)?);
            }
        }
        if let Some(weight) = anatomy.weight
            && let Some([low, high]) = self.appraisal(weight)?.stops
        {
            anatomy.appeal = (low / 2 + high / 2) >> (PLACES - 6);
        }
        self.shared.0.insert(game, anatomy);
        Ok(anatomy)
    }
}
