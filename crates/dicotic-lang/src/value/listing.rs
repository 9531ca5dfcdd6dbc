//! Lists whose elements are made as they are wanted.

use std::sync::Arc;

use dicotic_base::{Budget, Error, Result};
use dicotic_surreal::Rational;
use num_bigint::BigInt;
use num_traits::{Euclid, ToPrimitive};

use super::{Items, Value};

/// The most elements of a list that is built.
pub(crate) const MAX_LIST: usize = 1 << 26;

type Make = dyn Fn(u64, &Budget) -> Result<Value> + Send + Sync;

/// What a loop goes through.
pub(crate) struct Listing {
    /// A longer one is cut off at 2^63, which no loop reaches.
    pub count: u64,
    source: Source,
}

enum Source {
    Integers { first: i64, step: i64 },
    Items(Arc<Items>),
    Made(Box<Make>),
}

/// Refuses a list of so many elements, if that is too long or would not fit in memory.
pub(crate) fn admit_list(count: u64, budget: &Budget) -> Result<()> {
    if count > MAX_LIST as u64 {
        let error = Error::limit(format!("a list may have at most {MAX_LIST} elements"));
        return Err(
            error.with_help("first, any, all, count and sum go through a comprehension without building it")
        );
    }
    Ok(budget.reserve(count * size_of::<Value>() as u64)?)
}

impl Listing {
    pub(crate) fn new(
        count: u64,
        make: impl Fn(u64, &Budget) -> Result<Value> + Send + Sync + 'static,
    ) -> Listing {
        Listing { count: count.min(1 << 63), source: Source::Made(Box::new(make)) }
    }

    /// The elements of a list or a set, or the characters of a string.
    pub(crate) fn of(list: &Value, budget: &Budget) -> Result<Listing> {
        let items = match list {
            Value::Text(text) => {
                admit_list(2 * text.len() as u64, budget)?;
                Items::shared(text.chars().map(|letter| String::from(letter).into()).collect())
            }
            _ if let Some(set) = list.as_set(budget)? => return Listing::of(&set, budget),
            _ => list.shared_items()?,
        };
        Ok(Listing { count: items.len() as u64, source: Source::Items(items) })
    }

    /// From `first` by steps, as far as `last`.
    pub(crate) fn range(first: &Value, last: &Value, step: &Value, budget: &Budget) -> Result<Listing> {
        if let [Value::Integer(first), Value::Integer(last), Value::Integer(step)] = [first, last, step]
            && let Some(distance) =
                last.value.checked_sub(first.value).filter(|&distance| distance > i64::MIN)
            && step.value != 0
        {
            let (first, step) = (first.value, step.value);
            let count =
                if distance != 0 && (distance < 0) != (step < 0) { 0 } else { (distance / step) as u64 + 1 };
            return Ok(Listing { count, source: Source::Integers { first, step } });
        }
        let (first, step) = (first.number(budget)?, step.number(budget)?);
        if step.sign().is_eq() {
            return Err(Error::domain("the step of a range cannot be 0"));
        }
        let steps = last.number(budget)?.try_add(&-&first, budget)?.try_div(&step, budget)?;
        let count: BigInt = steps.numerator().div_euclid(steps.denominator()) + 1;
        Ok(Listing::new(count.max(BigInt::ZERO).to_u64().unwrap_or(u64::MAX), move |place, budget| {
            Ok(step.try_mul(&Rational::from(BigInt::from(place)), budget)?.try_add(&first, budget)?.into())
        }))
    }

    /// Refuses one that has been cut off.
    pub(crate) fn check_whole(&self) -> Result<()> {
        if self.count < 1 << 63 { Ok(()) } else { Err(Error::limit("this list has 2^63 elements or more")) }
    }

    /// The element at a place below the count, from 0.
    #[inline(always)]
    pub(crate) fn get(&self, place: u64, budget: &Budget) -> Result<Value> {
        match &self.source {
            Source::Integers { first, step } => Ok((first + place as i64 * step).into()),
            Source::Items(items) => Ok(items[place as usize].clone()),
            Source::Made(make) => make(place, budget),
        }
    }

    pub(crate) fn into_list(self, budget: &Budget) -> Result<Value> {
        if let Source::Items(items) = self.source {
            return Ok(Value::List(items));
        }
        admit_list(self.count, budget)?;
        let mut items = Vec::with_capacity(self.count as usize);
        for place in 0..self.count {
            let item = self.get(place, budget)?;
            budget.spend(item.weight())?;
            items.push(item);
        }
        Ok(items.into())
    }
}
