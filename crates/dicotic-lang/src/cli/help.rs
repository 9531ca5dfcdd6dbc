//! Help on the functions, from the registry.

use dicotic_tool::{Answer, Console};

use crate::Function;
use crate::functions::AREAS;

/// Describes the function `name`, or lists them all.
pub(super) fn show(name: Option<&str>, console: &mut Console) {
    console.answer(name.unwrap_or_default(), |_| {
        Ok(Answer::new("help", name.map(Function::named).transpose()?.map_or_else(list, describe)))
    });
}

fn describe(function: &Function) -> String {
    let (example, answer) = function.example();
    let aliases = match function.aliases {
        [] => String::new(),
        names => format!(" Also called {}.", names.join(" or ")),
    };
    format!("{}\n  {}{aliases}\n\n  > {example}\n  {answer}", function.signature(), function.summary())
}

fn list() -> String {
    let area = |(title, functions): &(&str, &[Function])| {
        let lines = functions
            .iter()
            .map(|function| format!("\n  {:<28} {}", function.signature(), function.summary()));
        format!("{title}{}", lines.collect::<String>())
    };
    AREAS.iter().map(area).collect::<Vec<_>>().join("\n\n")
}
