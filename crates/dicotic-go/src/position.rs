//! A position of Go, as the sum of its regions.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_draw::Drawing;
use dicotic_notation::working::{Formula, Step, Working};
use dicotic_partizan::endgame::Endgame;
use dicotic_partizan::explain::Topic;
use dicotic_partizan::{About, Entry, Game, GeneralThermograph, Part, Position, Setup, Takes, Term, Verb};

use crate::board::{Board, Cell};
use crate::point::listed;
use crate::region::{Bounds, Solver};
use crate::{Point, colour};

/// The name of the move that gives back a prisoner.
const PRISONER: &str = "prisoner";

const ABOUT: About = About::new("Go")
    .rules(
        "Black, who is Left, places x, and White o. A chain with no liberty is captured, but X and O are immortal, as is \
         all that joins them. There is no passing: a prisoner is a spare move.",
    )
    .for_example(r#"go("XXXXX|O...X|XXXXX")"#, "{2||1|*}")
    .opening_at("XXXXXXX|O..oX.X|OXXXXXX|O...XOO|OXXXX.O|OO.xOOO")
    .with_presets(&[("Corridors", "XXXXXX|O....X|OXXXXX|O..oXX|OOOOOO|X...OO"), ("A ko", "XXOOO|Xo.OO|XXOOO|O..XX")])
    .taking(Takes::Board)
    .moves_as("the point to play on, as B2, or prisoner to give one back")
    .except(&[
        (Verb::Misere, "its play need not end, and its score is counted in spare moves"),
        (Verb::Search, "some boards of each size hold a ko, and so have no value"),
    ]);

/// A board and its prisoners.
///
/// It is read from rows that are split by `|`: `.` is empty, `x` Black, `o` White and `#` off the board. `X` and `O`
/// are immortal, as is any chain that touches an immortal of its colour. Black's lead in prisoners may follow, as `+2`.
///
/// A move places a stone and removes the mortal enemy chains that it leaves with no liberty. There is no suicide and no
/// passing, and who cannot move loses. A prisoner is a spare move.
#[derive(Clone)]
pub struct Go {
    board: Board,
    /// How many more Black holds than White.
    prisoners: i64,
    /// The ko that a player may not retake at once. It changes the moves, and not the value.
    ban: Option<(Player, Point)>,
    /// All the positions that are reached from one share these.
    solvers: Arc<Mutex<Vec<Solver>>>,
}

impl Go {
    pub(crate) fn new(board: Board, prisoners: i64, ban: Option<(Player, Point)>) -> Go {
        Go { board, prisoners, ban, solvers: Arc::default() }
    }

    /// The game, for a catalogue.
    pub fn entry() -> Entry {
        Entry::of_positions(ABOUT, |setup, _, _| match setup {
            Setup::Text(text) => text.parse::<Go>().map(Term::position),
            _ => Err(setup.refusal(&ABOUT)),
        })
    }

    /// One region, with the stones around it.
    pub(crate) fn region(&self, points: &[Point]) -> Go {
        let ban = self.ban.filter(|(_, retake)| points.contains(retake));
        Go { board: self.board.cut(points), prisoners: 0, ban, solvers: self.solvers.clone() }
    }

    /// The prisoners, with no board.
    pub(crate) fn prisoners(count: i64) -> Go {
        Go::new(Board::new(1, vec![Cell::Off]).expect("a board may have one point"), count, None)
    }

    fn solve<T>(&self, region: &[Point], work: impl FnOnce(&mut Solver) -> Result<T>) -> Result<T> {
        let mut solvers = self.solvers.lock().unwrap_or_else(PoisonError::into_inner);
        let place = solvers.iter().position(|solver| solver.covers(region)).unwrap_or(solvers.len());
        if place == solvers.len() {
            solvers.push(Solver::new(region)?);
        }
        work(&mut solvers[place])
    }

    pub(crate) fn bounds(&self, region: &[Point], budget: &Budget) -> Result<Bounds> {
        budget.check()?;
        self.solve(region, |solver| solver.bounds(&self.board, region, budget)).map_err(|error| {
            if error.interruption().is_some() {
                return error;
            }
            error
                .within(format!("the region at {} is too large", region[0]))
                .with_help("stones that cannot be captured are written X and O, and cut a board into regions")
        })
    }

    /// The points of a cycle, in a region whose bounds are apart.
    pub(crate) fn ko(&self, region: &[Point], budget: &Budget) -> Result<Vec<Point>> {
        self.solve(region, |solver| solver.ko(&self.board, region, budget))
    }

    fn value_of(&self, region: &[Point], budget: &Budget) -> Result<Game> {
        let bounds = self.bounds(region, budget)?;
        let Some(value) = bounds.value() else {
            let ko = listed(&self.ko(region, budget)?);
            let error = match bounds.is_settled {
                true => Error::domain(format!("this position has no value, since a ko at {ko} matters")),
                false => Error::limit(format!(
                    "no value was found, since the bounds on a cycle at {ko} do not settle"
                )),
            };
            return Err(error.with_help("mean, temperature and best_moves work with kos"));
        };
        Ok(value)
    }

    /// Fails if any region has no value.
    fn admit(&self, budget: &Budget) -> Result<()> {
        self.board.regions().iter().try_for_each(|region| self.value_of(region, budget).map(drop))
    }

    /// The sum of the prisoners and of a game for each region, not yet added up.
    fn sum(&self, game: impl Fn(&[Point]) -> Result<Game>) -> Result<Term> {
        let games = self.board.regions().iter().map(|region| game(region)).collect::<Result<Vec<_>>>()?;
        Ok(games.into_iter().fold(Game::from(self.prisoners).into(), |sum, game| sum + Term::from(game)))
    }

    fn bound_in_parts(&self, winner: Player, budget: &Budget) -> Result<Term> {
        self.sum(|region| Ok(self.bounds(region, budget)?.of(winner)))
    }

    fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, Go)>> {
        let mut points =
            Vec::from_iter(self.board.points().filter(|&point| self.ban != Some((player, point))));
        points.sort();
        let mut moves = Vec::new();
        for point in points {
            let Some((board, captured)) = self.board.after(point, player) else { continue };
            budget.spend(u64::from(board.rows))?;
            let ban = board.retake(point, player, captured).map(|retake| (player.opponent(), retake));
            let prisoners = self.prisoners + player.signed(captured);
            moves.push((point.to_string(), Go { board, prisoners, ban, solvers: self.solvers.clone() }));
        }
        if player.signed(self.prisoners) > 0 {
            let prisoners = self.prisoners - player.signed(1);
            moves.push((PRISONER.to_owned(), Go { prisoners, ban: None, ..self.clone() }));
        }
        Ok(moves)
    }

    fn captives(&self) -> Option<String> {
        let holder = if self.prisoners > 0 { Player::Left } else { Player::Right };
        let count = self.prisoners.unsigned_abs();
        (count > 0).then(|| {
            format!("{} holds {count} prisoner{}", colour(holder), if count == 1 { "" } else { "s" })
        })
    }
}

