//! Pictures as the editor has them.

use dicotic_base::{Answer, Budget, Error, Player, Result};
use dicotic_hackenbush::{Colour, Picture};
use dicotic_notation::{Note, Style};
use dicotic_partizan::{Position, Term};
use petgraph::unionfind::UnionFind;
use serde_json::{Value, json};

use crate::question::{Aspect, Sketch};

const MAX_EDGES: usize = 2000;

fn check_size(edges: usize) -> Result<()> {
    let error = || {
        Error::limit(format!("the workbench takes pictures of up to {MAX_EDGES} edges"))
            .with_help("dicotic hackenbush takes millions")
    };
    (edges <= MAX_EDGES).then_some(()).ok_or_else(error)
}

fn by_player(edges: impl Fn(Player) -> Vec<usize>) -> Value {
    json!({ "Left": edges(Player::Left), "Right": edges(Player::Right) })
}

pub(crate) fn examine(sketch: &Sketch, budget: &Budget) -> Result<Answer> {
    let edges = &sketch.edges;
    check_size(edges.len())?;
    let colours = edges.iter().map(|edge| edge.2.parse()).collect::<Result<Vec<Colour>>>()?;
    let mut pieces = UnionFind::<u32>::new(
        1 + edges.iter().map(|edge| usize::from(edge.0.max(edge.1))).max().unwrap_or(0),
    );
    edges.iter().for_each(|edge| _ = pieces.union(edge.0.into(), edge.1.into()));
    let (standing, floating): (Vec<usize>, Vec<usize>) =
        (0..edges.len()).partition(|&i| pieces.equiv(0, edges[i].0.into()));
    let picture = Picture::from_edges(
        standing.iter().map(|&i| (u64::from(edges[i].0), u64::from(edges[i].1), colours[i])),
    )?;
    let answer = match sketch.ask {
        Aspect::Moves => {
            let moves =
                by_player(|player| standing.iter().copied().filter(|&i| colours[i].allows(player)).collect());
            Answer::new("moves", "").with("moves", moves)
        }
        Aspect::Outcome => {
            let cuts = picture.winning_cuts(budget)?;
            let winning = by_player(|player| {
                cuts.iter().filter(|cut| cut.1 == player).map(|cut| standing[cut.0]).collect()
            });
            Answer::new("outcome", picture.outcome(budget)?.to_string()).with("winning", winning)
        }
        Aspect::Value => {
            let value = Term::position(picture);
            Answer::new("game", value.to_text(Style::Ascii, budget)?)
                .with("unicode", value.to_text(Style::Unicode, budget)?)
        }
        Aspect::Json => Answer::new("json", json!(picture).to_string()),
        Aspect::Svg => Answer::new("svg", picture.draw(&[], budget)?.to_svg()),
        Aspect::Tikz => Answer::new("tikz", picture.draw(&[], budget)?.to_tikz()),
    };
    Ok(answer.with("floating", floating))
}

pub(crate) fn lay_out(text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Answer> {
    let mut readings = Vec::new();
    let picture = Picture::read(text, &mut readings, budget).map_err(Error::unplaced)?;
    notes.extend(readings.into_iter().map(|note| Note::new(note, 0..0)));
    check_size(picture.edges().len())?;
    let lines = picture
        .layout(budget)?
        .into_iter()
        .zip(picture.edges())
        .map(|([from, to], edge)| json!([from, to, edge.2]));
    Ok(Answer::new("layout", "").with("lines", lines.collect::<Value>()))
}
