//! The main line of a game in the Smart Game Format.

use dicotic_base::{Error, Player, Result};
use dicotic_surreal::{Dyadic, Rational};
use sgf_parse::go::{self, Move, Prop};
use sgf_parse::{Color, SgfNode, SgfProp};

use super::{Record, Replay};
use crate::Point;
use crate::board::{Board, Cell};

/// The most nodes of a main line. The library drops them by recursion.
const MOST_NODES: usize = 2000;
/// The properties that the board depends on.
const NEEDED: [&str; 10] = ["B", "W", "AB", "AW", "AE", "SZ", "KM", "PL", "TB", "TW"];

/// Where the first game starts, if the text has one.
pub(super) fn start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

fn place(text: &str, at: usize) -> String {
    let line = text[..at].rsplit('\n').next().unwrap_or("");
    format!("line {}, column {}", text[..at].matches('\n').count() + 1, line.chars().count() + 1)
}

/// Where the parts of a game are in its text. The library tells no places, and takes any stray text for part of a name.
struct Outline {
    /// The start of each node of the main line.
    nodes: Vec<usize>,
    /// The main line ends at the first closing bracket, and has so many open before it.
    main_end: usize,
    main_depth: usize,
    end: usize,
    has_variations: bool,
}

impl Outline {
    fn of(text: &str, start: usize) -> Result<Outline> {
        let damaged = |at: usize, what: &str| Error::syntax(what).within(place(text, at));
        let mut outline =
            Outline { nodes: Vec::new(), main_end: 0, main_depth: 0, end: 0, has_variations: false };
        let mut depth = 0;
        let mut before = ' ';
        let mut letters = text[start..].char_indices().map(|(at, letter)| (start + at, letter));
        while let Some((at, letter)) = letters.find(|(_, letter)| !letter.is_ascii_whitespace()) {
            let is_in_name = before.is_ascii_alphabetic();
            match letter {
                '[' if is_in_name || before == '[' => {
                    let mut is_escaped = false;
                    let closes = |&(_, letter): &(usize, char)| {
                        let was_escaped = is_escaped;
                        is_escaped = letter == '\\' && !was_escaped;
                        letter == ']' && !was_escaped
                    };
                    letters.find(closes).ok_or_else(|| damaged(at, "this [ is never closed"))?;
                }
                'A'..='Z' | 'a'..='z' if is_in_name || matches!(before, ';' | '[') => {}
                _ if is_in_name => {
                    return Err(damaged(at, &format!("expected [ after a property's name, not {letter:?}")));
                }
                ';' if before != ')' => outline.nodes.extend((outline.main_end == 0).then_some(at)),
                '(' if before != '(' => {
                    depth += 1;
                    outline.has_variations |= outline.main_end > 0;
                }
                ')' if before != '(' => {
                    if outline.main_end == 0 {
                        (outline.main_end, outline.main_depth) = (at, depth);
                    }
                    depth -= 1;
                    if depth == 0 {
                        return Ok(Outline { end: at + 1, ..outline });
                    }
                }
                _ => return Err(damaged(at, &format!("SGF cannot have {letter:?} here"))),
            }
            before = letter;
        }
        Err(damaged(text.trim_end().len(), "the file ends in the middle of the game"))
    }
}

pub(super) fn read(text: &str, start: usize, replay: &mut Replay) -> Result<Record> {
    let outline = Outline::of(text, start)?;
    if outline.nodes.len() > MOST_NODES {
        return Err(Error::limit(format!("a main line may have at most {MOST_NODES} nodes")));
    }
    for (holds, note) in [
        (!text[..start].trim().is_empty(), "the text before the game is passed over"),
        (outline.has_variations, "only the main line is played, and no variation"),
        (!text[outline.end..].trim().is_empty(), "only the first game is read, and nothing after it"),
    ] {
        replay.notes.extend(holds.then(|| note.to_owned()));
    }
    let main_line = format!("{}{}", &text[start..outline.main_end], ")".repeat(outline.main_depth));
    let games = go::parse(&main_line).map_err(|error| {
        Error::syntax(format!("this is no game of Go ({error})")).within(place(text, start))
    })?;
    let root = &games[0];
    let size =
        root.properties().find_map(|property| if let Prop::SZ(size) = property { Some(*size) } else { None });
    let (columns, rows) = size.unwrap_or((19, 19));
    if columns.max(rows) > 52 || columns.min(rows) == 0 {
        return Err(Error::domain("the sides of a board in SGF are from 1 to 52").within(place(text, start)));
    }
    let board = Board::new(columns.into(), vec![Cell::Empty; usize::from(columns) * usize::from(rows)])?;
    let mut record = Record::of(board);
    let mut lacks_handicap = root.properties().any(|property| matches!(property, Prop::HA(_)));
    for (node, &at) in root.main_variation().zip(&outline.nodes) {
        let is_move = node.properties().any(|property| matches!(property, Prop::B(_) | Prop::W(_)));
        if is_move && !replay.is_wanted(replay.made + 1) {
            let is_black = node.get_property("B").is_some();
            record.to_play = Some(if is_black { Player::Left } else { Player::Right });
            break;
        }
        lacks_handicap &= !node.properties().any(|property| matches!(property, Prop::AB(_) | Prop::B(_)));
        for property in in_order(node) {
            let own =
                || text[at..].find(&format!("{}[", property.identifier())).filter(|_| !is_move).unwrap_or(0);
            record.obey(property, replay).map_err(|error| error.within(place(text, at + own())))?;
        }
        if lacks_handicap && is_move {
            return Err(Error::domain("the game has a handicap, but does not say where its stones are")
                .within(place(text, start)));
        }
    }
    if let Some(komi) = komi_of_fox(&record.komi).filter(|_| main_line.contains("AP[foxwq")) {
        replay.notes.push(format!("Fox's komi of {} is taken as {komi} points", record.komi));
        record.komi = komi;
    }
    if record.to_play.is_none() && root.properties().any(|property| matches!(property, Prop::HA(_))) {
        record.to_play = Some(Player::Right);
    }
    Ok(record)
}

