//! Expressions. A host keeps no variables: a question brings the lines before it.

use std::collections::{BTreeSet, HashMap};

use dicotic_base::{Answer, Budget, Error, Result};
use dicotic_lang::{Evaluated, Function, Session, Transcript, Type};
use dicotic_notation::{Expr, ExprKind, Note, Parsed, Style, parse};
use dicotic_partizan::draw_thermographs;

use crate::question::Expression;

const REMEMBERED: usize = 256;
/// The most games of a list whose thermographs are drawn together.
const DRAWN: usize = 8;

/// The sessions after recent lines, each keyed by the lines that led to it.
#[derive(Debug, Default)]
pub(crate) struct Notebook(HashMap<Vec<String>, Session>);

/// The lines of the context on which the input depends, in order.
fn needed(asked: &Expression) -> Vec<&str> {
    let owned = |names: BTreeSet<&str>| names.into_iter().map(str::to_owned).collect::<BTreeSet<_>>();
    let uses = |line: &Parsed| owned(&line.reads() | &line.calls());
    let asked_for = parse(&asked.input).as_ref().map(uses).unwrap_or_default();
    let lines: Vec<_> =
        asked.context.iter().filter_map(|text| Some((text.as_str(), parse(text).ok()?))).collect();
    // A function reads its names when it is called, so every line that assigns one of those may count.
    let mut read_later = BTreeSet::new();
    loop {
        let (mut wanted, mut found, known) = (asked_for.clone(), Vec::new(), read_later.len());
        for (text, line) in lines.iter().rev() {
            if line.assigns().any(|name| wanted.contains(name) || read_later.contains(name)) {
                // Statements may leave a name as it was, or only add a case to a function.
                wanted.retain(|name| {
                    name != "_" && line.target.as_ref().is_none_or(|(target, _)| name != target)
                });
                wanted.extend(uses(line));
                read_later.extend(line.reads_later());
                found.push(*text);
            }
        }
        if read_later.len() == known {
            found.reverse();
            return found;
        }
    }
}

impl Notebook {
    /// A session with the variables that the input reads.
    pub(crate) fn session(
        &mut self,
        empty: &Session,
        asked: &Expression,
        budget: &Budget,
    ) -> Result<Session> {
        if self.0.len() > REMEMBERED {
            self.0.clear();
        }
        let mut session = empty.clone();
        let mut key = Vec::new();
        Transcript::default().attach(&mut session);
        for text in needed(asked) {
            key.push(text.to_owned());
            if let Some(known) = self.0.get(&key) {
                session = known.clone();
                continue;
            }
            session
                .execute(text, budget, &mut Vec::new())
                .map_err(|error| error.unplaced().within("in an earlier line"))?;
            if key.len() <= REMEMBERED {
                self.0.insert(key.clone(), session.clone());
            }
        }
        Ok(session)
    }
}

/// The value of the input, and the lines that it printed if there are any.
fn evaluate(
    mut session: Session,
    input: &str,
    budget: &Budget,
    notes: &mut Vec<Note>,
) -> Result<(Evaluated, Answer)> {
    let transcript = Transcript::default();
    transcript.attach(&mut session);
    let value = session.evaluate(input, budget, notes)?;
    let answer = value.to_answer(Style::Ascii, true, budget)?;
    let lines = transcript.take();
    Ok((value, if lines.is_empty() { answer } else { answer.with("printed", lines) }))
}

pub(crate) fn eval(session: Session, input: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Answer> {
    evaluate(session, input, budget, notes).map(|(_, answer)| answer)
}

pub(crate) fn show(session: Session, input: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Answer> {
    let (value, answer) = evaluate(session, input, budget, notes)?;
    let drawing = value.drawing(budget).ok().flatten();
    Ok(answer
        .with("unicode", value.to_text(Style::Unicode, budget)?)
        .with("latex", value.to_text(Style::Latex, budget)?)
        .with("svg", drawing.map(|drawing| drawing.to_svg())))
}

pub(crate) fn explain(session: &Session, input: &str, budget: &Budget) -> Result<Answer> {
    let explanation = session.explain(input, budget)?;
    let answer = explanation.working().to_answer(Style::Unicode, true, budget)?;
    Ok(answer.with("latex", explanation.to_text(Style::Latex, budget)?))
}

/// The figure as SVG, and as TikZ.
pub(crate) fn draw(session: &Session, input: &str, budget: &Budget, notes: &mut Vec<Note>) -> Result<Answer> {
    let drawing = session.draw(input, budget, notes)?;
    Ok(Answer::new("svg", drawing.to_svg()).with("tikz", drawing.to_tikz()).with("title", drawing.title()))
}

/// Whether a function measures games, rather than making one.
fn is_measure(function: &Function) -> bool {
    function.overloads().iter().any(|overload| {
        matches!(overload.parameters[..], [(_, Type::Game | Type::Operand), ..])
            && matches!(overload.returns, Type::Fraction | Type::Outcome | Type::Relation | Type::Thermograph)
    })
}

/// Of the game, or of the games that the expression asks about.
pub(crate) fn thermograph(session: &Session, input: &str, budget: &Budget) -> Result<Answer> {
    let expr = parse(input)?.expr;
    let read = |text: &str| session.read(text, budget, &mut Vec::new());
    let part = |expr: &Expr| read(input.get(expr.span.clone())?).ok();
    let values: Vec<Evaluated> = match (&expr.kind, called(session, &expr)) {
        (ExprKind::Compare(_, g, h), _) => [g, h].into_iter().filter_map(|side| part(side)).collect(),
        (_, Some((function, arguments))) if is_measure(function) => {
            arguments.iter().filter_map(part).collect()
        }
        _ => read(input).map(|value| {
            value.items().map_or_else(|| vec![value.clone()], |items| items.take(DRAWN).collect())
        })?,
    };
    let games = values.iter().filter(|value| value.kind() == "game").map(|value| value.to_game(budget));
    let games = games.collect::<Result<Vec<_>>>()?;
    if games.is_empty() {
        return Err(Error::domain("only a short game has a thermograph, and there is none here"));
    }
    Ok(Answer::new("svg", draw_thermographs(&games, budget)?.to_svg()))
}

fn called<'a, 'e>(session: &'a Session, expr: &'e Expr) -> Option<(&'a Function, &'e [Expr])> {
    let ExprKind::Call { name, arguments, .. } = &expr.kind else { return None };
    Some((session.function(name)?, arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_that_are_read_are_run() {
        let run = |input: &str, context: &[&str]| {
            let asked = Expression {
                input: input.into(),
                context: context.iter().map(|&line| line.into()).collect(),
            };
            needed(&asked).into_iter().map(str::to_owned).collect::<Vec<_>>()
        };
        assert!(run("temperature({4|1})", &["t = temprature({4|1})"]).is_empty());
        assert_eq!(run("G + H", &["G = slow(1)", "G = 1", "H = G + K", "K = 2"]), ["G = 1", "H = G + K"]);
        assert_eq!(run("$G_{1} + _$", &["G_1 = 1", "2", "3", "{3|"]), ["G_1 = 1", "3"]);
        assert_eq!(run("let G = 1 in G + a{a|H}", &["G = 2", "a = 3", "H = 4"]), ["H = 4"]);
        let lines = ["a = 1", "f(0) := 0", "f(n) := n + a", "n = 2", "a = 10", "b = 3"];
        assert_eq!(run("f(1)", &lines), [lines[0], lines[1], lines[2], lines[4]]);
        assert_eq!(run("t", &["t = 0", "k = 1", "for k in [1..3] do t = t + k end"]).len(), 2);
    }
}
