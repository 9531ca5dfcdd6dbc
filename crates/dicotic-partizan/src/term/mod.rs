//! `Term`: a game as it was written, evaluated only as far as a question needs.

mod addend;
mod answer;
mod cut;
mod moves;
mod parts;
mod position;
mod proof;
mod prover;
mod subordinate;
mod uptimals;

use std::sync::{Arc, OnceLock};

use dicotic_base::{Budget, Error, Outcome, Player, Relation, Result, Span, deep};
use dicotic_notation::Note;
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

pub(crate) use addend::Addend;
pub use position::{Position, Unlisted};
pub use proof::Proof;
pub use prover::Prover;

use crate::{Form, Game, Uptimal};

/// An expression in games. It remembers how it was built, so it has both a value and a literal
/// form, and it computes neither until asked.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_partizan::{Game, Term};
/// let zero = Term::from(Game::STAR) + Term::from(Game::STAR);
/// let budget = Budget::new();
/// assert_eq!(zero.value(&budget)?, Game::ZERO);
/// assert_eq!(zero.ordinal_sum(Game::ONE.into()).value(&budget)?, Game::UP);
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone)]
pub struct Term(Arc<Node>);

struct Node {
    shape: Shape,
    hides_moves: bool,
    value: OnceLock<Game>,
    form: OnceLock<Form>,
    uptimal: OnceLock<Option<Box<Uptimal>>>,
}

pub(crate) enum Shape {
    Game(Game),
    Uptimal(Box<Uptimal>),
    Position(Box<dyn Position>),
    Canonical(Term),
    /// Its form is that of the product, but misère play needs the copies.
    Multiple {
        copies: BigInt,
        unit: Term,
        product: Term,
    },
    /// Its form is that of the value, but misère play needs the tree.
    Compound(Form),
    /// The value of braces with an option that is no short game, so that they have no finite form.
    Cut(Game),
    Braces([Vec<Term>; 2]),
    Negative(Term),
    Sum(Term, Term),
    OrdinalSum(Term, Term),
}

impl Shape {
    fn hides_moves(&self) -> bool {
        match self {
            Shape::Game(_) | Shape::Uptimal(_) | Shape::Canonical(_) | Shape::Cut(_) => false,
            Shape::Position(_) => true,
            // Copies of an integer are played just as their product is.
            Shape::Multiple { copies, unit, .. } => {
                !matches!(unit.shape(), Shape::Game(game) if game.is_integer() || copies.bits() <= 1)
            }
            Shape::Compound(form) => !form.is_canonical(),
            Shape::Braces(options) => options.iter().flatten().any(Term::hides_moves),
            Shape::Negative(term) => term.hides_moves(),
            Shape::Sum(g, h) | Shape::OrdinalSum(g, h) => g.hides_moves() || h.hides_moves(),
        }
    }
}

fn no_finite_form() -> Error {
    Error::domain("these braces have an option that is not a short game, so they have no finite form")
        .with_help("canonical(G) is the form of their value")
}

impl Drop for Node {
    fn drop(&mut self) {
        let shape = std::mem::replace(&mut self.shape, Shape::Game(Game::ZERO));
        deep(|| drop(shape));
    }
}

