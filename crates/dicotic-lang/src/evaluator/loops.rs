//! Comprehensions and loops.

use std::ops::ControlFlow::Continue;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use dicotic_base::{Error, Result, deep};

use super::code::{Binder, Clause, Loop, Node, Op};
use super::fold::Flow;
use super::{Callable, Evaluator, Fold};
use crate::value::{Listing, Value, admit_list};

/// What a function is for, when it is applied to each element of a list.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Image,
    Test,
}

impl Evaluator<'_> {
    /// What a loop goes through. A range, and the like of `words`, is not built.
    pub(super) fn listing(&mut self, list: &Node) -> Result<Listing> {
        let budget = self.budget;
        let listing = match &list.op {
            Op::Range(parts) => Listing::range(
                &self.value(&parts[0])?,
                &self.value(&parts[1])?,
                &self.value(&parts[2])?,
                budget,
            ),
            Op::Impartial(elements) => {
                let elements = self.elements(elements)?;
                Listing::of(&self.set(&elements, &list.span)?, budget)
            }
            Op::Call(invocation) => deep(|| self.invoke_for_listing(invocation)),
            _ => Listing::of(&self.slow_value(list)?, budget),
        };
        listing.map_err(|error| error.at(list.span.clone()))
    }

    /// Adds the value of a node to a list, or its elements if it is spread.
    pub(super) fn append(&mut self, node: &Node, list: &mut Vec<Value>) -> Result<()> {
        if let Op::Spread(elements) = &node.op {
            let elements = self.slow_value(elements)?;
            admit_list((list.len() + elements.list()?.len()) as u64, self.budget)?;
            list.extend_from_slice(elements.list()?);
        } else {
            list.push(self.slow_value(node)?);
        }
        Ok(())
    }

    pub(super) fn elements(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        let mut list = Vec::with_capacity(nodes.len());
        nodes.iter().try_for_each(|node| self.append(node, &mut list)).map(|()| list)
    }

    #[inline(never)]
    pub(super) fn fold(&mut self, fold: Fold, comprehension: &Loop) -> Result<Value> {
        let mut kept = Vec::new();
        _ = self.comprehend(fold, &comprehension.clauses, &comprehension.body, &mut kept)?;
        fold.finish(kept, self.budget)
    }

    /// The fold of a list that need not be built.
    pub(super) fn fold_listing(&mut self, fold: Fold, list: &Node) -> Result<Value> {
        let (listing, budget) = (self.listing(list)?, self.budget);
        fold.of((0..listing.count).map(|place| listing.get(place, budget)), budget)
    }

    /// Goes on with a comprehension, from these clauses.
    #[inline(always)]
    fn comprehend(
        &mut self,
        fold: Fold,
        clauses: &[Clause],
        body: &Node,
        kept: &mut Vec<Value>,
    ) -> Result<Flow> {
        for (place, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::For(binder) => {
                    return self.comprehend_over(binder, fold, &clauses[place + 1..], body, kept);
                }
                Clause::Where(condition) if !self.holds(condition)? => return Ok(Continue(())),
                Clause::Where(_) => {}
            }
        }
        let element = self.value(body)?;
        fold.take(element, kept, self.budget).map_err(|error| error.at(body.span.clone()))
    }

    #[inline(never)]
    fn comprehend_over(
        &mut self,
        binder: &Binder,
        fold: Fold,
        rest: &[Clause],
        body: &Node,
        kept: &mut Vec<Value>,
    ) -> Result<Flow> {
        let listing = self.listing(&binder.list)?;
        if fold == Fold::List && rest.is_empty() {
            admit_list(listing.count.saturating_add(kept.len() as u64), self.budget)?;
        }
        let run = |evaluator: &mut Evaluator, places: Range<u64>, kept: &mut Vec<Value>| {
            for place in places {
                evaluator.enter(binder, &listing, place)?;
                match evaluator.comprehend(fold, rest, body, kept) {
                    Ok(Continue(())) => {}
                    Ok(stop) => return Ok(stop),
                    Err(error) => return Err(evaluator.at_element(error, binder, &listing, place)),
                }
            }
            Ok(Continue(()))
        };
        deep(|| self.share(listing.count, &binder.is_light, kept, &run))
    }

    #[inline(always)]
    fn enter(&mut self, binder: &Binder, listing: &Listing, place: u64) -> Result<()> {
        self.budget.check()?;
        self.stack[self.base + binder.slot] = Some(listing.get(place, self.budget)?);
        Ok(())
    }

    #[cold]
    fn at_element(&mut self, error: Error, binder: &Binder, listing: &Listing, place: u64) -> Error {
        let Ok(element) = listing.get(place, &dicotic_base::Budget::new()) else { return error };
        self.within(error, || format!("at {} = {}", binder.name.name(), element.to_brief_text()))
    }

    /// The fold of what a function makes of the elements of a list.
    pub(crate) fn map(
        &mut self,
        fold: Fold,
        role: Role,
        function: &Arc<Callable>,
        elements: &[Value],
    ) -> Result<Value> {
        let run = |evaluator: &mut Evaluator, places: Range<u64>, kept: &mut Vec<Value>| {
            for element in &elements[places.start as usize..places.end as usize] {
                evaluator.budget.check()?;
                let image = evaluator.apply(function, vec![element.clone()]);
                let flow = image.and_then(|image| match role {
                    Role::Image => fold.take(image, kept, evaluator.budget),
                    Role::Test if image.holds()? => fold.take(element.clone(), kept, evaluator.budget),
                    Role::Test => Ok(Continue(())),
                });
                let place = || format!("at the element {}", element.to_brief_text());
                if let stop @ Flow::Break(()) = flow.map_err(|error| evaluator.within(error, place))? {
                    return Ok(stop);
                }
            }
            Ok(Continue(()))
        };
        let mut kept = Vec::new();
        let is_light = AtomicBool::new(self.was_map_light);
        _ = self.share(elements.len() as u64, &is_light, &mut kept, &run)?;
        self.was_map_light = is_light.into_inner();
        fold.finish(kept, self.budget)
    }

    pub(super) fn for_loop(&mut self, clauses: &[Clause], body: &Node) -> Result<()> {
        match clauses.split_first() {
            None => self.slow_value(body).map(drop),
            Some((Clause::Where(condition), rest)) => {
                if self.holds(condition)? {
                    deep(|| self.for_loop(rest, body))
                } else {
                    Ok(())
                }
            }
            Some((Clause::For(binder), rest)) => {
                let listing = self.listing(&binder.list)?;
                for place in 0..listing.count {
                    self.enter(binder, &listing, place)?;
                    deep(|| self.for_loop(rest, body))
                        .map_err(|error| self.at_element(error, binder, &listing, place))?;
                }
                Ok(())
            }
        }
    }

    pub(super) fn while_loop(&mut self, condition: &Node, body: &Node) -> Result<()> {
        while self.holds(condition)? {
            self.budget.check()?;
            self.slow_value(body)?;
        }
        Ok(())
    }
}
