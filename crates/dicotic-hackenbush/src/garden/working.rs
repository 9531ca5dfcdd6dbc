//! The working for a garden: the value of each flower, the weight, and the two-ahead rule.

use dicotic_base::{Budget, Outcome, Player, Result};
use dicotic_impartial::Nimber;
use dicotic_notation::working::{Formula, Step, ToFormula};
use dicotic_partizan::{Game, Position};

use super::{Cut, Garden};

impl ToFormula for Garden {
    fn to_formula(&self) -> Formula {
        let flowers = self.0.iter().map(|flower| Formula::new("[#, #]", &[&flower.stem, &flower.petals]));
        Formula::new("garden([#])", &[&Formula::list(flowers)])
    }
}

impl Garden {
    pub(super) fn value_steps(&self, name: &Formula, budget: &Budget) -> Result<Vec<Step>> {
        let mut values = Vec::new();
        let mut details = Vec::new();
        for flower in &self.0 {
            let stem = Game::from(Nimber::from(flower.stem));
            let value = stem.canonical_under(flower.petals.into(), budget)?;
            details.push(Step::new(
                "flower",
                "!.",
                &[&Formula::new("@:@ == #", &[&stem, &flower.petals, &value])],
            ));
            values.push(value);
        }
        let rule = "A flower is the ordinal sum of its stem, which is a Nim heap, and its petals, which are an integer:";
        let total = self.value(budget)?;
        let sum = match values.len() {
            ..=1 => Formula::equal(name, &total),
            _ => Formula::new("# == # == #", &[name, &Formula::joined("+", values), &total]),
        };
        Ok(vec![
            Step::new("flower", rule, &[]).in_detail(details),
            Step::new("sum", "The garden is their sum: !.", &[&sum]),
        ])
    }

    pub(super) fn weight_step(&self, name: &Formula) -> Step {
        let [blue, red] =
            Player::BOTH.map(|player| self.0.iter().filter(|flower| flower.owner() == Some(player)).count());
        Step::new(
            "weight of a garden",
            "A blue flower has atomic weight #, a red one #, and a bare stem #, however many petals they have. Weights add, \
             and this garden has # blue and # red: !.",
            &[
                &1,
                &-1,
                &0,
                &blue,
                &red,
                &Formula::new("atomic_weight(#) == # - # == #", &[name, &blue, &red, &self.weight()]),
            ],
        )
    }

    pub(super) fn outcome_steps(&self, name: &Formula, budget: &Budget) -> Result<Vec<Step>> {
        let mut steps = vec![self.weight_step(name)];
        let outcome = self.outcome(budget)?;
        if self.two_ahead().is_some() {
            let sentence = "By the two-ahead rule, a player who is at least two ahead wins whoever starts.";
            steps.push(Step::new("two-ahead rule", sentence, &[]));
        } else {
            let sentence = "Neither player is two ahead, so the two-ahead rule does not settle it. A search of the duel, in \
                            which the players cut each other's stems in turn, does:";
            let details = Player::BOTH.into_iter().map(|player| self.opening(name, player, budget));
            steps.push(Step::new("duel", sentence, &[]).in_detail(details.collect::<Result<Vec<_>>>()?));
        }
        steps.push(Step::new(
            "conclusion",
            &format!("So {}: !.", outcome.meaning()),
            &[&has_outcome(name, outcome)],
        ));
        Ok(steps)
    }

    fn opening(&self, name: &Formula, player: Player, budget: &Budget) -> Result<Step> {
        let Some(cut) = self.winning_cut(player, budget)? else {
            let loses = Formula::new(
                player.pick("member(outcome(#), [R, P])", "member(outcome(#), [L, P])"),
                &[name],
            );
            return Ok(Step::new("search", &format!("Moving first, {player} has no winning move."), &[])
                .resting_on([loses]));
        };
        let after = self.after(cut).expect("a winning cut is legal");
        let sentence = format!("Moving first, {player} wins by {}, since !.", cut.in_words());
        Ok(Step::new("winning move", &sentence, &[&has_outcome(&after, after.outcome(budget)?)]))
    }
}

impl Cut {
    pub(crate) fn in_words(self) -> String {
        match self {
            Cut::Petal { flower } => format!("plucking a petal of flower {}", flower + 1),
            Cut::Stem { flower, height } => {
                format!("cutting the stem of flower {} to height {height}", flower + 1)
            }
        }
    }
}

fn has_outcome(garden: &dyn ToFormula, outcome: Outcome) -> Formula {
    Formula::new(&format!("outcome(#) == {outcome}"), &[garden])
}
