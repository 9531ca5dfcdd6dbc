//! The working for stops, cooling, means and temperatures.

use dicotic_base::{Budget, Player, Result};
use dicotic_notation::working::{Formula, Step, ToFormula, Working};
use dicotic_surreal::Dyadic;
use num_traits::Zero;

use super::{Subject, is_option};
use crate::{Game, Thermograph};

fn stop_of(game: &dyn ToFormula, player: Player) -> Formula {
    Formula::new(player.pick("left_stop(#)", "right_stop(#)"), &[game])
}

fn cooled(game: &dyn ToFormula, t: &Dyadic) -> Formula {
    Formula::new("cool(#, #)", &[game, t])
}

impl Subject {
    /// The line of best play that ends at `player`'s stop.
    pub fn stop(&self, player: Player, budget: &Budget) -> Result<Working> {
        let (game, g, mut steps) = self.introduced(budget)?;
        let mut line = Vec::new();
        let mut position = game;
        let mut mover = player;
        while position.to_number_up_star().is_none() {
            let options = position.try_options(mover, budget)?;
            let next = mover.opponent();
            let stop = position.stop(mover);
            let best =
                *options.iter().find(|option| option.stop(next) == stop).expect("an option attains the stop");
            let stops =
                options.iter().map(|option| Formula::equal(&stop_of(option, next), &option.stop(next)));
            let stops: Vec<Formula> = stops.collect();
            let step = match options.len() {
                1 => Step::new(
                    "best move",
                    &format!("From #, {mover} can only move to #."),
                    &[&position, &best],
                ),
                _ => Step::new(
                    "best move",
                    &format!(
                        "From #, {mover} moves to #, the option with the {} {next} stop: #.",
                        mover.pick("greatest", "least")
                    ),
                    &[&position, &best, &Formula::list(&stops)],
                ),
            };
            line.push(step.resting_on(stops).resting_on([is_option(&best, mover, &position)]));
            position = best;
            mover = next;
        }
        let stop = game.stop(player);
        line.push(match position.is_number() {
            true => Step::new("stop", "# is a number, so play stops.", &[&position])
                .resting_on([Formula::new("is_number(#)", &[&position])]),
            false => Step::new(
                "stop",
                "# is only infinitesimally far from the number #, so every play from it stops there.",
                &[&position, &stop],
            )
            .resting_on([Formula::new("is_infinitesimal(@ - @)", &[&position, &stop])]),
        });
        let rule = format!(
            "Let {player} start, and stop play as soon as the game is a number. Left wants it great, and Right small:"
        );
        steps.push(Step::new("stops", &rule, &[]).in_detail(line));
        steps.push(Step::new("conclusion", "So !.", &[&Formula::equal(&stop_of(&g, player), &stop)]));
        Ok(steps.into())
    }

    /// The walls of the thermograph and where they meet, which gives the temperature and the mean.
    pub fn temperature(&self, budget: &Budget) -> Result<Working> {
        let (game, g, mut steps) = self.introduced(budget)?;
        let thermograph = game.thermograph(budget)?;
        let (t, mean) = (thermograph.temperature(), thermograph.mean());
        steps.extend(match game.to_number() {
            Some(x) if x.is_integer() => vec![Step::new(
                "temperature of a number",
                "An integer is its own mean. Nobody gains by moving in it, and by convention its temperature is #.",
                &[t],
            )],
            Some(x) => vec![of_fraction(&g, &x, t)],
            None if t.is_zero() => vec![Step::new(
                "walls",
                "The game is no number, but its stops are equal: !. So it is a number plus an infinitesimal, and its \
                 walls meet with no tax at all.",
                &[&Formula::new("# == # == #", &[&stop_of(&g, Player::Left), &stop_of(&g, Player::Right), mean])],
            )
            .resting_on([Formula::new("not is_number(#)", &[&g])])],
            None => walls(game, &g, &thermograph, budget)?,
        });
        let conclusions =
            [Formula::new("temperature(#) == #", &[&g, t]), Formula::new("mean(#) == #", &[&g, mean])];
        steps.push(Step::new("conclusion", "So !, and !.", &[&conclusions[0], &conclusions[1]]));
        Ok(steps.into())
    }

