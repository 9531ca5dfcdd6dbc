//! Loopy games from the notation: `pass` leads back to its own braces, and a label to the braces that bear it.

use std::str::FromStr;

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_notation::{Expr, ExprKind, Operator};
use dicotic_partizan::Term;
use rustc_hash::FxHashMap;

use crate::{Graph, Loopy, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    /// One pair of braces.
    Own(usize),
    /// A vertex of an option that was read by itself.
    Foreign(usize, Vertex),
}

fn sides(expr: &Expr) -> Option<[&[Expr]; 2]> {
    match &expr.kind {
        ExprKind::Braces { left, right } => Some([left, right]),
        ExprKind::Impartial(options) => Some([options, options]),
        ExprKind::Labelled(_, braces) => sides(braces),
        _ => None,
    }
}

fn name(expr: &Expr) -> Option<&str> {
    if let ExprKind::Name(name) = &expr.kind { Some(name) } else { None }
}

/// The braces that share labels, outermost first, and those that each label names. With no label of
/// their own, the outermost share none.
fn nest(outermost: &Expr) -> Result<(Vec<&Expr>, FxHashMap<&str, usize>)> {
    let (mut all, mut labels) = (vec![outermost], FxHashMap::default());
    let mut next = 0;
    while let Some(&expr) = all.get(next) {
        let mut braces = expr;
        if let ExprKind::Labelled(label, inner) = &expr.kind {
            if labels.insert(&**label, next).is_some() || label == "pass" {
                return Err(Error::syntax(format!("{label} already names a position")).at(expr.span.clone()));
            }
            braces = inner;
        }
        all.extend(
            braces.children().into_iter().filter(|option| !labels.is_empty() && sides(option).is_some()),
        );
        next += 1;
    }
    Ok((all, labels))
}

fn mention<'a>(expr: &'a Expr, labels: &FxHashMap<&str, usize>) -> Option<&'a Expr> {
    if name(expr).is_some_and(|name| labels.contains_key(name)) {
        return Some(expr);
    }
    expr.children().into_iter().find_map(|child| deep(|| mention(child, labels)))
}

impl Loopy {
    /// Whether the expression is braces that have a label, or `pass` as an option.
    pub fn is_cycle(expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Labelled(..))
            || sides(expr).iter().flatten().copied().flatten().any(|option| name(option) == Some("pass"))
    }

    /// Reads braces, with `other` for any option that stands by itself. If the braces have a label, it
    /// and those of the braces nested in them can be used anywhere within.
    pub fn read_braces<'a>(
        expr: &'a Expr,
        other: impl FnMut(&'a Expr) -> Result<Loopy>,
        budget: &Budget,
    ) -> Result<Loopy> {
        let (cycles, parts) = Cycles::read(expr, budget)?;
        cycles.around(&parts.into_iter().map(other).collect::<Result<Vec<_>>>()?, budget)
    }
}

/// Braces whose options lead back to each other, with a gap for each option that stands by itself.
#[derive(Clone, Debug)]
pub struct Cycles(Vec<[Vec<Place>; 2]>);

impl Cycles {
    /// The braces as [`Loopy::read_braces`] reads them, and the options that belong in the gaps.
    pub fn read<'a>(expr: &'a Expr, budget: &Budget) -> Result<(Cycles, Vec<&'a Expr>)> {
        let (all, labels) = nest(expr)?;
        let numbers: FxHashMap<*const Expr, usize> =
            all.iter().map(|&braces| std::ptr::from_ref(braces)).zip(0..).collect();
        let (mut options, mut parts, mut uses_labels) =
            (vec![[Vec::new(), Vec::new()]; all.len()], Vec::new(), false);
        for (own, &braces) in all.iter().enumerate() {
            let sides =
                sides(braces).ok_or_else(|| Error::domain("expected braces").at(braces.span.clone()))?;
            for (side, option) in (0..2).flat_map(|side| sides[side].iter().map(move |option| (side, option)))
            {
                budget.check()?;
                let labelled = name(option).and_then(|name| labels.get(name));
                uses_labels |= labelled.is_some();
                options[own][side].push(match labelled.or(numbers.get(&std::ptr::from_ref(option))) {
                    Some(&number) => Place::Own(number),
                    None if name(option) == Some("pass") => Place::Own(own),
                    None if let Some(label) = mention(option, &labels) => {
                        return Err(
                            Error::domain("a label can only be a whole option").at(label.span.clone())
                        );
                    }
                    None => {
                        parts.push(option);
                        Place::Foreign(parts.len() - 1, 0)
                    }
                });
            }
        }
        if let (ExprKind::Labelled(label, _), false) = (&expr.kind, uses_labels) {
            let error = Error::syntax(format!(
                "{label} stands before braces as a label, but no option leads back to it"
            ));
            return Err(error
                .with_help("a function takes parentheses, and a sum needs +")
                .at(expr.span.clone()));
        }
        Ok((Cycles(options), parts))
    }

    /// The game with these in the gaps. It panics if there are too few.
    pub fn around(&self, parts: &[Loopy], budget: &Budget) -> Result<Loopy> {
        Loopy::combine(parts, budget, |parts| {
            Graph::build(Place::Own(0), budget, |place, player: Player| match *place {
                Place::Own(number) => self.0[number][player as usize].clone(),
                Place::Foreign(part, vertex) => parts[part]
                    .options(vertex, player)
                    .iter()
                    .map(|&option| Place::Foreign(part, option))
                    .collect(),
            })
        })
    }
}

fn read(expr: &Expr, budget: &Budget) -> Result<Loopy> {
    let part = |expr| deep(|| read(expr, budget));
    let short = |term: Term| Loopy::of_game(term.value(budget)?, budget);
    let loopy = || match &expr.kind {
        _ if sides(expr).is_some() => Loopy::read_braces(expr, part, budget),
        ExprKind::Name(name) if let Some(named) = Loopy::named(name) => Ok(named),
        ExprKind::Negative(game) => Ok(part(game)?.negative()),
        ExprKind::Binary(Operator::Add, g, h) => part(g)?.try_add(&part(h)?, budget),
        ExprKind::Binary(Operator::Subtract, g, h) => part(g)?.try_add(&part(h)?.negative(), budget),
        ExprKind::Binary(Operator::Sides, g, h) => part(g)?.with_offside(&part(h)?, budget),
        ExprKind::Call { name, arguments, .. } if let [only] = &arguments[..] => {
            match &*name.to_lowercase() {
                "canonical" => part(only),
                "tiny" => part(only)?.tiny(budget),
                "miny" => Ok(part(only)?.tiny(budget)?.negative()),
                "upsum" => part(only)?.upsum(budget),
                "uppow" if part(only)?.to_game(budget)?.is_none() => part(only)?.uppow(budget),
                _ => short(Term::read(expr, budget)?),
            }
        }
        _ => short(Term::read(expr, budget)?),
    };
    loopy().map_err(|error| error.at(expr.span.clone()))
}

/// Reads what [`Loopy::to_text`] writes: braces, labels, the named games, sums and `&`.
impl FromStr for Loopy {
    type Err = Error;
    fn from_str(text: &str) -> Result<Loopy> {
        read(&dicotic_notation::parse(text)?.expr, &Budget::new())
    }
}
