//! Sequences and periods, against the recurrence.

use dicotic_base::{Budget, ErrorKind};
use dicotic_impartial::{HeapGame, Heaps, Sequence, Solver};
use num_bigint::BigUint;

/// The nim values of an octal game, from its digits.
fn plain(digits: &[usize], count: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..count {
        let mut seen = [false; 1024];
        for (digit, rest) in digits.iter().zip((0..=heap).rev()) {
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest] as usize] = true;
            }
            (1..=rest / 2)
                .filter(|_| digit & 4 != 0)
                .for_each(|part| seen[(values[part] ^ values[rest - part]) as usize] = true);
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u32);
    }
    values
}

#[test]
fn sparse_space_and_proved_periods_agree_with_the_recurrence_for_every_short_code() {
    for code in 0..1024 {
        let digits = [code >> 9 << 2, code >> 6 & 7, code >> 3 & 7, code & 7];
        let text = format!("{}.{:03o}", digits[0], code & 511);
        assert_eq!(
            Sequence::new(text.parse().unwrap()).values(500, &Budget::new()).unwrap().collect::<Vec<_>>(),
            plain(&digits, 500),
            "{text}"
        );
    }
    for (text, digits) in [("0.127", &[0, 1, 2, 7][..]), ("0.354", &[0, 3, 5, 4])] {
        assert_eq!(
            Sequence::new(text.parse().unwrap()).values(20_000, &Budget::new()).unwrap().collect::<Vec<_>>(),
            plain(digits, 20_000)
        );
    }
}

#[test]
fn a_period_is_proved_only_with_its_window() {
    let period = |code: &str, heaps| {
        let period = Sequence::new(code.parse().unwrap()).find_period(Some(heaps), &Budget::new()).unwrap();
        period.map(|period| (period.preperiod, period.length, period.is_proved))
    };
    assert_eq!(period("kayles", 2 * (71 + 12) + 2), Some((71, 12, true)));
    assert_eq!(period("kayles", 2 * (71 + 12) + 1), Some((71, 12, false)));
    assert_eq!(period("Dawson's Kayles", 1000), Some((53, 34, true)));
    assert_eq!(period("{1,3,4}", 100), Some((0, 7, true)));
    assert_eq!(period("{100}", 90), Some((0, 1, false)));
    assert_eq!(period("officers", 5000), None);
}

#[test]
fn winning_moves_are_those_of_the_search() {
    let budget = Budget::new();
    for game in ["0.77", "4.12", "grundy", "nim", "2,5", "0.15"].map(|code| code.parse::<HeapGame>().unwrap())
    {
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        let (mut solver, mut sequence) = (Solver::new(), Sequence::new(game.clone()));
        for (a, b) in (0..12).flat_map(|a| (12..220).step_by(7).map(move |b| (a, b))) {
            let moves = sequence.winning_moves(&[a, b].map(BigUint::from), usize::MAX, &budget).unwrap();
            let after = |winner: dicotic_impartial::HeapMove| {
                Heaps::new(
                    &game,
                    winner.leaves.iter().map(|n| n.try_into().unwrap()).chain([[b, a][winner.heap]]),
                )
            };
            let expected = solver.winning_moves(&Heaps::new(&game, [a, b]), &budget).unwrap();
            assert_eq!(moves.into_iter().map(after).collect::<Vec<_>>(), expected, "{game} {a} {b}");
        }
    }
}

#[test]
fn a_malformed_code_is_refused_at_its_fault() {
    assert_eq!(" 0.7G".parse::<HeapGame>().unwrap_err().span(), Some(4..5));
    for code in ["", ".", "1.7", "0.7.7", "{1,x}", "77"] {
        assert_eq!(code.parse::<HeapGame>().unwrap_err().kind(), ErrorKind::Syntax, "{code}");
    }
}

/// Straight from the digits, of which `tail` repeat.
fn plain_values(digits: &[usize], tail: &[usize], count: usize) -> Vec<u32> {
    let mut values = vec![0];
    for heap in 1..count {
        let mut options = std::collections::BTreeSet::new();
        for (taken, digit) in digits.iter().chain(tail.iter().cycle()).enumerate().take(heap + 1) {
            let rest = heap - taken;
            for a in 0..=rest {
                for b in 0..=rest - a {
                    let parts = [a, b, rest - a - b];
                    if digit >> parts.iter().filter(|&&part| part > 0).count() & 1 == 1 {
                        options.insert(parts.iter().fold(0, |sum, &part| sum ^ values[part]));
                    }
                }
            }
        }
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    values
}

#[test]
fn hexadecimal_and_repeating_codes_agree_with_their_definition() {
    let budget = Budget::new();
    let mut proved = 0;
    for number in (0..1usize << 16).step_by(397) {
        let digits = [[0, 0, 4, 8, 12][number % 5], number & 15, number >> 4 & 15];
        let tail = &[number >> 8 & 15, number >> 12][..number % 3];
        let text = |digits: &[usize]| String::from_iter(digits.iter().map(|digit| format!("{digit:X}")));
        let code = format!("{:X}.{}({})", digits[0], text(&digits[1..]), text(tail)).replace("()", "");
        let game: HeapGame = code.parse().unwrap();
        assert_eq!(game.to_string().parse::<HeapGame>().as_ref(), Ok(&game), "{code}");
        let mut sequence = Sequence::new(game.clone());
        // Past a proved period the values are not computed, so this tests the theorem too.
        let values: Vec<u32> = sequence.values(70, &budget).unwrap().collect();
        assert_eq!(values, plain_values(&digits, tail, 70), "{code}");
        proved += usize::from(sequence.computed() < 70);
        let value = |left: [usize; 3]| left.iter().fold(0, |sum, &part| sum ^ values[part]);
        let winners = sequence.winning_moves(&[20u8.into()], 1000, &budget).unwrap();
        assert_eq!(winners.len(), game.remainders(20).filter(|&left| value(left) == 0).count(), "{code}");
        assert_eq!(winners.is_empty(), values[20] == 0, "{code}");
    }
    assert!(proved > 5, "{proved}");
}

#[test]
fn the_period_of_a_code_that_does_not_end_is_a_conjecture() {
    let period = Sequence::new("0.1(07)".parse().unwrap()).find_period(Some(200), &Budget::new()).unwrap();
    assert_eq!(period.map(|period| (period.length, period.is_proved)), Some((2, false)));
    assert_eq!("0.(3)".parse::<HeapGame>(), "nim".parse());
    for malformed in ["0.(", "0.()", "0.(1)2", "0.G", "0.1((2))"] {
        assert!(malformed.parse::<HeapGame>().is_err(), "{malformed}");
    }
}
