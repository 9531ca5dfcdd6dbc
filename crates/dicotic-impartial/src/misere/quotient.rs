//! The misère quotient of a heap game, heap by heap.
//!
//! If the images of the heaps are periodic over the window of Guy and Smith, each later heap has the
//! options of an earlier one, image for image. Then the quotient is complete (Plambeck and Siegel).

use std::time::Duration;

use dicotic_base::{Budget, Error, Interrupted, Outcome, Result};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::positions::Positions;
use super::sets::Attempt;
use super::{Element, Monoid};
use crate::compound::outcome;
use crate::heaps::likeliest;
use crate::{HeapGame, HeapMove, Period};

/// With no last heap given, the search for a period goes on for this long.
const PATIENCE: Duration = Duration::from_secs(30);
const MAX_HEAP: usize = 100_000;

/// The size of the quotient from some heap on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The heap that made it grow.
    pub heap: usize,
    /// The number of elements.
    pub order: usize,
    /// How many are in the P-portion.
    pub p_portion: usize,
}

/// The sums of heaps of one game, up to indistinguishability in misère play. It holds for all heaps if
/// it has a [`period`](Quotient::period), and otherwise up to its [`last_heap`](Quotient::last_heap).
#[derive(Clone, Debug)]
pub struct Quotient {
    game: HeapGame,
    monoid: Monoid,
    images: Vec<Element>,
    growth: Vec<Stage>,
    period: Option<Period>,
    obstacle: Option<Interrupted>,
}

/// A quotient that can still take in heaps.
pub(super) struct Growing {
    positions: Positions,
    generators: Vec<u32>,
    pub quotient: Quotient,
}

impl Growing {
    pub(super) fn new(game: &HeapGame, budget: &Budget) -> Attempt<Growing> {
        let mut positions = Positions::new();
        let (monoid, images) = Monoid::of(&mut positions, &mut Vec::new(), budget)?;
        let growth = vec![Stage { heap: 0, order: 1, p_portion: 0 }];
        Ok(Growing {
            positions,
            generators: Vec::new(),
            quotient: Quotient { game: game.clone(), monoid, images, growth, period: None, obstacle: None },
        })
    }

    /// Takes in heaps up to `last`, or until a period is proved.
    pub(super) fn grow(&mut self, last: usize, budget: &Budget) -> Attempt<()> {
        let Growing { positions, generators, quotient } = self;
        while quotient.period.is_none() && quotient.last_heap() < last {
            budget.poll()?;
            let heap = quotient.images.len();
            if heap > MAX_HEAP {
                return Err(Interrupted::Full("a quotient is built to heap 100,000 at most"));
            } else if positions.levels.len() == heap {
                positions.extend(&quotient.game, budget)?;
            }
            let (monoid, images) = Monoid::of(positions, generators, budget)?;
            let numbers: Vec<u16> = images.iter().map(|image| image.0).collect();
            quotient.period = likeliest(&quotient.game, &numbers, budget)?
                .filter(|period| period.is_proved && !quotient.game.is_nim());
            if monoid.order() != quotient.monoid.order() {
                quotient.growth.push(Stage {
                    heap,
                    order: monoid.order(),
                    p_portion: monoid.p_portion().len(),
                });
            }
            tracing::debug!(heap, order = monoid.order(), "misère quotient");
            (quotient.monoid, quotient.images) = (monoid, images);
            budget.advance(1);
        }
        Ok(())
    }
}

impl Quotient {
    /// The quotient to `last_heap`, or the whole one if that is `None`.
    ///
    /// # Errors
    /// A limit error that says how far the quotient is known, where [`Quotient::partial`] would stop short.
    pub fn of(game: &HeapGame, last_heap: Option<usize>, budget: &Budget) -> Result<Quotient> {
        let quotient = Quotient::partial(game, last_heap, budget)?;
        quotient.obstacle.map_or(Ok(()), |obstacle| Err(quotient.stopped_by(obstacle))).map(|()| quotient)
    }

