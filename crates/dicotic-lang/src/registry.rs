//! The registry. A function is declared once, and calls, help and completion all come from that.

use dicotic_base::{Error, Result};

use crate::call::Call;
use crate::functions::{AREAS, loopy};
use crate::value::Value;

/// A function of the language.
pub struct Function {
    /// The name, then the parameters in parentheses. One that may be left out ends in `?`.
    pub(crate) signature: &'static str,
    /// Other names, mostly CGSuite's.
    pub(crate) aliases: &'static [&'static str],
    pub(crate) summary: &'static str,
    /// An expression and its answer. A test evaluates each.
    pub(crate) example: (&'static str, &'static str),
    pub(crate) body: fn(&Call) -> Result<Value>,
}

/// The letters that count in a name: case and underscores do not.
fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| c != '_').map(|c| c.to_ascii_lowercase())
}

impl Function {
    /// Every function, area by area.
    pub fn all() -> impl Iterator<Item = &'static Function> {
        AREAS.iter().flat_map(|(_, functions)| *functions)
    }

    /// The title of the part of the theory that it belongs to.
    pub fn area(&self) -> &'static str {
        AREAS
            .iter()
            .find(|(_, functions)| functions.iter().any(|function| function.signature == self.signature))
            .map_or("", |area| area.0)
    }

    /// Its other names.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    /// The function called `name`, ignoring case and underscores.
    pub fn find(name: &str) -> Option<&'static Function> {
        let matches = |known: &str| folded(known).eq(folded(name));
        Function::all()
            .find(|function| matches(function.name()) || function.aliases.iter().any(|alias| matches(alias)))
    }

    /// The function called `name`, or an error that suggests the nearest.
    pub(crate) fn named(name: &str) -> Result<&'static Function> {
        Function::find(name).ok_or_else(|| {
            suggest(
                Error::domain(format!("unknown function {name}")),
                name,
                Function::all().map(Function::name),
            )
        })
    }

    /// The name, such as `left_stop`.
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// The name with its parameters, such as `left_stop(G)`. One that may be left out ends in `?`.
    pub fn signature(&self) -> &'static str {
        self.signature
    }

    /// What the function gives, in a sentence or two.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// An expression that uses the function, and its answer.
    pub fn example(&self) -> (&'static str, &'static str) {
        self.example
    }

    /// Whether the first argument is a list of generators, which may be written `{5,7}`.
    pub(crate) fn takes_generators(&self) -> bool {
        self.signature.contains("(generators")
    }

    pub(crate) fn check_arity(&self, given: usize) -> Result<()> {
        let most = self.signature.split(',').count();
        let least = most - self.signature.matches('?').count();
        if (least..=most).contains(&given) {
            return Ok(());
        }
        let wanted = if least == most { most.to_string() } else { format!("{least} or {most}") };
        let plural = if most == 1 { "" } else { "s" };
        Err(Error::domain(format!("{} takes {wanted} argument{plural}, not {given}", self.signature))
            .with_help(format!("for example, {}", self.example.0)))
    }

    pub(crate) fn apply(&self, call: &Call) -> Result<Value> {
        loopy::extension(self.name(), call)?.map_or_else(|| (self.body)(call), Ok)
    }
}

/// Adds to `error` the one of `known` that `name` is likeliest to be a slip for, if any is near.
pub(crate) fn suggest<'a>(error: Error, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let typed: String = folded(name).take(64).collect();
    let likeness = |known: &str| strsim::jaro_winkler(&typed, &folded(known).collect::<String>());
    let nearest =
        known.map(|known| (likeness(known), known)).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)));
    match nearest {
        Some((likeness, known)) if likeness > 0.75 => error.with_help(format!("did you mean {known}?")),
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use dicotic_base::Budget;

    use super::*;
    use crate::Session;

    #[test]
    fn every_example_gives_its_answer() {
        for function in Function::all() {
            let budget = Budget::new();
            let answer = Session::new().evaluate(function.example.0, &budget, &mut Vec::new());
            let text = answer.and_then(|answer| answer.to_text(Default::default(), &budget));
            assert_eq!(text.as_deref(), Ok(function.example.1), "{}", function.example.0);
        }
    }

    #[test]
    fn no_name_hides_another() {
        for function in Function::all() {
            for name in function.aliases.iter().chain([&function.name()]) {
                assert_eq!(Function::find(name).map(Function::signature), Some(function.signature));
            }
        }
    }
}
