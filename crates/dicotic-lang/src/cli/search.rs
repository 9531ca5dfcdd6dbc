//! `search`: the boards of one size whose values meet a condition.

use std::path::PathBuf;

use clap::Args;
use dicotic_base::{Result, Shard, Stored};
use dicotic_notation::{Note, Style};
use dicotic_tool::{Answer, Argument, Console, Formats};

use crate::{Search, Session, Verb};

#[derive(Args, Debug)]
pub struct Options {
    /// Such as domineering, toads-and-frogs or snort
    #[arg(required_unless_present = "merge", requires_all = ["size", "condition"])]
    game: Option<String>,
    /// Rows and columns, as 3x4, or the length of a strip
    #[arg(value_parser = size)]
    size: Option<(usize, usize)>,
    /// A condition on the board's value G, such as 'temperature(G) >= 2'
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<Argument>,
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
        let sheet = console.sheet(vec!["board".to_owned(), "value".to_owned()]);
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
            let cells = |(board, value): (&str, &str)| {
                let value = match job.style {
                    Style::Ascii => value.to_owned(),
                    style => {
                        session.read(value, &job.budget, &mut Vec::new())?.to_text(style, &job.budget)?
                    }
                };
                Ok([
                    if job.style == Style::Latex { job.style.string(board) } else { board.to_owned() },
                    value,
                ])
            };
            let rows = search.found().map(cells).collect::<Result<Vec<_>>>()?;
            rows.iter().for_each(|cells| sheet.fit(cells));
            let mut remarks = vec![format!("Boards found: {}", rows.len())];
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
