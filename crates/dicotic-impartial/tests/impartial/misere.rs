use std::collections::HashMap;

use dicotic_base::{Budget, Outcome};
use dicotic_impartial::HeapGame;
use dicotic_impartial::misere::{Form, Quotient, solve};
use num_bigint::BigUint;

/// From the definition: the previous player wins if there is a move, and none is to a P-position.
fn is_p(game: &HeapGame, mut heaps: Vec<usize>, memo: &mut HashMap<Vec<usize>, bool>) -> bool {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&known) = memo.get(&heaps) {
        return known;
    }
    let options = options(game, &heaps);
    let answer = !options.is_empty() && !options.into_iter().any(|option| is_p(game, option, memo));
    *memo.entry(heaps).or_insert(answer)
}

fn options(game: &HeapGame, heaps: &[usize]) -> Vec<Vec<usize>> {
    (0..heaps.len())
        .flat_map(|i| {
            game.remainders(heaps[i]).map(move |left| [&heaps[..i], &left, &heaps[i + 1..]].concat())
        })
        .collect()
}

fn big(heaps: &[usize]) -> Vec<BigUint> {
    heaps.iter().map(|&heap| heap.into()).collect()
}

#[test]
fn quotients_searches_and_forms_agree_with_plain_play() {
    let budget = Budget::new();
    let codes = (1..64)
        .map(|code| format!("0.{code:02o}"))
        .chain(["nim", "grundy", "4.7", "0.123", "0.007", "2,5,6"].map(String::from));
    for game in codes.map(|code| code.parse::<HeapGame>().unwrap()) {
        let (quotient, mut memo) = (Quotient::partial(&game, Some(9), &budget).unwrap(), HashMap::new());
        let top = if quotient.period().is_some() { 14 } else { quotient.last_heap() };
        for seed in 0..40usize {
            let heaps: Vec<usize> =
                (0..seed % 6).map(|i| (seed * 7919 + i * i * 104_729 + i * seed) % (top + 1)).collect();
            let wanted =
                if is_p(&game, heaps.clone(), &mut memo) { Outcome::Previous } else { Outcome::Next };
            let winners = options(&game, &heaps)
                .into_iter()
                .filter(|option| is_p(&game, option.clone(), &mut memo))
                .count();
            let (outcome, moves) = solve(&game, &big(&heaps), 999, &budget).unwrap();
            assert_eq!((outcome, moves.len()), (wanted, winners), "{game} {heaps:?}");
            assert_eq!(quotient.outcome(&big(&heaps)), Ok(wanted), "{game} {heaps:?}");
            assert_eq!(quotient.winning_moves(&big(&heaps), 999, &budget), Ok(moves), "{game} {heaps:?}");
            if heaps.len() <= 3 {
                let forms = heaps.iter().map(|&heap| Form::of_heap(&game, heap, &budget).unwrap());
                assert_eq!(
                    forms.fold(Form::new([]), |sum, form| sum.try_add(form, &budget).unwrap()).outcome(),
                    wanted
                );
            }
        }
    }
}

#[test]
fn published_quotients() {
    let budget = Budget::new();
    for (code, last, order, p_portion, period) in [
        ("0.123", None, 20, 5, Some(5)),
        ("0.75", None, 8, 2, Some(2)),
        ("0.77", None, 40, 9, Some(12)),
        ("0.07", Some(29), 176, 28, None),
    ] {
        let quotient = Quotient::of(&code.parse().unwrap(), last, &budget).unwrap();
        let found = (
            quotient.monoid().order(),
            quotient.monoid().p_portion().len(),
            quotient.period().map(|period| period.length),
        );
        assert_eq!(found, (order, p_portion, period), "{code}");
    }
    let nim = Quotient::of(&"nim".parse().unwrap(), Some(3), &budget).unwrap();
    assert_eq!(
        nim.monoid().relations(),
        [("a^2", "1"), ("b^3", "b")].map(|(a, b)| (a.to_owned(), b.to_owned()))
    );
    assert!(nim.outcome(&big(&[4])).is_err());
}

#[test]
fn a_winning_move_in_vast_heaps_leaves_none() {
    let (game, budget) = ("0.75".parse().unwrap(), Budget::new());
    let heaps = [BigUint::from(10u8).pow(30), 7u8.into()];
    let (outcome, moves) = solve(&game, &heaps, 3, &budget).unwrap();
    // The period is 2, so a small even heap has as many winning moves.
    let plain = options(&game, &[20, 7])
        .into_iter()
        .filter(|option| is_p(&game, option.clone(), &mut HashMap::new()));
    assert_eq!((outcome, moves.len()), (Outcome::Next, plain.count()));
    for winner in moves {
        let after = [&winner.leaves[..], &heaps[1 - winner.heap..][..1]].concat();
        assert_eq!(solve(&game, &after, 3, &budget), Ok((Outcome::Previous, Vec::new())));
    }
}

#[test]
fn forms_by_day_4_are_counted_told_apart_and_read_back() {
    let budget = Budget::new();
    assert_eq!([0, 1, 2, 3, 4].map(|day| Form::born_by(day).unwrap().len()), [1, 2, 3, 5, 22]);
    let vast = Form::of_heap(&"kayles".parse().unwrap(), 14, &budget).unwrap();
    for form in Form::born_by(4).unwrap().into_iter().chain([vast]) {
        assert_eq!(form.to_text(&budget).unwrap().parse(), Ok(form));
    }
    let read = |text: &str| text.parse::<Form>().unwrap();
    assert_eq!([read("*+*"), read("{*}"), read("{0,*,*4}")], [read("0"), read("0"), read("*2")]);
    assert_ne!(read("*2+*2"), read("0"));
    assert!(read("*2+*2").is_tame() && read("{*2}").is_tame() && !read("{{*2},0}").is_tame());
}

#[test]
fn the_genus_is_the_misere_value_beside_copies_of_star_two() {
    let budget = Budget::new();
    let heap = |size| Form::of_heap(&"nim".parse().unwrap(), size as usize, &budget).unwrap();
    for size in 0..9 {
        let mut sum = Form::of_heap(&"kayles".parse().unwrap(), size, &budget).unwrap();
        let values = sum.genus().misere_values();
        for &value in values.iter().chain(&values[values.len() - 2..]) {
            assert_eq!(sum.genus().misere_values()[0], value);
            sum = sum.try_add(heap(2u32), &budget).unwrap();
        }
    }
}
