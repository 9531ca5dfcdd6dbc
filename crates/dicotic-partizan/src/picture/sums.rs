//! Sums of boards side by side, equations between them, and boards with moves marked.

use dicotic_base::{Budget, Error, ErrorKind, Player, Result};
use dicotic_draw::{Drawing, Label};
use dicotic_notation::Style;

use crate::term::Addend;
use crate::{Game, Term};

/// Between a board and a sign.
pub(super) const GAP: f64 = 12.0;
const MOST_BOARDS: usize = 100;
/// The most names of moves that are listed under a board, and about how many characters go on a line.
const MOST_NAMES: usize = 60;
const NAMES_WIDTH: usize = 30;

/// A drawing in a row, with what is written beneath it.
pub(super) type Item = (Drawing, Option<Label>);

fn sign(unicode: &str, latex: &str) -> Item {
    (Label::math(unicode, latex).into(), None)
}

/// The picture of a position, if its game has pictures.
pub(super) fn board(term: &Term, budget: &Budget) -> Result<Option<Drawing>> {
    match term.drawing(budget) {
        Err(error) if error.kind() == ErrorKind::Domain => Ok(None),
        drawing => drawing,
    }
}

/// Unless the value is too long to stand in a picture.
fn value_label(term: &Term, budget: &Budget) -> Result<Option<Label>> {
    term.value(budget)?.to_label(budget)
}

/// The addends with their signs. One that `draw` has no picture for stands as its value.
pub(super) fn in_a_row(
    addends: &[Addend],
    draw: &dyn Fn(usize, &Term) -> Result<Option<Item>>,
    budget: &Budget,
) -> Result<Vec<Item>> {
    if addends.len() > MOST_BOARDS {
        return Err(Error::limit(format!(
            "this sum has {} games, and {MOST_BOARDS} would fit in a picture",
            addends.len()
        )));
    }
    let mut items = Vec::new();
    for (place, addend) in addends.iter().enumerate() {
        budget.poll()?;
        let picture = draw(place, &addend.term)?;
        let mut term = addend.term.clone();
        let mut is_minus = addend.is_subtracted();
        if picture.is_none() {
            // A bare value takes its own sign, but a negative number is subtracted.
            let value = addend.value(budget)?;
            is_minus = place > 0 && value.is_number() && value < Game::ZERO;
            term = if is_minus { -value } else { value }.into();
        }
        if is_minus || place > 0 {
            items.push(if is_minus { sign("−", "-") } else { sign("+", "+") });
        }
        items.push(match picture {
            Some(item) => item,
            None => (
                value_label(&term, budget)?.unwrap_or(Label::text(format!("summand {}", place + 1))).into(),
                None,
            ),
        });
    }
    Ok(items)
}

impl Term {
    /// Whether the term is a position, or a sum with one in it.
    pub fn has_position(&self, budget: &Budget) -> Result<bool> {
        Ok(self.addends(budget)?.iter().any(|addend| addend.term.as_position().is_some()))
    }

    fn boards(&self, has_values: bool, budget: &Budget) -> Result<Vec<Item>> {
        let draw = |_, term: &Term| {
            let Some(board) = board(term, budget)? else { return Ok(None) };
            Ok(Some((board.miniature(1.0), if has_values { value_label(term, budget)? } else { None })))
        };
        in_a_row(&self.addends(budget)?, &draw, budget)
    }

    /// The boards of a sum side by side, with their signs. If it `has_values`, each has its value beneath it, and the
    /// value of the sum comes last. One that is too long is left out.
    pub fn draw_sum(&self, has_values: bool, budget: &Budget) -> Result<Drawing> {
        let mut items = self.boards(has_values, budget)?;
        if has_values && let Some(value) = value_label(self, budget)? {
            items.extend([sign("=", "="), (value.into(), None)]);
        }
        Ok(Drawing::formula("A sum of games", items, GAP))
    }

    /// Both sums with their values, and between them the sign that is true.
    pub fn draw_against(&self, other: &Term, budget: &Budget) -> Result<Drawing> {
        let relation = self.compare(other, budget)?;
        let mut items = self.boards(true, budget)?;
        items.push(sign(Style::Unicode.relation(relation), Style::Latex.relation(relation)));
        items.extend(other.boards(true, budget)?);
        Ok(Drawing::formula("How two games compare", items, GAP))
    }

    /// The boards once for each player, with that player's winning moves marked and listed. The `names` are Left's and
    /// Right's, as [`winning_moves`](Term::winning_moves) gives them.
    pub fn draw_winning_moves(&self, names: &[Vec<String>; 2], budget: &Budget) -> Result<Drawing> {
        let summands = self.summands(budget)?;
        let addends: Vec<Addend> =
            summands.iter().map(|&(sign, term)| Addend { sign, term: term.clone() }).collect();
        let mut panels = Vec::new();
        for (player, names) in Player::BOTH.into_iter().zip(names) {
            let draw = |place: usize, term: &Term| {
                let Some(position) = term.as_position() else { return Ok(None) };
                let number = if addends.len() > 1 { format!("{}: ", place + 1) } else { String::new() };
                let own: Vec<&str> = names.iter().filter_map(|name| name.strip_prefix(&number)).collect();
                Ok(position
                    .drawing_of_moves(&own, player, budget)?
                    .map(|board| (board.without_legend(), None)))
            };
            let mut panel = Drawing::formula("", in_a_row(&addends, &draw, budget)?, GAP);
            let names = Vec::from_iter(names.iter().map(|name| in_words(name, &addends)));
            listed(player, &names).into_iter().for_each(|line| panel.caption(Label::text(line)));
            panels.push((panel, None));
        }
        Ok(Drawing::row("The winning first moves", panels, 3.0 * GAP))
    }
}

/// In a sum, the name of a move starts with the number of its summand.
fn in_words(name: &str, addends: &[Addend]) -> String {
    if let [only] = addends {
        return only.term.move_in_words(name);
    }
    let told = name.split_once(": ").and_then(|(number, own)| {
        let addend = addends.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("{} in summand {number}", addend.term.move_in_words(own)))
    });
    told.unwrap_or(name.to_owned())
}

/// The lines that say what a player wins by.
fn listed(player: Player, names: &[String]) -> Vec<String> {
    let mut lines =
        vec![format!("{player}, starting, {}", if names.is_empty() { "loses" } else { "wins by" })];
    let more = (names.len() > MOST_NAMES).then(|| format!("and {} more", names.len() - MOST_NAMES));
    let mut line = String::new();
    for name in names.iter().take(MOST_NAMES).chain(&more) {
        if !line.is_empty() && line.len() + name.len() > NAMES_WIDTH {
            lines.push(std::mem::take(&mut line) + ",");
        }
        line += if line.is_empty() { "" } else { ", " };
        line += name;
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}