impl Term {
    fn new(shape: Shape) -> Term {
        Term(Arc::new(Node {
            hides_moves: shape.hides_moves(),
            shape,
            value: OnceLock::new(),
            form: OnceLock::new(),
            uptimal: OnceLock::new(),
        }))
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// {left | right}.
    pub fn braces(left: Vec<Term>, right: Vec<Term>) -> Term {
        Term::new(Shape::Braces([left, right]))
    }

    /// ±(options), which is {options | their negatives}.
    pub fn switch(options: Vec<Term>) -> Term {
        let negatives = options.iter().map(|option| -option.clone()).collect();
        Term::braces(options, negatives)
    }

    /// A position. Its form is taken to be the canonical one.
    pub fn position(position: impl Position + 'static) -> Term {
        Term::new(Shape::Position(Box::new(position)))
    }

    /// The value of a compound such as a conjunctive sum. Its form is taken to be the canonical one, but
    /// in misère play it is `tree`.
    pub fn compound(tree: Form) -> Term {
        Term::new(Shape::Compound(tree))
    }

    /// The value of braces such as {0 | 1/3}, with an option that is no short game. A question about
    /// their form is refused.
    pub fn without_form(value: Game) -> Term {
        Term::new(Shape::Cut(value))
    }

    /// Whether the form may differ from the [`game_tree`](Term::game_tree).
    fn hides_moves(&self) -> bool {
        self.0.hides_moves
    }

    /// The note for an operation that reads the [`form`](Term::form) of this term, written at `span`, if a
    /// canonical form stands there for a position, a multiple or a compound.
    pub fn note_on_form(&self, span: Span) -> Option<Note> {
        let message = "this depends on the form, and a position, a multiple or a compound is taken in \
                       canonical form; for its own tree, write game_tree(G)";
        self.hides_moves().then(|| Note::new(message, span))
    }

    /// The term whose literal form is `form`.
    pub fn from_form(form: Form, budget: &Budget) -> Result<Term> {
        fn of(form: Form, memo: &mut FxHashMap<Form, Term>, budget: &Budget) -> Result<Term> {
            if let Some(known) =
                form.is_canonical().then(|| form.value().into()).or_else(|| memo.get(&form).cloned())
            {
                return Ok(known);
            }
            budget.check()?;
            let mut side = |player| -> Result<Vec<Term>> {
                form.options(player, budget)?
                    .into_iter()
                    .map(|option| deep(|| of(option, memo, budget)))
                    .collect()
            };
            let term = Term::braces(side(Player::Left)?, side(Player::Right)?);
            Ok(memo.entry(form).or_insert(term).clone())
        }
        of(form, &mut FxHashMap::default(), budget)
    }

    /// The same value, in canonical form.
    #[must_use]
    pub fn canonical(self) -> Term {
        Term::new(Shape::Canonical(self))
    }

    /// The ordinal sum `self`:`top`, which depends on the form of `self`.
    #[must_use]
    pub fn ordinal_sum(self, top: Term) -> Term {
        Term::new(Shape::OrdinalSum(self, top))
    }

    /// The value.
    pub fn value(&self, budget: &Budget) -> Result<Game> {
        if let Some(&known) = self.0.value.get() {
            return Ok(known);
        }
        let values =
            |terms: &[Term]| terms.iter().map(|term| term.value(budget)).collect::<Result<Vec<Game>>>();
        let value = deep(|| match self.shape() {
            Shape::Game(game) | Shape::Cut(game) => Ok(*game),
            Shape::Compound(tree) => Ok(tree.value()),
            Shape::Uptimal(uptimal) => Ok(uptimal.to_game(budget)?),
            Shape::Sum(..) if let Some(uptimal) = self.uptimal() => Ok(uptimal.to_game(budget)?),
            Shape::Position(position) => position.value(budget),
            Shape::Canonical(term) | Shape::Multiple { product: term, .. } => term.value(budget),
            Shape::Braces([left, right]) => {
                Ok(Game::try_from_options(values(left)?, values(right)?, budget)?)
            }
            Shape::Negative(term) => Ok(term.value(budget)?.try_neg(budget)?),
            Shape::Sum(g, h) => Ok(g.value(budget)?.try_add(h.value(budget)?, budget)?),
            Shape::OrdinalSum(base, top) => base.under(top.value(budget)?, budget),
        })?;
        Ok(*self.0.value.get_or_init(|| value))
    }

    /// The value of `self`:`top`.
    fn under(&self, top: Game, budget: &Budget) -> Result<Game> {
        budget.check()?;
        deep(|| match self.shape() {
            Shape::Cut(_) => Err(no_finite_form()),
            _ if self.is_plainly_canonical() => self.value(budget)?.canonical_under(top, budget),
            Shape::OrdinalSum(lower, upper) => lower.under(upper.under(top, budget)?, budget),
            Shape::Negative(term) => Ok(term.under(top.try_neg(budget)?, budget)?.try_neg(budget)?),
            _ => {
                let values = |player| -> Result<Vec<Game>> {
                    self.options(player, budget)?.iter().map(|option| option.value(budget)).collect()
                };
                Game::ordinal_sum(values(Player::Left)?, values(Player::Right)?, top, budget)
            }
        })
    }

    /// Whether the form is canonical by the way it was written.
    pub(crate) fn is_plainly_canonical(&self) -> bool {
        matches!(
            self.shape(),
            Shape::Game(_)
                | Shape::Uptimal(_)
                | Shape::Position(_)
                | Shape::Canonical(_)
                | Shape::Multiple { .. }
                | Shape::Compound(_)
                | Shape::Cut(_)
        )
    }

    /// `player`'s options in the literal form.
    pub fn options(&self, player: Player, budget: &Budget) -> Result<Vec<Term>> {
        budget.check()?;
        deep(|| match self.shape() {
            Shape::Braces(options) => Ok(options[player as usize].clone()),
            Shape::Negative(term) => {
                Ok(term.options(player.opponent(), budget)?.into_iter().map(|o| -o).collect())
            }
            Shape::Sum(g, h) => {
                let in_g = g.options(player, budget)?.into_iter().map(|option| option + h.clone());
                Ok(in_g
                    .chain(h.options(player, budget)?.into_iter().map(|option| g.clone() + option))
                    .collect())
            }
            Shape::OrdinalSum(base, top) => {
                let in_top =
                    top.options(player, budget)?.into_iter().map(|option| base.clone().ordinal_sum(option));
                Ok(base.options(player, budget)?.into_iter().chain(in_top).collect())
            }
            Shape::Cut(_) => Err(no_finite_form()),
            _ => Ok(self.value(budget)?.try_options(player, budget)?.into_iter().map(Term::from).collect()),
        })
    }

    /// The literal form. That of a long sum is very large.
    pub fn form(&self, budget: &Budget) -> Result<Form> {
        if let Some(&known) = self.0.form.get() {
            return Ok(known);
        }
        let form = deep(|| match self.shape() {
            Shape::Braces(options) => Form::build(budget, |player| {
                options[player as usize].iter().map(|option| option.form(budget)).collect()
            }),
            Shape::Negative(term) => Ok(term.form(budget)?.negative(budget)?),
            Shape::Sum(g, h) => Ok(g.form(budget)?.sum(h.form(budget)?, budget)?),
            Shape::OrdinalSum(base, top) => Ok(base.form(budget)?.ordinal_sum(top.form(budget)?, budget)?),
            Shape::Cut(_) => Err(no_finite_form()),
            _ => self.value(budget).map(Form::from),
        })?;
        Ok(*self.0.form.get_or_init(|| form))
    }

    /// Who wins.
    pub fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        deep(|| match (self.0.value.get(), self.shape()) {
            (None, _) if let Some(uptimal) = self.uptimal() => Ok(uptimal.outcome()),
            (None, Shape::Position(position)) => position.outcome(budget),
            (None, Shape::Canonical(term) | Shape::Multiple { product: term, .. }) => term.outcome(budget),
            (None, Shape::Negative(term)) => {
                let outcome = term.outcome(budget)?;
                Ok(Outcome::from_first_moves(
                    outcome.wins_first(Player::Right),
                    outcome.wins_first(Player::Left),
                ))
            }
            (None, Shape::Sum(..)) if let Some(search) = Prover::new().search(self, budget)? => {
                search.outcome(budget)
            }
            _ => Ok(self.value(budget)?.outcome()),
        })
    }

