//! Points on a pair of axes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use dicotic_base::{Error, Result};

use crate::{Anchor, Colour, Drawing, Label, Pen, Point};

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 280.0;
/// Between an axis and the nearest point.
const INSET: f64 = 8.0;
/// Up to so many points are drawn large, and just where they are.
const FEW: usize = 500;
const MOST_SERIES: usize = 5;
const AXIS: Pen = Pen::solid(Colour::INK, 1.0);

/// A scatter plot of up to five series. Points that would cover each other are drawn once, so its size is bounded.
#[derive(Debug)]
pub struct Plot {
    across: Axis,
    up: Axis,
    is_dense: bool,
    /// The name of each series, and the cells of a fine grid that it has points in.
    series: Vec<(String, BTreeSet<[u32; 2]>)>,
}

#[derive(Debug)]
struct Axis {
    low: f64,
    high: f64,
    length: f64,
    /// Whether all its values are whole numbers, so that its ticks should be.
    is_whole: bool,
}

impl Axis {
    fn new(low: f64, high: f64, length: f64) -> Axis {
        Axis { low, high: if high > low { high } else { low + 1.0 }, length, is_whole: true }
    }

    fn place(&self, value: f64) -> f64 {
        INSET + (value - self.low) / (self.high - self.low) * self.length
    }

    /// About five round numbers. Below 1 they are multiples of a power of a half, as the values of games are.
    fn ticks(&self) -> Vec<(f64, Label)> {
        let least = (self.high - self.low) / 6.0;
        let step = match least {
            ..=1.0 if self.is_whole => 1.0,
            ..=1.0 => least.log2().ceil().exp2(),
            _ => {
                let decade = 10f64.powi(least.log10().floor() as i32);
                [1.0, 2.0, 5.0]
                    .into_iter()
                    .map(|digit| digit * decade)
                    .find(|&step| step >= least)
                    .unwrap_or(10.0 * decade)
            }
        };
        let first = (self.low / step).ceil();
        let values =
            (0..8).map(|count| (first + f64::from(count)) * step + 0.0).filter(|&value| value <= self.high);
        let text = |value: f64| match value {
            0.0 => "0".to_owned(),
            _ if step >= 1e7 => format!("{value:.1e}"),
            _ if step < 1e-3 && self.low.abs() < 100.0 * step => format!("{value:.2e}"),
            _ => value.to_string(),
        };
        values.map(|value| (self.place(value), Label::text(text(value).replace('-', "−")))).collect()
    }
}

impl Plot {
    /// Axes for about `count` points in these ranges, in series with these names. The y axis always reaches 0.
    ///
    /// # Errors
    /// A limit error for more than five series, an x past 10^15 or a y past 10^300.
    pub fn new(names: &[&str], x: RangeInclusive<f64>, y: RangeInclusive<f64>, count: usize) -> Result<Plot> {
        let is_within = |range: &RangeInclusive<f64>, bound: f64| {
            range.start().abs() <= bound && range.end().abs() <= bound
        };
        if names.len() > MOST_SERIES {
            return Err(Error::limit(format!("a plot may have {MOST_SERIES} series")));
        } else if !is_within(&x, 1e15) || !is_within(&y, 1e300) {
            return Err(Error::limit("a plot takes numbers up to 10^15 across, and up to 10^300 upwards"));
        }
        Ok(Plot {
            across: Axis::new(*x.start(), *x.end(), WIDTH),
            up: Axis::new(y.start().min(0.0), y.end().max(0.0), HEIGHT),
            is_dense: count > FEW,
            series: names.iter().map(|&name| (name.to_owned(), BTreeSet::new())).collect(),
        })
    }

    /// The plot of these series of points.
    pub fn of(series: &[(&str, Vec<Point>)]) -> Result<Plot> {
        let points = || series.iter().flat_map(|(_, points)| points);
        let range = |part: fn(&Point) -> f64| {
            let bound = |pick: fn(f64, f64) -> f64| points().map(part).reduce(pick).unwrap_or(0.0);
            bound(f64::min)..=bound(f64::max)
        };
        let names: Vec<&str> = series.iter().map(|(name, _)| *name).collect();
        let mut plot = Plot::new(&names, range(|point| point.0), range(|point| point.1), points().count())?;
        for (index, (_, points)) in series.iter().enumerate() {
            points.iter().for_each(|&point| plot.add(index, point));
        }
        Ok(plot)
    }

