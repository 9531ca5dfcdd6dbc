//! The corridors of *Mathematical Go*, between two rows of immortal black stones.

use anyhow::Result;
use dicotic_base::Budget;
use dicotic_go::{Game, Go, Position};
use dicotic_surreal::Dyadic;

use super::{Section, cells};

const LONGEST: u64 = 10;

/// `rule` gives each corridor with what it should chill to.
fn section(
    statement: &'static str,
    rule: impl Iterator<Item = (String, Game)>,
    budget: &Budget,
) -> Result<Section> {
    let mut section = Section::new(statement, cells!["Corridor", "Mean", "Temperature", "Chilled"]);
    for (inside, expected) in rule {
        let wall = "X".repeat(inside.len());
        let value = format!("{wall}|{inside}|{wall}").parse::<Go>()?.value(budget)?;
        let chilled = value.chill(budget)?;
        let is_odd = inside.matches('.').count() % 2 == 1;
        let warmed = chilled.warm(budget)? + if is_odd { Game::STAR } else { Game::ZERO };
        let cells = cells![inside, value.mean(budget)?, value.temperature(budget)?, chilled];
        section.push(chilled == expected && warmed == value, cells)?;
    }
    Ok(section)
}

pub(super) fn sections(budget: &Budget) -> Result<Vec<Section>> {
    let empty = |n: u64| ".".repeat(n as usize);
    let number =
        |whole: i64, top: i64, n: u64| Game::from(Dyadic::from(n as i64 + whole) + Dyadic::new(top, n));
    let closed = (1..=LONGEST).map(|n| (format!("O{}X", empty(n)), number(-2, 2, n)));
    let open = (2..=LONGEST).map(|n| (format!("O{}O", empty(n)), number(-4, 8, n)));
    let with_stone = (1..=LONGEST as i64)
        .map(|n| (format!("O{}oX", empty(n as u64)), Game::from(n) + (n - 1) * Game::UP + n * Game::STAR));
    Ok(vec![
        section(
            "Each corridor lies between two rows of X, and its value is the chilled one warmed, plus * if its empty points \
             are odd in number (Berlekamp and Wolfe). A closed corridor of n points chills to n - 2 + 2^(1-n).",
            closed,
            budget,
        )?,
        section("One that is open at both ends chills to n - 4 + 2^(3-n).", open, budget)?,
        section(
            "One that leads to a white stone chills to n, plus n - 1 ups, plus n stars.",
            with_stone,
            budget,
        )?,
    ])
}
