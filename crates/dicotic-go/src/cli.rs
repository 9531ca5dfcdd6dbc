//! The subcommands of `dicotic go`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum};
use dicotic_base::{Player, Result};
use dicotic_notation::Note;
use dicotic_surreal::Rational;
use dicotic_tool::{Answer, Console, Formats, Job, read_bytes};
use serde_json::{Value, json};

use crate::analysis::{Advice, Finding, Region};
use crate::{Analysis, Marks, Point, Record, Study, colour, record};

/// Go endgames
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Count each region of a board, and find the best move (or draw it with --format svg)
    #[command(visible_alias = "analyze")]
    Analyse(Options),
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Colour {
    #[value(alias = "b")]
    Black,
    #[value(alias = "w")]
    White,
}

/// A board, and what the user knows of it.
#[derive(Debug, Args)]
pub struct Options {
    /// An SGF file or a diagram, or - for standard input
    file: PathBuf,
    /// Take the chains at these points as safe, as in D4,Q16
    #[arg(long, value_name = "POINTS", value_delimiter = ',')]
    safe: Vec<Point>,
    /// Take every chain with at least so many liberties as safe
    #[arg(long, value_name = "LIBERTIES")]
    safe_from: Option<usize>,
    /// Take what Black encloses at these points as settled, with any white stones in it dead
    #[arg(long, value_name = "POINTS", value_delimiter = ',')]
    black_territory: Vec<Point>,
    /// The same for White
    #[arg(long, value_name = "POINTS", value_delimiter = ',')]
    white_territory: Vec<Point>,
    /// Stop after this move of the record
    #[arg(long = "move", value_name = "N")]
    last_move: Option<usize>,
    /// Whose turn it is, in place of what the file says
    #[arg(long, value_enum, value_name = "COLOUR", ignore_case = true)]
    to_play: Option<Colour>,
    /// White's komi, in place of what the file says
    #[arg(long, value_name = "POINTS", value_parser = record::komi)]
    komi: Option<Rational>,
    /// How many more prisoners Black held than White before the file's moves
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = |text: &str| text.trim().parse::<i32>())]
    prisoners: i32,
    /// Leave out a region that takes longer than so many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    patience: u32,
}

impl Options {
    fn study(&self, job: &mut Job) -> Result<Study> {
        // Servers write names and comments in many encodings, and the moves in ASCII.
        let bytes = read_bytes(&self.file, &job.budget)?;
        let mut notes = Vec::new();
        let record = Record::read(&String::from_utf8_lossy(&bytes), self.last_move, &mut notes);
        job.notes.extend(notes.into_iter().map(|note| Note::new(note, 0..0)));
        let mut record = record.map_err(|error| error.within(self.file.display()))?;
        record.to_play = self.to_play.map(|colour| Player::BOTH[colour as usize]).or(record.to_play);
        record.komi = self.komi.clone().unwrap_or(record.komi);
        record.prisoners += i64::from(self.prisoners);
        let territories = Player::BOTH.into_iter().zip([&self.black_territory, &self.white_territory]);
        let settled =
            territories.flat_map(|(owner, points)| points.iter().map(move |&point| (owner, point))).collect();
        Study::new(record, &Marks { safe: self.safe.clone(), safe_from: self.safe_from, settled })
    }

    fn answer(&self, job: &mut Job) -> Result<Answer> {
        let patience = Duration::from_secs(self.patience.into());
        let analysis = Analysis::new(self.study(job)?, Some(patience), &job.budget)?;
        if job.wants_picture() {
            return Ok(job.drawing(&analysis.to_drawing(&job.budget)?));
        }
        let table = analysis.table(job.style, &job.budget)?;
        if job.wants_table() {
            job.notes.extend(analysis.grounds().into_iter().map(|ground| Note::new(ground, 0..0)));
            return job.stream_table(&table[0], table[1..].iter().cloned());
        }
        let lines = job.table(&table);
        let lines = Vec::from_iter(lines.lines().map(str::trim_end)).join("\n");
        let regions =
            analysis.regions.iter().map(|region| describe(region, job)).collect::<Result<Vec<_>>>()?;
        Ok(Answer::new("analysis", format!("{}\n\n{lines}\n\n{}", analysis.diagram(), analysis.commentary()))
            .with("regions", regions)
            .with("prisoners", analysis.study.record.prisoners)
            .with("komi", analysis.study.record.komi.to_string())
            .with("count", analysis.count.to_string())
            .with(
                "whole",
                !analysis.regions.iter().any(|region| matches!(region.finding, Finding::LeftOut(_))),
            )
            .with(
                "advice",
                Value::from_iter(analysis.advice.iter().map(|advice| advise(advice, !analysis.has_ko()))),
            )
            .with("assumptions", analysis.study.assumptions()))
    }
}

fn describe(region: &Region, job: &Job) -> Result<Value> {
    let thermograph = region.finding.thermograph();
    Ok(json!({
        "points": Value::from_iter(region.points.iter().map(Point::to_string)),
        "value": region.value().map(|value| value.to_text(job.style, &job.budget)).transpose()?,
        "mean": thermograph.map(|thermograph| thermograph.mean().to_string()),
        "temperature": thermograph.map(|thermograph| thermograph.temperature().to_string()),
        "kind": region.kind(),
    }))
}

fn advise(advice: &Advice, is_proved: bool) -> Value {
    let trials = advice.trials.iter().map(|(strategy, trial)| {
        json!({ "strategy": strategy.to_string(), "move": trial.choice.name, "loss": trial.loss, "whole_loss": trial.whole_loss })
    });
    json!({
        "player": colour(advice.player),
        "moves": advice.moves,
        "proved": is_proved,
        "at_least": advice.results[1].to_string(),
        "at_most": advice.results[0].to_string(),
        "strategies": Value::from_iter(trials),
    })
}

impl Command {
    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        let Command::Analyse(options) = self;
        if console.offer(Formats::PICTURE | Formats::TABLE) {
            console.answer("", |job| options.answer(job));
        }
    }
}
