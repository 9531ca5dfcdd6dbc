//! Flower gardens: sums of green stems, each under blue or red petals.

mod duel;
mod working;

use std::collections::BTreeMap;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_draw::Drawing;
use dicotic_impartial::Nimber;
use dicotic_notation::working::{Formula, Working};
use dicotic_partizan::explain::Topic;
use dicotic_partizan::{Game, Position, Term};
use duel::{Duel, Role, high, low};
use serde::{Deserialize, Serialize};

use crate::picture::{MAX_EDGES, too_many_edges};
use crate::{Colour, Picture};

/// The flower *stem:petals: a green stem under blue petals if `petals` is positive, and red if negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flower {
    /// The edges of the stem.
    pub stem: u64,
    /// The petals, with their sign.
    pub petals: i64,
}

impl Flower {
    /// The player whose petals it has.
    pub fn owner(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| player.signed(self.petals.signum()) > 0)
    }
}

/// A move in a garden. Flowers are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "cut", rename_all = "lowercase")]
pub enum Cut {
    /// Cuts a flower's stem.
    Stem {
        /// Which flower.
        flower: usize,
        /// The edges that stay standing.
        height: u64,
    },
    /// Plucks one petal.
    Petal {
        /// Which flower.
        flower: usize,
    },
}

/// A sum of flowers. As text it is a list of `[stem, petals]`.
///
/// Its outcome, from the [`Position`] trait, is exact at every weight and needs no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garden(Vec<Flower>);

/// A garden once its green flowers are one heap, and its opposite flowers have cancelled.
struct Reduced {
    heap: u64,
    /// The stems and petals of Left's flowers and of Right's, in rising order.
    flowers: [Vec<(u64, u64)>; 2],
}

