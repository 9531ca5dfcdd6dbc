//! A run of expressions that share variables.

use std::sync::Arc;
use std::time::Duration;

use dicotic_base::{Budget, Error, Player, Result, Span, deep};
use dicotic_notation::{Expr, Note, Style, parse_within};
use dicotic_partizan::{Entry, Rulebook};

use crate::catalogue::Catalogue;
use crate::evaluator::{Evaluator, Origin, Program, Symbol, Variables};
use crate::printer::Printer;
use crate::registry::{BuiltIn, folded};
use crate::value::Value;
use crate::{Evaluated, Function, functions};

/// The variables of a REPL or a batch, with the last result as `_`; and the functions and rulesets that it knows.
///
/// It keeps each ruleset's solvers until memory is scarce, so related questions share their work. A clone has
/// variables of its own, and the same solvers.
#[derive(Clone, Debug, Default)]
pub struct Session {
    pub(crate) variables: Variables,
    added: Vec<Arc<Function>>,
    pub(crate) catalogue: Catalogue,
    pub(crate) printer: Printer,
    /// The text of the script that a command has loaded, if any.
    pub(crate) script: Option<Arc<str>>,
}

impl Session {
    /// A session with no variables.
    pub fn new() -> Session {
        Session::default()
    }

    /// Adds a function.
    ///
    /// # Errors
    /// If one of its names is taken.
    pub fn add_function(&mut self, function: Function) -> Result<()> {
        if let Some(name) = function.names().find(|name| self.function(name).is_some()) {
            return Err(Error::domain(format!("there is a function called {name} already")));
        }
        self.added.push(Arc::new(function));
        Ok(())
    }

    /// Adds a game. It gets a function that gives its positions, and can be searched, played and drawn.
    ///
    /// # Errors
    /// If one of its names is taken.
    pub fn add_ruleset(&mut self, rules: impl Rulebook) -> Result<()> {
        let entry = Entry::new(rules);
        let names = [&[entry.about().title], entry.about().aliases].concat();
        if let Some(name) = names.into_iter().find(|name| self.catalogue.find(name).is_ok()) {
            return Err(Error::domain(format!("there is a game called {name} already")));
        }
        if let Some(function) = functions::rulesets::function(*entry.about()) {
            self.add_function(function)?;
        }
        self.catalogue.add(entry);
        Ok(())
    }

