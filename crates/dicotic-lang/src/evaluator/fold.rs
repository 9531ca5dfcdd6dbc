//! The ways to make one answer of many elements, as they come.
//!
//! Each thread keeps what matters of its own run of elements, and the runs are put end to end. Only steps that are
//! exact in any grouping are taken early, so that no answer depends on where the runs were cut.

use std::ops::ControlFlow::{self, Break, Continue};

use dicotic_base::{Budget, Error, Relation, Result, Truth};
use dicotic_notation::Operator;

use crate::operators::{binary, quick, relation};
use crate::value::{Value, Whole, admit_list};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fold {
    List,
    Sum,
    Product,
    Count,
    All,
    Any,
    First,
    Least,
    Greatest,
}

/// Whether later elements can change the answer.
pub(super) type Flow = ControlFlow<()>;

#[inline(never)]
fn keep(kept: &mut Vec<Value>, element: Value, budget: &Budget) -> Result<Flow> {
    if kept.len() == kept.capacity() {
        admit_list(kept.len() as u64 + 1, budget)?;
    }
    kept.push(element);
    Ok(Continue(()))
}

impl Fold {
    /// Takes in one element.
    #[inline(always)]
    pub(super) fn take(self, element: Value, kept: &mut Vec<Value>, budget: &Budget) -> Result<Flow> {
        match (self, &element, kept.last_mut()) {
            (Fold::Sum, Value::Integer(n), Some(Value::Integer(total))) if let Some(sum) = total.plus(*n) => {
                *total = sum;
            }
            (
                Fold::Count,
                Value::Truth(truth @ (Truth::True | Truth::False)),
                Some(Value::Integer(total)),
            ) => {
                *total = Whole::new(total.value + i64::from(*truth == Truth::True));
            }
            (Fold::All, Value::Truth(Truth::True), _) | (Fold::Any, Value::Truth(Truth::False), _) => {}
            _ => return self.take_slowly(element, kept, budget),
        }
        // Small values own nothing, and the compiler cannot see that this is one.
        std::mem::forget(element);
        Ok(Continue(()))
    }

    fn take_slowly(self, element: Value, kept: &mut Vec<Value>, budget: &Budget) -> Result<Flow> {
        match self {
            Fold::List => keep(kept, element, budget),
            Fold::Count => keep(kept, i64::from(element.holds()?).into(), budget),
            Fold::First | Fold::All | Fold::Any => {
                let is_unknown = self != Fold::First && element.truth()? == Truth::Unknown;
                *kept = vec![element];
                Ok(if is_unknown { Continue(()) } else { Break(()) })
            }
            _ if !element.is_operand() && element.items().is_none() => {
                Err(element.is_not("a game or a number"))
            }
            Fold::Least | Fold::Greatest
                if let Some(last) = kept.last_mut()
                    && let Some(order) = numeric_order(&element, last) =>
            {
                if order == self.winner() {
                    *last = element;
                }
                Ok(Continue(()))
            }
            _ => keep(kept, element, budget),
        }
    }

    /// How an element stands to the one that it takes the place of.
    fn winner(self) -> Relation {
        if self == Fold::Least { Relation::Less } else { Relation::Greater }
    }

    /// The answer, from all that was kept.
    pub(super) fn finish(self, mut kept: Vec<Value>, budget: &Budget) -> Result<Value> {
        let total = |operator, start: i64| {
            kept.iter().try_fold(Value::from(start), |total, element| {
                budget.spend(total.weight())?;
                quick::binary(operator, &total, element)
                    .map_or_else(|| binary(operator, &total, element, budget), |n| Ok(Value::Integer(n)))
            })
        };
        match self {
            Fold::List => Ok(kept.into()),
            Fold::Sum | Fold::Count => total(Operator::Add, 0),
            Fold::Product => total(Operator::Multiply, 1),
            Fold::All | Fold::Any => Ok(kept.pop().unwrap_or((self == Fold::All).into())),
            Fold::First => Ok(kept.pop().unwrap_or(Value::None)),
            Fold::Least | Fold::Greatest => self.extreme(&kept, budget),
        }
    }

    fn extreme(self, elements: &[Value], budget: &Budget) -> Result<Value> {
        let (word, other) = if self == Fold::Least { ("least", "minimal") } else { ("greatest", "maximal") };
        let mut best =
            elements.first().ok_or_else(|| Error::domain(format!("an empty list has no {word} element")))?;
        for element in elements {
            budget.check()?;
            if relation(element, best, budget)? == self.winner() {
                best = element;
            }
        }
        for element in elements {
            budget.check()?;
            if ![Relation::Equal, self.winner()].contains(&relation(best, element, budget)?) {
                let error = Error::domain(format!("no element is the {word}, since some are confused"));
                return Err(error.with_help(format!("{other}(list) gives those that no other goes beyond")));
            }
        }
        Ok(best.clone())
    }

    /// The answer for elements that are quick to come by.
    pub(crate) fn of(self, elements: impl Iterator<Item = Result<Value>>, budget: &Budget) -> Result<Value> {
        let mut kept = Vec::new();
        for (element, number) in elements.zip(1u64..) {
            budget.check()?;
            let flow = self.take(element?, &mut kept, budget);
            if flow.map_err(|error| error.within(format!("at element {number}")))?.is_break() {
                break;
            }
        }
        self.finish(kept, budget)
    }
}

fn numeric_order(a: &Value, b: &Value) -> Option<Relation> {
    match (a, b) {
        (Value::Integer(a), Value::Integer(b)) => Some(a.value.cmp(&b.value).into()),
        _ => a.as_fraction().zip(b.as_fraction()).map(|(a, b)| a.cmp(&b).into()),
    }
}