impl Garden {
    /// The garden of these flowers.
    ///
    /// # Panics
    /// If a flower has petals but no stem, or a stem of 2^63 or more. [`Garden::try_new`] refuses those.
    pub fn new(flowers: Vec<Flower>) -> Garden {
        Garden::try_new(flowers).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The garden of these flowers, unless one has petals but no stem, or a stem of 2^63 or more.
    pub fn try_new(flowers: Vec<Flower>) -> Result<Garden> {
        if let Some(index) = flowers.iter().position(|flower| flower.stem == 0 && flower.petals != 0) {
            return Err(Error::domain(format!("flower {} has petals but no stem", index + 1)));
        }
        if flowers.iter().any(|flower| flower.stem >> 63 != 0) {
            return Err(Error::limit("a stem must be shorter than 2**63"));
        }
        Ok(Garden(flowers))
    }

    /// The flowers.
    pub fn flowers(&self) -> &[Flower] {
        &self.0
    }

    /// The blue flowers less the red ones, which is also the atomic weight.
    pub fn weight(&self) -> i64 {
        self.0.iter().map(|flower| flower.petals.signum()).sum()
    }

    /// The outcome, if the two-ahead rule gives it: the weight is at least 2 either way.
    pub fn two_ahead(&self) -> Option<Outcome> {
        crate::solve::two_ahead(self.weight())
    }

    /// The garden after a cut, unless it has no such edge.
    pub fn after(&self, cut: Cut) -> Option<Garden> {
        let mut flowers = self.0.clone();
        match cut {
            Cut::Stem { flower, height } => {
                *flowers.get_mut(flower).filter(|flower| height < flower.stem)? =
                    Flower { stem: height, petals: 0 }
            }
            Cut::Petal { flower } => {
                let petals = &mut flowers.get_mut(flower).filter(|flower| flower.petals != 0)?.petals;
                *petals -= petals.signum();
            }
        }
        Some(Garden(flowers))
    }

    /// The garden as a picture, with loops for petals.
    ///
    /// # Errors
    /// A limit error past twenty million edges.
    pub fn to_picture(&self) -> Result<Picture> {
        self.picture(&Budget::new())
    }

    fn edges(&self) -> u128 {
        self.0.iter().map(|flower| u128::from(flower.stem) + u128::from(flower.petals.unsigned_abs())).sum()
    }

    pub(crate) fn picture(&self, budget: &Budget) -> Result<Picture> {
        if self.edges() > MAX_EDGES as u128 {
            return Err(too_many_edges());
        }
        let edges = self.0.iter().scan(0u64, |used, flower| {
            let (base, top) = (*used, used.saturating_add(flower.stem));
            *used = top;
            let stem = (base..top)
                .map(move |vertex| (if vertex == base { 0 } else { vertex }, vertex + 1, Colour::Green));
            let petal = (top, top, flower.owner().map_or(Colour::Green, Colour::of));
            Some(stem.chain((0..flower.petals.unsigned_abs()).map(move |_| petal)))
        });
        Picture::build(edges.flatten(), budget)
    }

    /// Each is named by the number of its flower, from 1, and by `petal` or the height that it leaves.
    fn cuts(&self, player: Player) -> impl Iterator<Item = (String, Cut)> {
        self.0.iter().enumerate().flat_map(move |(flower, own)| {
            let petal = (own.owner() == Some(player))
                .then(|| (format!("{} petal", flower + 1), Cut::Petal { flower }));
            let stem =
                move |height| (format!("{} to height {height}", flower + 1), Cut::Stem { flower, height });
            petal.into_iter().chain((0..own.stem).map(stem))
        })
    }

    fn reduced(&self) -> Reduced {
        let mut net = BTreeMap::<(u64, u64), i64>::new();
        for flower in &self.0 {
            *net.entry((flower.stem, flower.petals.unsigned_abs())).or_default() += flower.petals.signum();
        }
        let side = |player: Player| {
            net.iter().flat_map(|(&kind, &count)| (0..player.signed(count)).map(move |_| kind)).collect()
        };
        let heap =
            self.0.iter().filter(|flower| flower.petals == 0).fold(0, |heap, flower| heap ^ flower.stem);
        Reduced { heap, flowers: Player::BOTH.map(side) }
    }

    /// A cut with which `player`, moving first, wins.
    pub fn winning_cut(&self, player: Player, budget: &Budget) -> Result<Option<Cut>> {
        let reduced = self.reduced();
        let (own, theirs) = (&reduced.flowers[player as usize], &reduced.flowers[player.opponent() as usize]);
        let index = |owner, (stem, petals): (u64, u64)| {
            self.0.iter().position(|flower| {
                flower.owner() == Some(owner) && (flower.stem, flower.petals.unsigned_abs()) == (stem, petals)
            })
        };
        // The strongest of the opponent's flowers with this stem.
        let enemy_stem = |(stem, height): (u64, u64)| {
            Some(Cut::Stem {
                flower: index(player.opponent(), *theirs.iter().rfind(|flower| flower.0 == stem)?)?,
                height,
            })
        };
        let heap = reduced.heap;
        match reduced.verdict(player, budget)? {
            Verdict::Loses => return Ok(None),
            Verdict::WinsBy(cut) => return Ok(enemy_stem(cut)),
            Verdict::Wins => {}
        }
        // The proofs of the easy cases each name one of these moves.
        let to_heap = |target: u64| {
            let mut green = self.0.iter().enumerate().filter(|(_, flower)| flower.petals == 0);
            green.find_map(|(i, flower)| {
                Some(flower.stem ^ heap ^ target)
                    .filter(|&height| height < flower.stem)
                    .map(|height| Cut::Stem { flower: i, height })
            })
        };
        let mut candidates = vec![
            theirs.first().and_then(|&(stem, _)| enemy_stem((stem, heap ^ high(heap, stem)))),
            to_heap(0),
        ];
        if let Some((flower, &(stem, _))) = own.last().and_then(|last| Some((index(player, *last)?, last))) {
            candidates.extend(
                [high(heap, stem), low(heap, stem)]
                    .map(|after| Some(Cut::Stem { flower, height: heap ^ after })),
            );
            candidates.extend([to_heap(stem), Some(Cut::Petal { flower })]);
        }
        for cut in candidates.into_iter().flatten() {
            if let Some(after) = self.after(cut)
                && after.reduced().verdict(player.opponent(), budget)? == Verdict::Loses
            {
                return Ok(Some(cut));
            }
        }
        unreachable!("a garden that is won has one of the winning cuts that the proofs give")
    }
}

#[derive(PartialEq)]
enum Verdict {
    Loses,
    Wins,
    /// By cutting an enemy stem of this length to this height.
    WinsBy((u64, u64)),
}

impl Reduced {
    /// Whether `player` wins by moving first.
    fn verdict(&self, player: Player, budget: &Budget) -> Result<Verdict> {
        let (own, theirs) = (&self.flowers[player as usize], &self.flowers[player.opponent() as usize]);
        let weakest = |flowers: &[(u64, u64)]| flowers.iter().map(|&(stem, petals)| (stem, !petals)).max();
        let cut = match own.len() as i64 - theirs.len() as i64 {
            0 if own.is_empty() => return Ok(if self.heap == 0 { Verdict::Loses } else { Verdict::Wins }),
            0 if weakest(own) > weakest(theirs) => {
                Duel::new(theirs, own, budget).winning_cut(Role::Attacker, self.heap)?
            }
            0.. => return Ok(Verdict::Wins),
            -1 => Duel::new(own, theirs, budget).winning_cut(Role::Defender, self.heap)?,
            _ => None,
        };
        Ok(cut.map_or(Verdict::Loses, Verdict::WinsBy))
    }
}

impl Position for Garden {
    fn move_in_words(&self, name: &str) -> String {
        name.strip_suffix(" petal")
            .map_or(format!("flower {name}"), |flower| format!("a petal of flower {flower}"))
    }

