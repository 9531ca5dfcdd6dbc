//! The boards of one size whose values meet a condition.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use dicotic_base::{Budget, Error, ErrorKind, Instant, Result, Shard, Stored, Truth};
use dicotic_notation::{Style, parse};
use dicotic_partizan::{About, Family, Game, Part, Position, Term};
use dicotic_rulesets::Rules;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::evaluator::{Evaluator, Program};
use crate::value::Value;
use crate::{Session, catalogue};

/// The boards that the threads share out at a time.
const BATCH: u64 = 1 << 10;
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Question {
    game: String,
    size: (usize, usize),
    condition: String,
    /// The script that was loaded, or else the rules of a game of the user's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definitions: Option<String>,
}

/// A board's number, its text and its value.
type Found = (u64, String, String);

/// A search through all the boards of one size, or one shard of it, whole or in progress. It is its
/// own checkpoint.
///
/// ```
/// # use dicotic_lang::{Budget, Search, Session, Shard};
/// let mut search = Search::of(&Session::new(), "domineering", (2, 2), "temperature(G) >= 1", Shard::WHOLE)?;
/// search.run(None, &Budget::new())?;
/// assert_eq!(search.found().collect::<Vec<_>>(), [("..|..", "+-1")]);
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    question: Question,
    shard: Shard,
    /// How many of the shard's boards are still to come.
    remaining: u64,
    found: Vec<Found>,
    /// The boards on which the condition is unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<Found>,
}

/// A version also fixes the order of the boards.
impl Stored for Search {
    const FORMAT: &'static str = "dicotic-search";
    const VERSION: u32 = 1;
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::File, message)
}

/// What the condition says of a board, with the text of its value unless it fails.
#[derive(Clone)]
enum Verdict {
    Fails,
    Holds(String),
    Unknown(String),
}

/// A board as the `G` of a condition. It is its value, unless the condition asks how it is played.
struct Candidate {
    board: Term,
    value: Game,
    was_played: Arc<AtomicBool>,
}

impl Position for Candidate {
    fn value(&self, _: &Budget) -> Result<Game> {
        Ok(self.value)
    }

    fn as_played(&self) -> Result<Part> {
        self.was_played.store(true, Relaxed);
        self.board.as_played()
    }
}

/// A shard's boards, and what the condition has said of each value so far.
struct Sieve {
    about: About,
    family: Family<Term>,
    shard: Shard,
    condition: Program,
    session: Session,
    verdicts: FxHashMap<Game, Verdict>,
}

impl Sieve {
    fn new(session: &Session, question: &Question, shard: Shard) -> Result<Sieve> {
        let game = session.ruleset(&question.game)?;
        Ok(Sieve {
            about: *game.about(),
            condition: Program::of_question(&parse(&question.condition)?, session, &Budget::new())?,
            family: game.family(question.size.0, question.size.1)?,
            shard,
            session: session.clone(),
            verdicts: FxHashMap::default(),
        })
    }

    fn count(&self) -> u64 {
        self.family
            .count()
            .saturating_sub(u64::from(self.shard.index() - 1))
            .div_ceil(self.shard.count().into())
    }

    /// The boards in these places that meet the condition, and those on which it is unknown.
    fn sift(&mut self, places: Range<u64>, budget: &Budget) -> Result<(Vec<Found>, Vec<Found>)> {
        let (first, stride) = (u64::from(self.shard.index() - 1), u64::from(self.shard.count()));
        let numbers: Vec<u64> = places.map(|place| first + place * stride).collect();
        // Short games are evaluated on all threads, and the condition once for each value.
        let short_value =
            |&number: &u64| (!self.about.is_loopy).then(|| self.family.member(number).value(budget));
        let values =
            numbers.par_iter().map(|number| short_value(number).transpose()).collect::<Result<Vec<_>>>()?;
        let (mut found, mut undecided) = (Vec::new(), Vec::new());
        for (number, value) in numbers.into_iter().zip(values) {
            let verdict = match value {
                Some(value) => self.verdict_by_value(number, value, budget),
                None => catalogue::as_value(self.family.member(number), budget)
                    .and_then(|board| self.verdict(board, budget)),
            };
            let board =
                || self.family.member(number).as_position().and_then(Position::notation).unwrap_or_default();
            match verdict.map_err(|error| error.within(format!("on the board {}", board())))? {
                Verdict::Fails => {}
                Verdict::Holds(text) => found.push((number, board(), text)),
                Verdict::Unknown(text) => undecided.push((number, board(), text)),
            }
        }
        budget.poll()?;
        Ok((found, undecided))
    }

    fn verdict(&self, board: Value, budget: &Budget) -> Result<Verdict> {
        let text = || board.settled(budget)?.to_text(Style::Ascii, budget);
        match Evaluator::of_board(&self.session, &self.condition, board.clone(), budget)? {
            Value::Truth(Truth::False) => Ok(Verdict::Fails),
            Value::Truth(Truth::True) => text().map(Verdict::Holds),
            Value::Truth(Truth::Unknown) => text().map(Verdict::Unknown),
            other => Err(other.is_not("a condition that is true or false").at(self.condition.span())),
        }
    }

    fn verdict_by_value(&mut self, number: u64, value: Game, budget: &Budget) -> Result<Verdict> {
        if let Some(known) = self.verdicts.get(&value) {
            return Ok(known.clone());
        }
        let was_played = Arc::new(AtomicBool::new(false));
        let board = Candidate { board: self.family.member(number), value, was_played: was_played.clone() };
        let verdict = self.verdict(Term::position(board).into(), budget)?;
        // Boards of one value may differ in misère play.
        if !was_played.load(Relaxed) {
            self.verdicts.insert(value, verdict.clone());
        }
        Ok(verdict)
    }
}

