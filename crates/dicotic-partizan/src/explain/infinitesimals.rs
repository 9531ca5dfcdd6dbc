//! The working for atomic weights, and for G ≪ H.

use dicotic_base::{Budget, Player, Relation, Result};
use dicotic_notation::working::{Formula, Step, ToFormula, Working};
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;

use super::{Subject, Topic};
use crate::infinitesimal::Argument;
use crate::{Game, Term, Uptimal};

/// A multiple of ↑ with more options than this, for its star, is weighed at sight.
const MOST_OPTIONS: usize = 16;

fn weighs(game: &dyn ToFormula, weight: Game) -> Formula {
    Formula::new("atomic_weight(#) == #", &[game, &weight])
}

fn multiple(n: &dyn ToFormula, game: &Formula) -> Formula {
    Formula::new("@·@", &[n, game])
}

impl Subject {
    /// The atomic weight calculus, and what the two-ahead rule makes of its result.
    pub fn atomic_weight(&self, budget: &Budget) -> Result<Working> {
        let weight = self.term.atomic_weight(budget)?;
        let g = self.formula.named("G");
        let mut steps = match self.own_working(Topic::AtomicWeight, budget)? {
            Some(working) => working.into_iter().collect(),
            None => match self.as_sum_of_weights(&g, weight, budget)? {
                Some(steps) => steps,
                None => self.weighing(weight, budget)?,
            },
        };
        steps.push(Step::new("conclusion", "So !.", &[&weighs(&g, weight)]));
        steps.extend(two_ahead(&g, weight, budget)?);
        Ok(steps.into())
    }

    fn as_sum_of_weights(&self, g: &Formula, weight: Game, budget: &Budget) -> Result<Option<Vec<Step>>> {
        if self.summands.len() < 2 {
            return Ok(None);
        }
        let mut weights = Vec::new();
        let mut details = Vec::new();
        for summand in &self.summands {
            let value = summand.addend.value(budget)?;
            if !value.is_dicotic() {
                return Ok(None);
            }
            let own = value.atomic_weight(budget)?;
            details.push(Step::new("atomic weight", "!.", &[&weighs(summand, own)]));
            weights.push(own);
        }
        let total = Formula::equal(&Formula::joined("+", weights), &weight);
        Ok(Some(vec![
            Step::new("notation", "Let #.", &[&Formula::equal(g, &self.formula)]),
            Step::new("atomic weights add", "Atomic weights add, and !:", &[&total]).in_detail(details),
        ]))
    }

    fn weighing(&self, weight: Game, budget: &Budget) -> Result<Vec<Step>> {
        let (game, g, mut steps) = self.introduced(budget)?;
        if !game.is_dicotic() {
            let error = game.try_sub(weight.norton_product(Game::UP, budget)?, budget)?;
            let star = error.remote_star();
            let bounds = Formula::new(
                "# + # <= # - norton(#, #) <= # + #",
                &[&Game::DOWN, &star, &g, &weight, &Game::UP, &Game::UP, &star],
            );
            steps.push(Step::new(
                "atomic weight",
                "The game is not all-small, so the calculus does not apply. But beside the remote star # it acts as # \
                 does, since the difference is too small to count: !.",
                &[&star, &Formula::new("@·#", &[&weight, &Game::UP]), &bounds],
            ));
        } else if game == Game::ZERO
            || game.is_leaf() && game.options(Player::Left).nth(MOST_OPTIONS).is_some()
        {
            let rest = Formula::new("is_nimber(@ - @·#)", &[&g, &weight, &Game::UP]);
            let sentence =
                "It is a nimber and a count of ups, which is #. Each up weighs 1, and a nimber nothing.";
            steps.push(Step::new("atomic weight", sentence, &[&weight]).resting_on([rest]));
        } else {
            steps.extend(calculus(game, &g, weight, budget)?);
        }
        Ok(steps)
    }

