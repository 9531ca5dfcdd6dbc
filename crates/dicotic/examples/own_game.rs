//! A program with a game and a function of its own. Try
//! `cargo run --example own_game -- table 'pins(n)' 'double(pins(n))' --for n=1..8`.

use dicotic_lang::{
    About, Error, Family, Function, Game, Options, Player, Result, Rulebook, Session, Setup, cli,
};

/// A position is one unbroken row, so a move that breaks it gives a sum.
struct Pins;

impl Rulebook for Pins {
    type Position = u32;

    fn about(&self) -> About {
        About::new("Pins").rules("Left knocks down one pin of a row, and Right two that stand together.")
    }

    fn moves(&self, &row: &u32, player: Player, options: &mut Options<u32>) {
        if let Some(rest) = row.checked_sub(player.pick(1, 2)) {
            for before in 0..=rest / 2 {
                options.add_sum([before, rest - before].into_iter().filter(|&pins| pins > 0));
            }
        }
    }

    fn start(&self, setup: Setup) -> Result<u32> {
        let Setup::Text(text) = setup else { return Err(setup.refusal(&self.about())) };
        text.parse().map_err(|_| Error::domain("expected a number of pins"))
    }

    fn family(&self, _rows: usize, longest: usize) -> Result<Family<u32>> {
        Family::new(Some(longest as u64), |number| number as u32 + 1)
    }
}

pub(crate) fn session() -> Result<Session> {
    let mut session = Session::new();
    session.add_ruleset(Pins)?;
    let double = Function::new("double", "The sum of two copies of G.");
    session.add_function(double.takes(["G"], |call, g: Game| Ok(g.try_add(g, call.budget)?)))?;
    Ok(session)
}

fn main() -> Result<std::process::ExitCode> {
    Ok(cli::main("own_game", session()?))
}
