//! Gives a syntax tree its meaning as a short game.

use dicotic_base::{Budget, Error, Result, deep};
use dicotic_impartial::Nimber;
use dicotic_notation::{Expr, ExprKind, Operator};
use dicotic_surreal::{Dyadic, Rational};
use rustc_hash::FxHashMap;

use crate::{Game, Term, Uptimal};

impl Term {
    /// The game that `expr` spells, using only the notation of short games.
    ///
    /// # Errors
    /// A domain error, with its place, for anything else: functions of other layers, lists or strings.
    pub fn read(expr: &Expr, budget: &Budget) -> Result<Term> {
        Reader { budget, variables: FxHashMap::default() }.term(expr)
    }
}

struct Reader<'a> {
    budget: &'a Budget,
    variables: FxHashMap<&'a str, Vec<Term>>,
}

impl<'a> Reader<'a> {
    fn term(&mut self, expr: &'a Expr) -> Result<Term> {
        self.budget.check()?;
        deep(|| self.meaning(expr)).map_err(|error| error.at(expr.span.clone()))
    }

    fn terms(&mut self, exprs: &'a [Expr]) -> Result<Vec<Term>> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    fn number(&mut self, expr: &'a Expr) -> Result<Dyadic> {
        let number = self.term(expr)?.to_number(self.budget)?;
        number.ok_or_else(|| Error::domain("expected a number").at(expr.span.clone()))
    }

    fn braces(&mut self, sides: [&'a [Expr]; 2]) -> Result<Term> {
        let (mut fractions, mut games, mut refusal) =
            ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()], None);
        for (side, expr) in
            sides.iter().enumerate().flat_map(|(side, exprs)| exprs.iter().map(move |expr| (side, expr)))
        {
            match self.term(expr) {
                Ok(game) => games[side].push(game),
                Err(error) => {
                    fractions[side]
                        .push(Rational::evaluate(expr, self.budget)?.ok_or_else(|| error.clone())?);
                    refusal = Some(error);
                }
            }
        }
        let Some(refusal) = refusal else {
            let [left, right] = games;
            return Ok(Term::braces(left, right));
        };
        Ok(Term::without_form(Term::cut(fractions, games, self.budget)?.ok_or(refusal)?.into()))
    }

    fn meaning(&mut self, expr: &'a Expr) -> Result<Term> {
        let budget = self.budget;
        Ok(match &expr.kind {
            ExprKind::Integer(n) => Game::from(Dyadic::from(n.clone())).into(),
            ExprKind::Ups(n) => Game::ups(n.clone()).into(),
            ExprKind::Nimber(size) => {
                Game::from(Nimber::try_from(&Rational::from(&self.number(size)?))?).into()
            }
            ExprKind::Braces { left, right } => self.braces([left, right])?,
            ExprKind::Impartial(options) => {
                let options = self.terms(options)?;
                Term::braces(options.clone(), options)
            }
            ExprKind::Switch(options) => Term::switch(self.terms(options)?),
            ExprKind::Negative(g) => -self.term(g)?,
            ExprKind::Binary(Operator::Add, g, h) => self.term(g)? + self.term(h)?,
            ExprKind::Binary(Operator::Subtract, g, h) => self.term(g)? - self.term(h)?,
            ExprKind::Binary(Operator::OrdinalSum, g, h) => self.term(g)?.ordinal_sum(self.term(h)?),
            ExprKind::Binary(Operator::Multiply, g, h) => self.term(g)?.times(&self.term(h)?, budget)?,
            ExprKind::Binary(..) => {
                let number = Rational::evaluate(expr, budget)?;
                let number = number
                    .ok_or_else(|| Error::domain("only numerals can be divided or raised to a power here"))?;
                Game::from(Dyadic::try_from(&number)?).into()
            }
            ExprKind::Name(name) => {
                let value = self.variables.get(name.as_str()).and_then(|values| values.last());
                value.cloned().ok_or_else(|| Error::domain(format!("unknown name {name}")))?
            }
            ExprKind::Let { bindings, body } => {
                for (name, definition) in bindings {
                    let value = self.term(definition)?;
                    self.variables.entry(name).or_default().push(value);
                }
                let value = self.term(body)?;
                for (name, _) in bindings {
                    self.variables.entry(name).or_default().pop();
                }
                value
            }
            ExprKind::Call { name, arguments, .. } => match (name.to_lowercase().as_str(), &arguments[..]) {
                ("canonical", [g]) => self.term(g)?.canonical(),
                ("tiny", [g]) => self.term(g)?.value(budget)?.tiny(budget)?.into(),
                ("miny", [g]) => self.term(g)?.value(budget)?.miny(budget)?.into(),
                ("uppow", [x]) => Term::uppow(&self.number(x)?, budget)?,
                ("upsum", [x]) => Term::upsum(&self.number(x)?, budget)?,
                ("uptimal", [Expr { kind: ExprKind::Text(digits), .. }]) => digits.parse::<Uptimal>()?.into(),
                _ => {
                    return Err(Error::domain(format!(
                        "{name} with these arguments is not in the notation of games"
                    ))
                    .with_help("dicotic eval has all the functions"));
                }
            },
            _ => return Err(Error::domain("expected a game")),
        })
    }
}
