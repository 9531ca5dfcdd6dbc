//! `run`: a script.

use std::path::{Path, PathBuf};

use clap::Args;
use dicotic_base::{Error, Result, Span};
use dicotic_notation::{Expr, ExprKind, Note, parse, parse_script};
use dicotic_tool::{Answer, Console, read_text};

use crate::evaluator::{Origin, Program};
use crate::{Session, session};

#[derive(Args, Debug)]
pub struct Options {
    /// The script, or - for standard input
    file: PathBuf,
    /// Variables for it, such as n=7 or 'G={2|0}'
    #[arg(value_name = "NAME=VALUE")]
    variables: Vec<String>,
}

struct Script {
    name: String,
    text: String,
    origin: Origin,
}

/// Whether a statement is there for what it does, and has no value to print.
fn is_silent(statement: &Expr) -> bool {
    match &statement.kind {
        ExprKind::Assign(..) | ExprKind::Define(..) | ExprKind::For(..) | ExprKind::While(..) => true,
        ExprKind::Call { name, .. } => name.eq_ignore_ascii_case("print"),
        ExprKind::Block(statements) => statements.last().is_none_or(is_silent),
        ExprKind::If(branches, last) => branches
            .iter()
            .map(|(_, branch)| branch)
            .chain(last.as_deref())
            .all(|branch| dicotic_base::deep(|| is_silent(branch))),
        _ => false,
    }
}

impl Script {
    fn read(path: &Path, console: &mut Console) -> Option<Script> {
        let text =
            console.attempt(|job| read_text(path, &job.budget)).map_err(|error| console.fail(error)).ok()?;
        let name =
            if path.as_os_str() == "-" { "standard input".to_owned() } else { path.display().to_string() };
        Some(Script { name, text: text.replace("\r\n", "\n").replace('\r', "\n"), origin: Origin::fresh() })
    }

    /// Gives each statement its notes, until one fails. Says whether none did.
    fn each_statement(
        &self,
        console: &mut Console,
        mut perform: impl FnMut(&Expr, Vec<Note>, &mut Console) -> Result<()>,
    ) -> bool {
        let parsed = console.attempt(|job| parse_script(&self.text, &job.budget));
        let Ok(parsed) = parsed.map_err(|error| self.report(error, 0..0, console)) else { return false };
        let mut notes = parsed.notes.clone();
        parsed.expr.children().into_iter().all(|statement| {
            let own = notes.extract_if(.., |note| note.span.start <= statement.span.end + 1).collect();
            let result = perform(statement, own, console);
            result.map_err(|error| self.report(error, statement.span.clone(), console)).is_ok()
                && !console.is_interrupted()
        })
    }

    fn remark(&self, statement: &Expr, notes: &[Note], console: &mut Console) {
        for note in notes {
            console.remark(&format!("note: {}: {}", self.origin_of(statement), note.message));
        }
    }

    /// The number of the line in which a place lies, and the bytes of that line.
    fn line(&self, at: usize) -> (usize, Span) {
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[at..].find('\n').map_or(self.text.len(), |length| at + length);
        (1 + self.text[..start].matches('\n').count(), start..end)
    }

    /// The file and the line of a statement.
    fn origin_of(&self, statement: &Expr) -> String {
        format!("{}, line {}", self.name, self.line(statement.span.start).0)
    }

    fn report(&self, error: Error, otherwise: Span, console: &mut Console) {
        let span = error.span().unwrap_or(otherwise);
        let (number, line) = self.line(span.start);
        let column = 1 + self.text[line.start..span.start].chars().count();
        let in_line = span.start - line.start..span.end.min(line.end) - line.start;
        let error =
            error.unplaced().within(format!("{}, line {number}, column {column}", self.name)).at(in_line);
        console.answer_anyway(&self.text[line], |_| Err(error));
    }

    fn perform(
        &self,
        statement: &Expr,
        mut notes: Vec<Note>,
        session: &mut Session,
        console: &mut Console,
    ) -> Result<()> {
        let answer = console.attempt(|job| {
            let transcript = super::print_for(job, session);
            let program = Program::new(statement, self.origin, session, &job.budget)?;
            session.perform(&program, &job.budget, &mut notes, |value, notes| {
                let printed = transcript.take();
                let answer = match is_silent(statement) {
                    true if printed.is_empty() => return Ok(None),
                    true => Answer::new("none", "none"),
                    false => {
                        super::answer(&session::answer(value, program.span(), &job.budget, notes)?, job)?
                    }
                };
                Ok(Some(super::with_lines(answer, printed)))
            })
        });
        let Ok(Some(answer)) = answer else {
            self.remark(statement, &notes, console);
            return answer.map(drop);
        };
        let origin = (!notes.is_empty()).then(|| self.origin_of(statement));
        console.answer_from(origin.as_deref(), &self.text[statement.span.clone()], |job| {
            job.notes = notes;
            Ok(answer)
        });
        Ok(())
    }
}

impl Options {
    pub(super) fn run(self, mut session: Session, console: &mut Console) {
        for text in &self.variables {
            let assigned = console.attempt(|job| match parse(text)?.target {
                Some(_) => session
                    .execute(text, &job.budget, &mut job.notes)
                    .map(|()| std::mem::take(&mut job.notes)),
                None => Err(Error::syntax("expected a name, an equals sign and a value, as in n=7")),
            });
            match assigned {
                Ok(notes) => notes.iter().for_each(|note| console.remark(&format!("note: {}", note.message))),
                Err(error) => return console.answer(text, |_| Err(error)),
            }
        }
        if let Some(script) = Script::read(&self.file, console) {
            script.each_statement(console, |statement, notes, console| {
                script.perform(statement, notes, &mut session, console)
            });
        }
    }
}

/// Runs a script for what it defines, and says whether it came to the end. No value is found or shown.
pub(super) fn load(path: &Path, session: &mut Session, console: &mut Console) -> bool {
    let Some(script) = Script::read(path, console) else { return false };
    super::print_aside(session);
    session.script = Some(script.text.as_str().into());
    script.each_statement(console, |statement, mut notes, console| {
        let result = console.attempt(|job| {
            let program = Program::new(statement, script.origin, session, &job.budget)?;
            session.perform(&program, &job.budget, &mut notes, |_, _| Ok(()))
        });
        script.remark(statement, &notes, console);
        result
    })
}