    /// The game cooled by `t`, option by option.
    pub fn cooled(&self, t: &Dyadic, budget: &Budget) -> Result<Working> {
        let (game, g, mut steps) = self.introduced(budget)?;
        let result = game.cool(t, budget)?;
        let temperature = game.temperature(budget)?;
        if *t > temperature {
            steps.push(Step::new(
                "cooling",
                "The tax is above the temperature, !. So the game has frozen to its mean, !.",
                &[
                    &Formula::new("# > temperature(#) == #", &[t, &g, &temperature]),
                    &Formula::new("mean(#) == #", &[&g, &result]),
                ],
            ));
        } else {
            let mut options = [Vec::new(), Vec::new()];
            let mut details = Vec::new();
            for player in Player::BOTH {
                for option in game.try_options(player, budget)? {
                    let taxed = option.cool(t, budget)?.try_sub(player.signed(t.clone()).into(), budget)?;
                    let pattern = player.pick("# - @ == #", "# + @ == #");
                    let claim = Formula::new(pattern, &[&cooled(&option, t), t, &taxed]);
                    details.push(Step::new(
                        "tax",
                        &format!("{player}'s option # becomes !."),
                        &[&option, &claim],
                    ));
                    options[player as usize].push(taxed);
                }
            }
            let rule = "The tax is not above the temperature, !. So each option is cooled, and the mover pays the tax:";
            let is_warm = Formula::new("# <= temperature(#) == #", &[t, &g, &temperature]);
            steps.push(Step::new("cooling", rule, &[&is_warm]).in_detail(details));
            steps.push(Step::new(
                "options",
                "That gives !.",
                &[&Formula::equal(&cooled(&g, t), &Formula::braces(&options))],
            ));
        }
        steps.push(Step::new("conclusion", "So !.", &[&Formula::equal(&cooled(&g, t), &result)]));
        Ok(steps.into())
    }
}

fn of_fraction(g: &Formula, x: &Dyadic, t: &Dyadic) -> Step {
    let (left, right) = (x + t, x - t);
    Step::new(
        "temperature of a number",
        "A move in a number only loses: !, so each player loses # by moving. A tax of #, which is a reward, just makes \
         up for that, and there the walls meet: !.",
        &[
            &Formula::new("# == {# | #}", &[g, &left, &right]),
            &-t,
            t,
            &Formula::new("@ - @ == @ + @ == #", &[&left, t, &right, t, x]),
        ],
    )
}

/// The steps for a hot game.
fn walls(game: Game, g: &Formula, thermograph: &Thermograph, budget: &Budget) -> Result<Vec<Step>> {
    let letter = Formula::new("t", &[]);
    let mut steps = vec![Step::new(
        "thermograph",
        "Put a tax of # on every move. A player's wall shows where play stops if that player starts: at the best of \
         the opponent's walls among the options, with the tax paid.",
        &[&letter],
    )];
    let mut last_lines = Vec::new();
    for player in Player::BOTH {
        let options = game.try_options(player, budget)?;
        let graphs = options.iter().map(|option| option.thermograph(budget)).collect::<Result<Vec<_>>>()?;
        let mut from = (Dyadic::ZERO, game.stop(player));
        let mut details = Vec::new();
        let mut at_top = from.1.to_formula();
        for (t, x) in thermograph.corners(player).iter().filter(|(t, _)| t.sign().is_gt()) {
            let line = |t: &dyn ToFormula| match *x == from.1 {
                true => x.to_formula(),
                false => Formula::new(
                    player.pick("@ - @", "@ + @"),
                    &[&(&from.1 + &player.signed(from.0.clone())), t],
                ),
            };
            let offered = x + &player.signed(t.clone());
            let place = graphs.iter().position(|graph| graph.stop(player.opponent(), t) == offered);
            let best = options[place.expect("an option attains the wall")];
            let reply = stop_of(&cooled(&best, t), player.opponent());
            let course = if *x == from.1 { "stays at" } else { "follows" };
            let middle = (&from.0 + t).halved(1);
            let step = Step::new(
                "wall",
                &format!("Up to # it {course} #. There the option # is best, and !."),
                &[
                    &Formula::equal(&letter, t),
                    &line(&letter),
                    &best,
                    &Formula::new(player.pick("# - # == #", "# + # == #"), &[&reply, t, x]),
                ],
            );
            let on_wall = [&middle, t].map(|t| Formula::equal(&stop_of(&cooled(g, t), player), &line(t)));
            details.push(step.resting_on(on_wall).resting_on([is_option(&best, player, &game)]));
            at_top = line(t);
            from = (t.clone(), x.clone());
        }
        let foot = Formula::equal(&stop_of(g, player), &game.stop(player));
        steps.push(
            Step::new("wall", &format!("With no tax, {player}'s wall stands at !."), &[&foot])
                .in_detail(details),
        );
        last_lines.push(at_top);
    }
    steps.push(Step::new(
        "walls",
        "The walls meet at #, where !. At any higher tax nobody wants to move, and the mast stands at #.",
        &[
            &Formula::equal(&letter, thermograph.temperature()),
            &Formula::equal(&last_lines[0], &last_lines[1]),
            thermograph.mean(),
        ],
    ));
    Ok(steps)
}
