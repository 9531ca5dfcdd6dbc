//! The working for a value: the options of the game as it is written, and how they simplify.

use dicotic_base::{Budget, Player, Relation, Result};
use dicotic_impartial::Nimber;
use dicotic_notation::working::{Formula, Step, ToFormula};
use num_traits::Zero;

use super::simplification::{self, Contrast, Reason, Simplification};
use super::strategy::plays;
use super::{Subject, is_option};
use crate::term::Shape;
use crate::{Game, NumberUpStar, Term};

/// Whether a number or a nimber is found by its own rule, or like any other game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Shortest,
    Simplifying,
}

impl Subject {
    /// The steps to the value, where `parts` and `colons` are those inside the term.
    pub(super) fn value_steps(
        &self,
        parts: &[Simplification],
        colons: &[Contrast],
        way: Way,
        budget: &Budget,
    ) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        let value = self.term.value(budget)?;
        let g = self.formula.named("G");
        for part in parts {
            let braces = Formula::braces(&part.options);
            let h = braces.named("H");
            steps.push(Step::new("notation", "First simplify the part #.", &[&Formula::equal(&h, &braces)]));
            simplify(part, &h, way, &mut steps, budget)?;
        }
        let definition = Formula::equal(&g, &self.formula);
        steps.push(Step::new(
            "notation",
            if parts.is_empty() { "Let #." } else { "Now let #." },
            &[&definition],
        ));
        let options = match self.term.shape() {
            Shape::OrdinalSum(base, top) => in_ordinal_sum(&g, base, top, &mut steps, budget)?,
            _ if self.summands.len() > 1 || self.summands[0].addend.term.as_position().is_some() => {
                self.in_sum(value, &mut steps, budget)?
            }
            Shape::Cut(_) => Player::BOTH.map(|player| value.options(player).collect()),
            _ => simplification::option_values(&self.term, budget)?,
        };
        let braces = Formula::braces(&options);
        if braces.to_expression(budget)? != self.formula.to_expression(budget)? {
            let lead = match self.term.shape() {
                _ if self.summands.len() > 1 => "These are all the moves, so !.",
                Shape::Negative(_) if self.summands[0].addend.term.as_position().is_none() => {
                    "In a negative the players change places, so !."
                }
                Shape::Game(_) | Shape::Uptimal(_) | Shape::Canonical(_) => "Written out, !.",
                _ => "Each option may be replaced by its value, so !.",
            };
            steps.push(Step::new("options", lead, &[&Formula::equal(&g, &braces)]));
        }
        simplify(&Simplification::of_options(options, value, budget)?, &g, way, &mut steps, budget)?;
        steps.extend(colons.iter().map(contrast));
        Ok(steps)
    }

    /// Lists the moves of a sum or of a position, and gives the values that they lead to.
    fn in_sum(&self, value: Game, steps: &mut Vec<Step>, budget: &Budget) -> Result<[Vec<Game>; 2]> {
        let summands = self.playable(steps, budget)?;
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let plays = plays(&summands, value, player, budget)?;
            let mut details = Vec::new();
            for play in &plays {
                let (words, [from, to]) = play.told(&summands);
                details.push(match summands.len() {
                    1 => Step::new("move", &format!("{words}."), &[&from, &to]),
                    _ => Step::new(
                        "move",
                        &format!("{words} leaves !."),
                        &[&from, &to, &play.result(&summands)],
                    ),
                });
                if !options[player as usize].contains(&play.values.leaves) {
                    options[player as usize].push(play.values.leaves);
                }
            }
            let (rule, lead) = match summands.len() {
                _ if plays.is_empty() => ("options", format!("{player} has no move.")),
                1 => ("options", format!("{player}'s moves are these:")),
                _ => ("sum", format!("{player} may move in any one summand:")),
            };
            steps.push(Step::new(rule, &lead, &[]).in_detail(details));
        }
        Ok(options)
    }
}

/// Lists the moves of `base`:`top`, and gives the values that they lead to.
fn in_ordinal_sum(
    g: &Formula,
    base: &Term,
    top: &Term,
    steps: &mut Vec<Step>,
    budget: &Budget,
) -> Result<[Vec<Game>; 2]> {
    let under = |top: Game| base.clone().ordinal_sum(top.into());
    let simple_top = top.value(budget)?;
    if top.to_formula().to_expression(budget)?.replace(' ', "") != simple_top.to_string() {
        steps.push(Step::new(
            "colon principle",
            "By the colon principle the top may be replaced by any equal game. Since !, we have !.",
            &[&Formula::equal(top, &simple_top), &Formula::equal(g, &under(simple_top))],
        ));
    }
    let mut options = simplification::option_values(base, budget)?;
    let mut details = Vec::new();
    for player in Player::BOTH {
        let own = &mut options[player as usize];
        details.push(match own.is_empty() {
            true => Step::new("move", &format!("{player} has no move in the base."), &[]),
            false => {
                Step::new("move", &format!("In the base, {player} can move to #."), &[&Formula::list(&*own)])
            }
        });
        for option in simple_top.try_options(player, budget)? {
            let sum = under(option);
            let value = sum.value(budget)?;
            let sentence = format!("In the top, {player} can move to #, leaving !.");
            let step = Step::new("move", &sentence, &[&option, &Formula::equal(&sum, &value)]);
            details.push(step.resting_on([is_option(&option, player, &simple_top)]));
            if !own.contains(&value) {
                own.push(value);
            }
        }
    }
    let rule =
        "In an ordinal sum, a move in the base discards the top, and a move in the top keeps the base:";
    steps.push(Step::new("ordinal sum", rule, &[]).in_detail(details));
    Ok(options)
}

