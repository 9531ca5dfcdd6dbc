//! Answers with their reasons.
//!
//! A [`Subject`] is a game as it was written, and its methods give the [`Working`] for questions about it. An
//! [`Explanation`] holds a working, and for some questions the same argument as values.

mod forms;
mod infinitesimals;
mod simplification;
mod strategy;
mod subject;
mod temperature;

use std::time::Duration;

use dicotic_base::{Answer, Budget, Player, Relation, Result};
use dicotic_notation::working::{self, Formula, ToFormula, Working};
use dicotic_notation::{Comparison, Expr, ExprKind, Style, Written};
use forms::Way;
use serde::Serialize;
pub use simplification::{Contrast, Reason, Simplification, Step};
pub use strategy::{Move, Opening, Strategy};
pub use subject::Subject;

use crate::{Game, Term, Verdict};

/// A position with a theory of its own needs no canonical form, so only this long goes to the values of one.
const PATIENCE: Duration = Duration::from_secs(1);

/// Why an answer is what it is. Its [`working`](Explanation::working) gives the steps, and it can be serialised.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_notation::Style;
/// # use dicotic_partizan::explain::Explanation;
/// let budget = Budget::new();
/// let explanation = Explanation::of_form(&"{0,1|}".parse()?, &budget)?;
/// assert!(explanation.to_text(Style::Ascii, &budget)?.contains("0 is dominated by 1"));
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "about", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Explanation {
    /// The way from a form to its canonical form.
    #[non_exhaustive]
    Form {
        /// The parts that need simplifying, each before those that it occurs in.
        parts: Vec<Simplification>,
        /// The form itself, with its options simplified.
        whole: Simplification,
        /// The ordinal sums in it whose bases are not canonical.
        colons: Vec<Contrast>,
        /// The steps.
        #[serde(skip)]
        working: Working,
    },
    /// Who wins a game, and how.
    Outcome(Strategy),
    /// How G stands to H.
    #[non_exhaustive]
    Comparison {
        /// G and H.
        games: [Game; 2],
        /// The answer.
        relation: Relation,
        /// How G − H is won.
        difference: Strategy,
    },
    /// Whether G ≪ H.
    #[non_exhaustive]
    FarBelow {
        /// G and H.
        games: [Game; 2],
        /// The answer, with its theorem or witness.
        verdict: Verdict,
        /// The steps.
        #[serde(skip)]
        working: Working,
    },
    /// Any other question.
    #[non_exhaustive]
    Steps {
        /// The steps.
        #[serde(skip)]
        working: Working,
    },
}

/// What is asked of a [`Position`](crate::Position) that may have a theory of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// Its value.
    Value,
    /// Who wins.
    Outcome,
    /// Its atomic weight.
    AtomicWeight,
}

impl From<Working> for Explanation {
    fn from(working: Working) -> Explanation {
        Explanation::Steps { working }
    }
}

/// That `option` is one of `player`'s in the canonical form of `game`.
fn is_option(option: &dyn ToFormula, player: Player, game: &dyn ToFormula) -> Formula {
    Formula::new(player.pick("member(#, left_options(#))", "member(#, right_options(#))"), &[option, game])
}

impl Explanation {
    /// The steps that take the literal form of `term` to its canonical form.
    pub fn of_form(term: &Term, budget: &Budget) -> Result<Explanation> {
        Subject::new(term, budget)?.canonical_form(budget)
    }

    /// The winning first moves in `term`, or a winning reply to every first move.
    pub fn of_outcome(term: &Term, budget: &Budget) -> Result<Explanation> {
        Subject::new(term, budget)?.outcome(budget)
    }

    /// The same for G − H, which shows how G stands to H.
    pub fn of_comparison(g: &Term, h: &Term, budget: &Budget) -> Result<Explanation> {
        Subject::new(g, budget)?.against(&Subject::new(h, budget)?, None, budget)
    }

    /// Explains whatever `expr` asks: a comparison, an outcome, or else a form. `read` gives the games in it their
    /// meaning. Of any other function it says that it has no steps; the language's `Session::explain` has more.
    pub fn of_expression<'a>(
        expr: &'a Expr,
        mut read: impl FnMut(&'a Expr) -> Result<Term>,
        budget: &Budget,
    ) -> Result<Explanation> {
        let mut subject = |expr| Subject::read(expr, "", &mut read, budget);
        match &expr.kind {
            ExprKind::Compare(sign, g, h) => subject(g)?.against(&subject(h)?, Some(*sign), budget),
            ExprKind::Call { name, arguments, .. } if expr.written != Written::AsSign => {
                match (name.to_lowercase().replace('_', "").as_str(), &arguments[..]) {
                    ("compare", [g, h]) => subject(g)?.against(&subject(h)?, None, budget),
                    ("outcome" | "outcomeclass", [g]) => subject(g)?.outcome(budget),
                    ("canonical" | "canonicalform", [g]) => subject(g)?.canonical_form(budget),
                    _ => {
                        let result = subject(expr)?;
                        let sentence = "No steps are shown for the function #. It gives #.";
                        let step = working::Step::new(
                            "definition",
                            sentence,
                            &[&Formula::words(name), &result.formula],
                        );
                        result.explained_by(vec![step].into(), budget)
                    }
                }
            }
            _ => subject(expr)?.value(budget),
        }
    }

    /// The steps, each with its rule and the claims that it rests on.
    pub fn working(&self) -> &Working {
        match self {
            Explanation::Outcome(strategy) | Explanation::Comparison { difference: strategy, .. } => {
                &strategy.working
            }
            Explanation::Form { working, .. }
            | Explanation::FarBelow { working, .. }
            | Explanation::Steps { working } => working,
        }
    }

