//! The subcommands of `dicotic surreal`.

use std::ops::Bound;

use clap::{Subcommand, ValueEnum};
use dicotic_base::{Error, Player, Relation, Result};
use dicotic_notation::Style;
use dicotic_tool::{Answer, Argument, Console, Formats, Job};

use crate::{ContinuedFraction, Contorted, Dyadic, Ordinal, Rational, Signs, Surreal};

/// Surreal numbers, ordinals and Contorted Fractions
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Give a number's normal form, birthday, signs and cut
    #[non_exhaustive]
    Info {
        /// A number such as 1/3, omega-1 or sqrt(omega)
        number: Argument,
        /// How many terms to show of an endless normal form
        #[arg(long, value_name = "N", default_value_t = 5)]
        terms: u16,
    },
    /// Find the simplest number strictly between two others
    #[non_exhaustive]
    Between {
        /// The lower bound
        low: Argument,
        /// The upper bound, if there is one
        high: Option<Argument>,
    },
    /// List the numbers born by a day, or with --format svg draw their tree
    #[non_exhaustive]
    Born {
        /// The last day
        day: u32,
    },
    /// Ordinal arithmetic, in which 1 + omega is omega
    #[non_exhaustive]
    Ordinal {
        /// The operation
        operation: Operation,
        /// The first operand
        a: Argument,
        /// The second operand
        b: Argument,
    },
    /// Solve a position of Contorted Fractions
    #[non_exhaustive]
    Contorted {
        /// The fractions
        #[arg(required = true)]
        fractions: Vec<Argument>,
    },
    /// Give a number's continued fraction, Stern-Brocot path and parents, and Minkowski's question mark
    #[non_exhaustive]
    Fraction {
        /// A number such as 2/5, (1+sqrt(5))/2, `[0;2,2]` or `[1;(2)]`
        number: Argument,
        /// Take the number whose question mark is this
        #[arg(long)]
        inverse: bool,
    },
}

/// An operation of ordinal arithmetic.
#[derive(Debug, Clone, Copy, ValueEnum)]
#[non_exhaustive]
pub enum Operation {
    /// The ordinal sum
    Add,
    /// The ordinal product
    Mul,
    /// The ordinal power
    Pow,
}

/// One of several arguments. A fault is named with its text.
fn operand(text: &str, job: &mut Job) -> Result<Surreal> {
    job.parse(text)
        .and_then(|expr| Surreal::evaluate(&expr, &job.budget))
        .map_err(|error| error.unplaced().within(text))
}

fn written(signs: Vec<Signs>, style: Style) -> String {
    Some(signs.iter().map(|signs| signs.to_text(style)).collect::<String>().trim_end().to_owned())
        .filter(|text| !text.is_empty())
        .unwrap_or("none".to_owned())
}

/// A table of facts. One that cannot be given is replaced by the reason.
fn facts(facts: Vec<(&str, Result<String>)>, job: &Job) -> Result<Answer> {
    job.budget.poll()?;
    let cell = |fact: &Result<String>| {
        fact.as_ref().map_or_else(
            |error| job.style.verbatim(&format!("not given: {error}")),
            |text| job.style.inline(text),
        )
    };
    let rows: Vec<Vec<String>> =
        facts.iter().map(|(name, fact)| vec![name.to_string(), cell(fact)]).collect();
    Ok(facts.into_iter().fold(job.facts("surreal", &rows)?, |answer, (name, fact)| {
        answer.with(&name.replace(' ', "_"), fact.ok())
    }))
}

fn info(text: &str, terms: usize, job: &mut Job) -> Result<Answer> {
    let x = Surreal::evaluate(&job.parse(text)?, &job.budget)?;
    let (style, budget) = (job.style, &job.budget);
    let mut rows = vec![
        ("number", Ok(x.to_text(style))),
        ("birthday", x.birthday(budget).map(|day| day.to_text(style))),
    ];
    if x.has_finite_form() {
        rows.extend([
            ("signs", x.signs(budget).map(|signs| written(signs, style))),
            ("cut", x.to_cut(style, budget)),
        ]);
    } else {
        rows.push((
            "series",
            x.series(terms, budget)
                .map(|start| format!("{} {}", start.to_text(style), style.pick("...", "…", r"\dots"))),
        ));
    }
    facts(rows, job)
}

fn between(low: &str, high: Option<&str>, job: &mut Job) -> Result<Answer> {
    let (low, high) = (operand(low, job)?, high.map(|high| operand(high, job)).transpose()?);
    let simplest = Surreal::simplest_in(
        Bound::Excluded(&low),
        high.as_ref().map_or(Bound::Unbounded, Bound::Excluded),
        &job.budget,
    )?;
    Ok(Answer::new(
        "surreal",
        simplest.ok_or_else(|| Error::domain("the first bound must be below the second"))?.to_text(job.style),
    ))
}

