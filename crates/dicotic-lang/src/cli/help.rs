//! Help on the functions, from the registry.

use dicotic_tool::{Answer, Console};

use crate::{Function, Session};

/// Describes the function `name`, or lists them all.
pub(super) fn show(session: &Session, name: Option<&str>, console: &mut Console) {
    console.answer(name.unwrap_or_default(), |_| {
        Ok(Answer::new(
            "help",
            name.map(|name| session.named(name)).transpose()?.map_or_else(|| list(session), describe),
        ))
    });
}

fn describe(function: &Function) -> String {
    let example = match function.example() {
        ("", _) => String::new(),
        (example, answer) => format!("\n\n  > {example}\n  {answer}"),
    };
    let aliases = match function.aliases() {
        [] => String::new(),
        names => format!(" Also called {}.", names.join(" or ")),
    };
    format!("{}\n  {}{aliases}{example}", function.signature(), function.summary())
}

fn list(session: &Session) -> String {
    let area = |functions: &[&Function]| {
        let line = |function: &&Function| format!("\n  {:<28} {}", function.signature(), function.summary());
        format!("{}{}", functions[0].area(), functions.iter().map(line).collect::<String>())
    };
    let functions: Vec<&Function> = session.functions().collect();
    functions.chunk_by(|a, b| a.area() == b.area()).map(area).collect::<Vec<_>>().join("\n\n")
}