/// The properties of a node have no order, so its stones are set up first and its territory is marked last.
fn in_order(node: &SgfNode<Prop>) -> Vec<&Prop> {
    let mut properties = Vec::from_iter(node.properties());
    properties.sort_by_key(|property| match property {
        Prop::B(_) | Prop::W(_) => 1,
        Prop::TB(_) | Prop::TW(_) | Prop::PL(_) => 2,
        _ => 0,
    });
    properties
}

/// The Fox server writes a komi in hundredths: of a point as 650, or of a stone, which is two points, as 375.
fn komi_of_fox(written: &Rational) -> Option<Rational> {
    let hundredths = i64::try_from(written.to_integer()?).ok().filter(|n| *n != 0 && n % 25 == 0)?;
    Some((&Dyadic::new(hundredths / 25, if hundredths % 50 == 0 { 2 } else { 1 })).into())
}

/// A number of points in decimals, exactly.
pub(crate) fn komi(text: &str) -> Result<Rational> {
    let text = text.trim().replace(',', ".");
    let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
    let numerator = format!("{whole}{decimals}").parse::<i32>().ok().filter(|_| decimals.len() <= 6);
    let numerator = numerator.ok_or_else(|| Error::syntax("expected a komi such as 6.5"))?;
    format!("{numerator}/{}", 10u32.pow(decimals.len() as u32)).parse()
}

impl Record {
    /// SGF counts rows from the top.
    fn point(&self, &go::Point { x, y }: &go::Point) -> Result<Point> {
        let row = (self.board.rows - 1).checked_sub(y.into()).filter(|_| u16::from(x) < self.board.columns);
        row.map(|row| Point { column: x.into(), row }).ok_or_else(|| {
            Error::domain(format!("a point is off the board of {}x{}", self.board.columns, self.board.rows))
        })
    }

    fn points<'a>(&self, points: impl IntoIterator<Item = &'a go::Point>) -> Result<Vec<Point>> {
        points.into_iter().map(|point| self.point(point)).collect()
    }

    fn set_up<'a>(&mut self, points: impl IntoIterator<Item = &'a go::Point>, cell: Cell) -> Result<()> {
        self.points(points)?.into_iter().for_each(|point| self.board.set(point, cell));
        Ok(())
    }

    fn make(&mut self, player: Player, made: &Move, replay: &mut Replay) -> Result<()> {
        replay.made += 1;
        // Territory is marked for one position only.
        self.territory = Default::default();
        let is_small = self.board.columns.max(self.board.rows) <= 19;
        let point = match made {
            // Before the format's fourth version, a pass was tt.
            Move::Move(point) if !(is_small && *point == go::Point { x: 19, y: 19 }) => {
                self.point(point).map(Some)
            }
            _ => Ok(None),
        };
        point
            .and_then(|point| self.play(player, point))
            .map_err(|error| error.within(format!("move {}", replay.made)))
    }

    fn obey(&mut self, property: &Prop, replay: &mut Replay) -> Result<()> {
        match property {
            Prop::AB(points) => self.set_up(points, Cell::Mortal(Player::Left))?,
            Prop::AW(points) => self.set_up(points, Cell::Mortal(Player::Right))?,
            Prop::AE(points) => self.set_up(points, Cell::Empty)?,
            Prop::B(made) => self.make(Player::Left, made, replay)?,
            Prop::W(made) => self.make(Player::Right, made, replay)?,
            Prop::TB(points) => self.territory[0] = self.points(points)?,
            Prop::TW(points) => self.territory[1] = self.points(points)?,
            Prop::PL(colour) => {
                self.to_play = Some(if *colour == Color::Black { Player::Left } else { Player::Right });
            }
            Prop::KM(points) => self.komi = komi(&points.to_string())?,
            Prop::Invalid(name, values) if NEEDED.contains(&name.as_str()) => self.mend(name, values)?,
            Prop::Unknown(name, _) if name.is_empty() => {
                return Err(Error::syntax("the name of a property is written in capitals"));
            }
            Prop::RU(rules) if !["japanese", "korean", ""].contains(&rules.text.to_lowercase().as_str()) => {
                replay.notes.push(
                    "the file's rules may count area, but here territory and prisoners are counted"
                        .to_owned(),
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Editors write some values that the format does not allow, and whose meaning is plain.
    fn mend(&mut self, name: &str, values: &[String]) -> Result<()> {
        match (name, values) {
            (_, [only]) if only.trim().is_empty() && !matches!(name, "B" | "W") => {}
            ("KM", [only]) => self.komi = komi(only)?,
            ("PL", [only]) if only == "1" || only == "2" => {
                self.to_play = Some(Player::BOTH[usize::from(only == "2")]);
            }
            _ => {
                let shown = String::from_iter(values.join("][").chars().take(30));
                return Err(Error::syntax(format!("the value of {name}[{shown}] cannot be read")));
            }
        }
        Ok(())
    }
}
