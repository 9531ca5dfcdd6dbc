//! `play`: a match in the terminal.

use std::io::{IsTerminal, Write};
use std::path::Path;

use clap::Args;
use dicotic_base::{Error, Player, Result};
use dicotic_tool::{Argument, Console, Lines};

use crate::{Advice, Match, Session};

#[derive(Args, Debug)]
pub struct Options {
    /// Such as domineering, snort, hackenbush or sylver, or a heap game by name or code, or a ruleset of --script. An unknown name gets the list.
    game: Argument,
    /// The heaps, picture, fractions, numbers, tree, board, graph, or a size such as 4x5
    position: Vec<Argument>,
    /// Add another game and its position, and play the sum
    #[arg(long, num_args = 2, value_names = ["GAME", "POSITION"])]
    plus: Vec<Argument>,
    /// Play Right, not Left
    #[arg(long)]
    right: bool,
    /// Let the computer start
    #[arg(long)]
    second: bool,
}

fn hint(Advice { name, wins, draws, score, .. }: Advice) -> String {
    let verdict = match wins {
        Some(true) => format!("{name} wins."),
        Some(false) => format!("Every move loses against best play. Try {name}."),
        None if draws => format!("No move wins, but {name} holds a draw."),
        None => format!("No winning move is known. Try {name}."),
    };
    score
        .into_iter()
        .fold(verdict, |verdict, score| format!("{verdict} With perfect play Left's score is {score}."))
}

/// Answers one line of the user's, and says whether the position has changed.
fn obey(line: &str, game: &mut Match, you: Player, console: &mut Console) -> Result<bool> {
    let remark = match line {
        "" => return Ok(false),
        "help" | "?" => format!("Type {}. Or type hint, undo or quit.", game.move_format()),
        "hint" => {
            console.attempt(|job| game.advise(&job.budget))?.map_or("The game is over.".to_owned(), hint)
        }
        "undo" => {
            let mut earlier = game.clone();
            if !(earlier.undo() && (earlier.turn() == you || earlier.undo())) {
                return Err(Error::domain("you have made no move to take back"));
            }
            *game = earlier;
            return Ok(true);
        }
        _ if game.turn() != you => return Err(Error::domain("it is not your turn: type go, undo or quit")),
        _ => return console.attempt(|job| game.play(line, &job.budget)).map(|()| true),
    };
    console.print(&remark);
    Ok(false)
}

/// Shows the position, and makes the computer's move if it is due.
fn proceed(game: &mut Match, you: Player, console: &mut Console) -> Result<()> {
    console.print(&format!("\n{}", game.show()));
    if console.attempt(|job| game.is_over(&job.budget))? {
        let result = match game.turn() == you {
            _ if game.is_solitaire() => "The hydra is dead. You win.",
            true => "You have no move. I win.",
            false => "I have no move. You win.",
        };
        console.print(&format!("{result} Type undo or quit."));
    } else if game.turn() != you
        && let Some(advice) = console.attempt(|job| game.advise(&job.budget))?
    {
        console.attempt(|job| game.play(&advice.name, &job.budget))?;
        console.print(&format!("I play {}.", advice.name));
        return proceed(game, you, console);
    }
    Ok(())
}

impl Options {
    pub(super) fn run(self, session: &Session, console: &mut Console) {
        if let Err(error) = self.converse(session, console) {
            console.fail(error.unplaced());
        }
    }

    fn converse(&self, session: &Session, console: &mut Console) -> Result<()> {
        let you = Player::BOTH[usize::from(self.right)];
        let rules = session.ruleset(&self.game)?;
        let starter = if self.second && !rules.about().is_solitaire { you.opponent() } else { you };
        let position = Argument::join(&self.position);
        let mut game = console.attempt(|job| Match::of(&rules, &position, starter, &job.budget))?;
        for [rules, position] in self.plus.as_chunks().0 {
            let rules = session.ruleset(rules)?;
            game = game.plus(console.attempt(|job| Match::of(&rules, position, starter, &job.budget))?)?;
        }
        game.notes().iter().for_each(|note| console.remark(&format!("note: {note}")));
        console.print(&format!("You are {you}. Type {}. Or type hint, undo or quit.", game.move_format()));
        let (mut lines, mut changed) = (Lines::open(Path::new("-"))?, Ok(true));
        loop {
            // A slip, or a search that was cut short, ends nothing.
            if let Err(error) =
                changed.and_then(|changed| if changed { proceed(&mut game, you, console) } else { Ok(()) })
            {
                console.fail(error.unplaced());
            }
            console.reset();
            if std::io::stdin().is_terminal() {
                _ = write!(std::io::stderr(), "> ");
            }
            changed = match lines.next().transpose()?.as_deref().map(str::trim) {
                None | Some("quit" | "exit" | "q") => return Ok(()),
                Some("go") => Ok(true),
                Some(line) => obey(line, &mut game, you, console),
            };
        }
    }
}