    /// As much of that quotient as the budget allows. With no last heap it looks for a period for 30 seconds.
    pub fn partial(game: &HeapGame, last_heap: Option<usize>, budget: &Budget) -> Result<Quotient> {
        if game.is_nim() && last_heap.is_none() {
            return Err(Error::limit("the quotient of Nim is infinite, since its heaps all differ")
                .with_help("give a last heap"));
        }
        let shared = last_heap.is_none().then(|| budget.share(PATIENCE));
        let (mut growing, budget) = (Growing::new(game, budget)?, shared.as_ref().unwrap_or(budget));
        budget.begin("heaps", last_heap.map(|heap| heap as u64));
        match growing.grow(last_heap.unwrap_or(usize::MAX), budget) {
            Err(Interrupted::Cancelled) => Err(Interrupted::Cancelled.into()),
            grown => Ok(Quotient { obstacle: grown.err(), ..growing.quotient }),
        }
    }

    pub(super) fn stopped_by(&self, obstacle: Interrupted) -> Error {
        let (heap, order, p) = (self.last_heap(), self.monoid.order(), self.monoid.p_portion().len());
        Error::from(obstacle).within(format!("to heap {heap} the quotient has order {order} with {p} P-elements and no proved period; at the next heap"))
    }

    /// Why a partial quotient stopped short, if it did.
    pub fn obstacle(&self) -> Option<Interrupted> {
        self.obstacle
    }

    /// The monoid, with its presentation and its P-portion.
    pub fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    /// The greatest heap that was taken in.
    pub fn last_heap(&self) -> usize {
        self.images.len() - 1
    }

    /// The proved period of the heaps' images, with which the quotient is complete.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Each size that the quotient has had.
    pub fn growth(&self) -> &[Stage] {
        &self.growth
    }

    /// The image of a heap, unless the quotient does not reach it.
    pub fn image(&self, heap: &BigUint) -> Result<Element> {
        let by_period =
            |period: Period| Some(period.preperiod + ((heap - period.preperiod) % period.length).to_usize()?);
        let place =
            heap.to_usize().filter(|&heap| heap <= self.last_heap()).or_else(|| by_period(self.period?));
        Ok(self.images[place.ok_or_else(|| {
            Error::domain(format!("this quotient holds only to heap {}", self.last_heap()))
        })?])
    }

    fn product<'a>(&self, heaps: impl IntoIterator<Item = &'a BigUint>) -> Result<Element> {
        heaps.into_iter().try_fold(self.monoid.product([]), |product, heap| {
            Ok(self.monoid.product([product, self.image(heap)?]))
        })
    }

    /// Who wins some heaps.
    pub fn outcome(&self, heaps: &[BigUint]) -> Result<Outcome> {
        Ok(outcome(self.monoid.is_p(self.product(heaps)?)))
    }

    /// The winning moves, but at `most` so many. A player who has no move has won without one.
    pub fn winning_moves(&self, heaps: &[BigUint], most: usize, budget: &Budget) -> Result<Vec<HeapMove>> {
        let images = heaps.iter().map(|heap| self.image(heap)).collect::<Result<Vec<_>>>()?;
        // Splits repeat with the period, so the first few periods hold enough winners if any do.
        let reach = self.period.map_or(usize::MAX, |period| {
            period.length.saturating_mul(most).saturating_add(period.preperiod + period.length)
        });
        let mut moves = Vec::new();
        for (place, heap) in heaps.iter().enumerate() {
            budget.poll()?;
            let others = self.monoid.product(images[..place].iter().chain(&images[place + 1..]).copied());
            let (unsplit, splits) = self.game.moves_by_kind(heap.clone());
            for left in unsplit.chain(splits.flat_map(|of_one_amount| of_one_amount.take(reach))) {
                let leaves: Vec<BigUint> = left.into_iter().filter(|part| *part != BigUint::ZERO).collect();
                budget.check()?;
                if moves.len() == most {
                    return Ok(moves);
                } else if self.monoid.is_p(self.monoid.product([others, self.product(&leaves)?])) {
                    moves.push(HeapMove { heap: place, leaves });
                }
            }
        }
        Ok(moves)
    }
}
