//! Thermographs as the books draw them: temperature upwards, and values growing to the left.

use dicotic_base::{Budget, Player, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label, Pen};
use dicotic_notation::Style;
use dicotic_surreal::{Dyadic, Rational};

use super::{Frame, nearly};
use crate::{Game, GeneralThermograph};

/// With the labels, this fits the text of an article.
const WIDTH: f64 = 300.0;
/// The least height of the walls. Above it, both axes have one scale.
const HEIGHT: f64 = 120.0;
const MAST: f64 = 44.0;
const PADDING: f64 = 30.0;
const LINE: f64 = 19.0;
/// The most lines of values under the axis.
const LINES: usize = 4;
const AXIS: Pen = Pen::solid(Colour::INK, 1.0);
const GUIDE: Pen = Pen::dashed(Colour::GREY, 0.8, 2.0, 3.0);

/// Each game's pen differs in pattern as well as in colour.
fn pen(index: usize) -> Pen {
    let colour = [Colour::BLUE, Colour::RED, Colour::GREEN, Colour::PURPLE, Colour::GOLD][index % 5];
    [None, Some((8.0, 4.0)), Some((2.5, 3.0)), Some((14.0, 4.0))][index % 4]
        .map_or(Pen::solid(colour, 2.2), |(dash, gap)| Pen::dashed(colour, 2.2, dash, gap))
}

fn number(x: &Rational) -> Label {
    Label::math(x.to_text(Style::Unicode), x.to_text(Style::Latex))
}

/// The thermographs of `games` on one pair of axes, with a legend.
pub fn draw_thermographs(games: &[Game], budget: &Budget) -> Result<Drawing> {
    let thermographs =
        games.iter().map(|&game| GeneralThermograph::of_game(game, budget)).collect::<Result<Vec<_>>>()?;
    let labels = games.iter().map(|game| game.to_label(budget)).collect::<Result<Vec<_>>>()?;
    draw_general_thermographs(&thermographs, &labels, budget)
}

/// The same for games that may have kos. One that has no label is known in the legend by its number.
pub fn draw_general_thermographs(
    thermographs: &[GeneralThermograph],
    labels: &[Option<Label>],
    budget: &Budget,
) -> Result<Drawing> {
    let frame = Frame::around(thermographs);
    let (breadth, rise) = (&frame.greatest - &frame.least, &frame.hottest + &Dyadic::ONE);
    // Only differences become floats, and only after scaling, so huge numbers draw like small ones.
    let shrink = (&breadth + &rise).ceil().bits().saturating_sub(60);
    let float = |x: &Dyadic| x.halved(shrink).to_f64();
    let scale = (WIDTH / float(&breadth).max(2.0 * float(&rise))).min(120.0);
    let height_scale = scale.max(HEIGHT / float(&rise));
    let x_of = |x: &Rational| PADDING + scale * float(&(&frame.greatest - &nearly(x)));
    let y_of = |t: &Rational| height_scale * float(&nearly(t));
    let [floor, zero] = [-1, 0].map(|t| Rational::from(&Dyadic::from(t)));
    let bottom = y_of(&floor);
    let top = y_of(&(&frame.hottest).into()) + MAST;
    let right = x_of(&(&frame.least).into()) + PADDING;
    let foot = bottom.min(-4.0) - 6.0;

    let mut drawing = Drawing::new("Thermograph");
    let walls =
        || thermographs.iter().flat_map(|thermograph| Player::BOTH.map(|player| (thermograph, player)));
    let stops =
        walls().map(|(thermograph, player)| Ok((thermograph.stop(player, &zero, budget)?, zero.clone())));
    let stops = stops.collect::<Result<Vec<_>>>()?.into_iter();
    let masts = thermographs
        .iter()
        .map(|thermograph| (thermograph.mean().clone(), thermograph.temperature().clone()));
    let corners = || {
        walls()
            .flat_map(|(thermograph, player)| thermograph.corners(player))
            .filter(|(t, _)| t.sign().is_gt())
    };
    let values = stops.chain(masts).chain(corners().map(|(t, x)| (x.clone(), t.clone())));
    let mut temperatures = vec![zero.clone()];
    temperatures.extend(thermographs.iter().map(|thermograph| thermograph.temperature().clone()));
    temperatures.extend(corners().map(|(t, _)| t.clone()).chain([floor]));

    // The ticks are in order of importance. A value that would crowd an earlier one goes a line lower.
    let mut lines: [Vec<(Rational, f64)>; LINES] = Default::default();
    for (x, t) in values {
        let (at, label) = (x_of(&x), number(&x));
        let is_clear =
            |(other, width): &(Rational, f64)| 2.0 * (at - x_of(other)).abs() > width + label.width() + 8.0;
        let is_new = lines.iter().flatten().all(|(other, _)| *other != x);
        if let Some(line) = lines
            .iter()
            .position(|line| line.iter().all(is_clear))
            .filter(|_| is_new && label.width() < WIDTH / 2.0)
        {
            lines[line].push((x, label.width()));
            drawing.line([(at, foot), (at, y_of(&t))], GUIDE);
            drawing.line([(at, foot), (at, foot - 4.0)], AXIS);
            drawing.label((at, foot - 15.0 - LINE * line as f64), Anchor::Middle, label, Colour::INK);
        }
    }
    let mut taken: Vec<f64> = Vec::new();
    for t in temperatures {
        let (at, label) = (y_of(&t), number(&t));
        if label.width() < WIDTH / 2.0 && taken.iter().all(|other| (at - other).abs() > 15.0) {
            taken.push(at);
            drawing.line(
                [(0.0, at), (right, at)],
                if t.sign().is_eq() { Pen::solid(Colour::GREY, 1.0) } else { GUIDE },
            );
            drawing.line([(0.0, at), (-4.0, at)], AXIS);
            drawing.label((-8.0, at), Anchor::End, label, Colour::INK);
        }
    }
    drawing.line([(0.0, top), (0.0, foot), (right, foot)], AXIS);
    drawing.label((0.0, top + 12.0), Anchor::Middle, Label::text("temperature"), Colour::INK);
    drawing.label((right + 8.0, foot), Anchor::Start, Label::text("value"), Colour::INK);

    let mut legend = Vec::new();
    for (i, thermograph) in thermographs.iter().enumerate() {
        let wall = |player| thermograph.corners(player).iter().map(|(t, x)| (x_of(x), y_of(t)));
        drawing.line(wall(Player::Left).chain([(x_of(thermograph.mean()), top)]), pen(i));
        drawing.line(wall(Player::Right), pen(i));
        let mut label =
            labels.get(i).cloned().flatten().unwrap_or_else(|| Label::text(format!("game {}", i + 1)));
        // The axis may have no room for every temperature, so the legend gives each.
        let temperature = number(thermograph.temperature());
        let is_on_axis = thermographs.len() == 1 && taken.contains(&y_of(thermograph.temperature()));
        if !is_on_axis && temperature.width() < WIDTH / 3.0 {
            label = label.followed_by(&Label::math(", t = ", r",\ t = ")).followed_by(&temperature);
        }
        legend.push((Drawing::stroke(pen(i)), label));
    }
    drawing.legend(legend);
    Ok(drawing)
}