/// From braces of canonical options, which are called `name`, to their value.
fn simplify(
    simplification: &Simplification,
    name: &Formula,
    way: Way,
    steps: &mut Vec<Step>,
    budget: &Budget,
) -> Result<()> {
    let result = simplification.result;
    let mut options = simplification.options.clone();
    if way == Way::Shortest
        && let Some(heaps) = as_heaps(&options)
    {
        steps.push(mex_rule(name, &heaps, result));
        return Ok(());
    }
    let is_by_simplicity = way == Way::Shortest && result.is_number();
    let is_wanted =
        |step: &&simplification::Step| !is_by_simplicity || matches!(step.reason, Reason::Dominated { .. });
    let mut details = Vec::new();
    for step in simplification.steps.iter().take_while(is_wanted) {
        budget.spend(options.iter().map(Vec::len).sum::<usize>() as u64)?;
        step.apply(&mut options);
        details.push(removal(step, name, &Formula::equal(name, &Formula::braces(&options))));
    }
    let now = if details.is_empty() { "No" } else { "Now no" };
    if !details.is_empty() {
        let lead = "These options can go, and the value stays the same:";
        steps.push(Step::new("simplification", lead, &[]).in_detail(details));
    }
    if !is_by_simplicity {
        let sentence = format!("{now} option is dominated or reversible, so this is the canonical form: !.");
        let grounds = Player::BOTH.map(|player| {
            let own = Formula::new(player.pick("left_options(#)", "right_options(#)"), &[name]);
            let listed = Formula::new("[#]", &[&Formula::list(&options[player as usize])]);
            Formula::new("length(#) == length(#) and all(x in # for x in #)", &[&own, &listed, &own, &listed])
        });
        let conclusion = Formula::equal(name, &Formula::braces(&options));
        steps.push(Step::new("canonical form", &sentence, &[&conclusion]).resting_on(grounds));
    }
    steps.extend(match result.to_number_up_star() {
        _ if result.is_number() => Some(simplicity_rule(name, &options, result, budget)?),
        Some(leaf) => Some(naming(name, result, &leaf)),
        None => {
            let is_plain =
                Formula::braces(&options).to_expression(budget)?.replace(' ', "") == result.to_string();
            (!is_plain).then(|| Step::new("name", "For short, !.", &[&Formula::equal(name, &result)]))
        }
    });
    Ok(())
}

/// The removal of one option, after which the game is as `now` says.
fn removal(step: &simplification::Step, name: &Formula, now: &Formula) -> Step {
    let simplification::Step { player, option, reason } = step;
    match reason {
        Reason::Dominated { by } => Step::new(
            "domination",
            &format!("{player}'s option # is dominated by #, since !. Delete it:\n!."),
            &[option, by, &Formula::new(player.pick("# < #", "# > #"), &[option, by]), now],
        ),
        Reason::Reversible { through, replacements } => {
            let opponent = player.opponent();
            let cause = format!("{player}'s option # reverses through {opponent}'s reply #, since !.");
            let is_no_better = Formula::new(player.pick("# <= #", "# >= #"), &[through, name]);
            let listed = Formula::list(replacements);
            let plural = if replacements.len() == 1 { "" } else { "s" };
            let step = match replacements[..] {
                [] => Step::new(
                    "reversibility",
                    &format!("{cause} {player} has no move from #, so delete it:\n!."),
                    &[option, through, &is_no_better, through, now],
                ),
                _ => Step::new(
                    "reversibility",
                    &format!("{cause} Replace it by {player}'s option{plural} from #, namely #:\n!."),
                    &[option, through, &is_no_better, through, &listed, now],
                ),
            };
            let own = Formula::new(
                player.pick("left_options(#) == [#]", "right_options(#) == [#]"),
                &[through, &listed],
            );
            step.resting_on([is_option(through, opponent, option), own])
        }
    }
}

