//! An analysis in a player's words.

use dicotic_base::{Budget, Player, Result};
use dicotic_notation::Style;
use dicotic_partizan::GeneralThermograph;
use dicotic_partizan::endgame::{Strategy, Trial};
use dicotic_surreal::Rational;

use super::{Advice, Analysis, Finding, Region};
use crate::colour;
use crate::point::listed;

/// The most equally good moves that a sentence names.
const MOST_NAMED: usize = 6;

/// A number that is not negative, as players write it: 6.5, or 2 1/3.
fn points(x: &Rational) -> String {
    let (whole, part) = (x.numerator() / x.denominator(), x.numerator() % x.denominator());
    match x.denominator().to_string().as_str() {
        "1" => whole.to_string(),
        "2" => format!("{whole}.5"),
        denominator if whole.bits() == 0 => format!("{part}/{denominator}"),
        denominator => format!("{whole} {part}/{denominator}"),
    }
}

/// Black's lead, as that of whoever has it.
fn lead(x: &Rational) -> Option<(&'static str, String)> {
    let leader = if x.sign().is_gt() { Player::Left } else { Player::Right };
    x.sign().is_ne().then(|| (colour(leader), points(&leader.pick(x.clone(), -x))))
}

fn margin(x: &Rational) -> String {
    lead(x).map_or("a tie".to_owned(), |(leader, margin)| format!("{margin} for {leader}"))
}

fn result(x: &Rational) -> String {
    lead(x).map_or("it is a tie".to_owned(), |(leader, margin)| format!("{leader} wins by {margin}"))
}

/// Just below the temperature a wall is vertical if that player's move is answered.
fn initiative(thermograph: &GeneralThermograph) -> &'static str {
    let is_answered = |player| matches!(thermograph.corners(player), [.., below, top] if below.1 == top.1);
    match Player::BOTH.map(is_answered) {
        [true, _] => "Black's sente",
        [_, true] => "White's sente",
        _ => "gote",
    }
}

impl Region {
    /// What kind of place it is.
    pub(crate) fn kind(&self) -> String {
        match &self.finding {
            Finding::Value(value, _) if value.is_number() && value.left_stop().sign().is_eq() => {
                "no points".to_owned()
            }
            Finding::Value(value, _) if value.is_number() => "territory".to_owned(),
            Finding::Value(_, thermograph) if thermograph.temperature().sign().is_eq() => {
                "no gain for either".to_owned()
            }
            Finding::Value(_, thermograph) => initiative(thermograph).to_owned(),
            Finding::Ko(points, Some(_)) => format!("ko at {}", listed(points)),
            Finding::Ko(points, None) => format!("a cycle at {} decides, so it has no count", listed(points)),
            Finding::Settled(..) => "territory, as marked".to_owned(),
            Finding::LeftOut(why) => format!("left out: {why}"),
        }
    }

    pub(crate) fn value(&self) -> Option<dicotic_partizan::Game> {
        match self.finding {
            Finding::Value(value, _) => Some(value),
            Finding::Settled(score, _) => Some(score.into()),
            _ => None,
        }
    }
}

impl Advice {
    fn sentence(&self, is_turn_known: bool, has_ko: bool) -> String {
        let player = colour(self.player);
        let start = if is_turn_known {
            format!("{player} is to play, and")
        } else {
            format!("If {player} is to play,")
        };
        let [upper, lower] = &self.results;
        let end = match upper == lower {
            true => format!("With perfect play {}.", result(upper)),
            false => {
                format!("Whatever the ko threats, the result is from {} to {}.", margin(lower), margin(upper))
            }
        };
        let choice = match &self.moves[..] {
            [] => "no move gains anything".to_owned(),
            [hottest, ..] if has_ko => {
                format!("the hottest move is {hottest}; with a ko, it is not proved best")
            }
            [only] => format!("the best move is {only}"),
            all if all.len() > MOST_NAMED => {
                format!(
                    "the best move is {}, or any of {} more",
                    all[..MOST_NAMED].join(", "),
                    all.len() - MOST_NAMED
                )
            }
            [first @ .., last] => format!("the best move is {} or {last}", first.join(", ")),
        };
        format!("{start} {choice}. {end}")
    }
}

fn trial((strategy, trial): &(Strategy, Trial)) -> String {
    let loss = |loss| lead(&Rational::from(loss)).map_or("nothing".to_owned(), |(_, margin)| margin);
    let whole = trial.whole_loss.as_ref().map(|whole| format!("; kept to the end, it loses {}", loss(whole)));
    format!(
        "  {strategy} plays {}, which loses {}{}",
        trial.choice.name,
        loss(&trial.loss),
        whole.unwrap_or_default()
    )
}

impl Analysis {
    /// The numbers of the regions that pass a test, for a sentence.
    fn regions_that(&self, test: impl Fn(&Region) -> bool) -> Option<String> {
        let passing = self.regions.iter().zip(1..).filter(|(region, _)| test(region));
        let numbers = Vec::from_iter(passing.map(|(_, number): (_, usize)| number.to_string()));
        (!numbers.is_empty())
            .then(|| format!("region{} {}", if numbers.len() > 1 { "s" } else { "" }, numbers.join(", ")))
    }

