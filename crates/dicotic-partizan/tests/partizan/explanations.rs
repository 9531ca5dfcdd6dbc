//! Explanations are replayed, and each of their claims is checked by the plain evaluator.

use std::collections::HashSet;

use dicotic_base::{Budget, Player};
use dicotic_notation::Style;
use dicotic_partizan::explain::{Explanation, Move, Reason};
use dicotic_partizan::{Game, Term};
use proptest::prelude::*;

use crate::games::{forms, leaf, seeded, small_form};
use crate::plain::Plain;

fn prose(text: &str, style: Style) -> String {
    let budget = Budget::new();
    let expr = dicotic_notation::parse(text).unwrap().expr;
    Explanation::of_expression(&expr, |expr| Term::read(expr, &budget), &budget)
        .unwrap()
        .to_text(style, &budget)
        .unwrap()
}

#[test]
fn prose_gives_the_steps_the_replies_and_the_colon_s_warning() {
    assert!(
        prose("{0,*,{0,*|0}|*,{0,*|0}}", Style::Ascii)
            .contains("Left's option ^* reverses through Right's reply 0, since 0 <= G.")
    );
    assert!(
        prose("^ > *2", Style::Unicode)
            .contains("↑ to ∗ in summand 1 is answered by ∗2 to ∗ in summand 2, leaving ∗ − ∗ = 0.")
    );
    assert!(
        prose("{-1|1}:1", Style::Latex)
            .contains(r"would change the answer: $\{-1 \mid 1\}:1 = \frac{1}{2}$, and $0:1 = 1$.")
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn replaying_the_steps_reaches_the_canonical_form(form in forms(leaf(), 3, 0)) {
        let explanation = Explanation::of_form(&form.to_string().parse().unwrap(), &Budget::new()).unwrap();
        let Explanation::Form { parts, whole, .. } = explanation else { panic!("not about a form") };
        prop_assert_eq!(whole.result, form.value());
        let mut plain = Plain::default();
        for simplification in parts.iter().chain([&whole]) {
            let mut options = simplification.options.clone();
            for step in &simplification.steps {
                let own = &options[step.player as usize];
                prop_assert!(own.contains(&step.option));
                let (worse, better) = match &step.reason {
                    Reason::Dominated { by } => {
                        prop_assert!(own.contains(by) && *by != step.option);
                        (plain.import(step.option), plain.import(*by))
                    }
                    Reason::Reversible { through, replacements } => {
                        prop_assert!(step.option.options(step.player.opponent()).any(|reply| reply == *through));
                        prop_assert_eq!(replacements, &through.options(step.player).collect::<Vec<_>>());
                        let sides = options.each_ref().map(|side| side.iter().map(|&option| plain.import(option)).collect());
                        (plain.import(*through), plain.tree(sides))
                    }
                };
                let (low, high) = step.player.orient(worse, better);
                prop_assert!(plain.leq(low, high));
                step.apply(&mut options);
            }
            let canonical = Player::BOTH.map(|player| simplification.result.options(player).collect::<HashSet<_>>());
            prop_assert_eq!(options.map(HashSet::from_iter), canonical);
        }
    }

    #[test]
    fn a_strategy_wins_against_every_move(g in small_form(), h in small_form()) {
        let term = Term::from(g.value()) - Term::from(h.value());
        let Explanation::Outcome(strategy) = Explanation::of_outcome(&term, &Budget::new()).unwrap() else { panic!("not about an outcome") };
        let play = |summands: &mut Vec<Game>, play: &Move| {
            assert!(summands[play.summand].options(play.player).any(|option| option == play.to));
            summands[play.summand] = play.to;
            let total: Game = summands.iter().copied().sum();
            assert_eq!(total, play.leaves);
            !total.outcome().wins_first(play.player.opponent())
        };
        for player in Player::BOTH {
            let openings: Vec<_> = strategy.openings.iter().filter(|opening| opening.first.player == player).collect();
            let wins = g.value().compare(h.value()).outcome().wins_first(player);
            let moves: usize = strategy.summands.iter().map(|summand| summand.options(player).count()).sum();
            prop_assert!(if wins { !openings.is_empty() } else { openings.len() == moves }, "wrong number of moves");
            for opening in openings {
                let mut summands = strategy.summands.clone();
                prop_assert_eq!(play(&mut summands, &opening.first), wins);
                prop_assert_eq!(opening.reply.map(|reply| play(&mut summands, &reply)), (!wins).then_some(true));
            }
        }
    }
}