/// The sizes of the options, if both players have the same ones, and all are nimbers.
fn as_heaps([left, right]: &[Vec<Game>; 2]) -> Option<Vec<Nimber>> {
    let heaps = |options: &[Game]| {
        let mut heaps = options.iter().map(|option| option.to_nimber()).collect::<Option<Vec<_>>>()?;
        heaps.sort();
        Some(heaps)
    };
    heaps(left).filter(|own| !own.is_empty() && heaps(right).as_ref() == Some(own))
}

fn mex_rule(name: &Formula, heaps: &[Nimber], value: Game) -> Step {
    let sizes = Formula::list(heaps.iter().map(Nimber::size));
    let least =
        Formula::new("mex([#]) == #", &[&sizes, &dicotic_impartial::mex(heaps.iter().cloned()).size()]);
    Step::new(
        "mex rule",
        "Both players have the same options, and all are nimbers. By the mex rule the value is the least nimber \
         that is not among them, since a move to a greater one can be reversed. Here !, so !.",
        &[&least, &Formula::equal(name, &value)],
    )
}

/// A number x is the value if it fits between the options, and no option of x does.
fn simplicity_rule(name: &Formula, options: &[Vec<Game>; 2], x: Game, budget: &Budget) -> Result<Step> {
    let related =
        |a: Game, b: Game| Ok::<_, dicotic_base::Error>(Formula::related(&a, a.try_compare(b, budget)?, &b));
    let mut details = Vec::new();
    for player in Player::BOTH {
        let own = &options[player as usize];
        let relations = own.iter().map(|&option| related(option, x)).collect::<Result<Vec<_>>>()?;
        let places = vec!["!"; own.len()].join(" and ");
        let sentence = match own[..] {
            [] => format!("{player} has no option, and so sets no bound."),
            _ => format!(
                "No option of {player}'s is at {} that number: {places}.",
                player.pick("least", "most")
            ),
        };
        let parts: Vec<&dyn ToFormula> = relations.iter().map(|relation| relation as _).collect();
        details.push(Step::new("fit", &sentence, &parts));
    }
    for player in Player::BOTH {
        for simpler in x.options(player) {
            for &option in &options[player as usize] {
                let relation = option.try_compare(simpler, budget)?;
                if [Relation::Equal, player.pick(Relation::Greater, Relation::Less)].contains(&relation) {
                    let side = player.pick("below", "above");
                    let bound = Formula::new(player.pick("# >= #", "# <= #"), &[&option, &simpler]);
                    let sentence = format!(
                        "The nearest simpler number {side} it is #, which {player}'s option # rules out: !."
                    );
                    let step = Step::new("no simpler fit", &sentence, &[&simpler, &option, &bound]);
                    details.push(step.resting_on([is_option(&simpler, player, &x)]));
                    break;
                }
            }
        }
    }
    if x == Game::ZERO {
        details.push(Step::new("no simpler fit", "No number is simpler than #.", &[&0]));
    }
    let rule = "By the simplicity rule !, the simplest number that fits between the options:";
    Ok(Step::new("simplicity rule", rule, &[&Formula::equal(name, &x)]).in_detail(details))
}

/// The name of a number plus ups plus a nimber, and what it means.
fn naming(name: &Formula, value: Game, leaf: &NumberUpStar) -> Step {
    let mut terms = Vec::new();
    if !leaf.number.is_zero() {
        terms.push(leaf.number.to_formula());
    }
    match leaf.leader().map(|player| player.pick(Game::UP, Game::DOWN)) {
        Some(arrow) if leaf.ups.bits() == 1 => terms.push(arrow.to_formula()),
        Some(arrow) => terms.push(Formula::new("#·#", &[leaf.ups.magnitude(), &arrow])),
        None => {}
    }
    if !leaf.star.is_zero() {
        terms.push(Game::from(leaf.star.clone()).to_formula());
    }
    let called = Formula::equal(name, &value);
    if terms.len() == 1 && leaf.ups.bits() <= 1 {
        return Step::new("name", "This game has a name: !.", &[&called]);
    }
    let meaning = Formula::equal(&value, &Formula::joined("+", terms));
    Step::new("name", "This game has a name: !. The name stands for a sum, !.", &[&called, &meaning])
}

fn contrast(colon: &Contrast) -> Step {
    let base = Formula::braces(&colon.base);
    let sum = |base: &dyn ToFormula, value: Game| Formula::new("@:@ == #", &[base, &colon.top, &value]);
    let effect = if colon.value == colon.value_if_simplified {
        "happens to change nothing"
    } else {
        "would change the answer"
    };
    Step::new(
        "ordinal sum",
        &format!(
            "An ordinal sum depends on the form of its base. Here !, but that base is not canonical. Simplifying it \
             first {effect}: !, and !."
        ),
        &[
            &Formula::equal(&base, &colon.base_value),
            &sum(&base, colon.value),
            &sum(&colon.base_value, colon.value_if_simplified),
        ],
    )
}