    fn is_unanswered(&self) -> bool {
        !self.regions.is_empty()
            && self.regions.iter().all(|region| matches!(region.finding, Finding::LeftOut(_)))
    }

    /// The best move and the result of perfect play, in a few sentences.
    pub fn verdict(&self) -> String {
        [self.cautions(), self.verdicts()].concat().join(" ")
    }

    pub(super) fn verdicts(&self) -> Vec<String> {
        if self.is_unanswered() {
            return vec![
                "No region could be solved. Mark the safe stones, to cut the board into smaller ones."
                    .to_owned(),
            ];
        }
        self.advice.iter().map(|advice| advice.sentence(self.advice.len() == 1, self.has_ko())).collect()
    }

    /// What must be known before the verdict is read.
    pub(super) fn cautions(&self) -> Vec<String> {
        let left_out = self.regions_that(|region| matches!(region.finding, Finding::LeftOut(_)));
        let left_out = left_out.filter(|_| !self.is_unanswered());
        let ban = self
            .study
            .record
            .ban
            .filter(|(player, _)| self.advice.iter().any(|advice| advice.player == *player));
        let cautions = [
            left_out.map(|regions| {
                format!("Without {regions}, what follows is not the result of the whole board.")
            }),
            ban.map(|(player, point)| {
                format!("{} may not retake the ko at {point} at once.", colour(player))
            }),
        ];
        cautions.into_iter().flatten().collect()
    }

    pub(super) fn count_in_words(&self) -> Option<String> {
        let record = &self.study.record;
        let count =
            lead(&self.count).map_or("even".to_owned(), |(leader, margin)| format!("{margin} for {leader}"));
        let prisoners = lead(&Rational::from(&record.prisoners.into()));
        let extras = [
            prisoners.map(|(holder, number)| format!("{holder}'s lead of {number} in prisoners")),
            lead(&-&record.komi).map(|(given, number)| format!("{given}'s komi of {number}")),
        ];
        let extras = Vec::from_iter(extras.into_iter().flatten()).join(" and ");
        let with = if extras.is_empty() { extras } else { format!(", with {extras}") };
        let without = self
            .regions_that(|region| region.finding.thermograph().is_none())
            .map(|regions| format!(", without {regions}"));
        (!self.is_unanswered()).then(|| format!("The count is {count}{with}{}.", without.unwrap_or_default()))
    }

    /// What the answer rests on, in sentences.
    pub fn grounds(&self) -> Vec<String> {
        let mut grounds = Vec::new();
        if self.study.proved > 0 {
            grounds.push(format!("Benson's test proves {} stones safe.", self.study.proved));
        }
        if !self.study.assumptions().is_empty() {
            grounds.push(format!("It is assumed that {}.", self.study.assumptions().join(", and that ")));
        }
        if self.has_ko() {
            grounds.push("By convention a ko is counted as if nobody had ko threats.".to_owned());
        }
        let board = &self.study.record.board;
        let may_live = |region: &Region| {
            matches!(region.finding, Finding::Value(..) | Finding::Ko(..))
                && board.has_room_to_live(&region.points)
        };
        grounds.extend(self.regions_that(may_live).map(|regions| {
            format!(
                "A group that lives by itself in {regions} gets nothing for its last two eyes, so there a player may \
                 count and play otherwise. If it is surely alive, mark it safe."
            )
        }));
        grounds.push("Territory and prisoners are scored, by the convention of Mathematical Go.".to_owned());
        grounds
    }

    /// A row for each region, under a row of headings.
    pub fn table(&self, style: Style, budget: &Budget) -> Result<Vec<Vec<String>>> {
        let words = |text: String| if style == Style::Latex { format!(r"\mbox{{{text}}}") } else { text };
        let none = || words("none".to_owned());
        let headings = ["region", "at", "points", "count (mean)", "a move (temperature)", "kind", "value"];
        let mut rows = vec![headings.map(str::to_owned).to_vec()];
        for (region, number) in self.regions.iter().zip(1usize..) {
            let number_of = |of: fn(&GeneralThermograph) -> &Rational| {
                region
                    .finding
                    .thermograph()
                    .map(|thermograph| of(thermograph).to_text(style))
                    .unwrap_or_else(none)
            };
            rows.push(vec![
                number.to_string(),
                words(region.points[0].to_string()),
                region.points.len().to_string(),
                number_of(GeneralThermograph::mean),
                number_of(GeneralThermograph::temperature),
                words(region.kind()),
                region.value().map(|value| value.to_text(style, budget)).transpose()?.unwrap_or_else(none),
            ]);
        }
        Ok(rows)
    }

    /// The board, with each empty point as the number of its region.
    pub fn diagram(&self) -> String {
        self.study.record.board.to_diagram(&|point| self.number_at(point))
    }

    /// The count, the advice, what the rules of thumb would do, and the grounds.
    pub fn commentary(&self) -> String {
        let mut lines = Vec::from_iter(self.count_in_words().into_iter().chain(self.cautions()));
        for (place, verdict) in self.verdicts().into_iter().enumerate() {
            lines.push(verdict);
            lines.extend(self.advice.get(place).into_iter().flat_map(|advice| &advice.trials).map(trial));
        }
        format!("{}\n\n{}", lines.join("\n"), self.grounds().join("\n"))
    }
}
