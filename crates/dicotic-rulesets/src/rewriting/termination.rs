//! A proof that no play returns to a position.
//!
//! Round a cycle, any measure of the board ends as it began. So if no rule raises a measure, the rules that
//! always lower it are in no cycle, and can be set aside. The measures are the number of squares of a kind and,
//! where that is constant, the sum of their rows or of their columns.

use std::ops::RangeInclusive;

use super::rule::{ANY, Rule, Square};

/// What a square of the kind adds to a measure.
type Weight = fn(&Square) -> i64;

const COUNT: Weight = |_| 1;
const MOMENTS: [Weight; 2] = [|square| square.row as i64, |square| square.column as i64];

/// The least and the most that a move changes a measure by. A wildcard may or may not have been of the kind.
fn change(rule: &Rule, kind: u8, weight: Weight) -> RangeInclusive<i64> {
    let mut least = 0;
    let mut most = 0;
    for square in rule.squares().filter(|square| square.after != ANY) {
        let gained = i64::from(square.after == kind);
        least += weight(&square) * (gained - i64::from(square.before == kind || square.before == ANY));
        most += weight(&square) * (gained - i64::from(square.before == kind));
    }
    least..=most
}

fn set_aside(rules: &mut Vec<&Rule>, kind: u8, weight: Weight) {
    let change = |rule: &Rule| change(rule, kind, weight);
    if rules.iter().all(|rule| *change(rule).end() <= 0) {
        rules.retain(|rule| *change(rule).end() == 0);
    } else if rules.iter().all(|rule| *change(rule).start() >= 0) {
        rules.retain(|rule| *change(rule).start() == 0);
    }
}

/// Whether the proof succeeds for these rules, which name these kinds.
pub(super) fn is_proved(mut rules: Vec<&Rule>, kinds: &[u8]) -> bool {
    loop {
        let before = rules.len();
        for &kind in kinds {
            set_aside(&mut rules, kind, COUNT);
            if rules.iter().all(|rule| change(rule, kind, COUNT) == (0..=0)) {
                MOMENTS.into_iter().for_each(|moment| set_aside(&mut rules, kind, moment));
            }
        }
        if rules.len() == before {
            return rules.is_empty();
        }
    }
}
