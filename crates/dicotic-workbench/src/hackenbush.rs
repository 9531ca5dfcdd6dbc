//! Pictures as the editor has them.

use std::collections::HashMap;

use dicotic_base::{Answer, Budget, Error, Player, Result};
use dicotic_hackenbush::{Colour, Garden, Picture, Vertex};
use dicotic_lang::Match;
use dicotic_notation::{Note, Style};
use dicotic_partizan::{Position, Term};
use petgraph::unionfind::UnionFind;
use serde::Deserialize;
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
    if sketch.curves.as_ref().is_some_and(|curves| curves.len() != edges.len()) {
        return Err(Error::domain("there must be as many curves as edges"));
    }
    let curves = sketch.curves.as_ref().map(|curves| Vec::from_iter(standing.iter().map(|&i| curves[i])));
    let drawing =
        || curves.as_ref().map_or_else(|| picture.draw(&[], budget), |curves| picture.draw_along(curves));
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
        Aspect::Advice => {
            let player = Player::BOTH[usize::from(sketch.right_starts)];
            let game = Match::new("hackenbush", &json!(picture).to_string(), player, budget)?;
            let advice = crate::play::advice(&game, budget)?;
            let edge = advice["move"].as_str().and_then(|name| standing.get(name.parse::<usize>().ok()? - 1));
            Answer::new("advice", "").with("edge", edge.copied()).with("wins", advice["wins"].clone())
        }
        Aspect::Json => {
            let mut file = json!(picture);
            if let Some(curves) = &curves {
                file["lines"] = json!(Vec::from_iter(curves.iter().map(|curve| [curve[0], curve[3]])));
            }
            Answer::new("json", file.to_string())
        }
        Aspect::Svg => Answer::new("svg", drawing()?.to_svg()),
        Aspect::Tikz => Answer::new("tikz", drawing()?.to_tikz()),
    };
    Ok(answer.with("floating", floating))
}

type Line = [(f64, f64); 2];

/// What a file of the workbench's has besides its edges.
#[derive(Deserialize)]
struct Drawn {
    lines: Value,
}

/// Whether the lines meet each other and the ground just where the edges do, at whole numbers of pixels.
fn is_drawn_by(picture: &Picture, lines: &[Line]) -> bool {
    let (mut places, mut vertices) = (HashMap::new(), HashMap::new());
    let mut agrees = |vertex: &Vertex, (x, y): (f64, f64)| {
        let is_whole = [x, y].iter().all(|length| length.fract() == 0.0 && length.abs() < 1e6);
        let place = (x as i64, y as i64);
        if *vertex == Vertex::Number(0) {
            return is_whole && y == 0.0;
        }
        is_whole
            && y > 0.0
            && *places.entry(vertex.clone()).or_insert(place) == place
            && vertices.entry(place).or_insert(vertex.clone()) == vertex
    };
    lines.len() == picture.edges().len()
        && picture.edges().zip(lines).all(|(edge, line)| agrees(edge.0, line[0]) && agrees(edge.1, line[1]))
}

/// A picture or a garden. The edges of a picture have three fields, and so are no flowers.
fn read(text: &str, notes: &mut Vec<String>, budget: &Budget) -> Result<Picture> {
    let inner = text.trim().strip_prefix("garden(").and_then(|call| call.strip_suffix(')')).unwrap_or(text);
    match serde_json::from_str::<Vec<[i64; 2]>>(inner) {
        Ok(flowers) => {
            let edges =
                flowers.iter().flatten().fold(0u64, |sum, count| sum.saturating_add(count.unsigned_abs()));
            check_size(edges.try_into().unwrap_or(usize::MAX))?;
            inner.parse::<Garden>()?.to_picture()
        }
        Err(_) => Picture::read(text, notes, budget),
    }
}

pub(crate) fn lay_out(text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Answer> {
    let mut readings = Vec::new();
    let picture = read(text, &mut readings, budget).map_err(Error::unplaced)?;
    check_size(picture.edges().len())?;
    let kept = serde_json::from_str::<Drawn>(text)
        .ok()
        .filter(|_| text.trim_start().starts_with('{'))
        .and_then(|file| {
            let lines =
                Vec::<Line>::deserialize(file.lines).ok().filter(|lines| is_drawn_by(&picture, lines));
            if lines.is_none() {
                readings.push(
                    "the file's lines do not fit its edges, so the picture is laid out afresh".to_owned(),
                );
            }
            lines
        });
    notes.extend(readings.into_iter().map(|note| Note::new(note, 0..0)));
    let is_kept = kept.is_some();
    let lines = kept.map_or_else(|| picture.layout(budget), Ok)?;
    let lines = lines.into_iter().zip(picture.edges()).map(|([from, to], edge)| json!([from, to, edge.2]));
    Ok(Answer::new("layout", "").with("lines", lines.collect::<Value>()).with("as_drawn", is_kept))
}
