//! Fights by a fixed strategy, chop by chop or in closed form.

use dicotic_base::{Budget, Error, Result};
use dicotic_notation::MAX_BITS;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use crate::{Hydra, Regrowth, tamer};

/// Once a node other than the root has this many children, the length has more than 2^21 bits under
/// any strategy: as each child goes, the count of that node's copies is roughly squared.
const HOPELESS: u8 = 24;

/// Which heads are chopped first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Depth {
    /// Those farthest from the root
    #[default]
    Deepest,
    /// Those nearest to the root
    Shallowest,
}

/// Which branch is taken when several have such a head. Subtrees are compared by their ordinals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Tie {
    /// The smallest subtree
    #[default]
    Smallest,
    /// The largest subtree
    Largest,
}

/// How Hercules chooses a head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strategy {
    /// The first consideration.
    pub depth: Depth,
    /// The second.
    pub tie: Tie,
}

fn nearest_head(hydra: &Hydra) -> usize {
    hydra.branches().map(|(branch, _)| nearest_head(&branch) + 1).min().unwrap_or(0)
}

impl Strategy {
    /// The branch to go into, and its place.
    fn branch(self, hydra: &Hydra) -> Option<(usize, Hydra)> {
        let urgency = |(_, branch): &(usize, Hydra)| match self.depth {
            Depth::Deepest => branch.height(),
            Depth::Shallowest => !nearest_head(branch),
        };
        let branches = hydra.branches().map(|(branch, _)| branch).enumerate();
        if self.tie == Tie::Smallest {
            branches.max_by_key(urgency)
        } else {
            branches.rev().max_by_key(urgency)
        }
    }

    /// The path to the head that is chosen. It is empty if the hydra is dead.
    pub fn head(self, hydra: &Hydra) -> Vec<usize> {
        std::iter::successors(self.branch(hydra), |(_, branch)| self.branch(branch))
            .map(|(place, _)| place)
            .collect()
    }
}

/// A fight in progress. When a method fails the fight stays where it had got to, unfinished.
#[derive(Clone, Debug)]
pub struct Fight {
    hydra: Hydra,
    chops: BigUint,
    strategy: Strategy,
    regrowth: Regrowth,
}

pub(crate) fn too_long() -> Error {
    Error::limit(format!("the fight's length has more than {MAX_BITS} binary digits"))
}

pub(crate) fn is_crowded(hydra: &Hydra) -> bool {
    hydra.branches().map(|(_, count)| count).sum::<BigUint>() >= HOPELESS.into()
        || hydra.branches().any(|(branch, _)| is_crowded(&branch))
}

impl Fight {
    /// A fight before its first chop.
    pub fn new(hydra: Hydra, strategy: Strategy) -> Fight {
        Fight { hydra, chops: BigUint::ZERO, strategy, regrowth: Regrowth::default() }
    }

    /// The same fight, against a hydra that grows by another rule.
    #[must_use]
    pub fn with_regrowth(self, regrowth: Regrowth) -> Fight {
        Fight { regrowth, ..self }
    }

    /// What is left. The fight has ended exactly when this [`is_dead`](Hydra::is_dead).
    pub fn hydra(&self) -> &Hydra {
        &self.hydra
    }

    /// The chops made so far.
    pub fn chops(&self) -> &BigUint {
        &self.chops
    }

    /// Makes one chop.
    ///
    /// # Errors
    /// If the hydra is dead.
    pub fn step(&mut self, budget: &Budget) -> Result<()> {
        let turn = &self.chops + 1u8;
        self.hydra = self.regrowth.chop(&self.hydra, &self.strategy.head(&self.hydra), &turn, budget)?;
        self.chops = turn;
        Ok(())
    }

