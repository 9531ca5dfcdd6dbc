//! Sign expansions, against the order and the simplicity rule.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ops::Bound::Excluded;

use dicotic_base::Budget;
use dicotic_notation::Style;
use dicotic_surreal::{Dyadic, Ordinal, Run, Signs, Surreal};
use proptest::prelude::*;

use crate::{config, read, sums};

fn form() -> impl Strategy<Value = Surreal> {
    sums(
        &["0", "1", "2", "-1", "-2", "1/2", "1/4", "-3/4", "omega", "omega-1", "1/omega", "-omega"],
        &["1", "2", "3", "1/2", "3/4"],
    )
}

fn runs(x: &Surreal) -> VecDeque<Run> {
    let run = |signs| if let Signs::Run(run) = signs { run } else { panic!("{x} has endless runs") };
    x.signs(&Budget::new()).unwrap().into_iter().map(run).collect()
}

/// The signs that two expansions share, and their order by the next.
fn fork(a: &Surreal, b: &Surreal) -> (Vec<Run>, Ordering) {
    let (a, b) = (runs(a), runs(b));
    let same = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let mut shared: Vec<Run> = a.range(..same).cloned().collect();
    let mut next = [a.get(same), b.get(same)];
    if let [Some(x), Some(y)] = next
        && x.is_plus == y.is_plus
    {
        shared.push(if x.length < y.length { x } else { y }.clone());
        next = if x.length < y.length { [a.get(same + 1), Some(y)] } else { [Some(x), b.get(same + 1)] };
    }
    let [a, b] = next.map(|run| run.map_or(0, |run| if run.is_plus { 1 } else { -1 }));
    (shared, a.cmp(&b))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..config() })]

    #[test]
    fn signs_give_the_order_and_the_simplest_number_between(start in form(), a in form(), b in form()) {
        let (a, b) = (&start + &a, &start + &b);
        let (shared, order) = fork(&a, &b);
        prop_assert_eq!(order, a.cmp(&b));
        let (low, high) = ((&a).min(&b), (&a).max(&b));
        if let Some(x) = Surreal::simplest_in(Excluded(low), Excluded(high), &Budget::new()).unwrap() {
            prop_assert!(*low < x && x < *high);
            // Whatever comes before x in the tree is outside the interval.
            let (own, below, above) = (runs(&x), fork(&x, low).0, fork(&x, high).0);
            let is_whole = |part: &[Run], of: &Surreal| runs(of) == part;
            prop_assert!(own == shared || own == below || own == above || is_whole(&below, low) || is_whole(&above, high), "{}", x);
            if !is_whole(&shared, low) && !is_whole(&shared, high) {
                prop_assert_eq!(own, shared);
            }
        }
    }

    #[test]
    fn a_cut_closes_in_on_its_number(x in form()) {
        let budget = Budget::new();
        let cut = x.to_cut(Style::Ascii, &budget).unwrap();
        for (side, order) in cut.trim_matches(['{', '}']).split('|').zip([Ordering::Less, Ordering::Greater]) {
            for option in side.split(',').map(str::trim).filter(|text| !["", "..."].contains(text)).map(read) {
                prop_assert_eq!(option.cmp(&x), order, "{}", cut);
            }
        }
        // Between the options shown, the simplest number is x or an ancestor of x.
        let shown = read(&cut.replace(", ...", ""));
        prop_assert_eq!(runs(&shown), fork(&shown, &x).0, "{}", cut);
        if !cut.contains("...") {
            prop_assert_eq!(read(&cut), x);
        }
    }
}

#[test]
fn dyadics_have_the_signs_and_simplest_numbers_of_their_tree() {
    let (budget, numbers) = (Budget::new(), Dyadic::born_by(5).unwrap());
    for a in &numbers {
        let length = runs(&a.into()).iter().map(|run| run.length.to_finite().unwrap()).sum();
        assert_eq!(a.birthday(), length);
        for b in &numbers {
            let simplest = Surreal::simplest_in(Excluded(&a.into()), Excluded(&b.into()), &budget).unwrap();
            assert_eq!(simplest, Dyadic::simplest_between(Some(a), Some(b)).as_ref().map(Surreal::from));
        }
    }
}

#[test]
fn the_books_examples() {
    let budget = Budget::new();
    for (x, cut) in [
        ("1/3", "{1/4, 5/16, 21/64, ... | 1/2, 3/8, 11/32, ...}"),
        ("omega", "{0, 1, 2, ... |}"),
        ("omega+1", "{omega |}"),
        ("omega/2", "{0, 1, 2, ... | omega, omega-1, omega-2, ...}"),
        ("1/omega", "{0 | 1, 1/2, 1/4, ...}"),
        ("sqrt(omega)", "{0, 1, 2, ... | omega, omega/2, omega/4, ...}"),
        ("omega^omega", "{1, omega, omega^2, ... |}"),
    ] {
        assert_eq!(read(x).to_cut(Style::Ascii, &budget).unwrap(), cut);
    }
    for (cut, x) in [
        ("{omega|omega*2}", "omega+1"),
        ("{0|1/omega}", "1/(omega*2)"),
        ("{1/3|1/3+1/omega}", "1/3+1/(omega*2)"),
        ("{1/(omega-1)|1/2}", "1/4"),
        ("{1|1+1/omega^2}", "1+1/(omega^2*2)"),
    ] {
        assert_eq!(read(cut), read(x));
    }
    for (x, day) in [
        ("1/3+1/omega", "omega+1"),
        ("omega^(1/3)", "omega^omega"),
        ("omega/3+1", "omega^2+1"),
        ("omega+1/10^30", "omega*2"),
    ] {
        assert_eq!(read(x).birthday(&budget), day.parse::<Ordinal>(), "{x}");
    }
}
