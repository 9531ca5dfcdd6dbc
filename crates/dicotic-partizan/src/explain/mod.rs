//! Answers with their reasons: how a form simplifies, and how a game is won.

mod prose;
mod simplification;
mod strategy;

use dicotic_base::{Budget, Relation, Result};
use dicotic_notation::{Comparison, Expr, ExprKind};
use serde::Serialize;
pub use simplification::{Contrast, Reason, Simplification, Step};
pub use strategy::{Move, Opening, Strategy};

use crate::{Game, Term, Verdict};

/// Why an answer is what it is. It can be written as prose, and serialised.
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
    },
}

impl Explanation {
    /// The steps that take the literal form of `term` to its canonical form.
    pub fn of_form(term: &Term, budget: &Budget) -> Result<Explanation> {
        let (parts, colons) = simplification::inside(term, budget)?;
        Ok(Explanation::Form { parts, whole: Simplification::of(term, budget)?, colons })
    }

    /// The winning first moves in `term`, or a winning reply to every first move.
    pub fn of_outcome(term: &Term, budget: &Budget) -> Result<Explanation> {
        Strategy::of(term, budget).map(Explanation::Outcome)
    }

    /// The same for G − H, which shows how G stands to H.
    pub fn of_comparison(g: &Term, h: &Term, budget: &Budget) -> Result<Explanation> {
        let games = [g.value(budget)?, h.value(budget)?];
        let difference =
            Strategy::of(&if games[1] == Game::ZERO { g.clone() } else { g.clone() - h.clone() }, budget)?;
        Ok(Explanation::Comparison { games, relation: difference.outcome.into(), difference })
    }

    /// Explains whatever `expr` asks: a comparison, an outcome, or else a form. `read` gives the
    /// games in it their meaning.
    pub fn of_expression<'a>(
        expr: &'a Expr,
        mut read: impl FnMut(&'a Expr) -> Result<Term>,
        budget: &Budget,
    ) -> Result<Explanation> {
        match &expr.kind {
            ExprKind::Compare(sign @ (Comparison::FarBelow | Comparison::FarAbove), g, h) => {
                let (g, h) =
                    if *sign == Comparison::FarBelow { (read(g)?, read(h)?) } else { (read(h)?, read(g)?) };
                Ok(Explanation::FarBelow {
                    games: [g.value(budget)?, h.value(budget)?],
                    verdict: g.far_below(&h, budget)?,
                })
            }
            ExprKind::Compare(_, g, h) => Explanation::of_comparison(&read(g)?, &read(h)?, budget),
            ExprKind::Call { name, name_span, arguments } => {
                match (name.to_lowercase().replace('_', "").as_str(), &arguments[..]) {
                    ("compare", [g, h]) => Explanation::of_comparison(&read(g)?, &read(h)?, budget),
                    ("outcome" | "outcomeclass", [g]) => Explanation::of_outcome(&read(g)?, budget),
                    // The parser spells a literal such as `1*` as a call that fills its whole place.
                    ("canonical" | "canonicalform", [g])
                        if name_span.end < expr.span.end || name_span.start > g.span.start =>
                    {
                        Explanation::of_form(&read(g)?, budget)
                    }
                    _ => Explanation::of_form(&read(expr)?, budget),
                }
            }
            _ => Explanation::of_form(&read(expr)?, budget),
        }
    }
}
