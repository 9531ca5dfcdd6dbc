//! Brent's detection of cycles, along the path of a depth-first search.
//!
//! A search that remembers what it has finished, and still descends for ever among finitely many
//! positions, goes round one cycle from some depth on. So it is enough to mark the position at each depth
//! that is a power of two, and to compare those below it with that one.

use dicotic_base::Interrupted;

/// Most searches are shallower than this, and so compare nothing.
const FIRST_MARK: u32 = 64;

pub(crate) struct Trail<'a, P> {
    depth: u32,
    mark: Option<&'a P>,
}

impl<P> Clone for Trail<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Trail<'_, P> {}

impl<'a, P: PartialEq> Trail<'a, P> {
    pub(crate) const START: Trail<'a, P> = Trail { depth: 0, mark: None };

    /// The trail that goes on through `position`.
    #[inline(always)]
    pub(crate) fn through(self, position: &'a P) -> Result<Trail<'a, P>, Interrupted> {
        if self.mark == Some(position) {
            return Err(Interrupted::Cycle);
        }
        let depth = self.depth + 1;
        let is_marked = depth >= FIRST_MARK && depth.is_power_of_two();
        Ok(Trail { depth, mark: if is_marked { Some(position) } else { self.mark } })
    }
}
