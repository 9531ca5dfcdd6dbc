//! Thermographs in characters, for a terminal.

use dicotic_base::{Budget, Player, Result};
use dicotic_notation::Style;
use dicotic_surreal::Dyadic;
use num_traits::ToPrimitive;

use super::{Frame, caption, thermographs};
use crate::Game;

/// The most steps across. A step is two columns wide and one row high, which looks about square.
const STEPS: i64 = 28;
const ROWS: i64 = 12;

/// The thermographs of `games` from temperature 0 up, as lines of text, with values growing to the left.
pub fn plot_thermographs(games: &[Game], budget: &Budget) -> Result<String> {
    let thermographs = thermographs(games, budget)?;
    let hottest = Frame::around(&Vec::from_iter(thermographs.iter().map(Into::into))).hottest;
    let greatest = games.iter().map(|game| game.left_stop()).max().unwrap_or_default();
    let breadth = &greatest - &games.iter().map(|game| game.right_stop()).min().unwrap_or_default();

    // The step is the least power of two at which everything fits, starting from a guess that is too small.
    let size = (&breadth + &hottest).max(Dyadic::ONE.halved(if (&breadth + &hottest).sign().is_eq() {
        0
    } else {
        4096
    }));
    let mut power = size.numerator().bits() as i64 - size.exponent() as i64 - 8;
    let two_to =
        |power: i64| Dyadic::new(num_bigint::BigInt::from(1) << power.max(0), (-power).max(0) as u64);
    while breadth > &two_to(power) * &STEPS.into() || hottest > &two_to(power) * &ROWS.into() {
        power += 1;
    }
    let (step, per_step) = (two_to(power), two_to(-power));
    let steps = |length: Dyadic| (&length * &per_step).ceil().to_usize().unwrap_or(0);
    let column = |x: &Dyadic| ((&(&greatest - x) * &per_step).to_f64() * 2.0).round() as usize;

    let mut rows = vec![vec![' '; 2 * steps(breadth) + 1]; steps(hottest.clone()) + 2];
    let mut labels = vec![String::new(); rows.len()];
    for thermograph in &thermographs {
        for (row, i) in rows.iter_mut().zip(0..) {
            for player in Player::BOTH {
                let [low, high] =
                    [i, i + 1].map(|i| column(&thermograph.stop(player, &(&step * &Dyadic::from(i)))));
                row[(low + high) / 2] = if low == high { '|' } else { player.orient('/', '\\').0 };
            }
        }
        if thermograph.temperature().sign().is_gt() {
            labels[steps(thermograph.temperature().clone()) - 1] =
                format!("t = {}", thermograph.temperature());
        }
    }

    let mut axis = vec!['-'; rows[0].len()];
    let mut values = vec![' '; axis.len()];
    let stops = games.iter().flat_map(|game| Player::BOTH.map(|player| game.stop(player)));
    for x in stops.chain(thermographs.iter().map(|thermograph| thermograph.mean().clone())) {
        let (at, text) = (column(&x), x.to_string());
        values.resize(values.len().max(at + text.len() + 1), ' ');
        if values[at.saturating_sub(1)..=at + text.len()].iter().all(|&c| c == ' ') {
            axis[at] = '+';
            values.splice(at..at + text.len(), text.chars());
        }
    }

    let line =
        |row: &[char], label: &str| format!("  {}  {label}", String::from_iter(row)).trim_end().to_owned();
    let mut lines: Vec<String> =
        rows.iter().zip(&labels).rev().map(|(row, label)| line(row, label)).collect();
    lines.extend([line(&axis, "t = 0"), line(&values, "")]);
    for (i, (&game, thermograph)) in games.iter().zip(&thermographs).enumerate() {
        let name = caption(game, Style::Ascii, budget)?.unwrap_or_else(|| format!("game {}", i + 1));
        lines.push(format!(
            "{name} has mean {} and temperature {}",
            thermograph.mean(),
            thermograph.temperature()
        ));
    }
    Ok(lines.join("\n"))
}
