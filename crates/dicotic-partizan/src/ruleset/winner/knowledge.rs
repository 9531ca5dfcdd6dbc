//! What the table knows of a state G: who wins G + *n, for some n.
//!
//! A partizan search asks only about n = 0. The mover loses for at most one n, so that one says all.

/// The mover's wins are kept for heaps below this. A larger one is soon found again, from its options.
const WON_BITS: u32 = 12;
const LOST_BITS: u32 = 16;
const COST_SHIFT: u32 = WON_BITS + LOST_BITS;
const MOST_COST: u64 = 31;
const BUSY: u64 = 1 << (Knowledge::BITS - 1);

/// From the lowest bit: the heaps that are won; one more than the heap that is lost, or 0; the logarithm of
/// the work that showed it; and whether a thread is searching the state now.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Knowledge(pub u64);

impl Knowledge {
    pub(super) const BITS: u32 = COST_SHIFT + 6;

    /// Whether the mover wins beside a heap of this size.
    #[inline(always)]
    pub(super) fn wins(self, heap: u32) -> Option<bool> {
        match (self.0 >> WON_BITS) as u16 {
            0 => (heap < WON_BITS && self.0 >> heap & 1 == 1).then_some(true),
            lost => Some(u32::from(lost - 1) != heap),
        }
    }

    #[inline(always)]
    pub(super) fn cost(self) -> u64 {
        self.0 >> COST_SHIFT & MOST_COST
    }

    #[inline(always)]
    pub(super) fn is_busy(self) -> bool {
        self.0 & BUSY != 0
    }

    #[inline(always)]
    pub(super) fn busy(self) -> Knowledge {
        Knowledge(self.0 | BUSY)
    }

    pub(super) fn idle(self) -> Knowledge {
        Knowledge(self.0 & !BUSY)
    }

    /// With the result of a search of so many nodes, which has ended.
    #[inline(always)]
    pub(super) fn with(self, heap: u32, wins: bool, nodes: u64) -> Knowledge {
        let result = match wins {
            true if heap < WON_BITS => 1 << heap,
            false if heap < (1 << LOST_BITS) - 1 => u64::from(heap + 1) << WON_BITS,
            _ => 0,
        };
        let cost = u64::from(nodes.ilog2() + 1).clamp(self.cost(), MOST_COST);
        Knowledge(self.0 & ((1 << COST_SHIFT) - 1) | result | cost << COST_SHIFT)
    }
}
