//! A record, cut into regions by its safe stones.

use dicotic_base::{Error, Player, Result};

use crate::board::{Board, Cell};
use crate::point::listed;
use crate::{Go, Point, Record, colour};

/// What a user vouches for. Few stones of a real game can be proved safe.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// A stone of each chain that is safe.
    pub safe: Vec<Point>,
    /// Every chain with so many liberties is safe, unless it lies in a settled territory.
    pub safe_from: Option<usize>,
    /// A point of each settled territory, with its owner. The stones around it are safe, and the enemy's in it dead.
    pub settled: Vec<(Player, Point)>,
}

/// How a region is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    InPlay,
    /// As this score for Black.
    Settled(i64),
    /// Not at all, since it runs off the diagram.
    Unbounded,
}

/// A [`Record`] in which the stones that pass Benson's test, and those that are marked, are immortal.
#[derive(Clone, Debug)]
pub struct Study {
    pub(crate) record: Record,
    pub(crate) regions: Vec<(Vec<Point>, Standing)>,
    /// The regions that are in play.
    pub(crate) position: Go,
    /// How many stones were proved safe.
    pub(crate) proved: usize,
    assumptions: Vec<String>,
}

fn on_board(board: &Board, point: Point) -> Result<Cell> {
    Some(board.at(point))
        .filter(|&cell| cell != Cell::Off)
        .ok_or_else(|| Error::domain(format!("{point} is off the board")))
}

/// All that `owner`'s stones enclose with `point`.
fn enclosed(record: &Record, owner: Player, point: Point) -> Result<Vec<Point>> {
    let refusal = |why: &str| {
        Error::domain(format!("{point} is not in a territory of {}'s, since {why}", colour(owner)))
    };
    if on_board(&record.board, point)?.owner() == Some(owner) {
        return Err(refusal("it holds a stone of that colour"));
    }
    let points = record.board.flood(point, |cell| cell.owner() != Some(owner));
    match points.iter().find(|inside| record.cut.contains(inside)) {
        Some(rim) => Err(refusal(&format!("it runs off the diagram at {rim}"))),
        None => Ok(points),
    }
}

/// Takes a territory off the board, and makes the stones around it safe. Gives its score for Black.
fn settle(board: &mut Board, owner: Player, points: &[Point]) -> Result<i64> {
    let mut score = 0;
    for &point in points {
        score += match board.at(point) {
            Cell::Empty => 1,
            Cell::Mortal(enemy) if enemy != owner => 2,
            cell => {
                let why =
                    if cell == Cell::Off { "is in two territories" } else { "holds a stone that is safe" };
                return Err(Error::domain(format!(
                    "a territory of {}'s reaches {point}, which {why}",
                    colour(owner)
                )));
            }
        };
        board.set(point, Cell::Off);
    }
    for wall in points.iter().flat_map(|point| point.neighbours()) {
        if board.at(wall) == Cell::Mortal(owner) {
            board.make_safe(wall);
        }
    }
    Ok(owner.signed(score))
}

/// The connected parts of what the file marks as `owner`'s territory.
fn marked_in_file(record: &Record, owner: Player) -> Vec<Vec<Point>> {
    let mut marked = record.board.clone();
    for point in record.board.points().filter(|point| !record.territory[owner as usize].contains(point)) {
        marked.set(point, Cell::Off);
    }
    marked.connected(|cell| cell.owner() != Some(owner))
}

impl Study {
    /// Finds the safe stones and the regions.
    ///
    /// # Errors
    /// A domain error if a mark does not fit the board.
    pub fn new(mut record: Record, marks: &Marks) -> Result<Study> {
        let mut assumptions = Vec::new();
        if record.has_safe_marks {
            assumptions.push("the stones in capitals are safe".to_owned());
        }
        if record.cut.iter().any(|&point| record.board.at(point).owner().is_some()) {
            assumptions.push("the chains that run off the diagram are safe".to_owned());
        }
        let mut open = record.board.clone();
        for &point in &marks.safe {
            on_board(&open, point)?
                .owner()
                .ok_or_else(|| Error::domain(format!("there is no stone at {point} to be safe")))?;
            open.make_safe(point);
        }
        assumptions.extend(
            (!marks.safe.is_empty())
                .then(|| format!("the stones joined to {} are safe", listed(&marks.safe))),
        );

        let mut territories = Vec::new();
        for owner in Player::BOTH {
            territories.extend(marked_in_file(&record, owner).into_iter().map(|points| (owner, points)));
        }
        assumptions.extend(
            (!territories.is_empty()).then(|| "the territories that the file marks are settled".to_owned()),
        );
        for &(owner, point) in &marks.settled {
            if !territories.iter().any(|(known, points)| *known == owner && points.contains(&point)) {
                let points = enclosed(&record, owner, point)?;
                assumptions.push(format!(
                    "{}'s territory at {point}, of {} points, is settled",
                    colour(owner),
                    points.len()
                ));
                territories.push((owner, points));
            }
        }
        let mut regions = Vec::new();
        for (owner, points) in territories {
            let score = settle(&mut open, owner, &points)?;
            regions.push((points, Standing::Settled(score)));
        }

        if let Some(least) = marks.safe_from {
            for chain in Player::BOTH.map(|owner| open.chains(owner)).concat() {
                if record.board.liberties(&chain) >= least {
                    open.make_safe(chain[0]);
                }
            }
            assumptions.push(format!("the chains with {least} or more liberties are safe"));
        }
        open = open.checked().map_err(|error| error.within("outside the settled territories"))?;
        let proved = Player::BOTH.map(|owner| open.unconditionally_alive(owner)).concat();
        proved.iter().for_each(|chain| open.make_safe(chain[0]));

        for point in open.points().filter(|&point| open.at(point) != Cell::Off) {
            record.board.set(point, open.at(point));
        }
        for points in open.regions() {
            let is_unbounded = points.iter().any(|point| record.cut.contains(point));
            if is_unbounded {
                points.iter().for_each(|&point| open.set(point, Cell::Off));
            }
            regions.push((points, if is_unbounded { Standing::Unbounded } else { Standing::InPlay }));
        }
        let settled =
            regions.iter().map(|region| if let Standing::Settled(score) = region.1 { score } else { 0 });
        let position = Go::new(open, record.prisoners + settled.sum::<i64>(), record.ban);
        Ok(Study { record, regions, position, proved: proved.iter().map(Vec::len).sum(), assumptions })
    }

    /// The regions that are in play, with the prisoners and the settled territories as spare moves. It leaves out the
    /// komi, and any region that runs off the diagram.
    pub fn position(&self) -> &Go {
        &self.position
    }

    /// What was taken on trust, each as a clause.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// What [`position`](Study::position) leaves out, each as a clause.
    pub fn omissions(&self) -> Vec<String> {
        let komi =
            self.record.komi.sign().is_ne().then(|| format!("the komi of {} is left out", self.record.komi));
        let unbounded = self.regions.iter().filter(|region| region.1 == Standing::Unbounded);
        let unbounded = unbounded
            .map(|region| format!("the region at {} runs off the diagram, and is left out", region.0[0]));
        komi.into_iter().chain(unbounded).collect()
    }
}
