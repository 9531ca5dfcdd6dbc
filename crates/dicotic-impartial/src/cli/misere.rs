//! The subcommands of `dicotic impartial misere`.

use clap::Subcommand;
use dicotic_base::{Error, Outcome, Result};
use dicotic_notation::Style;
use dicotic_tool::{Answer, Argument, Console, Job};
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::games::in_heaps;
use super::{naturals, small};
use crate::HeapGame;
use crate::misere::{Form, Quotient, solve};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find who wins some heaps, and the winning moves
    Moves {
        /// An octal code such as 0.77, a subtraction set such as 1,3,4, or a name such as kayles
        game: Argument,
        /// The sizes of the heaps
        #[arg(required = true)]
        heaps: Vec<Argument>,
        /// List so many moves at most
        #[arg(long, value_name = "N", default_value_t = 20)]
        most: u32,
    },
    /// Find the misère quotient of a heap game, and prove it complete if it is periodic
    Quotient {
        /// An octal code such as 0.77, a subtraction set such as 1,3,4, or a name such as kayles
        game: Argument,
        /// The last heap [default: as far as 30 seconds reach]
        #[arg(long, value_name = "HEAP")]
        to: Option<Argument>,
    },
    /// Give the canonical form, outcome, genus and tameness of a game, or of one heap
    Form {
        /// An impartial game such as '{*2,0}+*2', or a heap game if a heap follows
        game: Argument,
        /// The size of the heap
        heap: Option<Argument>,
    },
}

impl Command {
    pub(super) fn run(self, console: &mut Console) {
        match self {
            Command::Moves { game, heaps, most } => {
                console.answer(&game, |job| moves(&game.parse()?, &naturals(&heaps)?, most as usize, job));
            }
            Command::Quotient { game, to } => console
                .answer(&game, |job| quotient(&game.parse()?, to.as_deref().map(small).transpose()?, job)),
            Command::Form { game, heap } => console.answer(&game, |job| {
                let form = match heap {
                    Some(heap) => Form::of_heap(&game.parse()?, small(&heap)?, &job.budget)?,
                    None if !game.starts_with('{') && &*game != "0" && game.parse::<HeapGame>().is_ok() => {
                        return Err(Error::domain("a heap game needs the size of a heap after it"));
                    }
                    None => Form::read(&job.parse(&game)?, &job.budget)?,
                };
                describe(form, job)
            }),
        }
    }
}

fn moves(game: &HeapGame, heaps: &[BigUint], most: usize, job: &Job) -> Result<Answer> {
    let (outcome, moves) = solve(game, heaps, most + 1, &job.budget)?;
    let reason = match moves.len() {
        0 if outcome == Outcome::Next => "There is no move, and whoever moved last has lost.".to_owned(),
        count if count > most => {
            format!("Whoever moves last loses. Only the first {most} winning moves are listed.")
        }
        _ => "Whoever moves last loses.".to_owned(),
    };
    Ok(in_heaps(outcome, &reason, heaps, &moves[..moves.len().min(most)], job))
}

/// A word such as `ab^2`, or a genus, whose exponents LaTeX needs in braces.
fn formula(text: &str, style: Style) -> String {
    let raised = |part: &str| {
        let (exponent, rest) = part
            .split_at(part.find(|c: char| !c.is_ascii_digit() && !"()".contains(c)).unwrap_or(part.len()));
        format!("^{{{exponent}}}{rest}")
    };
    let mut parts = text.split('^');
    let latex = parts.next().into_iter().map(str::to_owned).chain(parts.map(raised)).collect::<String>();
    style.inline(if style == Style::Latex { &latex } else { text })
}

