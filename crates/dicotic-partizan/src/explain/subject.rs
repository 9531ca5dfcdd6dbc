//! The game that an explanation is about, as it was written.

use dicotic_base::{Budget, ErrorKind, Player, Result};
use dicotic_notation::working::{Formula, Step, ToFormula};
use dicotic_notation::{Expr, ExprKind, Operator};

use crate::term::{Addend, Shape};
use crate::{Game, Term};

/// A term with more parts than this is written as its value.
const MOST_PARTS: usize = 400;
/// A longer sum is read as a whole, and not summand by summand.
const MOST_TYPED: usize = 64;
/// The most moves of one player that are gone through as they were written.
const MOST_AS_WRITTEN: usize = 200;

/// A short game, with the way in which it was written. Its methods give the working for questions about it.
#[derive(Clone)]
pub struct Subject {
    pub(super) term: Term,
    pub(super) formula: Formula,
    pub(super) summands: Vec<Summand>,
}

/// An addend, and how it is written without its sign.
#[derive(Clone)]
pub(super) struct Summand {
    pub addend: Addend,
    formula: Formula,
}

impl ToFormula for Game {
    fn to_formula(&self) -> Formula {
        let game = *self;
        Formula::value(move |style, budget| game.to_text(style, budget))
    }
}

/// The term as it was built. A position is written as its value.
impl ToFormula for Term {
    fn to_formula(&self) -> Formula {
        as_built(self, &mut { MOST_PARTS }).unwrap_or_else(|| by_value(self))
    }
}

fn by_value(term: &Term) -> Formula {
    let term = term.clone();
    Formula::value(move |style, budget| term.to_text(style, budget))
}

fn as_built(term: &Term, room: &mut usize) -> Option<Formula> {
    *room = room.checked_sub(1)?;
    let mut part = |part: &Term| as_built(part, room);
    Some(match term.shape() {
        Shape::Braces([left, right]) => {
            let left = left.iter().map(&mut part).collect::<Option<_>>()?;
            let right = right.iter().map(&mut part).collect::<Option<_>>()?;
            Formula::braces(&[left, right])
        }
        Shape::Sum(g, h) if let Shape::Negative(h) = h.shape() => {
            Formula::new("@ - @", &[&part(g)?, &part(h)?])
        }
        Shape::Sum(g, h) if let Shape::Sum(..) = g.shape() => Formula::new("# + @", &[&part(g)?, &part(h)?]),
        Shape::Sum(g, h) => Formula::new("@ + @", &[&part(g)?, &part(h)?]),
        Shape::Negative(g) if !g.is_plainly_canonical() => Formula::new("-@", &[&part(g)?]),
        Shape::OrdinalSum(base, top) => Formula::new("@:@", &[&part(base)?, &part(top)?]),
        Shape::Multiple { copies, unit, .. } => Formula::new("@·@", &[copies, &part(unit)?]),
        _ => by_value(term),
    })
}

impl From<Addend> for Summand {
    fn from(addend: Addend) -> Summand {
        Summand { formula: addend.term.to_formula(), addend }
    }
}

/// With its sign.
impl ToFormula for Summand {
    fn to_formula(&self) -> Formula {
        match self.addend.term.shape() {
            _ if !self.addend.is_subtracted() => self.formula.clone(),
            Shape::Game(_) => by_value(&-self.addend.term.clone()),
            _ => sum_of(std::slice::from_ref(self)),
        }
    }
}

pub(super) fn sum_of(summands: &[Summand]) -> Formula {
    Formula::sum(summands.iter().map(|summand| (summand.addend.is_subtracted(), summand.formula.clone())))
}

/// The operands of a sum as it was typed, each with Right if it is subtracted.
fn operands(expr: &Expr) -> Vec<(Player, &Expr)> {
    let mut operands = Vec::new();
    let mut pending = vec![(Player::Left, expr)];
    while let Some((sign, next)) = pending.pop() {
        match &next.kind {
            _ if operands.len() + pending.len() > MOST_TYPED => return vec![(Player::Left, expr)],
            ExprKind::Binary(Operator::Add, g, h) => pending.extend([(sign, &**h), (sign, &**g)]),
            ExprKind::Binary(Operator::Subtract, g, h) => {
                pending.extend([(sign.opponent(), &**h), (sign, &**g)]);
            }
            ExprKind::Negative(g) => pending.push((sign.opponent(), g)),
            _ => operands.push((sign, next)),
        }
    }
    operands
}

