//! The inner loops of the censuses, compiled for the processor at hand.

#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "instructions that are chosen at run time"))]

use dicotic_base::{Budget, Interrupted};

use super::closed_sets::{self, Choices, Tally};
use super::ideals::{self, Order};
use super::lower_halves::Task;

#[cfg(target_arch = "x86_64")]
fn has_bit_instructions() -> bool {
    is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2")
}

/// The counts, compiled for some features. They call each other, so each needs a name of its own.
macro_rules! counts {
    ($(#[$features:meta])?) => {
        $(#[$features])?
        pub(in crate::census) fn count_ideals(task: &Task, budget: &Budget) -> Result<(u128, u64), Interrupted> {
            let (mut semigroups, mut halves, mut room) = (0, 0, vec![0; ideals::ROOM]);
            task.walk(
                #[inline(always)]
                |half, open| {
                    semigroups += any(open, Order { task, half }, &mut room);
                    halves += 1;
                    budget.check()
                },
            )?;
            Ok((semigroups, halves))
        }

        $(#[$features])?
        fn any(points: u128, order: Order, room: &mut [u64]) -> u128 {
            match order.in_two_levels(points, room, |masks, upper, room| levels(masks, upper, room)) {
                Some(count) => count,
                None => order.by_parts(points, |points| any(points, order, room)),
            }
        }

        $(#[$features])?
        fn levels(masks: &mut [u64], upper: u64, room: &mut [u64]) -> u64 {
            ideals::of_two_levels(masks, upper, room, |masks, upper, room| levels(masks, upper, room))
        }

        $(#[$features])?
        pub(super) fn count_by_genus(
            task: &Task,
            tally: &mut Tally,
            room: &mut [u64],
            budget: &Budget,
        ) -> Result<(), Interrupted> {
            let shape = [task.frobenius / 2 + 1, task.multiplicity, task.half()];
            task.walk(
                #[inline(always)]
                |half, open| {
                    tally.add_closed_sets(shape, half.elements, open, room, |tally, choices, masks, room| {
                        branch(tally, choices, masks, room);
                    });
                    budget.check()
                },
            )
        }

        $(#[$features])?
        pub(in crate::census) fn branch(tally: &mut Tally, choices: Choices, masks: &[u64], room: &mut [u64]) {
            closed_sets::branch(tally, choices, masks, room, |tally, choices, masks, room| {
                branch(tally, choices, masks, room);
            });
        }
    };
}

pub(super) mod portable {
    use super::*;
    counts!();
}

#[cfg(target_arch = "x86_64")]
mod popcnt {
    use super::*;
    counts!(#[target_feature(enable = "popcnt,bmi1,bmi2")]);
}

/// The semigroups and the lower halves of one task of a census by Frobenius number.
pub(super) fn count_ideals(task: &Task, budget: &Budget) -> Result<(u128, u64), Interrupted> {
    #[cfg(target_arch = "x86_64")]
    if has_bit_instructions() {
        // SAFETY: the processor has the features that the function enables.
        return unsafe { popcnt::count_ideals(task, budget) };
    }
    portable::count_ideals(task, budget)
}

/// Adds one task of a census by genus to the tally.
pub(super) fn count_by_genus(
    task: &Task,
    tally: &mut Tally,
    room: &mut [u64],
    budget: &Budget,
) -> Result<(), Interrupted> {
    #[cfg(target_arch = "x86_64")]
    if has_bit_instructions() {
        // SAFETY: the processor has the features that the function enables.
        return unsafe { popcnt::count_by_genus(task, tally, room, budget) };
    }
    portable::count_by_genus(task, tally, room, budget)
}
