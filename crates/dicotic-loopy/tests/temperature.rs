//! Thermographs of loopy games, against those of the short games that close in on them.

use dicotic_loopy::{Budget, Dyadic, ErrorKind, Game, Graph, Loopy, Player};

fn rated(text: &str) -> dicotic_loopy::Result<(String, bool)> {
    let rating = text.parse::<Loopy>()?.rating(&Budget::new())?;
    Ok((
        format!("{} {}", rating.thermograph.mean(), rating.thermograph.temperature()),
        rating.is_by_convention,
    ))
}

#[test]
fn some_loopy_games_have_a_mean_and_others_none() {
    for (text, expected) in [
        ("{2|over}", "1 1"),
        ("over", "0 0"),
        ("{0||0|off}", "0 0"),
        ("over & under", "0 0"),
        ("1/2", "1/2 -1/2"),
    ] {
        assert_eq!(rated(text), Ok((expected.to_owned(), false)), "{text}");
    }
    assert_eq!(rated("a{{1|a}|0}"), Ok(("1/3 1/3".to_owned(), true)));
    for text in ["on", "dud", "{on|0}", "{on|off}", "1 & 0"] {
        assert_eq!(rated(text).unwrap_err().kind(), ErrorKind::Domain, "{text}");
    }
}

#[test]
fn walls_are_the_limits_of_sidling() {
    const LOOPY: u32 = 4;
    const SIZE: u32 = LOOPY + 7;
    let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::new());
    let mut tried = 0;
    while tried < 60 {
        // After the loopy vertices come the integers from -3 to 3.
        let mut edges = Vec::from_iter(
            (1..=3).flat_map(|n| [(7 + n, 6 + n, Player::Left), (7 - n, 8 - n, Player::Right)]),
        );
        for (from, player) in (0..LOOPY).flat_map(|from| Player::BOTH.map(|player| (from, player))) {
            edges.push((
                from,
                if rng.bool() { rng.u32(..LOOPY) } else { player.pick(rng.u32(7..SIZE), rng.u32(LOOPY..8)) },
                player,
            ));
        }
        let graph = Graph::from_edges(SIZE as usize, &edges).unwrap();
        let game = Loopy::new(&graph, 0, &budget).unwrap();
        let Ok(rating) = game.rating(&budget) else { continue };
        if rating.is_by_convention || game.to_game(&budget).unwrap().is_some() {
            continue;
        }
        for start in [30, -30] {
            let mut values = vec![Game::from(start); SIZE as usize];
            for _ in 0..40 {
                let side = |vertex, player| {
                    graph.options(vertex, player).iter().map(|&option| values[option as usize])
                };
                values = graph
                    .vertices()
                    .map(|at| Game::from_options(side(at, Player::Left), side(at, Player::Right)))
                    .collect();
            }
            let close = values[0].thermograph(&budget).unwrap();
            for (player, t) in
                Player::BOTH.into_iter().flat_map(|player| (0..16).map(move |n| (player, Dyadic::new(n, 2))))
            {
                let wall =
                    rating.thermograph.stop(player, &(&t).into(), &budget).unwrap().to_dyadic().unwrap();
                assert!((wall - close.stop(player, &t)).abs() < Dyadic::new(1, 4), "{edges:?}");
            }
        }
        tried += 1;
    }
}
