//! Pictures of games.

mod dag;
mod plot;
mod sums;
mod thermographs;
mod tree;

pub use plot::plot_thermographs;
pub use thermographs::{draw_general_thermographs, draw_thermographs};
pub use tree::Tree;

use dicotic_base::{Budget, Player, Result};
use dicotic_draw::Label;
use dicotic_notation::Style;
use dicotic_surreal::{Dyadic, Rational};

use crate::{Game, GeneralThermograph, Thermograph};

/// The game's text, unless that is too long for a label.
fn caption(game: Game, style: Style, budget: &Budget) -> Result<Option<String>> {
    let is_vast = |leaf: &crate::NumberUpStar| {
        leaf.number
            .birthday()
            .bits()
            .max(leaf.number.exponent())
            .max(leaf.ups.bits())
            .max(leaf.star.size().bits())
            > 160
    };
    if game.nodes().nth(60).is_some()
        || game.nodes().filter_map(Game::leaf).any(is_vast)
        || game.to_text(Style::Ascii, budget)?.len() > 48
    {
        return Ok(None);
    }
    let text = game.to_text(style, budget)?;
    // Few fonts have the signs for tiny and miny.
    Ok(Some(if text.contains(['⧾', '⧿']) { game.to_text(Style::Ascii, budget)? } else { text }))
}

impl Game {
    /// The value as a label for a drawing, unless it takes more than 48 characters.
    pub fn to_label(self, budget: &Budget) -> Result<Option<Label>> {
        let texts = caption(self, Style::Unicode, budget)?.zip(caption(self, Style::Latex, budget)?);
        Ok(texts.map(|(unicode, latex)| Label::math(unicode, latex)))
    }
}

/// The values and temperatures that some thermographs cover.
struct Frame {
    least: Dyadic,
    greatest: Dyadic,
    hottest: Dyadic,
}

impl Frame {
    fn around(thermographs: &[GeneralThermograph]) -> Frame {
        let corners =
            || thermographs.iter().flat_map(|one| Player::BOTH.map(|player| one.corners(player))).flatten();
        Frame {
            least: corners().map(|(_, x)| nearly(x)).min().unwrap_or_default(),
            greatest: corners().map(|(_, x)| nearly(x)).max().unwrap_or_default(),
            hottest: corners().map(|(t, _)| nearly(t)).fold(Dyadic::ZERO, Dyadic::max),
        }
    }
}

/// The number if it is dyadic, and otherwise one that no picture could tell from it.
fn nearly(x: &Rational) -> Dyadic {
    const PLACES: u64 = 32;
    x.to_dyadic().unwrap_or_else(|| Dyadic::new((x.numerator() << PLACES) / x.denominator(), PLACES))
}

fn thermographs(games: &[Game], budget: &Budget) -> Result<Vec<Thermograph>> {
    games.iter().map(|game| game.thermograph(budget)).collect()
}
