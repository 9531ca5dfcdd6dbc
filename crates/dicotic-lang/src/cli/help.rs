//! Help on the functions, from the registry.

use dicotic_base::{Error, Result};
use dicotic_tool::{Answer, Console};

use crate::registry::suggest;
use crate::{Function, Session, Verb};

/// The most related functions that are named under a description.
const SEE_ALSO: usize = 8;

/// Describes the function that is called `topic` and lists those whose help has its words, or lists them all.
pub(super) fn show(session: &Session, topic: Option<&str>, console: &mut Console) {
    console.answer(topic.unwrap_or_default(), |_| {
        Ok(Answer::new(
            "help",
            topic.map_or_else(|| Ok(list(session.functions())), |topic| about(session, topic))?,
        ))
    });
}

fn about(session: &Session, topic: &str) -> Result<String> {
    let plain = |text: &str| text.to_lowercase().replace('è', "e").replace('_', " ");
    let words = plain(topic);
    let mentions = |function: &&Function| {
        let help = plain(
            &function.names().chain([function.summary(), function.area()]).collect::<Vec<_>>().join(" "),
        );
        words.split_whitespace().all(|word| help.contains(word))
    };
    let named = session.function(&topic.replace(' ', "_"));
    let is_other = |function: &&Function| named.is_none_or(|named| named.name() != function.name());
    let others: Vec<&Function> = session.functions().filter(mentions).filter(is_other).collect();
    match named {
        Some(function) if others.is_empty() => Ok(describe(function)),
        Some(function) => {
            let names: Vec<&str> = others.iter().map(|other| other.name()).take(SEE_ALSO).collect();
            Ok(format!("{}\n\n  See also {}.", describe(function), names.join(", ")))
        }
        None if others.is_empty() => {
            session.ruleset(topic).map_or(Ok(()), |game| game.about().allow(Verb::Evaluate))?;
            Err(suggest(
                Error::domain(format!("unknown function {topic}")),
                topic,
                session.functions().map(Function::name),
            ))
        }
        None => Ok(list(others.into_iter())),
    }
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

fn list<'a>(functions: impl Iterator<Item = &'a Function>) -> String {
    let area = |functions: &[&Function]| {
        let line = |function: &&Function| format!("\n  {:<28} {}", function.signature(), function.summary());
        format!("{}{}", functions[0].area(), functions.iter().map(line).collect::<String>())
    };
    let functions: Vec<&Function> = functions.collect();
    functions.chunk_by(|a, b| a.area() == b.area()).map(area).collect::<Vec<_>>().join("\n\n")
}
