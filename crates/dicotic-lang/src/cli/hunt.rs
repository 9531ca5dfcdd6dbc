//! `hunt`: a guided search for boards that make a quantity large.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use dicotic_base::{Error, Result};
use dicotic_draw::{Drawing, Label};
use dicotic_notation::{Note, Style};
use dicotic_tool::{Answer, Argument, Console, Job};
use serde_json::json;

use crate::{Entry, Hunt, Quarry, Session, Trophy};

/// The steps of a hunt that is given no budget.
const USUAL_STEPS: u64 = 20_000;
const CAVEAT: &str = "These boards exist. Nothing is proved about those that the hunt missed.";

#[derive(Args, Debug)]
pub struct Options {
    /// Such as domineering, clobber or toads-and-frogs
    game: String,
    /// A number that depends on the board G, such as 'temperature(G)'
    #[arg(long, value_name = "EXPR", visible_alias = "maximise")]
    maximize: Argument,
    /// Count only the boards that meet this, such as 'mean(G) == 0'
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<Argument>,
    /// How many boards to try, in all [default: 20000, unless --seconds is given]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Stop after so long, and report what has been found
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The same seed and steps give the same boards, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A board to start from; there may be several
    #[arg(long = "from", value_name = "BOARD")]
    starts: Vec<Argument>,
    /// The most squares of a board, not counting blocked ones
    #[arg(long, value_name = "N", default_value_t = Quarry::new("", "").max_squares)]
    max_squares: usize,
    /// The most rows of a board; 1 gives strips
    #[arg(long, value_name = "N", default_value_t = Quarry::new("", "").max_rows)]
    max_rows: usize,
    /// Pass over boards in which the players have more moves than this, since they are slow to evaluate
    #[arg(long, value_name = "N", default_value_t = Quarry::new("", "").max_moves)]
    max_moves: usize,
    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds")
}

impl Options {
    fn quarry(&self) -> Quarry {
        Quarry {
            condition: self.condition.as_deref().map(str::to_owned),
            seed: self.seed,
            starts: self.starts.iter().map(|board| board.to_string()).collect(),
            max_squares: self.max_squares,
            max_rows: self.max_rows,
            max_moves: self.max_moves,
            ..Quarry::new(&self.game, &self.maximize)
        }
    }

    pub(super) fn run(self, session: &Session, console: &mut Console) {
        let mut hunt = match console.attempt(|job| Hunt::new(session, self.quarry(), &job.budget)) {
            Ok(hunt) => hunt,
            Err(error) => return console.fail(error.unplaced()),
        };
        let steps = self.steps.unwrap_or(if self.seconds.is_some() { u64::MAX } else { USUAL_STEPS });
        let result =
            console.attempt(|job| hunt.run(steps, self.seconds, self.checkpoint.as_deref(), &job.budget));
        if result.as_ref().err().is_none_or(|error| error.interruption().is_some() && hunt.steps() > 0) {
            console
                .answer_anyway(&self.maximize, |job| self.report(&hunt, &session.ruleset(&self.game)?, job));
        }
        result.unwrap_or_else(|error| console.fail(error));
    }

    fn report(&self, hunt: &Hunt, game: &Entry, job: &mut Job) -> Result<Answer> {
        let trophies = hunt.trophies();
        let summary = match trophies.iter().rev().max_by_key(|trophy| &trophy.score) {
            Some(Trophy { score, squares, .. }) => {
                format!("The best in {} steps is {score}, with {}. {CAVEAT}", hunt.steps(), counted(*squares))
            }
            None => {
                format!("No board counted in {} steps. That does not prove that none would.", hunt.steps())
            }
        };
        if job.json {
            let record = |own: &Trophy| json!({ "squares": own.squares, "board": own.board, "score": own.score.to_string() });
            let records: Vec<_> = trophies.iter().map(record).collect();
            return Ok(Answer::new("hunt", summary).with("steps", hunt.steps()).with("best", records));
        } else if !job.wants_picture() && !job.wants_table() {
            let mut text = String::new();
            for Trophy { squares, board, score } in &trophies {
                let position = game.one_of_many(board, &job.budget)?;
                let diagram =
                    position.as_position().and_then(|position| position.diagram()).unwrap_or_default();
                text +=
                    &format!("{}: {}\n{board}\n{diagram}\n\n", counted(*squares), score.to_text(job.style));
            }
            return Ok(Answer::new("hunt", text + &summary));
        }
        job.notes.push(Note::new(summary, 0..self.maximize.len()));
        if job.wants_picture() {
            return Ok(job.drawing(&gallery(&trophies, game, job)?));
        }
        let row = |Trophy { squares, board, score }: &Trophy| {
            let board = if job.style == Style::Latex { job.style.string(board) } else { board.clone() };
            vec![squares.to_string(), score.to_text(job.style), board]
        };
        job.stream_table(&["squares", "score", "board"], trophies.iter().map(row))
    }
}

fn counted(squares: usize) -> String {
    format!("{squares} square{}", if squares == 1 { "" } else { "s" })
}

/// The boards that beat all smaller ones, side by side.
fn gallery(trophies: &[Trophy], game: &Entry, job: &Job) -> Result<Drawing> {
    let mut gallery: Option<Drawing> = None;
    let mut record = None;
    for Trophy { squares, board, score } in trophies {
        if Some(score) > record {
            record = Some(score);
            let drawing = game.one_of_many(board, &job.budget)?.drawing(&job.budget)?;
            let mut drawing = drawing.unwrap_or_else(|| Drawing::new(board));
            drawing.caption(Label::text(format!("{}: {score}", counted(*squares))));
            gallery = Some(match gallery {
                Some(gallery) => gallery.beside(drawing),
                None => drawing,
            });
        }
    }
    gallery.ok_or_else(|| Error::domain("no board counted, so there is nothing to draw"))
}