    /// Why every multiple of this game is less than `other`, or which is not.
    pub(super) fn far_below_steps(
        &self,
        other: &Subject,
        argument: &Argument,
        budget: &Budget,
    ) -> Result<Vec<Step>> {
        let (g, h) = (self.formula.named("G"), other.formula.named("H"));
        let n = Formula::new("n", &[]);
        let any = multiple(&n, &g);
        let is_less = |count: &BigInt| Formula::new("# < #", &[&multiple(count, &g), &h]);
        let all_less = |last: u32| Formula::new("all(k·@ < # for k in [1..#])", &[&g, &h, &last]);
        let mut steps = vec![Step::new(
            "notation",
            "Let # and #. The question is whether # for every whole number #.",
            &[
                &Formula::equal(&g, &self.formula),
                &Formula::equal(&h, &other.formula),
                &Formula::new("# < #", &[&any, &h]),
                &Formula::new("# > 0", &[&n]),
            ],
        )];
        steps.push(match argument {
            Argument::Witness(count) => {
                let sentence = "It fails for #: the multiple # is not less than #.";
                Step::new("counterexample", sentence, &[&Formula::equal(&n, count), &multiple(count, &g), &h])
                    .resting_on([Formula::new("not (#)", &[&is_less(count)])])
            }
            Argument::Undecided { tried } => {
                let sentence = "It holds for every # up to #. But no theorem that is known here covers all the multiples, \
                                so there is no argument, and the answer is unknown.";
                steps.push(Step::new("trial", sentence, &[&n, tried]).resting_on([all_less(*tried)]));
                return Ok(steps);
            }
            Argument::NeverRises => Step::new(
                "order",
                "Since !, adding another copy never raises a multiple. The first is small enough, !, and so all are.",
                &[&Formula::new("# <= 0", &[&g]), &Formula::new("# < #", &[&g, &h])],
            ),
            Argument::Falls { at } => Step::new(
                "order",
                "It holds for every # up to #. Since !, any later multiple is at most one of those.",
                &[&n, at, &Formula::new("# <= 0", &[&multiple(at, &g)])],
            )
            .resting_on([all_less(*at)]),
            Argument::Stops => by_stops(self.term.value(budget)?, &g, &h, budget)?,
            Argument::Tinies { x, y } => by_tinies(&g, &h, x, y),
            Argument::Weights { lesser, greater } => Step::new(
                "two-ahead rule",
                "Atomic weights add. Here ! and !, and !. So # has weight at least # for every #, and by the two-ahead \
                 rule it is positive.",
                &[
                    &Formula::new("# <= 0", &[&weighs(&g, *lesser)]),
                    &weighs(&h, *greater),
                    &Formula::new("@ - @ >= 2", &[greater, lesser]),
                    &Formula::new("# - #", &[&h, &any]),
                    &2,
                    &n,
                ],
            ),
            Argument::Powers { power, copies } => by_powers(&g, &h, *power, copies),
            Argument::Coefficients { large } => {
                let large = &large.clone().max(3.into());
                let cases = [1.into(), 2.into(), large.clone(), large + 1].map(|count| is_less(&count));
                Step::new(
                    "order of uptimals",
                    "Both games are uptimals, so # has no star and is comparable with #. Hence the odd multiples run one \
                     way, and so do the even ones. From # on, each coefficient of the multiple that is not 0 outweighs \
                     that of #, so the order no longer changes. The first and the last of each kind decide: !, !, ! and !.",
                    &[&multiple(&2, &g), &0, &Formula::equal(&n, large), &h, &cases[0], &cases[1], &cases[2], &cases[3]],
                )
                .resting_on([Formula::new("is_uptimal(#) and is_uptimal(#) and not (2·@ <> 0)", &[&g, &h, &g])])
            }
        });
        steps.push(match argument {
            Argument::Witness(_) => {
                Step::new("conclusion", "So # is false.", &[&Formula::new("# << #", &[&g, &h])])
                    .resting_on([Formula::new("not (# << #)", &[&g, &h])])
            }
            _ => Step::new("conclusion", "So !.", &[&Formula::new("# << #", &[&g, &h])]),
        });
        Ok(steps)
    }
}

/// One round of the calculus, for an all-small game with options.
fn calculus(game: Game, g: &Formula, weight: Game, budget: &Budget) -> Result<Vec<Step>> {
    let mut shifted = [Vec::new(), Vec::new()];
    let mut details = Vec::new();
    for player in Player::BOTH {
        for option in game.try_options(player, budget)? {
            let own = option.atomic_weight(budget)?;
            let moved = own.try_add(player.signed(-2).into(), budget)?;
            let shift = Formula::new(player.pick("@ - 2 == #", "@ + 2 == #"), &[&own, &moved]);
            details.push(Step::new(
                "option's weight",
                &format!("For {player}, !, and !."),
                &[&weighs(&option, own), &shift],
            ));
            shifted[player as usize].push(moved);
        }
    }
    let braces = Formula::braces(&shifted);
    let plain = Game::try_from_options(shifted[0].clone(), shifted[1].clone(), budget)?;
    let rule = "The game is all-small. Take 2 from the weight of each Left option, and add 2 to that of each Right option:";
    let is_all_small = Formula::new("is_all_small(#)", &[g]);
    let mut steps =
        vec![Step::new("atomic weight calculus", rule, &[]).resting_on([is_all_small]).in_detail(details)];
    let game_of_them = Formula::equal(&braces, &plain);
    if !plain.is_integer() {
        let step = Step::new(
            "atomic weight calculus",
            "These make !. That is no integer, so it is the weight.",
            &[&game_of_them],
        );
        steps.push(step.resting_on([Formula::new("not is_integer(#)", &[&plain])]));
        return Ok(steps);
    }
    let star = game.remote_star();
    let relation = game.try_compare(star, budget)?;
    let lead = "These make !. That is an integer, so compare the game with a remote star, which is none of its followers: !.";
    let is_remote = Formula::new("not (# in followers(#))", &[&star, g]);
    steps.push(
        Step::new("remote star", lead, &[&game_of_them, &Formula::related(g, relation, &star)])
            .resting_on([is_remote]),
    );
    let Some(leader) =
        Player::BOTH.into_iter().find(|player| relation == player.pick(Relation::Greater, Relation::Less))
    else {
        steps.push(Step::new("eccentric case", "They are confused, so the weight is #.", &[&weight]));
        return Ok(steps);
    };
    let bounds = Formula::list(&shifted[leader.opponent() as usize]);
    let fits = |n: Game| {
        Formula::new(leader.pick("all(# <| x for x in [#])", "all(# |> x for x in [#])"), &[&n, &bounds])
    };
    let next = weight.try_add(leader.signed(1).into(), budget)?;
    let sentence = leader.pick(
        "The game is the greater, so the weight is the greatest integer that is less than or confused with each of Right's \
         options there (#). That is #.",
        "The game is the lesser, so the weight is the least integer that is greater than or confused with each of Left's \
         options there (#). That is #.",
    );
    let step = Step::new("eccentric case", sentence, &[&bounds, &weight]);
    steps.push(step.resting_on([fits(weight), Formula::new("not #", &[&fits(next)])]));
    Ok(steps)
}

