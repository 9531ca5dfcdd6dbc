//! The elements and slices of lists and strings, counted from 1, or from -1 at the end.

use dicotic_base::{Budget, Error, Result};

use super::Evaluator;
use super::code::{Node, Op};
use crate::value::{Listing, Value};

/// The index, counted from the start.
fn from_start(index: &Value, length: u64, budget: &Budget) -> Result<i128> {
    let index = if let Value::Integer(n) = index { n.value } else { index.small(budget)? };
    Ok(i128::from(index) + if index < 0 { i128::from(length) + 1 } else { 0 })
}

fn place(index: &Value, length: usize, budget: &Budget) -> Result<usize> {
    Ok(place_among(index, length as u64, budget)? as usize)
}

fn place_among(index: &Value, length: u64, budget: &Budget) -> Result<u64> {
    let place = u64::try_from(from_start(index, length, budget)? - 1).ok().filter(|&place| place < length);
    place.ok_or_else(|| {
        let error = Error::domain(format!("there is no element {} among {length}", index.to_brief_text()));
        error.with_help("the first is 1, and the last is -1")
    })
}

/// The part of a list or a string that is at the places which `choose` gives for its length.
fn part<I: Iterator<Item = usize>>(
    list: &Value,
    budget: &Budget,
    choose: impl FnOnce(usize) -> Result<I>,
) -> Result<Value> {
    if let Value::Text(text) = list {
        budget.reserve(4 * text.len() as u64)?;
        budget.spend(list.weight())?;
        let letters: Vec<char> = text.chars().collect();
        return Ok(choose(letters.len())?.map(|place| letters[place]).collect::<String>().into());
    }
    let items = list.list()?;
    let chosen: Vec<Value> = choose(items.len())?.map(|place| items[place].clone()).collect();
    budget.spend(chosen.len() as u64)?;
    Ok(chosen.into())
}

/// `list[index]`, where the index may be a list of them.
fn element(list: &Value, index: &Value, budget: &Budget) -> Result<Value> {
    let indices = match (list, index.items()) {
        (_, Some(indices)) => indices,
        (Value::Text(_), None) => std::slice::from_ref(index),
        (_, None) => {
            let items = list.list()?;
            return Ok(items[place(index, items.len(), budget)?].clone());
        }
    };
    part(list, budget, |length| {
        indices
            .iter()
            .map(|index| place(index, length, budget))
            .collect::<Result<Vec<_>>>()
            .map(Vec::into_iter)
    })
}

/// `list[first..last]`, which is empty if the last comes before the first.
pub(crate) fn slice(list: &Value, first: &Value, last: &Value, budget: &Budget) -> Result<Value> {
    part(list, budget, |length| {
        let is_empty = from_start(last, length as u64, budget)? < from_start(first, length as u64, budget)?;
        Ok(if is_empty { 0..0 } else { place(first, length, budget)?..place(last, length, budget)? + 1 })
    })
}

impl Evaluator<'_> {
    pub(super) fn index(&mut self, list: &Node, index: &Node) -> Result<Value> {
        let budget = self.budget;
        let unbuilt = if let Op::Range(_) = index.op { None } else { self.unbuilt(list)? };
        if let Some(listing) = unbuilt {
            let indices = self.value(index)?;
            let one = |index: &Value| listing.get(place_among(index, listing.count, budget)?, budget);
            let chosen = match indices.items() {
                Some(indices) => indices.iter().map(one).collect::<Result<Vec<_>>>().map(Value::from),
                None => one(&indices),
            };
            return chosen.map_err(|error| error.at(index.span.clone()));
        }
        let whole = self.value(list)?;
        if whole.items().is_none() && !matches!(whole, Value::Text(_)) {
            return Err(whole.is_not("a list or a string").at(list.span.clone()));
        }
        let result = match &index.op {
            Op::Range(parts) => {
                let [first, last, step] =
                    [self.value(&parts[0])?, self.value(&parts[1])?, self.value(&parts[2])?];
                if matches!(step, Value::Integer(step) if step.value == 1) {
                    slice(&whole, &first, &last, budget)
                } else {
                    let length = whole.items().map_or_else(
                        || whole.text().map(|text| text.chars().count()),
                        |items| Ok(items.len()),
                    )?;
                    let end = |index| {
                        from_start(index, length as u64, budget)
                            .map(|index| Value::from(num_bigint::BigInt::from(index)))
                    };
                    element(
                        &whole,
                        &Listing::range(&end(&first)?, &end(&last)?, &step, budget)?.into_list(budget)?,
                        budget,
                    )
                }
            }
            _ => element(&whole, &self.value(index)?, budget),
        };
        result.map_err(|error| error.at(index.span.clone()))
    }
}
