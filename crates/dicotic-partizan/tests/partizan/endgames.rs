//! Where to play in a sum, against the stops of the sum once it is added up.

use dicotic_partizan::endgame::{Endgame, Strategy};
use dicotic_partizan::{Budget, Dyadic, Game, GeneralThermograph, Player, Term, Trajectory};
use fastrand::Rng;

fn hot(rng: &mut Rng, depth: u32, centre: i64) -> Game {
    if depth == 0 || rng.u8(..5) == 0 {
        return Game::from(Dyadic::new(centre, 1))
            + [Game::ZERO, Game::ZERO, Game::STAR, Game::UP][rng.usize(..4)];
    }
    let mut side = |sign: i64| {
        let shifts = Vec::from_iter((0..rng.u8(1..3)).map(|_| sign * rng.i64(0..9)));
        Vec::from_iter(shifts.into_iter().map(|shift| hot(rng, depth - 1, centre + shift)))
    };
    Game::from_options(side(1), side(-1))
}

fn term(games: &[Game]) -> Term {
    games.iter().map(|&game| Term::from(game)).reduce(|sum, next| sum + next).unwrap()
}

#[test]
fn the_best_moves_are_those_with_the_best_stop() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::new());
    for _ in 0..200 {
        let games = Vec::from_iter((0..rng.u8(1..5)).map(|_| hot(&mut rng, 2, 0)));
        let total: Game = games.iter().copied().sum();
        let mut endgame = Endgame::new(&term(&games), &budget).unwrap();
        for player in Player::BOTH {
            assert_eq!(endgame.score(player, player), Ok(total.stop(player)), "{games:?}");
            let mut moves = Vec::new();
            for (&game, summand) in games.iter().zip(1..) {
                let rest = total - game;
                moves.extend(
                    game.options(player)
                        .map(|to| (summand, format!("to {to}"), (rest + to).stop(player.opponent()))),
                );
            }
            let best = moves.iter().map(|one| player.signed(one.2.clone())).max();
            moves.retain(|one| Some(player.signed(one.2.clone())) == best);
            let found =
                endgame.best_moves(player).unwrap().into_iter().map(|it| (it.summand, it.name, it.score));
            assert_eq!(Vec::from_iter(found), moves, "{games:?}");
        }
    }
}

#[test]
fn sentestrat_and_thermostrat_secure_the_mean() {
    let (mut rng, budget) = (Rng::with_seed(2), Budget::new());
    let mut losers = Vec::new();
    for _ in 0..150 {
        let mut games = Vec::from_iter((0..3).map(|_| hot(&mut rng, 3, 0)));
        games.push("+-1".parse().unwrap());
        let mean = term(&games).mean(&budget).unwrap();
        let mut endgame = Endgame::new(&term(&games), &budget).unwrap();
        for (player, strategy) in
            Player::BOTH.into_iter().flat_map(|player| Strategy::ALL.map(|it| (player, it)))
        {
            let perfect = endgame.score(player, player).unwrap();
            let trial = endgame.trial(strategy, player).unwrap().unwrap();
            let whole_loss = trial.whole_loss.unwrap();
            assert!(Dyadic::ZERO <= trial.loss && trial.loss <= whole_loss, "{games:?}");
            assert!(
                strategy == Strategy::Hotstrat || whole_loss <= player.signed(&perfect - &mean),
                "{strategy} {games:?}"
            );
            losers.extend((trial.loss > Dyadic::ZERO).then_some(strategy));
        }
    }
    assert!(Strategy::ALL.iter().all(|strategy| losers.contains(strategy)));
}

#[test]
fn scaffolds_with_no_cycle_give_the_usual_thermograph() {
    fn walls(game: Game, budget: &Budget) -> [Trajectory; 2] {
        let scaffold = |player: Player| {
            let options =
                game.options(player).map(|option| walls(option, budget)[player.opponent() as usize].clone());
            let none = Trajectory::infinite(player.opponent());
            options.fold(none, |best, wall| best.better(&wall, player, budget).unwrap()).taxed(player)
        };
        Trajectory::walls(Player::BOTH.map(scaffold).each_ref(), budget).unwrap()
    }
    let (mut rng, budget) = (Rng::with_seed(3), Budget::new());
    for _ in 0..200 {
        let game = hot(&mut rng, 3, 0);
        let general = GeneralThermograph::new(walls(game, &budget), &budget).unwrap();
        assert_eq!(general, GeneralThermograph::of_game(game, &budget).ok(), "{game}");
    }
}
