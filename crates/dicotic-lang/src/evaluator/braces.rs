//! Games that are given by their options.

use dicotic_base::{Budget, Error, Result, Span};
use dicotic_loopy::Cycles;
use dicotic_notation::{Note, Operator};
use dicotic_partizan::Term;
use dicotic_surreal::{Continuation, Surreal};

use super::Evaluator;
use super::code::{Node, Op};
use crate::operators;
use crate::value::{Classes, Value};

/// One player's options, and the node that gave each.
#[derive(Default)]
struct Side<'n> {
    options: Vec<Value>,
    nodes: Vec<&'n Node>,
    /// Each `...`, with the number of the options before it.
    dots: Vec<(usize, &'n Node)>,
}

impl Side<'_> {
    fn terms(&self) -> Result<Vec<Term>> {
        let term =
            |(option, node): (&Value, &&Node)| option.term().map_err(|error| error.at(node.span.clone()));
        self.options.iter().zip(&self.nodes).map(term).collect()
    }
}

impl Evaluator<'_> {
    fn side<'n>(&mut self, nodes: &'n [Node]) -> Result<Side<'n>> {
        let mut side = Side::default();
        for node in nodes {
            match node.op {
                Op::Dots => side.dots.push((side.options.len(), node)),
                _ => self.append(node, &mut side.options)?,
            }
            side.nodes.resize(side.options.len(), node);
        }
        Ok(side)
    }

    /// A side that cannot be endless.
    fn finite_side<'n>(&mut self, nodes: &'n [Node]) -> Result<Side<'n>> {
        let side = self.side(nodes)?;
        side.dots.first().map_or(Ok(Value::None), |(_, dots)| self.value(dots)).map(|_| side)
    }

    #[inline(never)]
    pub(super) fn braces(&mut self, [left, right]: &[Vec<Node>; 2]) -> Result<Value> {
        let (left, right) = (self.side(left)?, self.side(right)?);
        if left.dots.is_empty() && right.dots.is_empty() {
            between(&left, &right, self.budget)
        } else {
            self.dotted_cut([left, right])
        }
    }

    /// The game between two sides, each continued where it has dots.
    #[inline(never)]
    fn dotted_cut(&mut self, mut sides: [Side; 2]) -> Result<Value> {
        let budget = self.budget;
        let numbers: Vec<Surreal> =
            sides.iter().flat_map(|side| &side.options).filter_map(Value::non_dyadic).collect();
        let mut is_endless = false;
        for side in &mut sides {
            is_endless |= self.write_out(side, &numbers)?;
        }
        let [left, right] = &sides;
        let number = operators::cut(&left.options, &right.options, budget)?;
        match number {
            Some(number) => Ok(number),
            None if is_endless => Err(Error::domain(
                "no number lies between these sides, and only a number can have endlessly many options",
            )),
            None => Ok(Term::without_form(between(left, right, budget)?.game(budget)?).into()),
        }
    }

    /// Puts in the place of a side's dots the options that matter, and says whether they stood for endlessly many.
    fn write_out(&mut self, side: &mut Side, numbers: &[Surreal]) -> Result<bool> {
        let mut is_unwanted = vec![false; side.options.len()];
        let mut stand_ins = Vec::new();
        // The pattern of a run that has ended, with which later dots may go on.
        let mut ended: Option<Continuation> = None;
        for (run, &(place, dots)) in side.dots.iter().enumerate() {
            // Dots that come first go on to the left.
            let places: Vec<usize> = match place {
                0 => (0..side.dots.get(run + 1).map_or(side.options.len(), |next| next.0)).rev().collect(),
                _ => (run.checked_sub(1).map_or(0, |before| side.dots[before].0)..place).collect(),
            };
            let (terms, own) = self.pattern(side, &places, numbers)?;
            let rest = own
                .or(ended.take().filter(|_| terms.len() < 3))
                .ok_or_else(|| no_pattern().at(dots.span.clone()))?;
            let next =
                side.options.get(place).filter(|_| place > 0).and_then(|next| next.surreal(self.budget).ok());
            let repeated = terms.iter().position(|term| Some(term) == next.as_ref());
            let is_passed = match (terms.last(), &next, &rest.stand_ins[..]) {
                (Some(last), Some(next), [beyond]) => {
                    last.try_cmp(next, self.budget)? == next.try_cmp(beyond, self.budget)?
                }
                _ => false,
            };
            let extent = if is_passed || repeated.is_some() { "as far as the next term" } else { "for ever" };
            self.note([Note::new(
                format!("the dots are taken to go on {extent}, with {}", rest.pattern),
                dots.span.clone(),
            )]);
            if is_passed || repeated.is_some() {
                places[repeated.unwrap_or(places.len())..]
                    .iter()
                    .for_each(|&place| is_unwanted[place] = true);
                ended = Some(rest);
            } else {
                stand_ins.extend(rest.stand_ins.into_iter().map(|stand_in| (Value::from(stand_in), dots)));
            }
        }
        let is_endless = !stand_ins.is_empty();
        let written = side.options.drain(..).zip(side.nodes.drain(..)).zip(is_unwanted);
        let wanted = written.filter_map(|(option, is_unwanted)| (!is_unwanted).then_some(option));
        (side.options, side.nodes) = wanted.chain(stand_ins).unzip();
        Ok(is_endless)
    }

    /// The options at some places as numbers, and how they go on.
    fn pattern(
        &mut self,
        side: &Side,
        places: &[usize],
        numbers: &[Surreal],
    ) -> Result<(Vec<Surreal>, Option<Continuation>)> {
        let budget = self.budget;
        let (mut terms, mut denominators) = (Vec::new(), Vec::new());
        for &place in places {
            let node = side.nodes[place];
            let help = "dots continue numbers alone; for other games write a comprehension, as in {*k for k in [0..5]}";
            terms.push(
                side.options[place]
                    .surreal(budget)
                    .map_err(|error| error.with_help(help).at(node.span.clone()))?,
            );
            denominators.push(match &node.op {
                Op::Binary(Operator::Divide, operands) => self.value(&operands[1])?.surreal(budget)?,
                _ => 1.into(),
            });
        }
        let rest = Continuation::of(&terms, &denominators, numbers, budget)?;
        Ok((terms, rest))
    }

    pub(super) fn switch(&mut self, options: &[Node]) -> Result<Value> {
        let side = self.finite_side(options)?;
        if side.options.iter().any(Value::is_loopy) {
            let negatives = side.options.iter().map(operators::negative).collect::<Result<Vec<_>>>()?;
            return operators::loopy::braces(&side.options, &negatives, self.budget);
        }
        Ok(Term::switch(side.terms()?).into())
    }

    pub(super) fn impartial(&mut self, options: &[Node], span: &Span) -> Result<Value> {
        let side = self.finite_side(options)?;
        if side.options.iter().any(|option| !option.is_operand() || option.is_non_dyadic()) {
            return self.set(&side.options, span);
        } else if side.options.iter().any(Value::is_loopy) {
            return operators::loopy::braces(&side.options, &side.options, self.budget);
        }
        let options = side.terms()?;
        for option in &options {
            if option.value(self.budget)?.to_nimber().is_none() {
                let message = "braces with no bar give both players the same options; \
                               for Left's alone write {a,b|}, and for a list [a,b] or <a,b>";
                self.note([Note::new(message, span.clone())]);
                break;
            }
        }
        Ok(Term::braces(options.clone(), options).into())
    }

    /// The list that braces with no bar stand for.
    pub(super) fn set(&mut self, elements: &[Value], span: &Span) -> Result<Value> {
        let distinct = Classes::distinct(elements, self.budget)?;
        if distinct.len() < elements.len() {
            self.note([Note::new(
                "these braces are a set, which has no repeats; a list is written [a,b]",
                span.clone(),
            )]);
        }
        Ok(distinct.into())
    }

    pub(super) fn cycles(&mut self, cycles: &Cycles, parts: &[Node]) -> Result<Value> {
        let budget = self.budget;
        let part = |node: &Node| self.value(node)?.loopy(budget).map_err(|error| error.at(node.span.clone()));
        Ok(cycles.around(&parts.iter().map(part).collect::<Result<Vec<_>>>()?, budget)?.into())
    }
}

#[inline(never)]
fn between(left: &Side, right: &Side, budget: &Budget) -> Result<Value> {
    let all = || left.options.iter().chain(&right.options);
    if all().any(Value::is_loopy) {
        return operators::loopy::braces(&left.options, &right.options, budget);
    } else if all().any(Value::is_non_dyadic)
        && let Some(number) = operators::cut(&left.options, &right.options, budget)?
    {
        return Ok(number);
    }
    Ok(Term::braces(left.terms()?, right.terms()?).into())
}

fn no_pattern() -> Error {
    Error::domain("these terms show no pattern for the dots to continue").with_help(
        "give three terms or more with a constant step or ratio, with numerators and denominators \
         that have constant steps, or with steps that shrink by a power of two",
    )
}
