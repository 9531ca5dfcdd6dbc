//! Loopy games against plain fixed-point iteration, on random small graphs.

use dicotic_base::{Budget, Player, Relation};
use dicotic_loopy::{Backsliding, Fate, Graph, Loopy};
use dicotic_notation::Style;
use dicotic_partizan::Game;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use Player::{Left, Right};

fn graphs() -> impl Strategy<Value = Graph> {
    (1..7u32).prop_flat_map(|size| {
        let edge = (0..size, 0..size, prop::sample::select(&Player::BOTH[..]));
        prop::collection::vec(edge, 0..3 * size as usize)
            .prop_map(move |edges| Graph::from_edges(size as usize, &edges).unwrap())
    })
}

fn fixed_point<T: PartialEq>(mut value: T, step: impl Fn(&T) -> T) -> T {
    loop {
        match step(&value) {
            next if next == value => return value,
            next => value = next,
        }
    }
}

fn plain_fates(graph: &Graph) -> Vec<[Fate; 2]> {
    fixed_point(vec![[Fate::Draw; 2]; graph.vertices().len()], |fates| {
        let fate = |vertex, player: Player| {
            let replies = || {
                graph
                    .options(vertex, player)
                    .iter()
                    .map(|&option| fates[option as usize][player.opponent() as usize])
            };
            match (replies().any(|fate| fate == Fate::Loss), replies().all(|fate| fate == Fate::Win)) {
                (true, _) => Fate::Win,
                (_, true) => Fate::Loss,
                _ => Fate::Draw,
            }
        };
        graph.vertices().map(|vertex| Player::BOTH.map(|player| fate(vertex, player))).collect()
    })
}

/// Whether Left survives in G − H moving second, if endless play must keep returning to G, or to H.
fn survives(g: &Graph, h: &Graph, returns_to_g: bool) -> bool {
    let width = h.vertices().len();
    let all = |truth| vec![[truth; 2]; g.vertices().len() * width];
    let step = |outer: &Vec<[bool; 2]>, inner: &Vec<[bool; 2]>| {
        let (in_g, in_h) = if returns_to_g { (outer, inner) } else { (inner, outer) };
        let after = |a: u32, b: u32, player: Player| {
            let next = player.opponent() as usize;
            let moved_g =
                g.options(a, player).iter().map(move |&a| in_g[a as usize * width + b as usize][next]);
            moved_g.chain(
                h.options(b, player.opponent())
                    .iter()
                    .map(move |&b| in_h[a as usize * width + b as usize][next]),
            )
        };
        let pairs = g.vertices().flat_map(|a| h.vertices().map(move |b| (a, b)));
        pairs
            .map(|(a, b)| [after(a, b, Left).any(|good| good), after(a, b, Right).all(|good| good)])
            .collect()
    };
    fixed_point(all(true), |outer| fixed_point(all(false), |inner| step(outer, inner)))[0][Right as usize]
}

fn product(g: &Graph, h: &Graph) -> Graph {
    let options = |&(a, b): &(u32, u32), player| {
        let in_g = g.options(a, player).iter().map(move |&a| (a, b));
        Ok(in_g.chain(h.options(b, player).iter().map(move |&b| (a, b))))
    };
    Graph::explore((0, 0), options, &Budget::new()).unwrap().0
}

fn game(graph: &Graph) -> Loopy {
    Loopy::new(graph, 0, &Budget::new()).unwrap()
}