impl Subject {
    /// A term, written as it was built.
    pub fn new(term: &Term, budget: &Budget) -> Result<Subject> {
        let summands = term.addends(budget)?.into_iter().map(Summand::from).collect();
        Ok(Subject { term: term.clone(), formula: term.to_formula(), summands })
    }

    /// The game that `expr` stands for in `source`, where `read` gives expressions their meaning. Positions are
    /// written as they were typed, or by their values if the source is empty.
    pub fn read<'a>(
        expr: &'a Expr,
        source: &str,
        read: &mut dyn FnMut(&'a Expr) -> Result<Term>,
        budget: &Budget,
    ) -> Result<Subject> {
        let term = read(expr)?;
        let mut summands = Vec::new();
        let operands = operands(expr);
        for &(sign, operand) in &operands {
            let part = match if std::ptr::eq(operand, expr) { Ok(term.clone()) } else { read(operand) } {
                // Numbers such as 1/3 may add up to a short game.
                Err(error) if error.kind() == ErrorKind::Domain => return Subject::new(&term, budget),
                part => part?,
            };
            let typed = source.get(operand.span.clone()).filter(|_| part.as_position().is_some());
            let addend = Addend { sign, term: part };
            match typed {
                Some(typed) => summands.push(Summand { addend, formula: Formula::typed(typed) }),
                None => summands.extend(addend.split(budget)?.into_iter().map(Summand::from)),
            }
        }
        let has_position = summands.iter().any(|summand| summand.addend.term.as_position().is_some());
        Ok(Subject {
            formula: if has_position || operands.len() > 1 { sum_of(&summands) } else { term.to_formula() },
            term,
            summands,
        })
    }

    /// G − H.
    pub(super) fn less(&self, other: &Subject) -> Subject {
        if matches!(other.term.shape(), Shape::Game(Game::ZERO)) {
            return self.clone();
        }
        let mut summands = self.summands.clone();
        for mut summand in other.summands.iter().cloned() {
            summand.addend.sign = summand.addend.sign.opponent();
            summands.push(summand);
        }
        Subject { term: self.term.clone() - other.term.clone(), formula: sum_of(&summands), summands }
    }

    /// The summands to play in. If they have too many moves they are simplified, and a step says so.
    pub(super) fn playable(&self, steps: &mut Vec<Step>, budget: &Budget) -> Result<Vec<Summand>> {
        if self.summands.iter().all(|summand| matches!(summand.addend.term.shape(), Shape::Game(_)))
            || self.has_few_moves(budget)?
        {
            return Ok(self.summands.clone());
        }
        let simplify = |summand: &Summand| summand.addend.canonical(budget).map(Summand::from);
        let summands = self.summands.iter().map(simplify).collect::<Result<Vec<_>>>()?;
        steps.push(Step::new(
            "equal games",
            "There are too many moves to go through, so take each summand in canonical form: !.",
            &[&Formula::equal(&self.formula, &sum_of(&summands))],
        ));
        Ok(summands)
    }

    fn has_few_moves(&self, budget: &Budget) -> Result<bool> {
        for player in Player::BOTH {
            let mut room = MOST_AS_WRITTEN;
            for summand in &self.summands {
                match summand.addend.moves(player, room, budget) {
                    Ok(Some(moves)) => room -= moves.len(),
                    Err(error) if error.interruption().is_some() => return Err(error),
                    _ => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    /// Its value, its letter, and a first step that gives both.
    pub(super) fn introduced(&self, budget: &Budget) -> Result<(Game, Formula, Vec<Step>)> {
        let game = self.term.value(budget)?;
        let g = self.formula.named("G");
        let definition = Formula::equal(&g, &self.formula);
        let step = match self.formula.to_expression(budget)?.replace(' ', "") == game.to_string() {
            true => Step::new("notation", "Let #.", &[&definition]),
            false => Step::new(
                "canonical form",
                "Let #. In canonical form, !.",
                &[&definition, &Formula::equal(&g, &game)],
            ),
        };
        Ok((game, g, vec![step]))
    }
}

impl std::fmt::Debug for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Subject").field(&self.term).finish()
    }
}
