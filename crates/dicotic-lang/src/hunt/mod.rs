//! A guided search for boards that make some quantity large, among more than could be listed.
//!
//! Each step breeds one board from the stock, by chance that depends only on the seed and the number of the step.
//! The steps of a generation are evaluated at once, and join the stock in their order. So no result depends on
//! the threads, and no board is passed over for the time that it takes.

mod shape;
mod stock;

use std::path::Path;
use std::time::Duration;

use dicotic_base::{Budget, Error, ErrorKind, Instant, Player, Result, Stored, Truth};
use dicotic_notation::parse_within;
use dicotic_partizan::{Entry, Position, Setup, Term};
use dicotic_surreal::Rational;
use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shape::{Alphabet, Breeder, Shape, below};
use stock::{Specimen, Stock};

use crate::evaluator::{Evaluator, Program};
use crate::value::Value;
use crate::{Session, catalogue};

/// The steps of a generation.
const GENERATION: u64 = 500;
/// The first generation has boards of up to so many squares, and one step in so many starts afresh.
const FRESH_SQUARES: usize = 8;
const FRESH_ODDS: usize = 64;
const MOST_SQUARES: usize = 1 << 8;
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// What a hunt looks for, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quarry {
    /// The name of a ruleset whose positions are made of squares.
    pub game: String,
    /// The number to make large: an expression in the board `G`, or a function of it.
    pub quantity: String,
    /// What a board must meet to count.
    pub condition: Option<String>,
    /// Hunts with different seeds take different courses.
    pub seed: u64,
    /// Boards to start from, besides small random ones.
    pub starts: Vec<String>,
    /// The most squares of a board that is bred, not counting blocked ones.
    pub max_squares: usize,
    /// The most rows of one. With 1 the boards are strips.
    pub max_rows: usize,
    /// The most moves that the two players have in one. Open boards have many, and are slow to evaluate.
    pub max_moves: usize,
}

impl Quarry {
    /// With no condition, seed 0, and boards of up to 30 squares, 12 rows and 32 moves.
    pub fn new(game: &str, quantity: &str) -> Quarry {
        Quarry {
            game: game.to_owned(),
            quantity: quantity.to_owned(),
            condition: None,
            seed: 0,
            starts: Vec::new(),
            max_squares: 30,
            max_rows: 12,
            max_moves: 32,
        }
    }
}

/// The best board that a hunt has found of one size.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trophy {
    /// Its squares, not counting blocked ones.
    pub squares: usize,
    /// As its ruleset reads it.
    pub board: String,
    /// Its quantity.
    pub score: Rational,
}

/// The quarry, the steps taken, and each board of the stock with its score.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    quarry: Quarry,
    /// The script that was loaded, or else the rules of a game of the user's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definitions: Option<String>,
    steps: u64,
    stock: Vec<(String, Option<String>)>,
}

impl Stored for Checkpoint {
    const FORMAT: &'static str = "dicotic-hunt";
    const VERSION: u32 = 1;
}

/// A hunt in progress. It proves that what it finds exists, and nothing about what it misses.
///
/// ```
/// # use dicotic_lang::{Budget, Hunt, Quarry, Session};
/// let budget = Budget::new();
/// let mut hunt = Hunt::new(&Session::new(), Quarry::new("domineering", "temperature(G)"), &budget)?;
/// hunt.run(1000, None, None, &budget)?;
/// let square = hunt.trophies().into_iter().find(|trophy| trophy.squares == 4).unwrap();
/// assert_eq!((&*square.board, square.score.to_string()), ("..|..", "1".to_owned()));
/// # Ok::<(), dicotic_lang::Error>(())
/// ```
pub struct Hunt {
    quarry: Quarry,
    definitions: Option<String>,
    session: Session,
    game: Entry,
    alphabet: Alphabet,
    quantity: Program,
    condition: Option<Program>,
    steps: u64,
    stock: Stock,
}