fn born(day: u32, job: &Job) -> Result<Answer> {
    if job.wants_picture() {
        return Ok(job.drawing(&Dyadic::tree(day)?));
    }
    let numbers = Dyadic::born_by(day)?;
    let mut days = vec![Vec::new(); day as usize + 1];
    for (x, place) in numbers.iter().zip(1u32..) {
        job.budget.check()?;
        days[(day - place.trailing_zeros()) as usize].push(x.to_text(job.style));
    }
    let rows: Vec<Vec<String>> = days
        .iter()
        .enumerate()
        .map(|(day, born)| vec![format!("day {day}"), job.style.inline(&born.join(", "))])
        .collect();
    Ok(job.facts("list", &rows)?.with("days", days))
}

fn ordinal(operation: Operation, a: &str, b: &str, job: &mut Job) -> Result<Answer> {
    let (a, b) = (Ordinal::try_from(&operand(a, job)?)?, Ordinal::try_from(&operand(b, job)?)?);
    let result = match operation {
        Operation::Add => a.ordinal_add(&b, &job.budget),
        Operation::Mul => a.ordinal_mul(&b, &job.budget),
        Operation::Pow => a.ordinal_pow(&b, &job.budget),
    };
    Ok(Answer::new("surreal", result?.to_text(job.style)))
}

fn contorted(fractions: &str, job: &Job) -> Result<Answer> {
    let words = fractions.split([',', ' ']).filter(|word| !word.is_empty());
    let position = Contorted(
        words
            .map(|word| word.parse().map_err(|error: Error| error.unplaced().within(word)))
            .collect::<Result<_>>()?,
    );
    let (value, write) =
        (position.value(&job.budget)?, |x: &Rational| job.style.inline(&x.to_text(job.style)));
    let (outcome, winner) = (
        Relation::from(value.sign()).outcome(),
        ["Right", "the second player", "Left"][(value.sign() as i8 + 1) as usize],
    );
    let mut text = format!("The value is {}, so {winner} wins.", write(&Rational::from(&value)));
    let mut moves = Vec::new();
    for player in [Player::Left, Player::Right] {
        let best = position.best_move(player, &job.budget)?;
        let describe = |(place, to): &(usize, Rational)| {
            format!("\n{player}'s best move is from {} to {}.", write(&position.0[*place]), write(to))
        };
        text += &best.as_ref().map_or_else(|| format!("\n{player} has no move."), describe);
        moves.push(best.map(|(place, to)| vec![position.0[place].to_string(), to.to_string()]));
    }
    let answer =
        Answer::new("game", text).with("value", value.to_string()).with("outcome", outcome.to_string());
    Ok(answer.with("left_move", moves[0].take()).with("right_move", moves[1].take()))
}

fn fraction(text: &str, inverse: bool, job: &Job) -> Result<Answer> {
    let (style, budget) = (job.style, &job.budget);
    let x = if inverse {
        ContinuedFraction::inverse_question_mark(&text.parse()?, budget)?
    } else {
        ContinuedFraction::read(text, budget)?
    };
    let mut rows = vec![
        ("number", x.to_closed_form(style, budget)),
        ("continued fraction", Ok(x.to_string())),
        ("path", x.path(budget).map(|path| written(path, style))),
    ];
    for (name, player) in [("left parent", Player::Left), ("right parent", Player::Right)] {
        rows.extend(x.parent(player, budget)?.map(|parent| (name, Ok(parent.to_text(style)))));
    }
    rows.push(("question mark", x.question_mark(budget).map(|y| y.to_text(style))));
    facts(rows, job)
}

impl Command {
    fn formats(&self) -> Formats {
        match self {
            Command::Info { .. } | Command::Fraction { .. } => Formats::TABLE,
            Command::Born { .. } => Formats::TABLE | Formats::PICTURE,
            _ => Formats::VALUE,
        }
    }

    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        if !console.offer(self.formats()) {
            return;
        }
        match self {
            Command::Info { number, terms } => {
                console.answer(&number, |job| info(&number, terms.into(), job));
            }
            Command::Between { low, high } => console
                .answer(&format!("{} {}", &*low, high.as_deref().unwrap_or_default()), |job| {
                    between(&low, high.as_deref(), job)
                }),
            Command::Born { day } => console.answer(&day.to_string(), |job| born(day, job)),
            Command::Ordinal { operation, a, b } => {
                console.answer(&format!("{} {}", &*a, &*b), |job| ordinal(operation, &a, &b, job));
            }
            Command::Contorted { fractions } => {
                let text = Argument::join(&fractions);
                console.answer(&text, |job| contorted(&text, job));
            }
            Command::Fraction { number, inverse } => {
                console.answer(&number, |job| fraction(&number, inverse, job));
            }
        }
    }
}