impl Position for Go {
    fn value(&self, budget: &Budget) -> Result<Game> {
        budget.begin("positions", None);
        self.sum(|region| self.value_of(region, budget))?.value(budget)
    }

    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        let wins_first = |player| self.wins_first(player, budget);
        Ok(Outcome::from_first_moves(wins_first(Player::Left)?, wins_first(Player::Right)?))
    }

    /// The regions are added up only if the score leaves it to the last move.
    fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        let sum = self.sum(|region| self.value_of(region, budget))?;
        let lead = player.signed(Endgame::new(&sum, budget)?.score(player, player)?).sign();
        if lead.is_eq() { sum.wins_first(player, budget) } else { Ok(lead.is_gt()) }
    }

    fn regions(&self) -> Option<Vec<Term>> {
        let regions = self.board.regions().into_iter().map(|points| self.region(&points));
        let prisoners = (self.prisoners != 0).then(|| Go::prisoners(self.prisoners));
        Some(regions.chain(prisoners).map(Term::position).collect())
    }

    fn bound(&self, winner: Player, budget: &Budget) -> Result<Game> {
        self.bound_in_parts(winner, budget)?.value(budget)
    }

    fn ko_thermograph(&self, budget: &Budget) -> Result<Option<GeneralThermograph>> {
        let regions = self.board.regions();
        let bounds = regions.iter().map(|region| self.bounds(region, budget)).collect::<Result<Vec<_>>>()?;
        if bounds.iter().all(|bounds| bounds.value().is_some()) {
            return Ok(None);
        }
        let [region] = &regions[..] else {
            return Err(Error::domain(
                "thermographs do not add, so a board of several regions with a ko has none",
            )
            .with_help("map(thermograph, regions(G)) gives one for each"));
        };
        let thermograph = self.solve(region, |solver| solver.thermograph(&self.board, region, budget));
        let thermograph =
            thermograph.map_err(|error| error.within(format!("the region at {}", region[0])))?;
        thermograph.plus(&(&Game::from(self.prisoners).left_stop()).into(), budget).map(Some)
    }

    fn after_move_elsewhere(&self) -> Option<Term> {
        self.ban.map(|_| Term::position(Go { ban: None, ..self.clone() }))
    }

    fn hides_cycles(&self) -> bool {
        true
    }

    fn as_played(&self) -> Result<Part> {
        Err(ABOUT.refusal(Verb::Misere))
    }

    fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        Ok(Some(
            self.moves(player, budget)?
                .into_iter()
                .map(|(name, option)| (name, Term::position(option)))
                .collect(),
        ))
    }

    /// A move that starts a ko passes only if it wins with the ko lost.
    fn moves_that_win(
        &self,
        player: Player,
        wins: &mut dyn FnMut(Term) -> Result<bool>,
        budget: &Budget,
    ) -> Result<Option<Vec<String>>> {
        self.admit(budget)?;
        let mut names = Vec::new();
        for (name, option) in self.moves(player, budget)? {
            if wins(option.bound_in_parts(player.opponent(), budget)?)? {
                names.push(name);
            }
        }
        Ok(Some(names))
    }

    fn working(&self, topic: Topic, name: &Formula, budget: &Budget) -> Result<Option<Working>> {
        if topic != Topic::Value {
            return Ok(None);
        }
        let mut details = Vec::new();
        for points in self.board.regions() {
            let region = Formula::typed(format!("go(\"{}\")", self.region(&points)));
            let claim = Formula::equal(&region, &self.value_of(&points, budget)?);
            details.push(Step::new("region", &format!("At {}, !.", listed(&points)), &[&claim]));
        }
        details.extend(
            self.captives().map(|held| Step::new("prisoners", &format!("{held}, each a spare move."), &[])),
        );
        let rule = "Immortal stones cut the board into independent regions. In each, the bounds that count every endless \
                    play for Black and for White meet, so no ko matters:";
        let sum = Formula::equal(name, &self.value(budget)?);
        let steps = [
            Step::new("regions", rule, &[]).in_detail(details),
            Step::new("conclusion", "In all, !.", &[&sum]),
        ];
        Ok(Some(Vec::from(steps).into()))
    }

    fn drawing(&self, _: &Budget) -> Result<Option<Drawing>> {
        let mut drawing = self.board.to_drawing(&|_| None);
        if let Some(held) = self.captives() {
            drawing.caption(dicotic_draw::Label::text(held));
        }
        Ok(Some(drawing))
    }

    fn drawing_of_moves(&self, names: &[&str], player: Player, budget: &Budget) -> Result<Option<Drawing>> {
        let mut drawing = self.drawing(budget)?;
        if let Some(drawing) = &mut drawing {
            names.iter().for_each(|name| drawing.mark_move(name, player, false));
        }
        Ok(drawing)
    }

    fn notation(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn diagram(&self) -> Option<String> {
        Some(
            self.captives()
                .into_iter()
                .fold(self.board.to_diagram(&|_| None), |board, held| format!("{board}\n{held}.")),
        )
    }
}

impl FromStr for Go {
    type Err = Error;

    fn from_str(text: &str) -> Result<Go> {
        let lead = |sign: usize| {
            text[sign..].replace(' ', "").trim().parse::<i32>().ok().map(|lead| (&text[..sign], lead))
        };
        let (board, prisoners) = text.rfind(['+', '-']).and_then(lead).unwrap_or((text, 0));
        Ok(Go::new(Board::read(board)?, prisoners.into(), None))
    }
}

/// On one line, as it is read.
impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)?;
        if self.prisoners == 0 { Ok(()) } else { write!(f, "{:+}", self.prisoners) }
    }
}

impl fmt::Debug for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Go").field(&self.to_string()).finish()
    }
}