    /// Adds to the error that stopped this fight how far it came.
    pub fn cut_off(&self, error: Error) -> Error {
        let brief = |text: String| match text.len() {
            ..=200 => text,
            length => format!("{}... ({length} characters)", &text[..60]),
        };
        let (chops, ordinal) = (brief(self.chops.to_string()), brief(self.hydra.ordinal().to_string()));
        error.within(format!(
            "the fight has not ended, but is cut off after chop {chops}, at the ordinal {ordinal}"
        ))
    }

    /// Fights to the end, and gives the number of chops in all.
    ///
    /// # Errors
    /// A limit error, quickly, if that number is too large to write down.
    pub fn finish(&mut self, budget: &Budget) -> Result<BigUint> {
        while let Some((place, branch)) = self.strategy.branch(&self.hydra) {
            budget.poll()?;
            let Fight { hydra, chops, strategy, .. } = &*self;
            let end = |chops| Some((Hydra::default(), chops));
            let leap = match self.regrowth {
                Regrowth::KirbyParis => self.leap(place, &branch, budget)?,
                Regrowth::Copies(copies) => {
                    end(chops + tamer::with_copies(hydra, copies, *strategy, budget)?)
                }
                Regrowth::Heads if strategy.depth == Depth::Deepest => {
                    end(tamer::with_heads_by_levels(hydra, chops.clone(), budget)?)
                }
                Regrowth::Heads => tamer::leap_among_heads(hydra, place, chops, strategy.tie, budget)?,
            };
            match leap {
                Some((_, chops)) if chops.bits() > MAX_BITS => return Err(too_long()),
                Some((hydra, chops)) => (self.hydra, self.chops) = (hydra, chops),
                None => self.step(budget)?,
            }
        }
        Ok(self.chops.clone())
    }

    /// The hydra and the chops once every copy of the chosen branch has gone, if there is a closed form.
    fn leap(&self, place: usize, branch: &Hydra, budget: &Budget) -> Result<Option<(Hydra, BigUint)>> {
        // A deep chop on a late move crowds a node too.
        if self.hydra.branches().any(|(branch, _)| is_crowded(&branch))
            || self.hydra.height() > 2 && self.chops >= HOPELESS.into()
        {
            return Err(too_long());
        }
        let Some((_, copies)) = self.hydra.branches().nth(place) else { return Ok(None) };
        let (one, u, head) = (BigUint::one(), &self.chops + 3u8, self.strategy.head(branch));
        let without = |added: Option<(Hydra, BigUint)>| match added {
            Some((_, count)) if count.bits() > MAX_BITS => Err(too_long()),
            _ => self.hydra.exchange(place, copies, added, budget),
        };
        if head.len() != 1 {
            return head.is_empty().then(|| Ok((without(None)?, &self.chops + copies))).transpose();
        }
        let stump = branch.chop(&head, &one, budget)?;
        let both = self.hydra.exchange(place, &BigUint::ZERO, Some((stump.clone(), one.clone())), budget)?;
        if self.strategy.branch(&both).is_some_and(|(_, chosen)| chosen == *branch) {
            // The copies are chopped in a row, and the chop on move m leaves m + 1 stumps.
            let stumps = copies * (&self.chops + 2u8) + copies * (copies - 1u8) / 2u8;
            return Ok(Some((without(Some((stump, stumps)))?, &self.chops + copies)));
        }
        // Each copy's stumps go before the next copy, at one chop each. That doubles u, the move's number and 2.
        let leaves_heads = self.strategy.depth == Depth::Deepest && *stump.ordinal() == 1.into();
        if !stump.is_dead() && !leaves_heads {
            return Ok(None);
        }
        let doublings = copies.to_u64().filter(|&copies| copies <= MAX_BITS).ok_or_else(too_long)?;
        let last = &u << doublings;
        let heads = leaves_heads
            .then(|| (Hydra::default(), (&last * &last - &u * &u + copies * 2u8 - (&last - &u) * 5u8) / 2u8));
        Ok(Some((without(heads)?, last - 3u8)))
    }
}
