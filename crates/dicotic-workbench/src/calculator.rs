//! The answers about one expression.

use dicotic_base::{Answer, Budget, Error, Result};
use dicotic_lang::{Evaluated, Function, Session, Transcript, Type};
use dicotic_notation::{Expr, ExprKind, Note, Style, parse};
use dicotic_partizan::draw_thermographs;

/// The most rows and columns of a table.
const TABLE: [usize; 2] = [500, 40];
/// The most games of a list whose thermographs are drawn together.
const DRAWN: usize = 8;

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
        .with("svg", drawing.map(|drawing| drawing.to_svg()))
        .with("rows", rows(&value, budget)?))
}

/// The text of each entry, if the value is a list of lists of one length, with two or more each way.
fn rows(value: &Evaluated, budget: &Budget) -> Result<Option<Vec<Vec<String>>>> {
    let items = |list: &Evaluated, most: usize| {
        Some(Vec::from_iter(list.items()?.take(most + 1))).filter(|items| (2..=most).contains(&items.len()))
    };
    let rows: Option<Vec<_>> =
        items(value, TABLE[0]).and_then(|rows| rows.iter().map(|row| items(row, TABLE[1])).collect());
    let text = |entry: &Evaluated| match entry.as_str() {
        Some(text) => Ok(text.to_owned()),
        None => entry.to_text(Style::Unicode, budget),
    };
    rows.filter(|rows| rows.iter().all(|row| row.len() == rows[0].len()))
        .map(|rows| rows.iter().map(|row| row.iter().map(text).collect()).collect())
        .transpose()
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
