//! Two ways to tell values apart by hashing: by what they equal, and by how they are written.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use dicotic_base::{Budget, Result, Truth, deep};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Value;
use crate::operators::equal;

/// A list that weighs more than this is the same only as its clones, which spares a call the reading of it.
const HEAVIEST_READ: u64 = 1 << 10;

/// Numbers the distinct values that it is shown, from 0.
#[derive(Default)]
pub(crate) struct Classes {
    by_digest: FxHashMap<u64, Vec<usize>>,
    pub firsts: Vec<Value>,
}

impl Classes {
    /// The number of the class of the values that equal this one. All that are unknown make one class.
    pub(crate) fn of(&mut self, value: &Value, budget: &Budget) -> Result<usize> {
        budget.reserve_growth(&self.by_digest)?;
        let alike = self.by_digest.entry(digest(value, budget)?).or_default();
        for &class in alike.iter() {
            budget.check()?;
            if equal(&self.firsts[class], value, budget)? != Truth::False {
                return Ok(class);
            }
        }
        alike.push(self.firsts.len());
        self.firsts.push(value.clone());
        Ok(self.firsts.len() - 1)
    }

    /// The first of each class among `values`, in order.
    pub(crate) fn distinct(values: &[Value], budget: &Budget) -> Result<Vec<Value>> {
        let mut classes = Classes::default();
        values.iter().try_for_each(|value| classes.of(value, budget).map(drop))?;
        Ok(classes.firsts)
    }
}

/// Equal values have one digest.
fn digest(value: &Value, budget: &Budget) -> Result<u64> {
    fn hash(key: impl Hash) -> u64 {
        FxBuildHasher.hash_one(key)
    }
    budget.check()?;
    let value = value.settled(budget)?;
    Ok(match &value {
        Value::Integer(n) => hash(n.value),
        _ if let Some(x) = value.to_number(budget)? => {
            budget.spend(value.weight())?;
            x.to_integer().and_then(|n| i64::try_from(n).ok()).map_or_else(|| hash(&x), hash)
        }
        Value::Canonical(_) | Value::Game(_) => hash(value.game(budget)?),
        Value::Surreal(x) => hash(x),
        Value::List(items) => {
            items.iter().try_fold(0, |sum, item| deep(|| digest(item, budget)).map(|own| hash((sum, own))))?
        }
        Value::Text(text) => budget.spend(value.weight()).map(|()| hash(text))?,
        Value::Truth(truth) => hash(*truth as u8),
        Value::Outcome(outcome) => hash(outcome),
        _ => hash(value.kind()),
    })
}

/// The arguments of a call, as a key under which its result is remembered. Equal keys have the same literal forms.
#[derive(Clone)]
pub(crate) struct Arguments(pub Vec<Value>);

/// Where a value that is not compared by its content lives.
fn address(value: &Value) -> Option<usize> {
    match value {
        Value::Loopy(game) => Some(Arc::as_ptr(game).addr()),
        Value::List(items) if value.weight() > HEAVIEST_READ => Some(Arc::as_ptr(items).addr()),
        Value::Thermograph(walls) => Some(Arc::as_ptr(walls).addr()),
        Value::Figure(drawing) => Some(Arc::as_ptr(drawing).addr()),
        Value::Record(record) => Some(Arc::as_ptr(record).addr()),
        Value::Function(function) => Some(Arc::as_ptr(function).addr()),
        _ => None,
    }
}

fn are_same(a: &[Value], b: &[Value]) -> bool {
    let is_same = |(a, b): (&Value, &Value)| match (a, b) {
        (Value::Integer(a), Value::Integer(b)) => a == b,
        _ if address(a).is_some() => address(a) == address(b),
        (Value::Game(a), Value::Game(b)) => a.fingerprint() == b.fingerprint(),
        (Value::Number(a), Value::Number(b)) => a == b,
        (Value::Surreal(a), Value::Surreal(b)) => a == b,
        (Value::Canonical(a), Value::Canonical(b)) => a == b,
        (Value::List(a), Value::List(b)) => deep(|| are_same(a, b)),
        (Value::Semigroup(a), Value::Semigroup(b)) => are_same(&a.generators, &b.generators),
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Truth(a), Value::Truth(b)) => a == b,
        (Value::Outcome(a), Value::Outcome(b)) => a == b,
        (Value::Relation(a), Value::Relation(b)) => a == b,
        _ => matches!((a, b), (Value::None, Value::None)),
    };
    a.len() == b.len() && a.iter().zip(b).all(is_same)
}

fn hash_all(values: &[Value], state: &mut impl Hasher) {
    for value in values {
        match value {
            Value::Integer(n) => n.hash(state),
            _ if let Some(address) = address(value) => address.hash(state),
            Value::Game(term) => term.fingerprint().hash(state),
            Value::Number(x) => x.hash(state),
            Value::Surreal(x) => x.hash(state),
            Value::Canonical(game) => game.hash(state),
            Value::Text(text) => text.hash(state),
            _ => deep(|| hash_all(value.items().unwrap_or_default(), state)),
        }
    }
    values.len().hash(state);
}

impl Arguments {
    /// Whether one of them has the same literal form as `value`.
    pub(crate) fn contains(&self, value: &Value) -> bool {
        self.0.chunks(1).any(|own| are_same(own, std::slice::from_ref(value)))
    }
}

impl PartialEq for Arguments {
    fn eq(&self, other: &Arguments) -> bool {
        are_same(&self.0, &other.0)
    }
}

impl Eq for Arguments {}

impl Hash for Arguments {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_all(&self.0, state);
    }
}

/// One value as such a key.
pub(crate) struct Literal(pub Value);

impl PartialEq for Literal {
    fn eq(&self, other: &Literal) -> bool {
        are_same(std::slice::from_ref(&self.0), std::slice::from_ref(&other.0))
    }
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_all(std::slice::from_ref(&self.0), state);
    }
}
