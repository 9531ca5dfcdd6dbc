//! Sums and comparisons whose operands are no games to be played: measures of games, or Nim heaps.

use dicotic_base::Result;
use dicotic_impartial::Nimber;
use dicotic_notation::working::{Step, Working};
use dicotic_notation::{Expr, ExprKind, Operator, Written};
use dicotic_partizan::explain::Explanation;

use super::{Question, has_work};
use crate::value::Value;

/// A longer expression is explained as a whole.
const MOST_OPERANDS: usize = 32;

/// What the operators of an expression join, from the left.
fn operands(expr: &Expr, is_operator: impl Fn(&ExprKind) -> bool) -> Option<Vec<&Expr>> {
    let mut operands = Vec::new();
    let mut pending = is_operator(&expr.kind).then_some(vec![expr])?;
    while let Some(next) = pending.pop() {
        if operands.len() + pending.len() > MOST_OPERANDS {
            return None;
        } else if is_operator(&next.kind) {
            pending.extend(next.children().into_iter().rev());
        } else {
            operands.push(next);
        }
    }
    Some(operands)
}

impl Question<'_> {
    pub(super) fn by_operands(&self, value: &Value) -> Result<Option<Explanation>> {
        match self.of_nimbers()? {
            Some(explanation) => Ok(Some(explanation)),
            None => self.of_calls(value),
        }
    }

    /// The nim sum or the nim product of nimbers that are written with their stars.
    fn of_nimbers(&self) -> Result<Option<Explanation>> {
        let heaps = |operator| {
            let operands =
                operands(self.expr, |kind| matches!(kind, ExprKind::Binary(own, ..) if *own == operator))?;
            let heap = |operand: &Expr| match operand.kind {
                ExprKind::Nimber(_) => self.value(operand).ok()?.game(self.budget).ok()?.to_nimber(),
                _ => None,
            };
            operands.into_iter().map(heap).collect::<Option<Vec<Nimber>>>()
        };
        let (rule, working) = if let Some(heaps) = heaps(Operator::Add) {
            ("Nimbers add as the sizes of their heaps do in a nim sum.", Some(Nimber::explain_sum(&heaps)))
        } else if let Some([a, b]) = heaps(Operator::Multiply).as_deref() {
            (
                "Nimbers multiply as the sizes of their heaps do in a nim product.",
                a.explain_product(b, self.budget)?,
            )
        } else {
            return Ok(None);
        };
        let Some(working) = working else { return Ok(None) };
        let steps = Vec::from_iter([Step::new("nimbers", rule, &[])].into_iter().chain(working));
        let working = self.concluding(steps.into())?.working().clone();
        self.result()?.explained_by(working, self.budget).map(Some)
    }

    /// Each call that has steps of its own, or that gives a plain number; and then what the operators make of them.
    fn of_calls(&self, value: &Value) -> Result<Option<Explanation>> {
        let is_operator = |kind: &ExprKind| {
            matches!(
                kind,
                ExprKind::Binary(..) | ExprKind::Negative(_) | ExprKind::Compare(..) | ExprKind::Chain(..)
            )
        };
        let mut steps = Vec::new();
        let mut has_game = false;
        for operand in operands(self.expr, is_operator).unwrap_or_default() {
            let Ok(own) = self.value(operand) else { return Ok(None) };
            has_game |= own.term().is_ok() && (has_work(&own) || own.surreal(self.budget).is_err());
            let part = Question { expr: operand, ..*self };
            let is_explained = part.function().is_some_and(|function| function.explainer().is_some());
            let is_measure = part.function().is_some() && own.as_fraction().is_some();
            if operand.written != Written::AsSign && !has_work(&own) && (is_explained || is_measure) {
                let step = Step::new("call", "Find #:", &[&part.typed()]).resting_on(part.has_value(&own));
                steps.push(step.in_detail(self.working_of(operand)?));
            }
        }
        if steps.is_empty() {
            return Ok(None);
        }
        match has_game.then(|| self.as_a_whole(value)).transpose()?.flatten() {
            Some(rest) => steps.extend(rest.working().clone()),
            None => {
                steps.push(
                    Step::new("conclusion", "So # is #.", &[&self.typed(), value])
                        .resting_on(self.has_value(value)),
                );
            }
        }
        Ok(Some(Working::from(steps).into()))
    }
}
