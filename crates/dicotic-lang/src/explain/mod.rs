//! Finds out what an expression asks, and has the layer that knows give the working.

mod operands;

use dicotic_base::{Budget, Error, ErrorKind, Player, Result, Truth};
use dicotic_notation::working::{Formula, Step, ToFormula, Working};
use dicotic_notation::{Expr, ExprKind, Note, Written, parse_within};
use dicotic_partizan::Game;
use dicotic_partizan::explain::{Explanation, Subject};

use crate::evaluator::{Origin, Program, Symbol};
use crate::value::Value;
use crate::{Function, Session};

/// A function's result is written out in braces if it has no more options than this.
const MOST_OPTIONS: usize = 16;

/// How a function explains a call. It gives `None`, or a domain error, for arguments that it has no steps for.
pub(crate) type Explainer = fn(&Question) -> Result<Option<Explanation>>;

/// An expression that is to be explained.
pub(crate) struct Question<'a> {
    pub budget: &'a Budget,
    session: &'a Session,
    source: &'a str,
    expr: &'a Expr,
}

impl Session {
    /// The working for an expression, or for the last of some statements. A question that has none says so, and gives the function's definition.
    ///
    /// ```
    /// # use dicotic_lang::{Budget, Session, Style};
    /// let budget = Budget::new();
    /// let why = Session::new().explain("temperature({4|1})", &budget)?;
    /// assert!(why.to_text(Style::Ascii, &budget)?.contains("The walls meet at t = 3/2"));
    /// # Ok::<(), dicotic_lang::Error>(())
    /// ```
    pub fn explain(&self, text: &str, budget: &Budget) -> Result<Explanation> {
        self.explain_noting(text, budget, &mut Vec::new())
    }

    pub(crate) fn explain_noting(
        &self,
        text: &str,
        budget: &Budget,
        notes: &mut Vec<Note>,
    ) -> Result<Explanation> {
        let mut parsed = parse_within(text, budget)?;
        notes.append(&mut parsed.notes);
        if let Some((name, span)) = parsed.target.filter(|(name, _)| self.has_variable(name)) {
            notes.push(Note::new(
                format!("this is read as an assignment; for an equation, write {name} == ..."),
                span,
            ));
        }
        let ExprKind::Block(statements) = &parsed.expr.kind else {
            return self.explain_part(text, &parsed.expr, budget, notes);
        };
        let (last, earlier) = statements.split_last().expect("a block has a statement");
        let mut session = self.clone();
        for statement in earlier {
            let program = Program::new(statement, Origin::fresh(), &session, budget)?;
            session.perform(&program, budget, notes, |_, _| Ok(()))?;
        }
        session.explain_part(
            text,
            if let ExprKind::Assign(_, value) = &last.kind { value } else { last },
            budget,
            notes,
        )
    }

    fn explain_part(
        &self,
        source: &str,
        expr: &Expr,
        budget: &Budget,
        notes: &mut Vec<Note>,
    ) -> Result<Explanation> {
        // This gives the errors and the notes of the whole, so that its parts need give none.
        let value = self.value_of(expr, budget, notes)?;
        let question = Question { budget, session: self, source, expr };
        match question.steps(&value) {
            Ok(Some(explanation)) => Ok(explanation),
            Err(error) if error.kind() != ErrorKind::Domain => Err(error),
            _ => question.without_steps(&value),
        }
    }

    fn has_variable(&self, name: &str) -> bool {
        Symbol::find(name).is_some_and(|name| self.variables.get(name).is_some())
    }
}

impl ToFormula for Value {
    fn to_formula(&self) -> Formula {
        let value = self.clone();
        Formula::value(move |style, budget| value.settled(budget)?.to_text(style, budget))
    }
}