    /// How this game stands to `other`.
    pub fn compare(&self, other: &Term, budget: &Budget) -> Result<Relation> {
        if let Some((g, h)) = self.uptimal().zip(other.uptimal()) {
            return Ok(g.compare(h));
        }
        let is_zero = other.uptimal().and_then(Uptimal::to_number).is_some_and(|x| x.sign().is_eq());
        if !is_zero
            && self.0.value.get().and(other.0.value.get()).is_none()
            && let Some(search) = Prover::new().search(&(self.clone() - other.clone()), budget)?
        {
            return Ok(search.outcome(budget)?.into());
        }
        match other.value(budget)? {
            Game::ZERO => Ok(self.outcome(budget)?.into()),
            other => Ok(self.value(budget)?.try_compare(other, budget)?),
        }
    }
}

/// It shows the value if that has been found, and finds nothing.
impl std::fmt::Debug for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.shape(), self.0.value.get()) {
            (Shape::Game(value), _) | (_, Some(value)) => f.debug_tuple("Term").field(value).finish(),
            _ => f.debug_tuple("Term").finish_non_exhaustive(),
        }
    }
}

impl From<Game> for Term {
    fn from(game: Game) -> Term {
        Term::new(Shape::Game(game))
    }
}

impl std::ops::Add for Term {
    type Output = Term;
    fn add(self, other: Term) -> Term {
        Term::new(Shape::Sum(self, other))
    }
}

impl std::ops::Sub for Term {
    type Output = Term;
    fn sub(self, other: Term) -> Term {
        self + -other
    }
}

impl std::ops::Neg for Term {
    type Output = Term;
    fn neg(self) -> Term {
        Term::new(Shape::Negative(self))
    }
}