fn describe(form: Form, job: &Job) -> Result<Answer> {
    let (text, genus, outcome) = (form.to_text(&job.budget)?, form.genus(), form.outcome().to_string());
    let (shown, raised) = (job.style.verbatim(&text), formula(&genus.to_string(), job.style));
    let facts = [
        ("form", shown),
        ("outcome", outcome.clone()),
        ("genus", raised),
        ("tame", form.is_tame().to_string()),
    ];
    Ok(job
        .facts("misere", &facts.map(|(name, fact)| vec![name.to_owned(), fact]))?
        .with("form", text)
        .with("outcome", outcome)
        .with("genus", json!([genus.normal_value(), genus.misere_values()]))
        .with("tame", form.is_tame()))
}

/// A list under a heading, in lines that fit a terminal.
fn paragraph(heading: &str, items: &[String]) -> String {
    let mut lines = vec![format!("{heading}:")];
    for (item, later) in items.iter().zip((0..items.len()).rev()) {
        let item = format!(" {item}{}", if later > 0 { "," } else { "" });
        match lines.last_mut().filter(|line| line.len() + item.len() <= 100) {
            Some(line) => *line += &item,
            None => lines.push(format!(" {item}")),
        }
    }
    lines.join("\n")
}

fn quotient(game: &HeapGame, last_heap: Option<usize>, job: &Job) -> Result<Answer> {
    let quotient =
        if last_heap.is_some() { Quotient::of } else { Quotient::partial }(game, last_heap, &job.budget)?;
    let (monoid, last, period) = (quotient.monoid(), quotient.last_heap(), quotient.period());
    let p_portion: Vec<String> = monoid.p_portion().into_iter().map(|element| monoid.name(element)).collect();
    let shown = period.map_or(last + 1, |period| period.preperiod + period.length);
    let images =
        (0..shown).map(|heap| Ok(monoid.name(quotient.image(&heap.into())?))).collect::<Result<Vec<_>>>()?;
    let standing = match (period, quotient.obstacle()) {
        (Some(period), _) => format!(
            "Proved for all heaps: the images have period {} from heap {}, over the window to heap {last}.",
            period.length, period.preperiod
        ),
        (_, None) => format!("It holds for heaps up to {last}. No period is proved."),
        (_, Some(obstacle)) => format!(
            "It holds for heaps up to {last}. No period is proved: at the next heap the work {obstacle}."
        ),
    };
    let (relations, growth) = (monoid.relations(), quotient.growth());
    let math = |text: &str| formula(text, job.style);
    let each = |words: &[String]| words.iter().map(|word| math(word)).collect::<Vec<_>>();
    let game = job.style.verbatim(&game.to_string());
    let text = [
        format!(
            "The misère quotient of {game} has order {}, with {} P-elements.\n{standing}",
            monoid.order(),
            p_portion.len()
        ),
        paragraph("Generators", &each(&monoid.generators())),
        paragraph(
            "Relations",
            &relations.iter().map(|(word, least)| math(&format!("{word} = {least}"))).collect::<Vec<_>>(),
        ),
        paragraph("P-portion", &each(&p_portion)),
        paragraph(
            "Heaps",
            &images
                .iter()
                .enumerate()
                .map(|(heap, image)| format!("{heap}: {}", math(image)))
                .collect::<Vec<_>>(),
        ),
        paragraph(
            "Order",
            &growth
                .iter()
                .map(|stage| format!("{} from heap {}", stage.order, stage.heap))
                .collect::<Vec<_>>(),
        ),
    ];
    Ok(Answer::new("quotient", text.join(job.style.pick("\n", "\n", "\n\n")))
        .with("status", if period.is_some() { "proved" } else { "partial" })
        .with("order", monoid.order())
        .with("last_heap", last)
        .with("preperiod", period.map(|period| period.preperiod))
        .with("period", period.map(|period| period.length))
        .with("generators", monoid.generators())
        .with("relations", json!(relations))
        .with("p_portion", p_portion)
        .with("images", images)
        .with(
            "growth",
            growth
                .iter()
                .map(
                    |stage| json!({ "heap": stage.heap, "order": stage.order, "p_portion": stage.p_portion }),
                )
                .collect::<Value>(),
        ))
}