    fn cell(&self) -> f64 {
        if self.is_dense { 1.5 } else { 0.1 }
    }

    /// Adds a point to a series, counted from 0.
    pub fn add(&mut self, series: usize, (x, y): Point) {
        self.across.is_whole &= x.fract() == 0.0;
        self.up.is_whole &= y.fract() == 0.0;
        let cell =
            [self.across.place(x), self.up.place(y)].map(|length| (length / self.cell()).round() as u32);
        self.series[series].1.insert(cell);
    }

    /// The plot, with a name for its x axis. A lone series is named above it, and several in a legend.
    pub fn to_drawing(&self, x_name: &str) -> Drawing {
        let names: Vec<&str> = self.series.iter().map(|(name, _)| &**name).collect();
        let mut drawing = Drawing::new(names.join(", "));
        let (right, top) = (WIDTH + 2.0 * INSET, HEIGHT + 2.0 * INSET);
        let mut free_from = f64::NEG_INFINITY;
        for (x, label) in self.across.ticks() {
            drawing.line([(x, 0.0), (x, -4.0)], AXIS);
            if x - label.width() / 2.0 > free_from {
                free_from = x + label.width() / 2.0 + 6.0;
                drawing.label((x, -15.0), Anchor::Middle, label, Colour::INK);
            }
        }
        for (y, label) in self.up.ticks() {
            drawing.line([(0.0, y), (right, y)], Pen::dashed(Colour::GREY, 0.6, 2.0, 3.0));
            drawing.line([(0.0, y), (-4.0, y)], AXIS);
            drawing.label((-8.0, y), Anchor::End, label, Colour::INK);
        }
        drawing.line([(0.0, top), (0.0, 0.0), (right, 0.0)], AXIS);
        drawing.label((right / 2.0, -34.0), Anchor::Middle, Label::text(x_name), Colour::INK);
        for (index, (_, cells)) in self.series.iter().enumerate().rev() {
            for cell in cells {
                let [x, y] = cell.map(|count| f64::from(count) * self.cell());
                mark(&mut drawing, index, (x, y), if self.is_dense { 0.9 } else { 2.4 });
            }
        }
        if let [name] = names[..] {
            drawing.label((0.0, top + 14.0), Anchor::Start, Label::text(name), Colour::INK);
            return drawing;
        }
        drawing.legend(names.iter().enumerate().map(|(index, &name)| {
            let mut sample = Drawing::new("");
            mark(&mut sample, index, (0.0, 0.0), 2.4);
            (sample, Label::text(name))
        }));
        drawing
    }
}

/// Each series has its own shape as well as its own colour.
fn mark(drawing: &mut Drawing, series: usize, (x, y): Point, size: f64) {
    let pen = |colour| Pen::solid(colour, size / 2.0);
    let around = |corners: &[Point]| {
        Vec::from_iter(corners.iter().map(|(a, b)| (x + 1.9 * size * a, y + 1.9 * size * b)))
    };
    match series {
        0 => drawing.dot((x, y), size, Colour::BLUE, Pen::solid(Colour::BLUE, 0.0)),
        1 => drawing
            .line(around(&[(-1.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)]), pen(Colour::RED)),
        2 => drawing.line(
            around(&[(-0.9, -0.9), (-0.9, 0.9), (0.9, 0.9), (0.9, -0.9), (-0.9, -0.9)]),
            pen(Colour::GREEN),
        ),
        3 => drawing.line(
            around(&[(-1.0, -1.0), (1.0, 1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, -1.0)]),
            pen(Colour::PURPLE),
        ),
        _ => drawing.line(around(&[(-1.0, -0.7), (0.0, 1.1), (1.0, -0.7), (-1.0, -0.7)]), pen(Colour::GOLD)),
    }
}