impl<'a> Question<'a> {
    fn arguments(&self) -> &'a [Expr] {
        if let ExprKind::Call { arguments, .. } = &self.expr.kind { arguments } else { &[] }
    }

    /// Whether the call was written as a sign, as that of `canonical` is in `1*`.
    pub(crate) fn is_sign(&self) -> bool {
        self.expr.written == Written::AsSign
    }

    fn function(&self) -> Option<&'a Function> {
        let ExprKind::Call { name, .. } = &self.expr.kind else { return None };
        self.session.function(name).filter(|_| self.is_sign() || !self.session.has_variable(name))
    }

    fn value(&self, expr: &Expr) -> Result<Value> {
        self.session.value_of(expr, self.budget, &mut Vec::new())
    }

    fn subject(&self, expr: &Expr) -> Result<Subject> {
        Subject::read(expr, self.source, &mut |part| self.value(part)?.term(), self.budget)
    }

    /// The game that is the whole expression.
    pub(crate) fn result(&self) -> Result<Subject> {
        self.subject(self.expr)
    }

    /// The game that is an argument, counted from 0.
    pub(crate) fn game(&self, place: usize) -> Result<Subject> {
        self.subject(self.arguments().get(place).ok_or_else(|| Error::domain("too few arguments"))?)
    }

    /// The value of each argument.
    pub(crate) fn values(&self) -> Result<Vec<Value>> {
        self.arguments().iter().map(|argument| self.value(argument)).collect()
    }

    /// The elements of the one list or set that is given, or else the arguments.
    pub(crate) fn elements(&self) -> Result<Vec<Value>> {
        let values = self.values()?;
        let [only] = &values[..] else { return Ok(values) };
        Ok(only
            .as_set(self.budget)?
            .as_ref()
            .unwrap_or(only)
            .items()
            .map_or(values.clone(), <[Value]>::to_vec))
    }

    /// The expression as it was typed.
    pub(crate) fn typed(&self) -> Formula {
        Formula::typed(&self.source[self.expr.span.clone()])
    }

    /// The working, with a last step that gives the expression's own value.
    pub(crate) fn concluding(&self, working: Working) -> Result<Explanation> {
        let claim = Formula::new("@ == #", &[&self.typed(), &self.value(self.expr)?]);
        let steps = working.into_iter().chain([Step::new("conclusion", "That is, !.", &[&claim])]);
        Ok(Working::from(Vec::from_iter(steps)).into())
    }

    /// The working for an argument, as if it were asked alone.
    pub(crate) fn working_of_argument(&self, place: usize) -> Result<Working> {
        self.working_of(self.arguments().get(place).ok_or_else(|| Error::domain("too few arguments"))?)
    }

    fn working_of(&self, part: &Expr) -> Result<Working> {
        let explain = || self.session.explain_part(self.source, part, self.budget, &mut Vec::new());
        Ok(dicotic_base::deep(explain)?.working().clone())
    }

    fn steps(&self, value: &Value) -> Result<Option<Explanation>> {
        match self.by_operands(value)? {
            Some(explanation) => Ok(Some(explanation)),
            None => self.as_a_whole(value),
        }
    }

    fn as_a_whole(&self, value: &Value) -> Result<Option<Explanation>> {
        match &self.expr.kind {
            ExprKind::Compare(sign, g, h) => {
                self.subject(g)?.against(&self.subject(h)?, Some(*sign), self.budget).map(Some)
            }
            ExprKind::Chain(first, links) => {
                let mut steps = Vec::new();
                let mut before = self.subject(first)?;
                for (sign, next) in links {
                    let next = self.subject(next)?;
                    steps.extend(before.against(&next, Some(*sign), self.budget)?.working().clone());
                    before = next;
                }
                let sentence = format!("So the whole chain is {}.", value.truth()?);
                steps.push(Step::new("conclusion", &sentence, &[]).resting_on(self.has_value(value)));
                Ok(Some(Working::from(steps).into()))
            }
            ExprKind::Braces { left, right } if let Some(working) = self.between([left, right], value)? => {
                Ok(Some(working.into()))
            }
            _ if let Some(explain) = self.function().and_then(Function::explainer) => explain(self),
            // What a function gives is explained only if it still has a form, or moves, to work on.
            ExprKind::Call { .. } if !self.is_sign() && !has_work(value) => Ok(None),
            ExprKind::Binary(..) if !matches!(value, Value::Game(_) | Value::Integer(_)) => Ok(None),
            _ => self.result()?.value(self.budget).map(Some),
        }
    }

    /// The simplicity rule, for braces with an option that is a number but no short game.
    fn between(&self, sides: [&[Expr]; 2], value: &Value) -> Result<Option<Working>> {
        let is_listed = |option: &Expr| !matches!(option.kind, ExprKind::Spread(_) | ExprKind::Dots);
        if !sides.iter().copied().flatten().all(is_listed) {
            return Ok(None);
        }
        let mut details = Vec::new();
        let mut is_short = true;
        for (player, side) in Player::BOTH.into_iter().zip(sides) {
            for option in side {
                let option = self.value(option)?;
                is_short &= !option.is_non_dyadic();
                details.push((player, option));
            }
        }
        if is_short {
            return Ok(None);
        }
        let fit = |(player, option): (Player, Value)| {
            let relation = crate::operators::relation(&option, value, self.budget)?;
            let sentence =
                format!("{player}'s option # is not at {} that number: !.", player.pick("least", "most"));
            Ok(Step::new("fit", &sentence, &[&option, &Formula::related(&option, relation, value)]))
        };
        let rule = "By the simplicity rule !. Of the numbers that fit between the options, it is the one that is born first:";
        let step = Step::new("simplicity rule", rule, &[&Formula::equal(&self.typed(), value)]);
        Ok(Some(vec![step.in_detail(details.into_iter().map(fit).collect::<Result<Vec<_>>>()?)].into()))
    }

    /// That the expression has its value, unless that is one that equals nothing.
    fn has_value(&self, value: &Value) -> Option<Formula> {
        let is_comparable = crate::operators::equal(value, value, self.budget) == Ok(Truth::True);
        (is_comparable && !matches!(value, Value::None))
            .then(|| Formula::new("@ == #", &[&self.typed(), value]))
    }

    fn without_steps(&self, value: &Value) -> Result<Explanation> {
        let mut steps = vec![match self.function() {
            Some(function) => Step::new(
                "definition",
                "There are no steps for this call, only the definition of #: #",
                &[&Formula::typed(function.signature()), &Formula::words(function.summary())],
            ),
            None => Step::new("definition", "There are no steps for this expression.", &[]),
        }];
        steps.push(Step::new("conclusion", "Its value is #.", &[value]).resting_on(self.has_value(value)));
        let Ok(game) = value.term() else { return Ok(Working::from(steps).into()) };
        if let Some(canonical) = game.as_canonical(self.budget)?.filter(|game| has_few_options(*game)) {
            let options = Player::BOTH.map(|player| canonical.options(player).collect());
            steps.push(Step::new(
                "options",
                "Written out, !.",
                &[&Formula::equal(&canonical, &Formula::braces(&options))],
            ));
        }
        Subject::new(&game, self.budget)?.explained_by(steps.into(), self.budget)
    }
}

/// Whether a value is a position, or a game that is not in canonical form as it stands.
fn has_work(value: &Value) -> bool {
    matches!(value, Value::Game(term) if !term.is_value())
}

fn has_few_options(game: Game) -> bool {
    !game.is_number()
        && Player::BOTH.into_iter().all(|player| game.options(player).nth(MOST_OPTIONS).is_none())
}
