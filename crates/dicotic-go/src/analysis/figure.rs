//! An analysis as a drawn board, with a key to its regions.

use dicotic_base::{Budget, Result};
use dicotic_draw::{Anchor, Colour, Drawing, Label};
use dicotic_notation::Style;
use dicotic_surreal::Rational;

use super::{Analysis, Region};
use crate::picture::{SPACING, centre, key};

const LINE: f64 = 19.0;
const GUTTER: f64 = 16.0;

fn number(x: &Rational) -> Label {
    Label::math(x.to_text(Style::Unicode), x.to_text(Style::Latex))
}

fn row(region: &Region, place: usize, budget: &Budget) -> Result<[Label; 5]> {
    let thermograph = region.finding.thermograph();
    let value = region.value().map(|value| value.to_label(budget)).transpose()?;
    Ok([
        Label::text(place.to_string()),
        value.map_or(Label::text(""), |label| label.unwrap_or_else(|| Label::text("too long to show"))),
        thermograph.map_or(Label::text(""), |thermograph| number(thermograph.mean())),
        thermograph.map_or(Label::text(""), |thermograph| number(thermograph.temperature())),
        Label::text(region.kind()),
    ])
}

impl Analysis {
    /// The board with its regions numbered and the best moves ringed, over their values and the verdict.
    pub fn to_drawing(&self, budget: &Budget) -> Result<Drawing> {
        let board = &self.study.record.board;
        let mut drawing = board.to_drawing(&|point| self.number_at(point)).titled(self.verdict());
        if let Some(advice) = self.advice.first() {
            advice.moves.iter().for_each(|name| drawing.mark_move(name, advice.player, false));
        }

        let mut rows = vec![["region", "value", "count", "a move", "kind"].map(Label::text)];
        for (region, place) in self.regions.iter().zip(1..) {
            rows.push(row(region, place, budget)?);
        }
        let (left, bottom) = centre(board.corner);
        let margin = left - SPACING;
        let height = |line: usize| bottom - SPACING - 6.0 - LINE * line as f64;
        let mut x = margin;
        for column in 0..rows[0].len() {
            for (line, row) in rows.iter().enumerate().filter(|(_, row)| row[column].width() > 0.0) {
                let colour = if column == 0 && line > 0 { Colour::BLUE } else { Colour::INK };
                drawing.label((x, height(line)), Anchor::Start, row[column].clone(), colour);
            }
            x += GUTTER + rows.iter().map(|row| row[column].width()).fold(0.0, f64::max);
        }

        let width = (x - margin).max(SPACING * f64::from(board.columns + 1));
        let sentences = self
            .count_in_words()
            .into_iter()
            .chain(self.cautions())
            .chain(self.verdicts())
            .chain(self.grounds());
        for (text, line) in sentences.flat_map(|sentence| wrapped(&sentence, width)).zip(rows.len()..) {
            drawing.label((margin, height(line) - 8.0), Anchor::Start, Label::text(text), Colour::INK);
        }
        drawing.legend([key()]);
        Ok(drawing)
    }
}

fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if Label::text(format!("{line} {word}")).width() <= width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
