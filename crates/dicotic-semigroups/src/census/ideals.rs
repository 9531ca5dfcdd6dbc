//! Counts, whatever their size, the sets of open numbers that are closed under adding L.
//!
//! They are the ideals of an order, in which d is below d + l. Parts of the order that are not linked are counted apart.
//! Within one, a point is either out with all below it, or in with all above.

use super::lower_halves::{Half, Task};

/// A list of masks for each depth of the search.
pub(super) const ROOM: usize = 64 * 65;
/// With up to so many masks, it is quickest to go through every choice of them.
const FEW: usize = 7;

/// The order of one lower half.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub task: &'a Task,
    pub half: &'a Half,
}

impl Order<'_> {
    /// The ideals among these `points`, if none of them both forces and is forced, and they fit a word.
    #[inline(always)]
    pub(super) fn in_two_levels(
        self,
        points: u128,
        room: &mut [u64],
        count: impl Fn(&mut [u64], u64, &mut [u64]) -> u64,
    ) -> Option<u128> {
        // A number forces only those at least the multiplicity above it.
        let multiplicity = self.task.multiplicity;
        let reach = Some((self.task.half() + 1).saturating_sub(multiplicity)).filter(|&reach| reach < 64)?;
        let [lower, forced] = [self.half.elements, points].map(|set| (set >> multiplicity) as u64);
        let (masks, room) = room.split_first_chunk_mut::<64>()?;
        let (mut unread, mut length) = (points as u64 & ((1 << reach) - 1), 0);
        let (mut forcing, mut upper) = (0u64, 0);
        while unread != 0 {
            let mask = lower << unread.trailing_zeros() & forced;
            masks[length % 64] = mask;
            length += usize::from(mask != 0);
            forcing |= u64::from(mask != 0) << unread.trailing_zeros();
            upper |= mask;
            unread &= unread - 1;
        }
        let linked = forcing.count_ones() + upper.count_ones();
        if forcing.unbounded_shr(multiplicity) & upper != 0 || linked > 63 {
            return None;
        }
        Some(u128::from(count(&mut masks[..length], upper, room)) << (points.count_ones() - linked))
    }

    /// The ideals among any `points`, where `again` counts those among fewer.
    #[inline(always)]
    pub(super) fn by_parts(self, mut points: u128, mut again: impl FnMut(u128) -> u128) -> u128 {
        let above = |point: u32| self.half.elements << point;
        let below = |point: u32| self.half.reversed >> (self.task.half() - point);
        let mut product = 1;
        while points != 0 {
            let (mut unread, mut part) = (points & points.wrapping_neg(), 0);
            let (mut pivot, mut most) = (0, 0);
            while unread != 0 {
                let point = unread.trailing_zeros();
                let [up, down] = [above(point) & points, below(point) & points];
                part |= 1 << point;
                unread = (unread | up | down) & !part;
                // The product favours the middle of a chain, whose branches are sooner down to two levels.
                if up.count_ones() * down.count_ones() > most {
                    (pivot, most) = (point, up.count_ones() * down.count_ones());
                }
            }
            points ^= part;
            product *= match part.count_ones() {
                size @ (1 | 2) => u128::from(size + 1),
                _ => again(part & !above(pivot)) + again(part & !below(pivot)),
            };
        }
        product
    }
}

/// For an order of two levels. Each of the `masks` is what one lower point forces among the `upper` points, which hold
/// them all. `again` is this same function.
#[inline(always)]
pub(super) fn of_two_levels(
    masks: &mut [u64],
    upper: u64,
    room: &mut [u64],
    again: impl Fn(&mut [u64], u64, &mut [u64]) -> u64,
) -> u64 {
    let of_two = |left: u64, a: u64, b: u64| [left, left & !a, left & !b, left & !(a | b)];
    let choices = |lefts: [u64; 4]| lefts.iter().map(|left| 1u64 << left.count_ones()).sum::<u64>();
    match *masks {
        [] => return 1 << upper.count_ones(),
        [a] => return (1 << upper.count_ones()) + (1 << (upper & !a).count_ones()),
        [a, b] => return choices(of_two(upper, a, b)),
        [a, b, c] => return choices(of_two(upper, a, b)) + choices(of_two(upper & !c, a, b)),
        [a, b, c, d, ref others @ ..] if masks.len() <= FEW => {
            let mut count = 0;
            for chosen in 0..1u32 << others.len() {
                let forced = others
                    .iter()
                    .zip(0..)
                    .fold(0, |forced, (mask, i)| forced | (mask * u64::from(chosen >> i & 1)));
                for left in of_two(upper & !forced, c, d) {
                    count += choices(of_two(left, a, b));
                }
            }
            return count;
        }
        _ => {}
    }
    // The masks that are linked to the first go to the front.
    let (mut part, mut linked, mut is_growing) = (masks[0], 1, true);
    while std::mem::take(&mut is_growing) {
        let unlinked = linked..masks.len();
        for place in unlinked {
            if masks[place] & part != 0 {
                part |= masks[place];
                masks.swap(place, linked);
                (linked, is_growing) = (linked + 1, true);
            }
        }
    }
    if linked < masks.len() {
        let (near, far) = masks.split_at_mut(linked);
        return again(near, part, room) * again(far, upper & !part, room);
    }
    let pivot = (0..masks.len()).max_by_key(|&place| masks[place].count_ones()).unwrap_or(0);
    masks.swap(0, pivot);
    let (chosen, others) = (masks[0], &mut masks[1..]);
    let (rest, room) = room.split_first_chunk_mut::<64>().expect("there is room for every depth");
    let mut length = 0;
    for mask in others.iter().map(|mask| mask & !chosen) {
        rest[length % 64] = mask;
        length += usize::from(mask != 0);
    }
    (again(&mut rest[..length], upper & !chosen, room) << (others.len() - length))
        + again(others, upper, room)
}

#[cfg(test)]
mod tests {
    use dicotic_base::{Budget, Shard};

    use super::*;
    use crate::census::kernel;

    /// The least point is out, or in with all that it forces.
    fn plain(points: u128, lower: u128) -> u128 {
        if points == 0 {
            return 1;
        }
        let (least, forced) = (points & points.wrapping_neg(), lower << points.trailing_zeros() & points);
        if forced == least {
            2 * plain(points ^ least, lower)
        } else {
            plain(points ^ least, lower) + plain(points ^ forced, lower)
        }
    }

    #[test]
    fn both_kernels_agree_with_the_plain_count() {
        let budget = Budget::new();
        let small = Task::by_frobenius(60..=75, Shard::WHOLE).into_iter().take(1000);
        let wide =
            Task::by_frobenius(137..=138, Shard::WHOLE).into_iter().filter(|task| task.multiplicity > 12);
        for task in small.chain(wide.take(12)) {
            let mut expected = (0, 0);
            let visit = |half: &Half, open| {
                expected = (expected.0 + plain(open, half.elements), expected.1 + 1);
                budget.check()
            };
            task.walk(visit).unwrap();
            assert_eq!(kernel::count_ideals(&task, &budget), Ok(expected));
            assert_eq!(kernel::portable::count_ideals(&task, &budget), Ok(expected));
        }
    }
}
