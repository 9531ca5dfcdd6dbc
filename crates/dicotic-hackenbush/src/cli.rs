//! The command line for Hackenbush.

use std::path::Path;

use clap::{Args, Subcommand};
use dicotic_base::{Budget, Error, Outcome, Player, Result};
use dicotic_notation::Note;
use dicotic_partizan::Position;
use dicotic_partizan::cli::answer;
use dicotic_tool::{Answer, Argument, Console, Formats, Job};
use serde_json::json;

use crate::{Childish, Cut, Edge, Garden, Picture};

/// The most cuts that are listed one by one.
const MAX_LISTED: usize = 10_000;

/// Hackenbush pictures and flower gardens
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// The value of a picture
    Value {
        /// The picture.
        #[command(flatten)]
        source: Source,
        /// Forbid any cut that makes another edge fall
        #[arg(long)]
        childish: bool,
    },
    /// Who wins, which is often far quicker than the value
    Outcome(Source),
    /// Each cut with its result, and which cuts win
    Moves {
        /// The picture.
        #[command(flatten)]
        source: Source,
        /// Give each result's outcome, and not its value
        #[arg(long)]
        outcomes: bool,
    },
    /// The weight, outcome and winning cuts of a flower garden, such as '`[[2,1],[3,-2]]`'
    Garden {
        /// The garden.
        #[command(flatten)]
        source: Source,
        /// Also find the value, which can be very large
        #[arg(long)]
        value: bool,
    },
    /// Which rule gives each part its value
    Explain(Source),
    /// Draw a picture as SVG, or with --format tikz as TikZ
    Draw {
        /// The picture.
        #[command(flatten)]
        source: Source,
        /// Mark the winning cuts
        #[arg(long)]
        winning: bool,
    },
    /// The red-blue stalk worth a dyadic number
    Stalk {
        /// Such as -11/16
        number: Argument,
    },
}

/// Where a picture comes from.
#[derive(Debug, Args)]
pub struct Source {
    /// A stalk (LRE), a path string, an edge list, JSON, a garden, or a file that holds one (- for standard input)
    picture: Argument,
}

enum Input {
    Picture(Picture),
    Garden(Garden),
}

impl Input {
    fn picture(self, budget: &Budget) -> Result<Picture> {
        match self {
            Input::Picture(picture) => Ok(picture),
            Input::Garden(garden) => garden.picture(budget),
        }
    }

    fn position(&self) -> &dyn Position {
        match self {
            Input::Picture(picture) => picture,
            Input::Garden(garden) => garden,
        }
    }
}

impl Source {
    fn read(&self, notes: &mut Vec<String>, budget: &Budget) -> Result<Input> {
        let mut parse = |text: &str| {
            // A garden is a list of lists with no colour in them.
            let is_garden = text.trim_start().starts_with('[')
                && !text.contains(char::is_alphabetic)
                && text.contains(char::is_numeric);
            if is_garden {
                text.parse().map(Input::Garden)
            } else {
                Picture::read(text, notes, budget).map(Input::Picture)
            }
        };
        let (text, path) = (&*self.picture, Path::new(&*self.picture));
        let looks_like_file = text.contains(['/', '.']) && !text.contains([' ', ',', ';', '\t', '\n', '{']);
        if text == "-" || looks_like_file || path.is_file() {
            let content = dicotic_tool::read_text(path, budget)?;
            let input = if content.trim().is_empty() {
                Err(Error::domain("the file is empty"))
            } else {
                parse(&content)
            };
            input.map_err(|error| error.within(text))
        } else {
            parse(text)
        }
    }

    fn ask(&self, console: &mut Console, question: impl FnOnce(Input, &Job) -> Result<Answer>) {
        console.answer(&self.picture, |job| {
            let mut notes = Vec::new();
            let input = self.read(&mut notes, &job.budget);
            job.notes.extend(notes.into_iter().map(|note| Note::new(note, 0..self.picture.len())));
            question(input?, job)
        });
    }
}