fn texts(boards: &[Found]) -> impl Iterator<Item = (&str, &str)> {
    boards.iter().map(|(_, board, value)| (&**board, &**value))
}

impl Search {
    /// [`Search::of`] for one of the games that [`Rules`] names.
    #[deprecated = "`Search::of` takes any game of the catalogue"]
    pub fn new(rules: Rules, size: (usize, usize), condition: &str, shard: Shard) -> Result<Search> {
        Search::of(&Session::new(), &rules.to_string(), size, condition, shard)
    }

    /// A search that has not begun, of the boards with `size` rows and columns. `condition` is an
    /// expression in `G`, which is the value of a board, and in misère play the board itself; or a function of that.
    pub fn of(
        session: &Session,
        game: &str,
        size: (usize, usize),
        condition: &str,
        shard: Shard,
    ) -> Result<Search> {
        let (game, definitions) = session.identify(game)?;
        let question = Question { game, size, condition: condition.to_owned(), definitions };
        Ok(Search {
            remaining: Sieve::new(session, &question, shard)?.count(),
            question,
            shard,
            found: Vec::new(),
            undecided: Vec::new(),
        })
    }

    /// Searches to the end, on all threads. With a `checkpoint`, it resumes from that file if there is
    /// one, and saves there as it goes.
    pub fn run(&mut self, checkpoint: Option<&Path>, budget: &Budget) -> Result<()> {
        self.run_in(&Session::new(), checkpoint, budget)
    }

    /// The same with a session's games, functions and variables.
    pub fn run_in(&mut self, session: &Session, checkpoint: Option<&Path>, budget: &Budget) -> Result<()> {
        const OTHER_RULES: &str = "the search was begun under other rules, or with another script";
        if session.identify(&self.question.game)?.1 != self.question.definitions {
            return Err(refusal(OTHER_RULES));
        }
        let mut sieve = Sieve::new(session, &self.question, self.shard)?;
        let count = sieve.count();
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            let saved = Search::load(path)?;
            if saved.question.definitions != self.question.definitions {
                return Err(refusal(OTHER_RULES).within(path.display()));
            } else if saved.question != self.question || saved.shard != self.shard || saved.remaining > count
            {
                return Err(refusal("it holds another search, or another shard").within(path.display()));
            }
            *self = saved;
        }
        let save = |search: &Search| checkpoint.map_or(Ok(()), |path| search.save(path));
        let mut due = Instant::now();
        while self.remaining > 0 {
            if Instant::now() >= due {
                let started = Instant::now();
                save(self)?;
                due = Instant::now() + SAVE_INTERVAL.max(9 * started.elapsed());
            }
            // The solver counts positions too, so the bar is set afresh.
            let done = count.saturating_sub(self.remaining);
            budget.begin("boards", Some(count));
            budget.advance(done);
            let (found, undecided) = sieve
                .sift(done..count.min(done + BATCH), budget)
                .or_else(|error| save(self).and(Err(error)))?;
            self.found.extend(found);
            self.undecided.extend(undecided);
            self.remaining = self.remaining.saturating_sub(BATCH);
        }
        save(self)
    }

    /// The whole search, from each of its shards once.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished, or of another search.
    pub fn merge(shards: &[Search]) -> Result<Search> {
        if let Some(part) =
            shards.iter().find(|part| part.remaining > 0 || part.question != shards[0].question)
        {
            let fault = if part.remaining > 0 { "is unfinished" } else { "is of another search" };
            return Err(refusal(format!("shard {} {fault}", part.shard)));
        }
        Shard::check_complete(shards.iter().map(|part| part.shard))?;
        let gather = |boards: fn(&Search) -> &[Found]| {
            let mut all: Vec<Found> = shards.iter().flat_map(boards).cloned().collect();
            all.sort();
            all
        };
        let (found, undecided) = (gather(|part| &part.found), gather(|part| &part.undecided));
        Ok(Search {
            question: shards[0].question.clone(),
            shard: Shard::WHOLE,
            remaining: 0,
            found,
            undecided,
        })
    }

    /// The boards found so far, each with its value, as text.
    pub fn found(&self) -> impl Iterator<Item = (&str, &str)> {
        texts(&self.found)
    }

    /// The first of each class of boards found that are images of each other and have one value, with that value and
    /// the size of the class.
    pub fn classes(&self, session: &Session) -> Result<Vec<(&str, &str, usize)>> {
        let family =
            session.ruleset(&self.question.game)?.family(self.question.size.0, self.question.size.1)?;
        let mut classes: Vec<(&str, &str, usize)> = Vec::new();
        let mut places = FxHashMap::default();
        for (number, board, value) in &self.found {
            let member = (*number < family.count()).then(|| family.member(*number));
            let likeness = member.as_ref().and_then(Term::as_position).and_then(Position::likeness);
            let place =
                *places.entry((likeness.unwrap_or_else(|| board.clone()), value)).or_insert(classes.len());
            match classes.get_mut(place) {
                Some(class) => class.2 += 1,
                None => classes.push((board, value, 1)),
            }
        }
        Ok(classes)
    }

    /// The boards on which the condition is `unknown`, each with its value.
    pub fn undecided(&self) -> impl Iterator<Item = (&str, &str)> {
        texts(&self.undecided)
    }
}
