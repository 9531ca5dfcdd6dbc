//! Sets of positions that are ultimately periodic in the number of heaps of each size.
//!
//! They are decision diagrams. The sizes are the levels, from 1. A set at some level is the sequence of
//! its slices, which are the sets over the lower levels beside 0, 1, 2, … heaps of that size. Each set
//! is stored once, with its least period, so equal sets have equal handles.

use dicotic_base::{Budget, Interrupted, deep};
use num_integer::lcm;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) type Attempt<T> = Result<T, Interrupted>;
pub(super) type Slices = SmallVec<[Set; 6]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(u32);

impl Set {
    pub(super) const EMPTY: Set = Set(0);
    pub(super) const ALL: Set = Set(1);
    const UNKNOWN: Set = Set(u32::MAX);
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    level: u32,
    /// The slices from this one on repeat for ever.
    preperiod: u32,
    slices: Slices,
}

pub(super) struct Sets {
    nodes: Vec<Node>,
    index: FxHashMap<Node, Set>,
    unions: FxHashMap<(Set, Set), Set>,
    /// For the few sets that are ever shifted, a row with a place for each level.
    shifts: FxHashMap<Set, Box<[Set]>>,
}

impl Sets {
    pub(super) fn new() -> Sets {
        let nodes = vec![Node { level: 0, preperiod: 0, slices: Slices::new() }; 2];
        Sets {
            nodes,
            index: FxHashMap::default(),
            unions: FxHashMap::default(),
            shifts: FxHashMap::default(),
        }
    }

    fn node(&self, set: Set) -> &Node {
        &self.nodes[set.0 as usize]
    }

    /// The preperiod and the period of the slices at a level that is not below the set's own.
    pub(super) fn rhythm(&self, set: Set, level: u32) -> (usize, usize) {
        let node = self.node(set);
        if node.level < level {
            (0, 1)
        } else {
            (node.preperiod as usize, node.slices.len() - node.preperiod as usize)
        }
    }

    pub(super) fn slice(&self, set: Set, level: u32, heaps: usize) -> Set {
        let (node, (preperiod, period)) = (self.node(set), self.rhythm(set, level));
        match node.slices.get(heaps) {
            _ if node.level < level => set,
            Some(&slice) => slice,
            None => node.slices[preperiod + (heaps - preperiod) % period],
        }
    }

    pub(super) fn has_empty_position(&self, mut set: Set) -> bool {
        while let Some(&slice) = self.node(set).slices.first() {
            set = slice;
        }
        set == Set::ALL
    }

    pub(super) fn of_slices(
        &mut self,
        level: u32,
        mut slices: Slices,
        mut preperiod: usize,
        budget: &Budget,
    ) -> Attempt<Set> {
        budget.check()?;
        let cycle = &slices[preperiod..];
        let is_period = |&period: &usize| {
            cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period]
        };
        slices.truncate(preperiod + (1..cycle.len()).find(is_period).unwrap_or(cycle.len()));
        while preperiod > 0 && slices.last() == Some(&slices[preperiod - 1]) {
            slices.pop();
            preperiod -= 1;
        }
        if let [only] = slices[..] {
            return Ok(only);
        }
        let next = u32::try_from(self.nodes.len() + 1)
            .map(|count| count - 1)
            .map_err(|_| Interrupted::Full("the table of sets of positions is full"))?;
        Ok(*self.index.entry(Node { level, preperiod: preperiod as u32, slices }).or_insert_with_key(
            |node| {
                self.nodes.push(node.clone());
                Set(next)
            },
        ))
    }

    pub(super) fn union(&mut self, a: Set, b: Set, budget: &Budget) -> Attempt<Set> {
        let (a, b) = (a.min(b), a.max(b));
        match a {
            Set::ALL => return Ok(a),
            _ if a == b || a == Set::EMPTY => return Ok(b),
            _ if let Some(&known) = self.unions.get(&(a, b)) => return Ok(known),
            _ => {}
        }
        let level = self.node(a).level.max(self.node(b).level);
        let (of_a, of_b) = (self.rhythm(a, level), self.rhythm(b, level));
        let preperiod = of_a.0.max(of_b.0);
        let united = |heaps| self.union(self.slice(a, level, heaps), self.slice(b, level, heaps), budget);
        let slices = deep(|| (0..preperiod + lcm(of_a.1, of_b.1)).map(united).collect::<Attempt<_>>())?;
        let union = self.of_slices(level, slices, preperiod, budget)?;
        self.unions.insert((a, b), union);
        Ok(union)
    }

    /// The positions that one more heap of a level puts in the set. Level 0 is no heap.
    pub(super) fn shift(&mut self, set: Set, heap: u32, budget: &Budget) -> Attempt<Set> {
        let level = self.node(set).level;
        if heap == 0 || level < heap {
            return Ok(set);
        } else if let Some(known) =
            self.shifts.get(&set).map(|row| row[heap as usize - 1]).filter(|&known| known != Set::UNKNOWN)
        {
            return Ok(known);
        }
        let (preperiod, period) = self.rhythm(set, level);
        let shifted = |heaps| match level == heap {
            true => Ok(self.slice(set, level, heaps + 1)),
            false => self.shift(self.slice(set, level, heaps), heap, budget),
        };
        let slices = deep(|| (0..preperiod + period).map(shifted).collect::<Attempt<_>>())?;
        let shift = self.of_slices(level, slices, preperiod, budget)?;
        self.shifts.entry(set).or_insert_with(|| vec![Set::UNKNOWN; level as usize].into())
            [heap as usize - 1] = shift;
        Ok(shift)
    }
}