impl Command {
    fn formats(&self) -> Formats {
        match self {
            Command::Moves { .. } | Command::Garden { .. } => Formats::TABLE,
            Command::Draw { .. } | Command::Stalk { .. } => Formats::PICTURE,
            _ => Formats::VALUE,
        }
    }

    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        if !console.offer(self.formats()) {
            return;
        }
        match self {
            Command::Value { source, childish } => source.ask(console, |input, job| {
                let value = if childish {
                    Childish(input.picture(&job.budget)?).value(&job.budget)
                } else {
                    input.position().value(&job.budget)
                };
                answer(&value?.into(), job)
            }),
            Command::Outcome(source) => source.ask(console, |input, job| {
                Ok(Answer::new(
                    "outcome",
                    job.style.word(&input.position().outcome(&job.budget)?.to_string()),
                ))
            }),
            Command::Moves { source, outcomes } => {
                source.ask(console, |input, job| moves(&input.picture(&job.budget)?, outcomes, job));
            }
            Command::Garden { source, value } => source.ask(console, |input, job| garden(input, value, job)),
            Command::Explain(source) => {
                source.ask(console, |input, job| explain(&input.picture(&job.budget)?, job));
            }
            Command::Draw { source, winning } => source.ask(console, |input, job| {
                let picture = input.picture(&job.budget)?;
                let mut drawing = picture.draw(&[], &job.budget)?;
                if winning {
                    drawing = picture.draw(&picture.winning_cuts(&job.budget)?, &job.budget)?;
                }
                Ok(job.drawing(&drawing))
            }),
            Command::Stalk { number } => console.answer(&number, |job| {
                let letters = Picture::letters_for(&number.parse()?)?;
                if job.wants_drawing() {
                    let stalk = Picture::read(&letters, &mut Vec::new(), &job.budget)?;
                    return Ok(job.drawing(&stalk.draw(&[], &job.budget)?));
                }
                Ok(Answer::new("stalk", letters))
            }),
        }
    }
}

fn moves(picture: &Picture, outcomes: bool, job: &Job) -> Result<Answer> {
    if picture.edges().len() > MAX_LISTED {
        return Err(Error::limit(format!("moves are listed for at most {MAX_LISTED} edges")));
    }
    let heading = ["edge", "from", "to", "colour", "wins for", "leaves"].map(str::to_owned);
    let (mut rows, mut data) = (vec![heading.to_vec()], Vec::new());
    for (index, Edge(from, to, colour)) in picture.edges().enumerate() {
        job.budget.poll()?;
        let rest = picture.cut(index);
        let value = (!outcomes).then(|| rest.value(&job.budget)).transpose()?;
        let outcome = value.map_or_else(|| rest.outcome(&job.budget), |value| Ok(value.outcome()))?;
        let text = value.map(|value| value.to_text(job.style, &job.budget)).transpose()?;
        let winners: Vec<String> = colour.winners(outcome).map(|player| player.to_string()).collect();
        data.push(json!({ "edge": index + 1, "from": from, "to": to, "colour": colour, "value": text, "outcome": outcome.to_string(), "wins_for": winners }));
        let words = [
            (index + 1).to_string(),
            from.to_string(),
            to.to_string(),
            colour.to_string(),
            winners.join(", "),
        ];
        let leaves = text.map_or_else(|| outcome.to_string(), |text| job.style.inline(&text));
        rows.push(words.iter().map(|word| job.style.verbatim(word)).chain([leaves]).collect());
    }
    Ok(job.headed_table("moves", &rows)?.with("moves", data))
}

fn garden(input: Input, with_value: bool, job: &Job) -> Result<Answer> {
    let budget = &job.budget;
    let garden = match input {
        Input::Garden(garden) => garden,
        Input::Picture(picture) => picture.to_garden(budget)?.ok_or_else(|| {
            Error::domain("this picture is not a garden")
                .with_help("each part must be a green stem under a whole number of petals")
        })?,
    };
    let cuts = [garden.winning_cut(Player::Left, budget)?, garden.winning_cut(Player::Right, budget)?];
    let outcome = Outcome::from_first_moves(cuts[0].is_some(), cuts[1].is_some());
    let verdict = match (garden.two_ahead(), garden.weight()) {
        (Some(outcome), _) => outcome.meaning().to_owned(),
        (None, 0) => "says nothing".to_owned(),
        (None, lead) => {
            format!("{} wins by moving first", if lead > 0 { Player::Left } else { Player::Right })
        }
    };
    let describe =
        |cut: Option<Cut>| cut.map_or("loses".to_owned(), |cut| format!("wins by {}", cut.in_words()));
    let value = with_value.then(|| garden.value(budget)?.to_text(job.style, budget)).transpose()?;
    let rows = [
        ("flowers", garden.flowers().len().to_string()),
        ("weight", format!("{} (also the atomic weight)", garden.weight())),
        ("two-ahead rule", verdict),
        ("outcome", format!("{outcome} ({})", outcome.meaning())),
        ("Left, starting", describe(cuts[0])),
        ("Right, starting", describe(cuts[1])),
    ];
    let rows = rows.into_iter().chain(value.as_ref().map(|value| ("value", job.style.inline(value))));
    let table =
        job.facts("garden", &rows.map(|(name, text)| vec![name.to_owned(), text]).collect::<Vec<_>>())?;
    let answer = table.with("weight", garden.weight()).with("outcome", outcome.to_string());
    Ok(answer.with("left_cut", json!(cuts[0])).with("right_cut", json!(cuts[1])).with("value", value))
}

fn explain(picture: &Picture, job: &Job) -> Result<Answer> {
    let answer = picture.value_working(None, &job.budget)?.to_answer(job.style, job.json, &job.budget)?;
    let parts = job.json.then(|| picture.explain(job.style, &job.budget)).transpose()?;
    Ok(Answer::from(answer).with("parts", json!(parts)))
}