    fn as_played(&self) -> Result<dicotic_partizan::Part> {
        crate::cuts::all_of(self.edges())?;
        self.to_picture()?.as_played()
    }

    fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        let mut options = Vec::new();
        for (name, cut) in self.cuts(player) {
            budget.spend(self.0.len() as u64)?;
            options.extend(self.after(cut).map(|rest| (name, Term::position(rest))));
        }
        Ok(Some(options))
    }

    fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        self.drawing_of_moves(&[], Player::Left, budget)
    }

    fn drawing_of_moves(&self, names: &[&str], player: Player, budget: &Budget) -> Result<Option<Drawing>> {
        crate::draw::admit(self.edges())?;
        let before = |flower: usize| Garden(self.0[..flower].to_vec()).edges() as usize;
        let edge = |cut| match cut {
            Cut::Stem { flower, height } => before(flower) + height as usize,
            Cut::Petal { flower } => before(flower) + self.0[flower].stem as usize,
        };
        let cuts = Player::BOTH.into_iter().flat_map(|owner| self.cuts(owner));
        let marks: Vec<_> =
            cuts.filter(|(name, _)| names.contains(&&**name)).map(|(_, cut)| (edge(cut), player)).collect();
        Ok(Some(self.picture(budget)?.draw(&marks, budget)?.titled("A flower garden")))
    }

    fn value(&self, budget: &Budget) -> Result<Game> {
        let Reduced { heap, flowers } = self.reduced();
        let mut sum = Game::ZERO;
        for (player, flowers) in Player::BOTH.into_iter().zip(flowers) {
            for (stem, petals) in flowers {
                let top = dicotic_surreal::Dyadic::from(player.signed(num_bigint::BigInt::from(petals)));
                sum =
                    sum.try_add(Game::from(Nimber::from(stem)).canonical_under(top.into(), budget)?, budget)?;
            }
        }
        Ok(sum.try_add(Nimber::from(heap).into(), budget)?)
    }

    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        let reduced = self.reduced();
        let wins = |player| reduced.verdict(player, budget).map(|verdict| verdict != Verdict::Loses);
        Ok(Outcome::from_first_moves(wins(Player::Left)?, wins(Player::Right)?))
    }

    fn atomic_weight(&self, _: &Budget) -> Result<Game> {
        Ok(self.weight().into())
    }

    fn working(&self, topic: Topic, name: &Formula, budget: &Budget) -> Result<Option<Working>> {
        let steps = match topic {
            Topic::Value => self.value_steps(name, budget)?,
            Topic::Outcome => self.outcome_steps(name, budget)?,
            Topic::AtomicWeight => vec![self.weight_step(name)],
            _ => return Ok(None),
        };
        Ok(Some(steps.into()))
    }
}

impl FromStr for Garden {
    type Err = Error;
    fn from_str(text: &str) -> Result<Garden> {
        let flowers = serde_json::from_str(text).map_err(|error| {
            Error::syntax(format!("not a garden: {error}"))
                .with_help("list each flower's stem and petals, as in [[2,1],[3,-2]]")
        });
        Garden::try_new(flowers?)
    }
}