fn read(text: &str) -> Loopy {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn assert_reads_back(game: &Loopy) {
    for style in [Style::Ascii, Style::Unicode, Style::Latex, Style::Braces] {
        let text = game.to_text(style, &Budget::new()).unwrap();
        assert_eq!(read(&text).compare(game, &Budget::new()), Ok(Relation::Equal), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn outcomes_are_the_fixed_point_and_best_moves_end_the_game(graph in graphs()) {
        let (outcomes, plain) = (graph.outcomes(&Budget::new()).unwrap(), plain_fates(&graph));
        for (vertex, player) in graph.vertices().flat_map(|vertex| Player::BOTH.map(|player| (vertex, player))) {
            prop_assert_eq!(outcomes.fate(vertex, player), plain[vertex as usize][player as usize]);
            if outcomes.fate(vertex, player) == Fate::Win {
                for &reply in graph.options(outcomes.best_move(vertex, player).unwrap(), player.opponent()) {
                    prop_assert_eq!(outcomes.fate(reply, player), Fate::Win);
                    prop_assert!(outcomes.remoteness(reply, player) < outcomes.remoteness(vertex, player));
                }
            }
        }
    }

    #[test]
    fn comparison_is_survival_before_and_after_simplifying(g in graphs(), h in graphs()) {
        let at_least = |g, h| survives(g, h, true) && survives(g, h, false);
        let (wanted, budget) = (Relation::from_order(at_least(&h, &g), at_least(&g, &h)), Budget::new());
        prop_assert_eq!(game(&g).compare(&game(&h), &budget), Ok(wanted));
        let [a, b] = [&g, &h].map(|graph| format!("{:?}", game(graph)));
        prop_assert_eq!(read(&a).compare(&read(&b), &budget), Ok(wanted));
        prop_assert!(!(g.is_stopper() && h.is_stopper()) || (a == b) == (wanted == Relation::Equal));
    }

    #[test]
    fn a_number_that_is_kept_apart_acts_as_its_graph_does(g in graphs(), h in graphs(), quarters in -9..10i64) {
        let budget = Budget::new();
        let number: Game = format!("{quarters}/4").parse().unwrap();
        let number_graph = Graph::explore(number, |x, player| Ok(x.options(player)), &budget).unwrap().0;
        let apart = game(&g).try_add(&Loopy::of_game(number, &budget).unwrap(), &budget).unwrap();
        let whole = game(&product(&g, &number_graph));
        prop_assert_eq!(read(&format!("{apart:?}")).compare(&whole, &budget), Ok(Relation::Equal));
        prop_assert_eq!(apart.negative().compare(&game(&h), &budget), whole.negative().compare(&game(&h), &budget));
        prop_assert_eq!(apart.fate(Left, &budget), whole.fate(Left, &budget));
        if g.is_stopper() {
            // Both are canonical, so they differ at most in the order of their options.
            prop_assert_eq!(format!("{apart:?}").len(), format!("{whole:?}").len(), "{:?} {:?}", apart, whole);
            prop_assert_eq!(format!("{:?}", apart.stop(Right, &budget)), format!("{:?}", whole.stop(Right, &budget)));
        }
    }

    #[test]
    fn sums_of_simplified_games_play_as_the_graphs_do(g in graphs(), h in graphs()) {
        let budget = Budget::new();
        let sum = game(&g).try_add(&game(&h), &budget).unwrap();
        let printed = read(&format!("{sum:?}"));
        prop_assert_eq!(Player::BOTH.map(|player| printed.fate(player, &budget).unwrap()), plain_fates(&product(&g, &h))[0]);
        assert_reads_back(&sum);
        if let Ok(onside) = sum.side(Left, &budget) {
            let [left, right] = Player::BOTH.map(|player| onside.stop(player, &budget).unwrap());
            prop_assert!(left.compare(&right, &budget).unwrap().ordering().is_some_and(|order| order.is_ge()));
        }
    }
}

#[test]
fn the_usual_names_are_printed_and_read_back() {
    for (text, printed) in [
        ("on + off", "dud"),
        ("a{0|a} + ^", "over"),
        ("{pass|3/2}", "3/2+under"),
        ("{0|{dud|},*}", "^ & v*"),
        ("{0,pass|0}", "^[on]*"),
        ("{0,pass|0||0}", "v<on>"),
        ("1 + uppow(on) + *", "1+^<on>*"),
        ("-1/4 - upsum(on)", "-1/4+v[on]"),
        ("{0|||0||0|off}", "{0|tiny(on)}"),
        ("miny(2over)", "miny(2+over)"),
        ("{pass,0|pass,0}", "^[on]* & v[on]*"),
        ("a{{|a}|}", "1 & 0"),
        ("on + 2**100", "on"),
    ] {
        assert_eq!(format!("{:?}", read(text)), printed);
        assert_reads_back(&read(text));
    }
    for text in ["0 & 1", "a{0|a+1}", "a{a{a|}|}", "tiny{2|0}", "uppow(over)", "{pass|2**100}"] {
        assert!(text.parse::<Loopy>().is_err(), "{text}");
    }
}

#[test]
fn a_vast_number_is_added_at_once_and_written_only_as_it_reads_back() {
    let (game, budget) = (read("over + 10**20 + under"), Budget::new());
    let text = game.to_text(Style::Ascii, &budget).unwrap();
    assert_eq!(text, "100000000000000000000+over & 100000000000000000000+under");
    assert_eq!(read(&text).compare(&game, &budget), Ok(Relation::Equal));
    assert!(game.to_text(Style::Braces, &budget).is_err());
}

#[test]
fn every_short_strip_of_toads_and_frogs_has_stoppers_for_sides() {
    let budget = Budget::new();
    for number in 0..3u32.pow(5) {
        let strip: String = (0..5).map(|at| ['.', 'T', 'F'][(number / 3u32.pow(at) % 3) as usize]).collect();
        let game = strip.parse::<Backsliding>().unwrap().to_loopy(&budget).unwrap();
        let [on, off] = Player::BOTH.map(|player| game.side(player, &budget).unwrap());
        let fresh = strip.parse::<Backsliding>().unwrap().to_loopy(&budget).unwrap();
        assert_eq!(
            on.with_offside(&off, &budget).unwrap().compare(&fresh, &budget),
            Ok(Relation::Equal),
            "{strip}"
        );
    }
}

#[test]
fn a_side_is_found_by_unravelling_or_said_to_be_missing() {
    let budget = Budget::new();
    // Sidling from on reaches this side in two steps.
    assert_eq!(
        format!("{:?}", read("a{b{{b|1}|{a|*}}|^,pass}").side(Left, &budget).unwrap()),
        "{{1/2|^}|^,pass}"
    );
    let stubborn = read("a{^,{1|^,{{b{-1,a|}|a}|b}}|-1}");
    assert!(
        stubborn.side(Left, &budget).unwrap_err().to_string().contains("no stopper was found for the onside")
    );
    assert_reads_back(&stubborn);
}
