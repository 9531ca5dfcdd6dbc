//! Every game of the catalogue answers every verb, as its plain game tree does, or declares why it cannot.

#[path = "../../crates/dicotic/examples/own_game.rs"]
#[expect(dead_code, reason = "its `main` is not run")]
mod own_game;

use dicotic_lang::{
    About, Budget, Entry, Game, Match, Options, Outcome, Player, Result, Rulebook, Scene, Search, Session,
    Setup, Style, Takes, Term, Verb,
};

use crate::{dicotic, dicotic_reading};

/// Positions of the games that have no family to take them from.
const SAMPLES: [(&str, &str); 4] =
    [("Go", "XXXXX|O..oX|OOOOO|X..OO"), ("Contorted", "2/5"), ("Sylver", "3 4"), ("Hydra", "((()))")];

/// Small positions as text, with the size that they are of.
fn samples(game: &Entry) -> (Vec<String>, (usize, usize)) {
    let about = game.about();
    if about.allow(Verb::Search).is_err() {
        let (_, sample) = SAMPLES.iter().find(|(title, _)| *title == about.title).expect("add a sample");
        return (vec![sample.to_string()], (1, 1));
    }
    // Each cross adds five moves.
    let strip = if about.title == "Brussels Sprouts" { (1, 2) } else { (1, 4) };
    let size = if game.family(2, 3).is_ok() { (2, 3) } else { strip };
    let family = game.family(size.0, size.1).unwrap();
    let step = (family.count() / 12) | 1;
    let members = (0..family.count()).step_by(step as usize).map(|number| family.member(number));
    (members.map(|member| member.as_position().unwrap().notation().unwrap()).collect(), size)
}

fn expression(about: &About, sample: &str) -> String {
    match about.takes {
        Takes::Size => format!("{}({})", about.name(), sample.replace('x', ",")),
        _ if about.title == "Contorted" => format!("contorted({sample})"),
        _ => format!("{}({sample:?})", about.name()),
    }
}

fn ask(session: &Session, text: &str) -> Result<String> {
    let budget = Budget::new();
    session.clone().evaluate(text, &budget, &mut Vec::new())?.to_text(Style::Ascii, &budget)
}

fn moves(position: &Term, player: Player) -> Vec<(String, Term)> {
    position.named_options(player, &Budget::new()).unwrap().unwrap()
}

/// With no splitting, symmetry, packing or memory.
fn plain_value(position: &Term) -> Game {
    let side =
        |player| moves(position, player).iter().map(|(_, option)| plain_value(option)).collect::<Vec<_>>();
    Game::from_options(side(Player::Left), side(Player::Right))
}

/// Whether `player`, to move, wins within so many moves.
fn wins(position: &Term, player: Player, is_misere: bool, within: u32) -> bool {
    let options = moves(position, player);
    is_misere && options.is_empty()
        || within > 0
            && options.iter().any(|(_, option)| loses(option, player.opponent(), is_misere, within - 1))
}

fn loses(position: &Term, player: Player, is_misere: bool, within: u32) -> bool {
    let options = moves(position, player);
    if options.is_empty() {
        return !is_misere;
    }
    within > 0 && options.iter().all(|(_, option)| wins(option, player.opponent(), is_misere, within - 1))
}

/// No win or loss on these small boards takes more moves.
const LONGEST: u32 = 12;

fn plain_outcome(position: &Term, is_misere: bool) -> String {
    let fates = Player::BOTH.map(|player| match () {
        () if wins(position, player, is_misere, LONGEST) => "win",
        () if loses(position, player, is_misere, LONGEST) => "loss",
        () => "draw",
    });
    match fates.contains(&"draw") {
        true => format!("{fates:?}").replace(' ', ""),
        false => Outcome::from_first_moves(fates[0] == "win", fates[1] == "win").to_string(),
    }
}

/// Whether the verb was answered. If it is declared an exception, it must be refused with that reason.
fn is_answered<T>(about: &About, verb: Verb, answer: &Result<T>) -> bool {
    match (about.allow(verb), answer) {
        (Ok(()), Ok(_)) => true,
        (Err(declared), Err(refusal)) if refusal.to_string() == declared.to_string() => false,
        (declared, _) => {
            panic!("{} declares {declared:?} of {verb:?}, but gives {:?}", about.title, answer.as_ref().err())
        }
    }
}

fn check_expression(session: &Session, about: &About, text: &str) {
    let budget = Budget::new();
    let value = session.read(text, &budget, &mut Vec::new());
    if !is_answered(about, Verb::Evaluate, &value) {
        return;
    }
    let value = value.unwrap();
    is_answered(about, Verb::Draw, &value.drawing(&budget).map(Option::unwrap));
    let of = |function: &str| ask(session, &format!("{function}({text})"));
    if !is_answered(about, Verb::Misere, &of("misere_outcome")) {
        return assert!(of("outcome").is_ok() && of("winning_moves").is_ok(), "{text}");
    }
    let position = value.as_position().unwrap();
    assert_eq!(of("outcome"), Ok(plain_outcome(position, false)), "{text}");
    assert_eq!(of("misere_outcome"), Ok(plain_outcome(position, true)), "{text}");
    let winners = Player::BOTH.map(|player| {
        let winners = moves(position, player)
            .into_iter()
            .filter(|(_, option)| loses(option, player.opponent(), false, LONGEST));
        winners.map(|(name, _)| name).collect::<Vec<_>>()
    });
    assert_eq!(of("winning_moves"), Ok(serde_json::json!(winners).to_string()), "{text}");
    if !about.is_loopy {
        assert_eq!(of("canonical"), Ok(plain_value(position).to_string()), "{text}");
    }
}

