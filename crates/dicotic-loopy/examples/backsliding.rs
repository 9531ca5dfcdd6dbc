//! Backsliding Toads and Frogs, in which play can go on for ever.

use dicotic_base::{Budget, Player, Result};
use dicotic_loopy::Backsliding;
use dicotic_notation::Style;

fn main() -> Result<()> {
    let budget = Budget::new();
    for strip in ["T.", "T.F", "TT.F", "T..F", "TT.FF"] {
        let game = strip.parse::<Backsliding>()?.to_loopy(&budget)?;
        let [left, right] = [game.fate(Player::Left, &budget)?, game.fate(Player::Right, &budget)?];
        println!(
            "{strip:6} Left first: {left:5} Right first: {right:5} {}",
            game.to_text(Style::Ascii, &budget)?
        );
    }
    Ok(())
}
