//! The period that a list seems to have.

use dicotic_base::{Budget, Result, Truth};
use dicotic_notation::Operator;

use crate::operators::{binary, equal};
use crate::value::Value;

/// A conjecture: from `start` on, each value is that of one period before, plus the `step` if there is one.
pub(crate) struct Pattern {
    pub start: usize,
    pub period: usize,
    pub step: Option<Value>,
}

impl Pattern {
    /// The least period, or failing any the least arithmetic one, with its earliest start. It must cover half of
    /// the values, and be seen to repeat twice.
    pub(crate) fn of(values: &[Value], budget: &Budget) -> Result<Option<Pattern>> {
        let periods = 1..=values.len().saturating_sub(1) / 3;
        for period in periods.clone() {
            if let Some(pattern) = Pattern::fitted(values, period, None, budget)? {
                return Ok(Some(pattern));
            }
        }
        for period in periods {
            let (last, before) = (&values[values.len() - 1], &values[values.len() - 1 - period]);
            if last.is_operand() && before.is_operand() {
                let step = binary(Operator::Subtract, last, before, budget)?;
                if let Some(pattern) = Pattern::fitted(values, period, Some(step), budget)? {
                    return Ok(Some(pattern));
                }
            }
        }
        Ok(None)
    }

    fn fitted(
        values: &[Value],
        period: usize,
        step: Option<Value>,
        budget: &Budget,
    ) -> Result<Option<Pattern>> {
        let repeats = |place: usize| {
            budget.check()?;
            let expected = match &step {
                Some(step) if values[place].is_operand() => {
                    binary(Operator::Add, &values[place], step, budget)?
                }
                Some(_) => return Ok(false),
                None => values[place].clone(),
            };
            equal(&expected, &values[place + period], budget).map(|truth| truth == Truth::True)
        };
        let mut start = values.len() - period;
        while start > 0 && repeats(start - 1)? {
            start -= 1;
        }
        let is_long = values.len() - start >= (3 * period).max(period + 3).max(values.len() / 2);
        Ok(is_long.then_some(Pattern { start, period, step }))
    }
}
