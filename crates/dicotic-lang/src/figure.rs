//! The figure of any value that has one.

use dicotic_base::{Budget, Error, Result, deep};
use dicotic_draw::{Diagram, Drawing, Label, Plot, Point};
use dicotic_notation::{ExprKind, Note, Style, parse_within};
use dicotic_partizan::{Game, Tree, draw_general_thermographs};
use dicotic_sylver::Grid;
use num_traits::ToPrimitive;

use crate::Session;
use crate::operators::relation;
use crate::value::{Classes, Value, Walls};

/// The most figures side by side, the most lines, dots and labels in them, and the most thermographs in one frame.
const MOST_FIGURES: usize = 200;
const MOST_SHAPES: usize = 200_000;
const MOST_THERMOGRAPHS: usize = 20;
const LONGEST_LABEL: usize = 48;

impl Session {
    /// The figure of an expression. A comparison is drawn as its two sides, with the sign that is true between them.
    ///
    /// ```
    /// # use dicotic_lang::{Budget, Session};
    /// let lattice = Session::new().draw("hasse(games_born_by(1))", &Budget::new(), &mut Vec::new())?;
    /// assert_eq!(lattice.to_svg().matches("<polyline").count(), 4);
    /// # Ok::<(), dicotic_lang::Error>(())
    /// ```
    pub fn draw(&self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Drawing> {
        let mut parsed = parse_within(text, budget)?;
        let ExprKind::Compare(sign, g, h) = &parsed.expr.kind else {
            return self.read(text, budget, notes)?.0.figure(budget);
        };
        notes.append(&mut parsed.notes);
        let mut side =
            |side| self.value_of(side, budget, notes)?.term().map_err(|error| error.at(side.span.clone()));
        let (g, h) = (side(g)?, side(h)?);
        if !sign.accepts(g.compare(&h, budget)?) {
            notes.push(Note::new(
                "the figure shows how the games compare, and not the sign that was typed",
                parsed.expr.span.clone(),
            ));
        }
        g.draw_against(&h, budget)
    }
}

impl Value {
    /// The picture that goes with the value wherever it is shown. It needs no game to be evaluated.
    pub(crate) fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        Ok(match self {
            _ if let Some(position) = self.as_position() => position.drawing(budget)?,
            Value::Game(sum) if sum.has_position(budget)? => Some(sum.draw_sum(false, budget)?),
            Value::Semigroup(_) => Some(Grid::new(&*self.semigroup(budget)?, &[])?.to_drawing()),
            Value::Thermograph(walls) => Some(thermographs(&[walls], budget)?),
            Value::Figure(drawing) => Some(Drawing::clone(drawing)),
            _ => None,
        })
    }

    /// The picture of anything that has one.
    pub(crate) fn figure(&self, budget: &Budget) -> Result<Drawing> {
        match self {
            Value::Game(sum) if self.as_position().is_none() && sum.has_position(budget)? => sum.draw_sum(true, budget),
            _ if let Some(drawing) = self.drawing(budget)? => Ok(drawing),
            Value::Loopy(loopy) => loopy.game.to_drawing(budget),
            Value::List(items) => deep(|| of_list(items, budget)),
            Value::Text(text) if text.len() <= 4 * LONGEST_LABEL => Ok(Label::text(&**text).into()),
            _ if let Ok(term) = self.term() => Tree::default().draw(&term, budget),
            _ => Err(self.is_not("something that has a picture").with_help(
                "games, positions and their sums, thermographs, semigroups, and lists of these or of numbers can be drawn",
            )),
        }
    }

    /// The number as a float, if it is one.
    pub(crate) fn coordinate(&self, budget: &Budget) -> Result<Option<f64>> {
        let Some(x) = self.to_number(budget)? else { return Ok(None) };
        // Only the leading bits count, and a float could not hold the rest.
        let excess = x.numerator().bits().min(x.denominator().bits()).saturating_sub(500);
        let [top, bottom] =
            [x.numerator(), x.denominator()].map(|n| (n >> excess).to_f64().unwrap_or(f64::INFINITY));
        Ok(Some(top / bottom))
    }

    fn label(&self, budget: &Budget) -> Result<Option<Label>> {
        let value = self.settled(budget)?;
        if let Ok(term) = value.term() {
            return term.value(budget)?.to_label(budget);
        } else if value.to_text(Style::Ascii, budget)?.len() > LONGEST_LABEL {
            return Ok(None);
        }
        Ok(Some(Label::math(value.to_text(Style::Unicode, budget)?, value.to_text(Style::Latex, budget)?)))
    }
}

