//! Comparison of stoppers, one pair at a time: G ≥ H if Left survives in G − H, moving second.
//!
//! Endless play is survival, so a pair that comes round again is assumed to hold. A failure is then certain at
//! once, and a success when all that it assumed has succeeded too.

use dicotic_base::{Budget, Result, deep};
use rustc_hash::FxHashMap;

use crate::graph::Vertex;
use crate::stopper::{Compare, Options};

/// A verdict is the place on the trail of the earliest assumption that it rests on, or one of these.
type Verdict = u32;
const HOLDS: Verdict = u32::MAX - 1;
const FAILS: Verdict = u32::MAX;

/// So many lasting verdicts take about 400 MB. Beyond that they are dropped, and found again if need be.
const MOST_KEPT: usize = 14 << 20;

pub(crate) struct Survival<'a> {
    /// The vertices that will be compared again and again.
    pub is_lasting: Vec<bool>,
    /// The verdicts on other pairs, and those on pairs of lasting vertices.
    verdicts: [FxHashMap<[Vertex; 2], Verdict>; 2],
    /// The pairs that are assumed to hold.
    trail: Vec<[Vertex; 2]>,
    budget: &'a Budget,
}

impl<'a> Survival<'a> {
    pub(crate) fn new(size: usize, budget: &'a Budget) -> Self {
        Survival { is_lasting: vec![false; size], verdicts: Default::default(), trail: Vec::new(), budget }
    }

    /// Drops the verdicts that will not be wanted again.
    pub(crate) fn forget(&mut self) {
        let [passing, lasting] = &mut self.verdicts;
        let used = passing.len();
        passing.clear();
        passing.shrink_to(8 * used.max(1 << 10));
        if lasting.len() > MOST_KEPT {
            lasting.clear();
        }
    }

    #[inline]
    fn table(&mut self, [g, h]: [Vertex; 2]) -> &mut FxHashMap<[Vertex; 2], Verdict> {
        &mut self.verdicts[usize::from(self.is_lasting[g as usize] && self.is_lasting[h as usize])]
    }

    #[inline]
    fn moving_second(&mut self, options: &Options, pair @ [g, h]: [Vertex; 2]) -> Result<Verdict> {
        if g == h {
            return Ok(HOLDS);
        }
        match self.table(pair).get(&pair) {
            Some(&known) => Ok(known),
            None => deep(|| self.search(options, pair)),
        }
    }

    fn moving_first(&mut self, options: &Options, [g, h]: [Vertex; 2]) -> Result<Verdict> {
        let in_g = options[g as usize][0].iter().map(|&option| [option, h]);
        let in_h = options[h as usize][1].iter().map(|&option| [g, option]);
        for pair in in_g.chain(in_h) {
            let verdict = self.moving_second(options, pair)?;
            if verdict != FAILS {
                return Ok(verdict);
            }
        }
        Ok(FAILS)
    }

    fn search(&mut self, options: &Options, pair @ [g, h]: [Vertex; 2]) -> Result<Verdict> {
        let budget = self.budget;
        budget.check()?;
        budget.reserve_growth(self.table(pair))?;
        let place = self.trail.len() as Verdict;
        self.trail.push(pair);
        self.table(pair).insert(pair, place);
        let in_g = options[g as usize][1].iter().map(|&option| [option, h]);
        let in_h = options[h as usize][0].iter().map(|&option| [g, option]);
        let mut earliest = place;
        for threat in in_h.chain(in_g) {
            let verdict = self.moving_first(options, threat)?;
            if verdict == FAILS {
                self.settle(place, None);
                self.table(pair).insert(pair, FAILS);
                return Ok(FAILS);
            }
            earliest = earliest.min(verdict);
        }
        if earliest < place {
            return Ok(earliest);
        }
        self.settle(place, Some(HOLDS));
        Ok(HOLDS)
    }

    /// Confirms or withdraws the assumptions from this place on.
    fn settle(&mut self, place: Verdict, verdict: Option<Verdict>) {
        while self.trail.len() > place as usize
            && let Some(pair) = self.trail.pop()
        {
            match verdict {
                Some(verdict) => self.table(pair).insert(pair, verdict),
                None => self.table(pair).remove(&pair),
            };
        }
    }
}

impl Compare for Survival<'_> {
    fn at_least(&mut self, options: &Options, g: Vertex, h: Vertex) -> Result<bool> {
        Ok(self.moving_second(options, [g, h])? != FAILS)
    }
}
