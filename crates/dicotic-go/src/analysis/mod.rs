//! The count of a whole board, and where to play on it.

mod figure;
mod words;

use std::time::Duration;

use dicotic_base::{Budget, Error, ErrorKind, Player, Result};
use dicotic_partizan::endgame::{Choice, Endgame, Strategy, Trial};
use dicotic_partizan::{Game, GeneralThermograph, Position, Term};
use dicotic_surreal::{Dyadic, Rational};

use crate::study::Standing;
use crate::{Go, Point, Study};

/// A [`Study`] with each region solved, and the best play for each player.
///
/// ```
/// # use dicotic_go::{Analysis, Budget, Marks, Record, Study};
/// let record = Record::read("XXXXX|O...X|OOOOO|X..OO", None, &mut Vec::new())?;
/// let analysis = Analysis::new(Study::new(record, &Marks::default())?, None, &Budget::new())?;
/// assert!(analysis.verdict().starts_with("If Black is to play, the best move is"));
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) study: Study,
    /// The hottest come first, and those that are left out last.
    pub(crate) regions: Vec<Region>,
    /// The sum of the means and the prisoners, less the komi.
    pub(crate) count: Rational,
    /// For the player whose turn it is, or else for both.
    pub(crate) advice: Vec<Advice>,
}

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub points: Vec<Point>,
    pub finding: Finding,
}

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Value(Game, GeneralThermograph),
    /// The points of the cycle, and the thermograph unless the cycle leaves none.
    Ko(Vec<Point>, Option<GeneralThermograph>),
    /// The score for Black, and that as a thermograph.
    Settled(i64, GeneralThermograph),
    /// With the reason.
    LeftOut(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub player: Player,
    /// There are none if every move would cost a point.
    pub moves: Vec<String>,
    /// The upper and the lower bound on Black's lead after the komi. They differ only with a ko.
    pub results: [Rational; 2],
    pub trials: Vec<(Strategy, Trial)>,
}

impl Finding {
    pub(crate) fn thermograph(&self) -> Option<&GeneralThermograph> {
        match self {
            Finding::Value(_, thermograph) | Finding::Settled(_, thermograph) => Some(thermograph),
            Finding::Ko(_, thermograph) => thermograph.as_ref(),
            Finding::LeftOut(_) => None,
        }
    }

    fn of(position: &Go, points: &[Point], budget: &Budget) -> Result<Finding> {
        if let Some(value) = position.bounds(points, budget)?.value() {
            return Ok(Finding::Value(value, GeneralThermograph::of_game(value, budget)?));
        }
        let thermograph = match position.region(points).ko_thermograph(budget) {
            Err(error) if error.interruption().is_none() => None,
            thermograph => thermograph?,
        };
        Ok(Finding::Ko(position.ko(points, budget)?, thermograph))
    }
}

impl Analysis {
    /// Solves each region, and gives none more time than the `patience`. One that is too large is left out.
    pub fn new(study: Study, patience: Option<Duration>, budget: &Budget) -> Result<Analysis> {
        budget.begin("positions", None);
        let mut regions = Vec::new();
        for (points, standing) in study.regions.iter().cloned() {
            let share = patience.map(|patience| budget.share(patience));
            let finding = match standing {
                Standing::Settled(score) => {
                    Finding::Settled(score, GeneralThermograph::of_game(score.into(), budget)?)
                }
                Standing::Unbounded => Finding::LeftOut("it runs off the diagram".to_owned()),
                Standing::InPlay => {
                    match Finding::of(&study.position, &points, share.as_ref().unwrap_or(budget)) {
                        Err(error) if error.kind() == ErrorKind::Limit => {
                            budget.poll().map_err(|stop| {
                                let error = Error::from(stop).within(format!("the region at {}", points[0]));
                                error.with_help(
                                    "with less patience than the time limit, such a region is left out",
                                )
                            })?;
                            let why = error.interruption().map_or("", |_| " to solve in the time allowed");
                            Finding::LeftOut(format!("it is too large{why}"))
                        }
                        finding => finding?,
                    }
                }
            };
            regions.push(Region { points, finding });
        }
        regions.sort_by_key(|region| {
            let temperature =
                region.finding.thermograph().map(|thermograph| thermograph.temperature().clone());
            (matches!(region.finding, Finding::LeftOut(_)), std::cmp::Reverse(temperature))
        });

        let mut count =
            Rational::from(&Dyadic::from(study.record.prisoners)).try_add(&-&study.record.komi, budget)?;
        let mut sum = Term::from(Game::from(study.record.prisoners));
        for Region { points, finding } in &regions {
            if let Some(thermograph) = finding.thermograph() {
                count = count.try_add(thermograph.mean(), budget)?;
            }
            match finding {
                Finding::Value(..) | Finding::Ko(..) => {
                    sum = sum + Term::position(study.position.region(points));
                }
                Finding::Settled(score, _) => sum = sum + Term::from(Game::from(*score)),
                Finding::LeftOut(_) => {}
            }
        }
        let mut analysis = Analysis { study, regions, count, advice: Vec::new() };
        let mut endgame = Endgame::new(&sum, budget)?;
        for player in analysis.study.record.to_play.map_or(Player::BOTH.to_vec(), |player| vec![player]) {
            analysis.advice.push(analysis.advise(&mut endgame, player, budget)?);
        }
        Ok(analysis)
    }

    pub(crate) fn has_ko(&self) -> bool {
        self.regions.iter().any(|region| matches!(region.finding, Finding::Ko(..)))
    }

    /// Whether a move is on the board, in a region where moving need cost nothing.
    fn is_worth_making(&self, choice: &Choice) -> bool {
        let Ok(point) = choice.name.parse::<Point>() else { return false };
        let region = self.regions.iter().find(|region| region.points.contains(&point));
        region.is_some_and(|region| {
            region.finding.thermograph().is_none_or(|it| it.temperature().sign().is_ge())
        })
    }

    fn advise(&self, endgame: &mut Endgame, player: Player, budget: &Budget) -> Result<Advice> {
        let mut result = |winner| {
            Rational::from(&endgame.score(player, winner)?).try_add(&-&self.study.record.komi, budget)
        };
        let results = [result(Player::Left)?, result(Player::Right)?];
        let mut advice = Advice { player, moves: Vec::new(), results, trials: Vec::new() };

        advice.moves = endgame
            .best_moves(player)?
            .into_iter()
            .filter(|it| self.is_worth_making(it))
            .map(|choice| choice.name)
            .collect();
        if !self.has_ko() && !advice.moves.is_empty() {
            for strategy in Strategy::ALL {
                let trial =
                    endgame.trial(strategy, player)?.filter(|trial| self.is_worth_making(&trial.choice));
                advice.trials.extend(trial.map(|trial| (strategy, trial)));
            }
        }
        Ok(advice)
    }

    /// The number of the region that an empty point is in, counted from 1.
    fn number_at(&self, point: Point) -> Option<String> {
        let place = self.regions.iter().position(|region| region.points.binary_search(&point).is_ok())?;
        (self.study.record.board.at(point) == crate::board::Cell::Empty).then(|| (place + 1).to_string())
    }
}