/// Whoever is told that a move wins goes on to make the last one.
fn check_play(game: &Entry, sample: &str) {
    let budget = Budget::new();
    let mut play = Match::of(game, sample, Player::Left, &budget).unwrap();
    let mut verdicts = Vec::new();
    while let Some(advice) = play.advise(&budget).unwrap() {
        if advice.draws {
            return assert!(game.about().is_loopy && verdicts.is_empty(), "{sample}");
        }
        verdicts.push(advice.wins.unwrap());
        play.play(&advice.name, &budget).unwrap();
    }
    let expected = |back: usize| play.is_solitaire() || back.is_multiple_of(2);
    assert!(verdicts.iter().rev().enumerate().all(|(back, &wins)| wins == expected(back)), "{sample}");
    assert_eq!(play.is_over(&budget), Ok(true));
}

#[test]
fn every_ruleset_answers_every_verb_as_its_plain_tree_does() {
    let (session, budget) = (own_game::session().unwrap(), Budget::new());
    assert_eq!(ask(&session, "double(pins(2))"), Ok("1".to_owned()));
    for game in session.rulesets() {
        let about = game.about();
        let (samples, size) = samples(game);
        for sample in &samples {
            check_expression(&session, about, &expression(about, sample));
            check_play(game, sample);
        }
        let search = Search::of(&session, about.title, size, "G >= 0", dicotic_lang::Shard::WHOLE);
        if is_answered(about, Verb::Search, &search) {
            let mut search = search.unwrap();
            search.run_in(&session, None, &budget).unwrap();
            for sample in &samples {
                let text = expression(about, sample);
                let found =
                    search.found().find(|(board, _)| board == sample).map(|(_, value)| value.to_owned());
                let is_wanted = ask(&session, &format!("{text} >= 0")).unwrap() == "true";
                assert_eq!(found, is_wanted.then(|| ask(&session, &text).unwrap()), "{text}");
            }
        }
    }
}

#[test]
fn the_command_has_every_verb_for_every_ruleset() {
    for game in Session::new().rulesets() {
        let about = game.about();
        let (samples, (rows, columns)) = samples(game);
        let (name, sample) = (about.name(), samples.last().unwrap());
        let text = expression(about, sample);
        for (verbs, command) in [
            (&[Verb::Evaluate][..], vec!["eval", &text]),
            (&[Verb::Evaluate], vec!["table", &format!("{text} + n"), "--for", "n=0..1"]),
            (&[Verb::Evaluate, Verb::Draw], vec!["draw", &text]),
            (&[Verb::Search], vec!["search", &name, &format!("{rows}x{columns}"), "--where", "G == *"]),
        ] {
            let output = dicotic(&command);
            match verbs.iter().try_for_each(|&verb| about.allow(verb)) {
                Ok(()) => {
                    assert!(output.code == 0 && !output.stdout.is_empty(), "{command:?}: {}", output.stderr);
                }
                Err(reason) => {
                    assert!(output.code == 2 && output.stderr.contains(&reason.to_string()), "{command:?}");
                }
            }
        }
        let output = dicotic_reading(b"hint\n", &["play", &name, sample]);
        assert_eq!((output.code, &*output.stderr), (0, ""), "{name}");
    }
}

/// Play comes round to 0 again, which the rules do not declare.
struct Clock;

impl Rulebook for Clock {
    type Position = u32;

    fn about(&self) -> About {
        About::new("Clock")
    }

    fn moves(&self, &hour: &u32, _: Player, options: &mut Options<u32>) {
        options.add((hour + 1) % 1001);
    }

    fn start(&self, _: Setup) -> Result<u32> {
        Ok(0)
    }
}

#[test]
fn a_cycle_that_is_not_declared_is_refused() {
    let mut session = Session::new();
    session.add_ruleset(Clock).unwrap();
    for function in ["canonical", "outcome", "misere_outcome", "misere_form", "game_tree", "winning_moves"] {
        let refusal = ask(&session, &format!("{function}(clock(0))")).unwrap_err();
        assert_eq!(refusal.interruption(), Some(dicotic_lang::Interrupted::Cycle), "{function}");
    }
    assert!(session.add_ruleset(Clock).is_err());
}

/// Kayles with one pin to a move, whose names do not say which row it is in.
struct Skittles;

impl Rulebook for Skittles {
    type Position = u32;

    fn about(&self) -> About {
        About::new("Skittles")
    }

    fn moves(&self, &row: &u32, _: Player, options: &mut Options<u32>) {
        for pin in 0..row {
            options.named(|| format!("pin {pin}")).add_sum([pin, row - pin - 1]);
        }
    }

    fn start(&self, _: Setup) -> Result<u32> {
        Ok(4)
    }
}

#[test]
fn moves_in_different_pieces_have_different_names() {
    let budget = Budget::new();
    let mut play = Match::of(&Entry::new(Skittles), "", Player::Left, &budget).unwrap();
    play.play("pin 1", &budget).unwrap();
    assert_eq!(
        play.scene(&budget),
        Ok(Scene::Moves(["pin 0", "2: pin 0", "pin 1"].map(String::from).into()))
    );
}
