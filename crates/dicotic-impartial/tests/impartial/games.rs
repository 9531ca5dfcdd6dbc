//! Each rule against playing its game out.

use std::collections::HashMap;

use dicotic_base::{Budget, Outcome};
use dicotic_impartial::{Compound, HeapGame, Heaps, Impartial, Nim, Play, Solver, TurningCorners, Wythoff};

fn next_wins<'a>(
    parts: Vec<Heaps<'a>>,
    compound: Compound,
    play: Play,
    memo: &mut HashMap<Vec<Heaps<'a>>, bool>,
) -> bool {
    if let Some(&known) = memo.get(&parts) {
        return known;
    }
    let is_selective = matches!(compound, Compound::Selective | Compound::ShortenedSelective);
    let stops_early = matches!(compound, Compound::Conjunctive | Compound::ShortenedSelective);
    let has_ended = |part: &Heaps| part.options().next().is_none();
    let mut options = vec![Vec::new()];
    for part in &parts {
        let choices: Vec<Heaps> =
            part.options().chain((is_selective || has_ended(part)).then(|| part.clone())).collect();
        options = options
            .iter()
            .flat_map(|start| {
                choices.iter().map(move |choice| [start.clone(), vec![choice.clone()]].concat())
            })
            .collect();
    }
    options.retain(|option| *option != parts && !(stops_early && parts.iter().any(has_ended)));
    let wins = if options.is_empty() {
        play == Play::Misere
    } else {
        options.into_iter().any(|option| !next_wins(option, compound, play, memo))
    };
    memo.insert(parts, wins);
    wins
}

#[test]
fn compounds() {
    use Compound::*;
    let games = ["0.07", "{1,3}", "0.15"].map(|code| code.parse::<HeapGame>().unwrap());
    for compound in [Conjunctive, ContinuedConjunctive, Selective, ShortenedSelective] {
        for play in [Play::Normal, Play::Misere] {
            let (mut solver, mut memo) = (Solver::new(), HashMap::new());
            for sizes in 0..512 {
                let parts: Vec<Heaps> =
                    games.iter().zip(0..).map(|(game, i)| Heaps::new(game, [sizes >> (3 * i) & 7])).collect();
                let outcome = solver.compound_outcome(&parts, compound, play, &Budget::new()).unwrap();
                assert_eq!(
                    outcome == Outcome::Next,
                    next_wins(parts, compound, play, &mut memo),
                    "{compound:?} {play:?} {sizes:o}"
                );
            }
        }
    }
}

#[test]
fn nim() {
    let game: HeapGame = "nim".parse().unwrap();
    for play in [Play::Normal, Play::Misere] {
        let mut memo = HashMap::new();
        let mut wins = |heaps: &[usize]| {
            next_wins(vec![Heaps::new(&game, heaps.iter().copied())], Compound::Selective, play, &mut memo)
        };
        for heaps in (0..216).map(|n| [n % 6, n / 6 % 6, n / 36]) {
            let nim = Nim(heaps.map(Into::into).to_vec());
            assert_eq!(nim.outcome(play) == Outcome::Next, wins(&heaps));
            let moves = (0..3).flat_map(|i| (0..heaps[i]).map(move |left| (i, left)));
            let expected: Vec<_> =
                moves.filter(|&(i, left)| !wins(&[left, heaps[(i + 1) % 3], heaps[(i + 2) % 3]])).collect();
            let found = nim
                .winning_moves(play)
                .into_iter()
                .map(|found| (found.heap, found.leaves.first().map_or(0, |n| n.try_into().unwrap())));
            assert_eq!(found.collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn wythoff_and_turning_corners() {
    let (budget, mut queens, mut coins) = (Budget::new(), Solver::new(), Solver::new());
    for (a, b) in (0..18u64).flat_map(|a| (0..18u64).map(move |b| (a, b))) {
        let queen = Wythoff(a.into(), b.into());
        assert_eq!(queens.winning_moves(&queen, &budget), Ok(queen.winning_moves()));
        assert_eq!(queen.outcome() == Outcome::Previous, queen.winning_moves().is_empty());

        let heads = TurningCorners([(a, b), (2, 3)].into());
        assert_eq!(coins.value(&heads, &budget), Ok(heads.value().into()));
        let turned = heads
            .winning_move(&budget)
            .unwrap()
            .map(|[(a, b), (x, y)]| TurningCorners(&heads.0 ^ &[(a, b), (x, b), (a, y), (x, y)].into()));
        let winners = coins.winning_moves(&heads, &budget).unwrap();
        assert!(turned.map_or(winners.is_empty(), |turned| winners.contains(&turned)));
    }
}

/// Takes a bean, but from `self.1` beans leads back to 5.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Countdown(u32, u32);

impl Impartial for Countdown {
    fn options(&self) -> impl Iterator<Item = Self> {
        if self.0 == self.1 { Some(5) } else { self.0.checked_sub(1) }
            .map(|n| Countdown(n, self.1))
            .into_iter()
    }
}

#[test]
fn a_game_may_be_deep_but_must_end() {
    assert_eq!(Solver::new().value(&Countdown(300_001, u32::MAX), &Budget::new()), Ok(1.into()));
    assert!(
        Solver::new()
            .value(&Countdown(9, 2), &Budget::new())
            .unwrap_err()
            .to_string()
            .contains("earlier position")
    );
}
