//! `search`: the boards of one size whose values meet a condition.

use std::path::PathBuf;

use clap::Args;
use dicotic_base::{Result, Shard, Stored};
use dicotic_notation::{Note, Style};
use dicotic_tool::{Answer, Argument, Console, Formats};

use crate::{Search, Session, Verb};

#[derive(Args, Debug)]
pub struct Options {
    /// Such as domineering, toads-and-frogs or snort, or a ruleset of --script
    #[arg(required_unless_present = "merge", requires_all = ["size", "condition"])]
    game: Option<String>,
    /// Rows and columns, as 3x4, or the length of a strip
    #[arg(value_parser = size)]
    size: Option<(usize, usize)>,
    /// A condition on the board's value G, such as 'temperature(G) >= 2'; or a function, such as is_switch
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<Argument>,
    /// List one board of each class of symmetric ones, with the number of the others
    #[arg(long, conflicts_with = "shard")]
    up_to_symmetry: bool,
    /// Do only this share of the work, and print a result for --merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Put together the results of all the shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["game", "condition", "shard", "checkpoint"])]
    merge: Vec<PathBuf>,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×', ',']).unwrap_or(("1", text));
    rows.trim()
        .parse()
        .ok()
        .zip(columns.trim().parse().ok())
        .filter(|&(rows, columns)| rows > 0 && columns > 0)
        .ok_or("expected a size such as 3x4")
}

impl Options {
    pub(super) fn formats(&self) -> Formats {
        if self.shard.is_some() { Formats::TEXT | Formats::JSON } else { Formats::TABLE }
    }

    pub(super) fn run(self, session: &Session, console: &mut Console) {
        if let Some(game) = &self.game
            && let Err(error) = session.ruleset(game).and_then(|game| game.about().allow(Verb::Search))
        {
            return console.fail(error);
        }
        let condition = self.condition.as_deref().unwrap_or_default();
        let columns = 2 + usize::from(self.up_to_symmetry);
        let sheet = console.sheet(["board", "value", "others"].map(str::to_owned)[..columns].to_vec());
        console.answer(condition, |job| {
            let mut sheet = sheet?;
            let search = match self.game.zip(self.size) {
                Some((game, size)) => {
                    job.parse(condition)?;
                    let mut search =
                        Search::of(session, &game, size, condition, self.shard.unwrap_or(Shard::WHOLE))?;
                    search.run_in(session, self.checkpoint.as_deref(), &job.budget).map(|()| search)?
                }
                None => Search::merge(
                    &self.merge.iter().map(|file| Search::load(file)).collect::<Result<Vec<_>>>()?,
                )?,
            };
            if self.shard.is_some() {
                return search.to_json().map(Answer::verbatim);
            }
            let cells = |(board, value, count): (&str, &str, usize)| {
                let value = match job.style {
                    Style::Ascii => value.to_owned(),
                    style => {
                        session.read(value, &job.budget, &mut Vec::new())?.to_text(style, &job.budget)?
                    }
                };
                let board =
                    if job.style == Style::Latex { job.style.string(board) } else { board.to_owned() };
                Ok([board, value, (count - 1).to_string()][..columns].to_vec())
            };
            let classes = match self.up_to_symmetry {
                true => search.classes(session)?,
                false => search.found().map(|(board, value)| (board, value, 1)).collect(),
            };
            let rows = classes.into_iter().map(cells).collect::<Result<Vec<_>>>()?;
            rows.iter().for_each(|cells| sheet.fit(cells));
            let mut remarks = vec![format!("Boards found: {}", search.found().count())];
            if self.up_to_symmetry {
                remarks[0] += &format!(", or {} up to symmetry", rows.len());
            }
            let undecided: Vec<&str> = search.undecided().map(|(board, _)| board).collect();
            if !undecided.is_empty() {
                remarks.push(format!("Boards on which the condition is unknown: {}", undecided.join(" ")));
            }
            let (head, foot) = (sheet.head(), sheet.foot(&remarks));
            if foot.is_none() {
                job.notes
                    .extend(remarks.into_iter().skip(1).map(|remark| Note::new(remark, 0..condition.len())));
            }
            job.stream(
                head.into_iter()
                    .chain(rows.iter().map(|cells| sheet.row(cells)))
                    .chain(foot)
                    .map(Answer::verbatim),
            )
        });
    }
}
