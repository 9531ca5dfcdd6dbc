//! The command line for short games.

use clap::Subcommand;
use dicotic_base::Result;
use dicotic_tool::{Answer, Argument, Console, Job};

use crate::{Game, Term};

/// JSON leaves out a `braces` field that would be longer than this.
const MAX_BRACES: usize = 100_000;

/// Short partizan games
#[derive(Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Print the canonical form of each game
    Canonical {
        /// Games such as '{0,*|0}'
        #[arg(required = true, value_name = "GAME")]
        games: Vec<Argument>,
    },
    /// Print how G stands to H: <, =, > or ||
    Compare {
        /// The first game
        g: Argument,
        /// The second game
        h: Argument,
    },
}

impl Command {
    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        match self {
            Command::Canonical { games } => each(console, &games, answer),
            Command::Compare { g, h } => pair(console, &g, &h, |g, h, job| {
                Ok(Answer::new("relation", job.style.relation(g.compare(&h, &job.budget)?)))
            }),
        }
    }
}

/// The answer that is this game: its text, and for JSON its `braces`.
pub fn answer(game: Game, job: &Job) -> Result<Answer> {
    let answer = Answer::new("game", game.to_text(job.style, &job.budget)?);
    let braces = if job.json { game.to_braces(MAX_BRACES, &job.budget)? } else { None };
    Ok(braces.into_iter().fold(answer, |answer, braces| answer.with("braces", braces)))
}

fn read(text: &str, job: &mut Job) -> Result<Term> {
    Term::read(&job.parse(text)?, &job.budget)
}

/// Asks one question of each game.
fn each(console: &mut Console, games: &[Argument], question: impl Fn(Game, &Job) -> Result<Answer>) {
    for text in games {
        console.answer(text, |job| question(read(text, job)?.value(&job.budget)?, job));
    }
}

/// Asks one question of two games. They are shown side by side, so that an error can point into either.
fn pair(console: &mut Console, g: &str, h: &str, question: impl FnOnce(Term, Term, &Job) -> Result<Answer>) {
    let second = " ".repeat(g.len() + 2) + h;
    console.answer(&format!("{g}, {h}"), |job| question(read(g, job)?, read(&second, job)?, job));
}