impl Hunt {
    /// A hunt that has taken no step, with a session's games, functions and variables.
    ///
    /// # Errors
    /// If the game has no squares, or an expression or a starting board is malformed.
    pub fn new(session: &Session, mut quarry: Quarry, budget: &Budget) -> Result<Hunt> {
        let game = session.ruleset(&quarry.game)?;
        let (name, definitions) = session.identify(&quarry.game)?;
        quarry.game = name;
        if !(1..=MOST_SQUARES).contains(&quarry.max_squares) || quarry.max_rows == 0 {
            return Err(Error::domain(format!(
                "a hunt's boards have at least one row, and from 1 to {MOST_SQUARES} squares"
            )));
        }
        for (start, number) in quarry.starts.iter_mut().zip(1..) {
            let position = game.start(Setup::Text(start), &mut Vec::new(), budget);
            let position =
                position.map_err(|error| error.unplaced().within(format!("starting board {number}")))?;
            // A graph would be written as a list of its vertices, and no longer as a board.
            match position.as_position().and_then(Position::notation).filter(|text| !text.contains(' ')) {
                Some(written) => *start = written,
                None => *start = start.replace(' ', "").replace('\n', "|"),
            }
        }
        let read = |text: &str, what: &str| {
            parse_within(text, budget)
                .and_then(|parsed| Program::of_question(&parsed, session, budget))
                .map_err(|error| error.unplaced().within(what))
        };
        Ok(Hunt {
            alphabet: Alphabet::of(&game, budget)?,
            quantity: read(&quarry.quantity, "the quantity")?,
            condition: quarry.condition.as_deref().map(|text| read(text, "the condition")).transpose()?,
            session: session.clone(),
            quarry,
            definitions,
            game,
            steps: 0,
            stock: Stock::default(),
        })
    }

    /// Hunts on all threads until `steps` have been taken in all, rounded up to a multiple of 500, or until
    /// `time` has passed. With a `checkpoint`, it resumes from that file if there is one, and saves there as it
    /// goes. Whatever stops it, the hunt keeps what it has found.
    pub fn run(
        &mut self,
        steps: u64,
        time: Option<Duration>,
        checkpoint: Option<&Path>,
        budget: &Budget,
    ) -> Result<()> {
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            self.resume(Checkpoint::load(path)?).map_err(|error| error.within(path.display()))?;
        }
        let save = |hunt: &Hunt| checkpoint.map_or(Ok(()), |path| hunt.to_checkpoint().save(path));
        let limited = time.map(|time| budget.share(time));
        let limits = limited.as_ref().unwrap_or(budget);
        let mut due = Instant::now();
        while self.steps < steps {
            if Instant::now() >= due {
                save(self)?;
                due = Instant::now() + SAVE_INTERVAL;
            }
            // The solvers count positions too, so the bar is set afresh.
            limits.begin("steps", time.is_none().then_some(steps));
            limits.advance(self.steps);
            if let Err(error) = self.breed_generation(limits) {
                let is_time_up = matches!(error.interruption(), Some(dicotic_base::Interrupted::Timeout(_)));
                return save(self).and(if is_time_up {
                    budget.poll().map_err(Error::from)
                } else {
                    Err(error)
                });
            }
        }
        save(self)
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The best board of each size that meets the condition, from the smallest up.
    pub fn trophies(&self) -> Vec<Trophy> {
        let trophy = |best: &Specimen| {
            Some(Trophy { squares: best.shape.size(), board: best.board.clone(), score: best.score.clone()? })
        };
        self.stock.best_of_each_size().filter_map(trophy).collect()
    }

    fn to_checkpoint(&self) -> Checkpoint {
        let stock =
            self.stock.all().map(|own| (own.board.clone(), own.score.as_ref().map(Rational::to_string)));
        Checkpoint {
            quarry: self.quarry.clone(),
            definitions: self.definitions.clone(),
            steps: self.steps,
            stock: stock.collect(),
        }
    }

    fn resume(&mut self, saved: Checkpoint) -> Result<()> {
        if saved.quarry != self.quarry {
            return Err(Error::new(ErrorKind::File, "it holds a hunt with other settings"));
        } else if saved.definitions != self.definitions {
            return Err(Error::new(
                ErrorKind::File,
                "it holds a hunt under other rules, or with another script",
            ));
        }
        self.stock = Stock::default();
        for (board, score) in saved.stock {
            let score = score.map(|score| score.parse()).transpose()?;
            self.stock.add(self.specimen(board, score));
        }
        self.steps = saved.steps;
        Ok(())
    }