    /// Every function, area by area.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        Function::all()
            .map(|function| -> &Function { function })
            .chain(self.added.iter().map(|added| &**added))
    }

    /// The function called `name`, ignoring case and underscores.
    pub fn function(&self, name: &str) -> Option<&Function> {
        let is_called = |function: &&Function| function.names().any(|known| folded(known) == folded(name));
        Function::find(name).or_else(|| self.added.iter().map(|added| &**added).find(is_called))
    }

    pub(crate) fn built_in(&self, name: &str) -> Option<BuiltIn> {
        let is_called =
            |function: &&Arc<Function>| function.names().any(|known| folded(known) == folded(name));
        Function::find(name)
            .map(BuiltIn::Standard)
            .or_else(|| self.added.iter().find(is_called).cloned().map(BuiltIn::Added))
    }

    /// The names of the variables and of the user's functions, in no order.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.variables.names().map(|name| name.to_string())
    }

    /// The catalogue of games.
    pub fn rulesets(&self) -> impl Iterator<Item = &Entry> {
        self.catalogue.entries()
    }

    /// The game called `name`, in any case and with any separators. A heap game may be given by its code, and a game
    /// of the user's by the variable that holds it, or by an expression such as `ruleset("x. -> .x", ".o -> o.")`.
    pub fn ruleset(&self, name: &str) -> Result<Entry> {
        let Some(value) = self.own_game(name)? else { return self.catalogue.find(name) };
        match (value.as_ruleset(), value.as_built_in()) {
            (Some(rules), _) => Ok(rules.entry.clone()),
            (None, Some(function)) => self.catalogue.find(function.name()),
            (None, None) => Err(value.is_not("a ruleset")),
        }
    }

    /// The value that stands for a game, unless its name is for the catalogue.
    fn own_game(&self, name: &str) -> Result<Option<Value>> {
        /// A definition finds no value, and so takes no time.
        const PATIENCE: Duration = Duration::from_secs(5);
        match Symbol::find(name).and_then(|name| self.variables.get(name)) {
            Some(value) if value.as_built_in().is_some() || self.catalogue.find(name).is_err() => {
                Ok(Some(value.clone()))
            }
            None if name.contains('(')
                && name.starts_with(char::is_alphabetic)
                && self.catalogue.find(name).is_err() =>
            {
                let value = self.read(name, &Budget::new().with_timeout(PATIENCE), &mut Vec::new());
                Ok(Some(value.map_err(Error::unplaced)?.0))
            }
            _ => Ok(None),
        }
    }

    /// The name under which a stored question keeps a game; and the script, or else the rules, that it depends on.
    pub(crate) fn identify(&self, name: &str) -> Result<(String, Option<String>)> {
        let about = *self.ruleset(name)?.about();
        let own = self.own_game(name)?;
        let name = if own.is_none() && about.is_called(name) { about.title } else { name };
        let definitions = match &self.script {
            Some(script) => Some(script.to_string()),
            None => own.map(|rules| rules.to_text(Style::Ascii, &Budget::new())).transpose()?,
        };
        Ok((name.to_owned(), definitions))
    }

    /// Calls a function with values, as an expression would, and adds to `notes` how they were read.
    pub fn call(
        &self,
        function: &Function,
        arguments: impl IntoIterator<Item = Evaluated>,
        budget: &Budget,
        notes: &mut Vec<Note>,
    ) -> Result<Evaluated> {
        let arguments: Vec<Value> = arguments.into_iter().map(Value::from).collect();
        let mut evaluator = Evaluator::new(self, budget);
        let result = evaluator.apply_built_in(function, &arguments, &[]);
        notes.append(&mut evaluator.notes);
        result.map(Evaluated)
    }

    /// Calls a value that is a function, such as `x -> x + *`.
    pub fn apply(
        &self,
        function: &Evaluated,
        arguments: impl IntoIterator<Item = Evaluated>,
        budget: &Budget,
        notes: &mut Vec<Note>,
    ) -> Result<Evaluated> {
        let mut evaluator = Evaluator::new(self, budget);
        let result =
            evaluator.apply(&function.0.function()?, arguments.into_iter().map(Value::from).collect());
        notes.append(&mut evaluator.notes);
        result.map(Evaluated)
    }

    fn compile(&self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Program> {
        budget.admit()?;
        let parsed = parse_within(text, budget)?;
        notes.extend(parsed.notes.iter().cloned());
        Program::of_input(&parsed, self, budget)
    }

    /// Runs a program and then `finish`, and only if both succeed keeps what it assigned.
    pub(crate) fn perform<T>(
        &mut self,
        program: &Program,
        budget: &Budget,
        notes: &mut Vec<Note>,
        finish: impl FnOnce(&Value, &mut Vec<Note>) -> Result<T>,
    ) -> Result<T> {
        let mut evaluator = Evaluator::new(self, budget);
        let result = evaluator.run(program);
        notes.append(&mut evaluator.notes);
        let assigned = evaluator.assigned.into_owned();
        let value = result?;
        let answer = finish(&value, notes)?;
        self.variables.extend(assigned);
        self.variables.assign(Symbol::of("_"), value);
        Ok(answer)
    }

    /// Evaluates an expression, an assignment or several statements, and adds to `notes` how ambiguous spellings
    /// were read. If it fails, the variables are as they were.
    ///
    /// ```
    /// # use dicotic_lang::{Budget, Session, Style};
    /// let (mut session, budget) = (Session::new(), Budget::new());
    /// session.evaluate("f(0) := 0; f(n) := {0 | f(n-1)}", &budget, &mut Vec::new())?;
    /// let answer = session.evaluate("[f(n) for n in [1..3]]", &budget, &mut Vec::new())?;
    /// assert_eq!(answer.to_text(Style::Ascii, &budget)?, "[*,^,^^*]");
    /// # Ok::<(), dicotic_lang::Error>(())
    /// ```
    pub fn evaluate(&mut self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
        let program = self.compile(text, budget, notes)?;
        self.perform(&program, budget, notes, |value, notes| answer(value, program.span(), budget, notes))
    }

    /// The same, for the assignments and definitions alone. No value is found that they do not need.
    pub fn execute(&mut self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<()> {
        let program = self.compile(text, budget, notes)?;
        self.perform(&program, budget, notes, |_, _| Ok(()))
    }

    /// Evaluates an expression as far as its shape needs, and assigns nothing. A game keeps its form,
    /// and a position is not searched until its value is asked for. A function keeps the variables that it reads.
    pub fn read(&self, text: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
        budget.admit()?;
        let mut parsed = parse_within(text, budget)?;
        parsed.target = None;
        notes.append(&mut parsed.notes);
        self.value(&Program::of_input(&parsed, self, budget)?, budget, notes).map(Evaluated)
    }

    fn value(&self, program: &Program, budget: &Budget, notes: &mut Vec<Note>) -> Result<Value> {
        let mut evaluator = Evaluator::new(self, budget);
        let result = evaluator.run(program);
        notes.append(&mut evaluator.notes);
        evaluator.sealed(result?)
    }

    /// The value of a part of an input.
    pub(crate) fn value_of(&self, expr: &Expr, budget: &Budget, notes: &mut Vec<Note>) -> Result<Value> {
        self.value(&Program::new(expr, Origin::fresh(), self, budget)?, budget, notes)
    }

    /// Gives a variable a value.
    pub fn assign(&mut self, name: &str, value: Evaluated) {
        self.variables.assign(Symbol::of(name), value.0);
    }
}

/// The value as it is shown, with a note if it is loopy and not canonical.
pub(crate) fn answer(value: &Value, span: Span, budget: &Budget, notes: &mut Vec<Note>) -> Result<Evaluated> {
    force(value, budget)?;
    let answer = value.settled(budget)?;
    if let Value::Loopy(loopy) = &answer {
        let doubts = Player::BOTH.into_iter().filter_map(|player| loopy.game.side(player, budget).err());
        notes.extend(
            doubts.map(|doubt| Note::new(format!("{doubt}, so this form is not canonical"), span.clone())),
        );
    }
    Ok(Evaluated(answer))
}

/// Finds the values that evaluation put off, so that an expression that fails assigns nothing.
fn force(value: &Value, budget: &Budget) -> Result<()> {
    budget.check()?;
    match value {
        Value::Game(term) => term.evaluate(budget),
        Value::List(_) => value.list()?.iter().try_for_each(|item| deep(|| force(item, budget))),
        _ => Ok(()),
    }
}