fn two_ahead(g: &Formula, weight: Game, budget: &Budget) -> Result<Option<Step>> {
    for player in Player::BOTH {
        let lead = weight.signed(player, budget)?;
        let (sentence, sign) = if Game::from(2).try_leq(lead, budget)? {
            (
                format!("{player} is at least two ahead, so by the two-ahead rule wins whoever starts: !."),
                player.pick("# > 0", "# < 0"),
            )
        } else if Game::ONE.try_leq(lead, budget)? {
            (
                format!("{player} is at least one ahead, and so wins by moving first: !."),
                player.pick("# |> 0", "# <| 0"),
            )
        } else {
            continue;
        };
        return Ok(Some(Step::new("two-ahead rule", &sentence, &[&Formula::new(sign, &[g])])));
    }
    Ok(None)
}

fn by_stops(game: Game, g: &Formula, h: &Formula, budget: &Budget) -> Result<Step> {
    let mean = game.mean(budget)?;
    let heat = game.temperature(budget)?.max(Dyadic::ZERO);
    Ok(Step::new(
        "mean value theorem",
        "By the mean value theorem, the stops of # are within the temperature of # times the mean. Here ! and !. So no \
         multiple has a stop above #, and !.",
        &[
            &Formula::new("n·#", &[g]),
            &Formula::new("n", &[]),
            &Formula::new("mean(#) == # <= 0", &[g, &mean]),
            &Formula::new("temperature(#) == #", &[g, &heat]),
            &(&mean + &heat),
            &Formula::new("# < right_stop(#)", &[&(&mean + &heat), h]),
        ],
    ))
}

fn by_tinies(g: &Formula, h: &Formula, x: &Dyadic, y: &Dyadic) -> Step {
    let [lesser, greater] = [x, y].map(|number| Formula::new("tiny(#)", &[number]));
    let details = [
        Step::new("comparison", "!.", &[&Formula::new("# <= #", &[g, &lesser])]),
        Step::new(
            "tinies",
            "!, since !: the tiny of a greater number is far below that of a lesser one.",
            &[&Formula::new("# << #", &[&lesser, &greater]), &Formula::new("# > # > 0", &[x, y])],
        ),
        Step::new("comparison", "!.", &[&Formula::new("# <= #", &[&greater, h])]),
    ];
    let chain = Formula::new("n·# <= n·# < # <= #", &[g, &lesser, &greater, h]);
    Step::new("tinies", "Two tinies lie between the games, so that # for every multiple:", &[&chain])
        .in_detail(details)
}

fn by_powers(g: &Formula, h: &Formula, power: u64, copies: &BigInt) -> Step {
    let [lesser, greater] = [power + 1, power].map(|n| Term::from(Uptimal::power(n)).to_formula());
    let bound = if *copies == 1.into() { lesser.clone() } else { multiple(copies, &lesser) };
    let details = [
        Step::new("comparison", "!.", &[&Formula::new("# <= #", &[g, &bound])]),
        Step::new(
            "powers of up",
            "!: each power of up is far below the one before.",
            &[&Formula::new("# << #", &[&lesser, &greater])],
        ),
        Step::new("comparison", "!.", &[&Formula::new("# <= #", &[&greater, h])]),
    ];
    let chain = Formula::new("n·# <= n·# < # <= #", &[g, &bound, &greater, h]);
    Step::new("powers of up", "Two powers of up part the games, so that # for every multiple:", &[&chain])
        .in_detail(details)
}