    fn specimen(&self, board: String, score: Option<Rational>) -> Specimen {
        let shape = Shape::read(&board);
        Specimen { likeness: shape.likeness(&self.alphabet), shape, board, score }
    }

    fn breed_generation(&mut self, budget: &Budget) -> Result<()> {
        budget.poll()?;
        self.game.make_room(budget);
        let starts = if self.steps == 0 { &self.quarry.starts[..] } else { &[] };
        let started = starts.par_iter().map(|board| self.judged(board.clone(), usize::MAX, budget));
        let bred = (0..GENERATION as usize).into_par_iter().with_max_len(1).map(|place| {
            let board = self.bred(self.steps + place as u64);
            board.map_or(Ok(None), |board| self.judged(board, self.quarry.max_moves, budget))
        });
        // The error that is reported is that of the first step, whichever thread met one first.
        let specimens: Vec<Result<Option<Specimen>>> = started.chain(bred).collect();
        for specimen in specimens.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            self.stock.add(specimen);
        }
        self.steps += GENERATION;
        Ok(())
    }

    /// The board of one step, unless it is out of bounds.
    fn bred(&self, step: u64) -> Option<String> {
        let Quarry { seed, max_squares, max_rows, .. } = self.quarry;
        let rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(step).u64(..).rotate_left(1));
        let mut breeder =
            Breeder { alphabet: &self.alphabet, is_strip: self.alphabet.is_strip || max_rows == 1, rng };
        let shape = match [self.stock.choose(&mut breeder.rng), self.stock.choose(&mut breeder.rng)] {
            [Some(parent), Some(donor)] if below(&mut breeder.rng, FRESH_ODDS) > 0 => {
                breeder.varied(parent.clone(), donor)
            }
            _ => {
                let size = 1 + below(&mut breeder.rng, FRESH_SQUARES);
                breeder.fresh(size)
            }
        };
        let board = shape.write(&self.alphabet);
        // Where a ruleset has no walls, the gaps of a shape become squares.
        let size = board.chars().filter(|letter| !"#|".contains(*letter)).count();
        (shape.size() > 0 && size <= max_squares && shape.extent().0 <= max_rows).then_some(board)
    }

    /// The board with its score, unless it is illegal or has too many moves.
    fn judged(&self, board: String, max_moves: usize, budget: &Budget) -> Result<Option<Specimen>> {
        let judge = || {
            let position = match self.game.one_of_many(&board, budget) {
                // A board that is bred may break the rules, as when a group of NoGo has no liberty.
                Err(error) if error.kind() == ErrorKind::Domain => return Ok(None),
                position => position?,
            };
            let mut moves = 0;
            for player in Player::BOTH {
                moves += position.named_options(player, budget)?.map_or(0, |options| options.len());
            }
            (moves <= max_moves).then(|| self.score(position, budget)).transpose()
        };
        let score = judge().map_err(|error: Error| match error.interruption() {
            Some(_) => error.unplaced(),
            None => error.unplaced().within(format!("on the board {board}")),
        })?;
        Ok(score.map(|score| self.specimen(board, score)))
    }

    fn score(&self, position: Term, budget: &Budget) -> Result<Option<Rational>> {
        let board = catalogue::as_value(position, budget)?;
        let value_of = |program| Evaluator::of_board(&self.session, program, board.clone(), budget);
        match self.condition.as_ref().map(value_of).transpose()? {
            None | Some(Value::Truth(Truth::True)) => {}
            Some(Value::Truth(_)) => return Ok(None),
            Some(other) => return Err(other.is_not("a condition that is true or false")),
        }
        match value_of(&self.quantity)? {
            Value::None | Value::Truth(Truth::Unknown) => Ok(None),
            quantity => quantity.number(budget).map(Some),
        }
    }
}

impl std::fmt::Debug for Hunt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hunt")
            .field("quarry", &self.quarry)
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