/// The points of a list of numbers, which are counted from 1, or of a list of pairs of numbers.
fn as_points(items: &[Value], budget: &Budget) -> Result<Option<Vec<Point>>> {
    let number = |value: &Value| match value {
        Value::Game(term) if term.has_position(budget)? => Ok(None),
        Value::Loopy(_) => Ok(None),
        _ => value.coordinate(budget),
    };
    let is_of_pairs = items.iter().all(|item| matches!(item, Value::List(_)));
    let mut points = Vec::new();
    for (item, place) in items.iter().zip(1u32..) {
        budget.spend(item.weight())?;
        let point = match item.items() {
            Some([x, y]) if is_of_pairs => number(x)?.zip(number(y)?),
            _ => number(item)?.map(|y| (place.into(), y)),
        };
        let Some(point) = point else { return Ok(None) };
        points.push(point);
    }
    Ok(Some(points))
}

fn thermographs(all: &[&Walls], budget: &Budget) -> Result<Drawing> {
    let label = |walls: &&Walls| walls.game.map_or(Ok(None), |game| game.to_label(budget));
    let labels = all.iter().map(label).collect::<Result<Vec<_>>>()?;
    draw_general_thermographs(
        &Vec::from_iter(all.iter().map(|walls| walls.thermograph.clone())),
        &labels,
        budget,
    )
}

fn of_list(items: &[Value], budget: &Budget) -> Result<Drawing> {
    let too_many =
        |count: usize| Error::limit(format!("this list is too long to draw; the first {count} would fit"));
    let walls =
        items.iter().map(|item| if let Value::Thermograph(walls) = item { Some(&**walls) } else { None });
    if items.is_empty() {
        return Err(Error::domain("an empty list has no picture"));
    } else if let Some(walls) = walls.collect::<Option<Vec<&Walls>>>() {
        return if walls.len() > MOST_THERMOGRAPHS {
            Err(too_many(MOST_THERMOGRAPHS))
        } else {
            thermographs(&walls, budget)
        };
    } else if let Some(points) = as_points(items, budget)? {
        let x_name = if items[0].items().is_some() { "" } else { "place in the list" };
        return Ok(Plot::of(&[("", points)])?
            .to_drawing(x_name)
            .titled(format!("A plot of {} points", items.len())));
    }
    let mut figures = Vec::new();
    let mut shapes = 0;
    for item in items {
        let figure = item.figure(budget)?.without_legend();
        shapes += figure.size();
        if figures.len() == MOST_FIGURES || shapes > MOST_SHAPES {
            return Err(too_many(figures.len()));
        }
        figures.push((figure, None));
    }
    Ok(Drawing::row(format!("{} figures", items.len()), figures, 30.0))
}

/// The Hasse diagram of the distinct `elements`, and how many of them there are. One whose text is too long is labelled
/// with its place in the list.
pub(crate) fn hasse(elements: &[Value], budget: &Budget) -> Result<(Drawing, usize)> {
    let mut classes = Classes::default();
    let mut places = Vec::new();
    for (place, element) in elements.iter().enumerate() {
        if classes.of(element, budget)? == places.len() {
            places.push(place + 1);
            Diagram::admit_order(places.len())?;
        }
    }
    let firsts = &classes.firsts;
    let games: Option<Vec<Game>> = firsts.iter().map(|first| first.game(budget).ok()).collect();
    let is_below = |a: usize, b: usize| match &games {
        Some(games) => Ok(games[a].try_leq(games[b], budget)?),
        None => Ok(relation(&firsts[a], &firsts[b], budget)? == dicotic_base::Relation::Less),
    };
    let node = |class: usize| {
        let label =
            firsts[class].label(budget)?.unwrap_or_else(|| Label::text(format!("no. {}", places[class])));
        let board = firsts[class].as_position().and_then(|position| position.drawing(budget).ok().flatten());
        let Some(mut board) = board.map(|board| board.miniature(0.55)) else { return Ok(label.into()) };
        board.caption(label);
        Ok(board)
    };
    let title = format!("A Hasse diagram of {} elements", firsts.len());
    Ok((Diagram::hasse(title, firsts.len(), &node, &is_below, budget)?, firsts.len()))
}
