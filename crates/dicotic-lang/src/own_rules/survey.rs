//! Asks a ruleset's functions about every position that one leads to, and finds the cycles as Tarjan did.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_notation::Note;
use rustc_hash::FxHashMap;

use super::functional::{Node, Number, Record, Sum};
use crate::evaluator::Evaluator;
use crate::value::{Literal, Value, Whole};

/// A game that never ends has ever longer plays, or ever larger positions. These limits find it in a second.
const LONGEST_PLAY: usize = 1_000_000;
const LARGEST_POSITION: usize = 1000;
const MOST_POSITIONS: usize = 1 << 31;

/// Gives equal positions one form. `room` is what is left for their elements, letters and digits.
fn plain(position: &Value, room: &mut usize, budget: &Budget) -> Result<Value> {
    let size = match position {
        Value::Number(x) => (x.numerator().bits() + x.denominator().bits()) as usize / 3,
        Value::Text(text) => text.len(),
        _ => 1,
    };
    *room = room.checked_sub(size).ok_or_else(|| {
        Error::limit(format!("a position may have {LARGEST_POSITION} elements, letters or digits"))
            .with_help("if positions grow without end, the game has no value")
    })?;
    Ok(match position {
        Value::Integer(n) => Value::Integer(Whole::new(n.value)),
        Value::Canonical(_) | Value::Game(_) => match position.to_number(budget)? {
            Some(number) => plain(&number.into(), room, budget)?,
            None => position.game(budget)?.into(),
        },
        Value::List(items) => {
            items.iter().map(|item| deep(|| plain(item, room, budget))).collect::<Result<Vec<_>>>()?.into()
        }
        Value::Number(_) | Value::Surreal(_) | Value::Semigroup(_) | Value::Text(_) => position.clone(),
        Value::Truth(_) | Value::Outcome(_) | Value::Relation(_) => position.clone(),
        _ => return Err(position.is_not("a position, such as a number, a string or a list")),
    })
}

struct Survey<'a> {
    record: &'a Record,
    evaluator: Evaluator<'a>,
    /// The positions whose strong component is not complete, and the place of each among them.
    open: Vec<Number>,
    places: FxHashMap<Number, usize>,
    budget: &'a Budget,
}

impl Survey<'_> {
    fn name(&self, number: Number) -> String {
        self.record.node(number).position.to_brief_text()
    }

    fn add_to(&self, sum: &mut Sum, position: &Value) -> Result<()> {
        self.budget.check()?;
        if let Some(parts) = position.as_parts() {
            self.record.has_parts.store(true, Relaxed);
            return parts.iter().try_for_each(|part| deep(|| self.add_to(sum, part)));
        }
        let Record { numbers, nodes, .. } = self.record;
        let key = Literal(plain(position, &mut { LARGEST_POSITION }, self.budget)?);
        let known = numbers.get(&key).map(|number| *number);
        if known.is_none() && nodes.count() >= MOST_POSITIONS {
            return Err(Error::limit("a ruleset may have 2^31 positions"));
        }
        sum.push(known.unwrap_or_else(|| {
            let node = Node { position: key.0.clone(), options: OnceLock::new(), repeats: OnceLock::new() };
            *numbers.entry(key).or_insert_with(|| nodes.push(node) as Number)
        }));
        Ok(())
    }

    fn sum(&self, position: &Value) -> Result<Sum> {
        let mut sum = Sum::new();
        self.add_to(&mut sum, position).map(|()| sum)
    }

    fn options(&mut self, number: Number, side: usize) -> Result<Vec<Sum>> {
        let position = self.record.node(number).position.clone();
        let function = &self.record.functions[side];
        let arguments = match position.items() {
            Some(items) if !function.takes(1) => items.to_vec(),
            _ => vec![position],
        };
        let given = self.evaluator.apply(function, arguments)?;
        match given.as_set(self.budget)?.unwrap_or(given) {
            Value::List(options) => options.iter().map(|option| self.sum(option)).collect(),
            other => Err(other.is_not("a list of positions").with_help("one move is [p], and none is []")),
        }
    }

    #[inline(never)]
    fn ask(&mut self, number: Number) -> Result<()> {
        let mut sides = Vec::with_capacity(self.record.functions.len());
        for side in 0..self.record.functions.len() {
            sides.push(self.options(number, side).map_err(|error| {
                let is_impartial = self.record.functions.len() == 1;
                let whose = if is_impartial { "the".to_owned() } else { format!("{}'s", Player::BOTH[side]) };
                error.unplaced().within(format!("{whose} options of the position {}", self.name(number)))
            })?);
        }
        self.budget.advance(1);
        // Another thread may have been quicker, with the same answer.
        _ = self.record.node(number).options.set(sides);
        Ok(())
    }

    #[cold]
    fn endless(&self, number: Number) -> Error {
        let [start, reached] = [self.open[0], number].map(|number| self.name(number));
        Error::limit(format!(
            "play from {start} has not ended after {LONGEST_PLAY} moves, at the position {reached}"
        ))
        .with_help("every play must end, or come back to a position")
    }

    #[cold]
    fn breeds(&self, number: Number) -> Error {
        let position = self.name(number);
        Error::domain(format!("the position {position} can come back beside other parts, and so without end"))
    }

    /// Gives the least place of an open position that this one leads back to, if any.
    fn visit(&mut self, number: Number, depth: usize) -> Result<Option<usize>> {
        let record = self.record;
        let node = record.node(number);
        if node.repeats.get().is_some() {
            return Ok(None);
        } else if let Some(&place) = self.places.get(&number) {
            return Ok(Some(place));
        } else if depth > LONGEST_PLAY {
            return Err(self.endless(number));
        } else if node.options.get().is_none() {
            self.ask(number)?;
        }
        let place = self.open.len();
        self.open.push(number);
        self.places.insert(number, place);
        let mut earliest = place;
        let mut repeats = false;
        for sum in node.options.get().into_iter().flatten().flatten() {
            for &part in sum {
                if let Some(reached) = deep(|| self.visit(part, depth + 1))? {
                    if sum.len() > 1 {
                        return Err(self.breeds(number));
                    }
                    earliest = earliest.min(reached);
                }
                repeats |= record.node(part).repeats.get() != Some(&false);
            }
        }
        if earliest < place {
            return Ok(Some(earliest));
        }
        for member in self.open.drain(place..) {
            self.places.remove(&member);
            _ = record.node(member).repeats.set(repeats);
        }
        Ok(None)
    }
}

/// The numbers of a position's parts. All that they lead to is then in the record.
pub(super) fn survey(
    record: &Record,
    position: &Value,
    notes: &mut Vec<Note>,
    budget: &Budget,
) -> Result<Sum> {
    let evaluator = Evaluator::one_of_many(&record.session, budget);
    let mut survey = Survey { record, evaluator, open: Vec::new(), places: FxHashMap::default(), budget };
    let sum = survey.sum(position)?;
    for &part in &sum {
        survey.visit(part, 0)?;
    }
    notes.append(&mut survey.evaluator.notes);
    Ok(sum)
}
