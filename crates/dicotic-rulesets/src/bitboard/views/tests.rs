//! The static test and the skipped moves, against who really wins beside any number of spare moves.

use std::collections::HashMap;

use dicotic_base::Player;
use dicotic_partizan::Ruleset;
use proptest::prelude::*;

use super::Views;

/// Bit `EVEN + n` stands for n spare moves of Left's.
const EVEN: i32 = 16;

/// For Left and for Right, the spare moves beside which they win moving first, from the same of their options.
fn wins(empty: u64, columns: u32, mut after: impl FnMut(u64) -> [u32; 2]) -> [u32; 2] {
    let mut wins = [0; 2];
    for square in (0..48).take_while(|square| empty >> square != 0) {
        let standing = 1 << square | 1 << (square + columns);
        let lying = 3 << square;
        if empty & standing == standing {
            wins[0] |= !after(empty ^ standing)[1];
        }
        if empty & lying == lying && (square + 1) % columns != 0 {
            wins[1] |= !after(empty ^ lying)[0];
        }
    }
    wins[0] |= !wins[1] >> EVEN << (EVEN + 1);
    wins[1] |= !wins[0] << (31 - EVEN) >> (32 - EVEN);
    wins
}

fn squares(empty: u64, columns: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..48)
        .take_while(move |square| empty >> square != 0)
        .filter(move |square| empty >> square & 1 == 1)
        .map(move |square| (square / columns, square % columns))
}

/// Gives how many of the two players' closest questions the test settles.
fn check(views: &Views, empty: u64, columns: u32, mut truth: impl FnMut(u64) -> [u32; 2]) -> usize {
    let sets = views.sets(squares(empty, columns));
    let mut settled = 0;
    for player in Player::BOTH {
        let wins = truth(empty)[player as usize];
        let needs = (-EVEN + 1..EVEN).find(|&spare| wins >> (EVEN + player.signed(spare)) & 1 == 1).unwrap();
        let [short, enough] = [needs - 1, needs].map(|spare| views.verdict(&sets, player, spare..=spare));
        assert!(
            short != Some(true) && enough != Some(false),
            "{empty:x} in {columns} columns, {player} first"
        );
        settled += usize::from(short.is_some()) + usize::from(enough.is_some());

        let mut has_win = needs > 0
            && truth(empty)[player.opponent() as usize] >> (EVEN + player.signed(needs - 1)) & 1 == 0;
        views.options(&sets, player, |[_, upright]| {
            let row = |row: u32| {
                ((upright >> (row * (columns + 1))) as u64 & ((1 << columns) - 1)) << (row * columns)
            };
            let option = truth((0..views.views[1].rows).map(row).sum());
            has_win |= option[player.opponent() as usize] >> (EVEN + player.signed(needs)) & 1 == 0;
        });
        assert!(has_win, "{player}'s winning move is skipped on {empty:x} in {columns} columns");
    }
    settled
}

#[test]
fn they_hold_on_every_board_of_4_by_5() {
    let views = Views::new(4, 5).unwrap();
    let mut truth: Vec<[u32; 2]> = Vec::new();
    let mut settled = 0;
    for empty in 0..1 << 20 {
        truth.push(wins(empty, 5, |option| truth[option as usize]));
        settled += check(&views, empty, 5, |board| truth[board as usize]);
    }
    assert!(settled > 1 << 20, "only {settled} were settled");
}

fn remembered(empty: u64, columns: u32, known: &mut HashMap<u64, [u32; 2]>) -> [u32; 2] {
    if let Some(&wins) = known.get(&empty) {
        return wins;
    }
    let wins = wins(empty, columns, |option| remembered(option, columns, known));
    *known.entry(empty).or_insert(wins)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(3), cases: 12, failure_persistence: None, ..Default::default() })]

    #[test]
    fn they_hold_throughout_larger_boards(columns in 3u32..9, blocked in prop::collection::vec(0u32..42, 22)) {
        let rows = 42 / columns;
        let mut empty = (1u64 << (rows * columns)) - 1;
        for square in blocked.into_iter().chain(0..42) {
            if empty.count_ones() > 24 {
                empty &= !(1 << square);
            }
        }
        let mut known = HashMap::new();
        remembered(empty, columns, &mut known);
        let views = Views::new(rows, columns).unwrap();
        known.keys().for_each(|&board| _ = check(&views, board, columns, |board| known[&board]));
    }
}