    /// The explanation as prose. In LaTeX it is text with formulas, for the body of a document.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        self.working().to_text(style, budget)
    }

    /// The answer that `explain` gives: the text, and if it is `for_json` the fields `steps` and `explanation`.
    pub fn to_answer(&self, style: Style, for_json: bool, budget: &Budget) -> Result<Answer> {
        let answer = self.working().to_answer(style, for_json, budget)?;
        Ok(if for_json { answer.with("explanation", serde_json::json!(self)) } else { answer })
    }
}

impl Subject {
    /// The shortest way to the value: by a position's own theory, the simplicity rule or the mex rule, and otherwise
    /// by simplifying.
    pub fn value(&self, budget: &Budget) -> Result<Explanation> {
        match self.own_working(Topic::Value, budget)? {
            Some(working) => self.explained_by(working, budget),
            None => self.simplified(Way::Shortest, budget),
        }
    }

    /// The deletion of each dominated option and the bypassing of each reversible one.
    pub fn canonical_form(&self, budget: &Budget) -> Result<Explanation> {
        self.simplified(Way::Simplifying, budget)
    }

    fn simplified(&self, way: Way, budget: &Budget) -> Result<Explanation> {
        let (parts, colons) = simplification::inside(&self.term, budget)?;
        let working = self.value_steps(&parts, &colons, way, budget)?.into();
        Ok(Explanation::Form { parts, whole: Simplification::of(&self.term, budget)?, colons, working })
    }

    /// The explanation of this game's value that has these steps.
    pub fn explained_by(&self, working: Working, budget: &Budget) -> Result<Explanation> {
        let whole = Simplification::of(&self.term, &budget.share(PATIENCE));
        budget.poll()?;
        Ok(match whole {
            Ok(whole) => Explanation::Form { parts: Vec::new(), whole, colons: Vec::new(), working },
            Err(_) => working.into(),
        })
    }

    /// The winning first moves, or a winning reply to every first move; or a position's own theory.
    pub fn outcome(&self, budget: &Budget) -> Result<Explanation> {
        if let Some(working) = self.own_working(Topic::Outcome, budget)? {
            let strategy = Strategy::of(&self.term, working.clone(), &budget.share(PATIENCE));
            budget.poll()?;
            return Ok(strategy.map_or_else(|_| working.into(), Explanation::Outcome));
        }
        let mut steps =
            vec![working::Step::new("notation", &format!("Consider #. {HOW_TO_WIN}"), &[&self.formula])];
        self.play(&mut steps, budget)?;
        let outcome = self.term.value(budget)?.outcome();
        let claim = Formula::new(&format!("outcome(#) == {outcome}"), &[&self.formula]);
        steps.push(working::Step::new("conclusion", &format!("So {}: !.", outcome.meaning()), &[&claim]));
        Strategy::of(&self.term, steps.into(), budget).map(Explanation::Outcome)
    }

    /// How this game stands to `other`, by playing their difference as it is written; and whether the statement with
    /// `sign` between them is true.
    pub fn against(&self, other: &Subject, sign: Option<Comparison>, budget: &Budget) -> Result<Explanation> {
        match sign {
            Some(Comparison::FarBelow) => return self.far_below(other, budget),
            Some(Comparison::FarAbove) => return other.far_below(self, budget),
            _ => {}
        }
        let games = [self.term.value(budget)?, other.term.value(budget)?];
        let difference = self.less(other);
        let lead = format!("To compare # with #, play their difference, #. {HOW_TO_WIN}");
        let mut steps = vec![working::Step::new(
            "comparison",
            &lead,
            &[&self.formula, &other.formula, &difference.formula],
        )];
        difference.play(&mut steps, budget)?;
        let relation = games[0].try_compare(games[1], budget)?;
        let gloss = if relation == Relation::Confused { ": they are confused" } else { "" };
        let verdict =
            sign.map_or(String::new(), |sign| format!(" The statement is {}.", sign.accepts(relation)));
        let sentence = format!("So {}, and !{gloss}.{verdict}", relation.outcome().meaning());
        steps.push(working::Step::new(
            "conclusion",
            &sentence,
            &[&Formula::related(&self.formula, relation, &other.formula)],
        ));
        let played = if games[1] == Game::ZERO { &self.term } else { &difference.term };
        Ok(Explanation::Comparison {
            games,
            relation,
            difference: Strategy::of(played, steps.into(), budget)?,
        })
    }

    fn far_below(&self, other: &Subject, budget: &Budget) -> Result<Explanation> {
        let argument = self.term.argue_far_below(&other.term, budget)?;
        Ok(Explanation::FarBelow {
            games: [self.term.value(budget)?, other.term.value(budget)?],
            working: self.far_below_steps(other, &argument, budget)?.into(),
            verdict: argument.into(),
        })
    }

    /// The steps of a lone position that has a theory of its own, after one that names it.
    fn own_working(&self, topic: Topic, budget: &Budget) -> Result<Option<Working>> {
        let Some(position) = self.term.as_position() else { return Ok(None) };
        let g = self.formula.named("G");
        let naming = working::Step::new("notation", "Let #.", &[&Formula::equal(&g, &self.formula)]);
        let own = position.working(topic, &g, budget)?;
        Ok(own.map(|steps| Vec::from_iter([naming].into_iter().chain(steps)).into()))
    }
}

const HOW_TO_WIN: &str = "A move wins if it leaves a game that equals 0, or one that favours the mover.";
