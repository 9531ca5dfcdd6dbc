//! The registry. A function is declared once, with typed parameters. Its arity, its conversions, its help and
//! the choice among its overloads all come from that.

mod call;
mod types;

use std::collections::HashMap;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, LazyLock, OnceLock};

pub use call::Call;
use dicotic_base::{Budget, Error, Result};
use dicotic_surreal::{ContinuedFraction, Rational};
pub(crate) use types::{List, Operand, Operands, Rest, Unbuilt, Unevaluated, parameters};
pub use types::{Parameter, Parameters, Returned, Type};

use crate::evaluator::Fold;
use crate::explain::Explainer;
use crate::functions::AREAS;
use crate::own_rules::OwnRules;
use crate::value::Value;

/// A function of the language.
///
/// ```
/// use dicotic_lang::{Budget, Function, Game, Session, Style};
///
/// let double = Function::new("double", "The sum of two copies of G.")
///     .takes(["G"], |call, game: Game| Ok(game.try_add(game, call.budget)?));
/// let (mut session, budget) = (Session::new(), Budget::new());
/// session.add_function(double)?;
/// assert_eq!(session.evaluate("double(^*)", &budget, &mut Vec::new())?.to_text(Style::Ascii, &budget)?, "^^");
/// # Ok::<(), dicotic_lang::Error>(())
/// ```
#[must_use]
pub struct Function {
    name: &'static str,
    area: &'static str,
    aliases: &'static [&'static str],
    summary: &'static str,
    example: (&'static str, &'static str),
    overloads: Vec<Overload>,
    signature: OnceLock<&'static str>,
    /// How it takes a comprehension element by element, if it can.
    folding: Option<Fold>,
    /// What it gives for a quadratic irrational, which is no value of the language.
    for_surds: Option<OfSurd>,
    is_counting: bool,
    /// If it gives the positions of a ruleset of the user's.
    rules: Option<Box<OwnRules>>,
    explainer: Option<Explainer>,
}

type OfSurd = fn(&ContinuedFraction, &Budget) -> Result<Rational>;

/// A function that is not the user's own.
#[derive(Clone, Debug)]
pub enum BuiltIn {
    Standard(&'static Function),
    Added(Arc<Function>),
}

impl std::ops::Deref for BuiltIn {
    type Target = Function;
    fn deref(&self) -> &Function {
        match self {
            BuiltIn::Standard(function) => function,
            BuiltIn::Added(function) => function,
        }
    }
}

// A function is never changed by a call.
impl UnwindSafe for Function {}
impl RefUnwindSafe for Function {}

type Body = dyn Fn(&Call) -> Result<Value> + Send + Sync;

/// One way to call a function.
#[non_exhaustive]
pub struct Overload {
    /// The name and the type of each.
    pub parameters: Vec<(&'static str, Type)>,
    /// The type of the answer.
    pub returns: Type,
    body: Box<Body>,
}

impl Overload {
    fn arity(&self) -> std::ops::RangeInclusive<usize> {
        if let [(_, Type::Rest)] = self.parameters[..] {
            return 0..=usize::MAX;
        }
        let required = self.parameters.iter().filter(|(_, wanted)| !matches!(wanted, Type::Optional(_)));
        required.count()..=self.parameters.len()
    }
}

struct Registry {
    functions: Vec<Function>,
    places: HashMap<String, usize>,
}

static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry { functions: Vec::new(), places: HashMap::new() };
    for (area, functions) in AREAS {
        for function in functions() {
            registry.places.extend(function.names().map(|name| (folded(name), registry.functions.len())));
            registry.functions.push(Function { area, ..function });
        }
    }
    registry
});

/// The letters that count in a name: case and underscores do not.
pub(crate) fn folded(name: &str) -> String {
    name.chars().filter(|&c| c != '_').map(|c| c.to_ascii_lowercase()).collect()
}

impl Function {
    /// A function that cannot be called until it [`takes`](Function::takes) something.
    #[inline(never)]
    pub fn new(name: &'static str, summary: &'static str) -> Function {
        let signature = OnceLock::new();
        Function {
            name,
            area: "Added",
            aliases: &[],
            summary,
            example: ("", ""),
            overloads: Vec::new(),
            signature,
            folding: None,
            for_surds: None,
            is_counting: false,
            rules: None,
            explainer: None,
        }
    }

    pub(crate) fn folds_as(self, fold: Fold) -> Function {
        Function { folding: Some(fold), ..self }
    }

    pub(crate) fn takes_surds(self, answer: OfSurd) -> Function {
        Function { for_surds: Some(answer), ..self }
    }

    pub(crate) fn playing_by(self, rules: OwnRules) -> Function {
        Function { rules: Some(Box::new(rules)), ..self }
    }

    pub(crate) fn rules(&self) -> Option<&OwnRules> {
        self.rules.as_deref()
    }

    pub(crate) fn explained_by(self, explainer: Explainer) -> Function {
        Function { explainer: Some(explainer), ..self }
    }

    pub(crate) fn explainer(&self) -> Option<Explainer> {
        self.explainer
    }

    /// Gives it other names.
    pub fn also_called(self, aliases: &'static [&'static str]) -> Function {
        Function { aliases, ..self }
    }

    /// Gives it an example for its help.
    pub fn for_example(self, expression: &'static str, answer: &'static str) -> Function {
        Function { example: (expression, answer), ..self }
    }

    /// Adds an overload. `body` takes one [`Parameter`] or a tuple of them, which have these `names`.
    ///
    /// A call goes to the first overload whose parameters have just the types of its arguments. Failing that,
    /// the arguments are converted for the last that takes so many.
    pub fn takes<P: Parameters<N>, R: Returned, const N: usize>(
        self,
        names: [&'static str; N],
        body: impl Fn(&Call, P) -> Result<R> + Send + Sync + 'static,
    ) -> Function {
        self.overloaded(
            &names,
            &P::TYPES,
            R::TYPE,
            Box::new(move |call| body(call, P::read(call)?)?.into_value(call)),
        )
    }

    #[inline(never)]
    fn overloaded(
        mut self,
        names: &[&'static str],
        types: &[Type],
        returns: Type,
        body: Box<Body>,
    ) -> Function {
        let parameters = names.iter().copied().zip(types.iter().copied()).collect();
        self.overloads.push(Overload { parameters, returns, body });
        self
    }

    /// Every built-in function, area by area.
    pub fn all() -> impl Iterator<Item = &'static Function> {
        BUILT_IN.functions.iter()
    }

    /// The built-in function called `name`, ignoring case and underscores, and GAP's ending `OfNumericalSemigroup`.
    pub fn find(name: &str) -> Option<&'static Function> {
        BUILT_IN
            .places
            .get(&folded(name.strip_suffix("OfNumericalSemigroup").unwrap_or(name)))
            .map(|&place| &BUILT_IN.functions[place])
    }

    /// The name, such as `left_stop`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its other names.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    /// The title of the part of the theory that it belongs to.
    pub fn area(&self) -> &'static str {
        self.area
    }

    /// What the function gives, in a sentence or two.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// An expression that uses the function, and its answer.
    pub fn example(&self) -> (&'static str, &'static str) {
        self.example
    }

    /// The ways to call it, in the order in which they are tried.
    pub fn overloads(&self) -> &[Overload] {
        &self.overloads
    }

    fn arity(&self) -> std::ops::RangeInclusive<usize> {
        let least = self.overloads.iter().map(|overload| *overload.arity().start()).min();
        let most = self.overloads.iter().map(|overload| overload.parameters.len()).max();
        least.unwrap_or(0)..=most.unwrap_or(0)
    }

    /// The name with its parameters, such as `left_stop(G)`. One that may be left out ends in `?`.
    pub fn signature(&self) -> &'static str {
        let arity = self.arity();
        let parameter = |place: usize| {
            let mut names: Vec<&str> = self
                .overloads
                .iter()
                .filter_map(|overload| Some(overload.parameters.get(place)?.0))
                .collect();
            names.dedup();
            let is_rest = matches!(self.overloads[..], [Overload { ref parameters, .. }] if parameters[place].1 == Type::Rest);
            names.join(" or ")
                + if is_rest {
                    "..."
                } else if place < *arity.start() {
                    ""
                } else {
                    "?"
                }
        };
        self.signature.get_or_init(|| {
            format!("{}({})", self.name, (0..*arity.end()).map(parameter).collect::<Vec<_>>().join(", "))
                .leak()
        })
    }

    pub(crate) fn folding(&self) -> Option<Fold> {
        self.folding
    }

    /// Whether it gives a list, which it may leave to a loop to make.
    pub(crate) fn gives_listing(&self) -> bool {
        self.overloads.iter().all(|overload| matches!(overload.returns, Type::List(_))) && !self.gathers(2)
    }

    /// Says that of a list it gives the length, so that the list need not be built.
    pub(crate) fn counting(self) -> Function {
        Function { is_counting: true, ..self }
    }

    pub(crate) fn is_counting(&self) -> bool {
        self.is_counting
    }

    pub(crate) fn for_surds(&self) -> Option<OfSurd> {
        self.for_surds
    }

    /// What an argument may be, at a place among so many.
    pub(crate) fn wanted(&self, given: usize, place: usize) -> impl Iterator<Item = Type> {
        let fitting = self.overloads.iter().filter(move |overload| overload.arity().contains(&given));
        fitting.filter_map(move |overload| Some(overload.parameters.get(place)?.1))
    }

    /// Whether so many bare numbers would be read as one list, as in `frobenius(6,9,20)`.
    pub(crate) fn gathers(&self, given: usize) -> bool {
        given > 1
            && self.wanted(1, 0).any(Type::takes_list_of_numbers)
            && !self.wanted(given, 0).any(Type::takes_number)
    }

    /// Whether these are an integer and a semigroup for a function that takes them the other way round, as GAP may
    /// give them.
    pub(crate) fn wants_swapped(&self, arguments: &[Value]) -> bool {
        matches!(arguments, [first, second] if Type::Integer.is_of(first) && second.items().is_some())
            && self.wanted(2, 0).eq([Type::Semigroup])
    }

    pub(crate) fn takes_so_many(&self, given: usize) -> bool {
        self.overloads.iter().any(|overload| overload.arity().contains(&given)) || self.gathers(given)
    }

    /// The overloads that take so many arguments, of which there is at least one.
    pub(crate) fn of_arity(&self, given: usize) -> Result<impl DoubleEndedIterator<Item = &Overload>> {
        let fitting = self.overloads.iter().filter(move |overload| overload.arity().contains(&given));
        if fitting.clone().next().is_some() {
            return Ok(fitting);
        }
        let (least, most) = self.arity().into_inner();
        let wanted = match most - least {
            0 => most.to_string(),
            1 => format!("{least} or {most}"),
            _ => format!("from {least} to {most}"),
        };
        let plural = if most == 1 { "" } else { "s" };
        let error =
            Error::domain(format!("{} takes {wanted} argument{plural}, not {given}", self.signature()));
        Err(match self.example.0 {
            "" => error,
            example => error.with_help(format!("for example, {example}")),
        })
    }

    pub(crate) fn apply(&self, call: &Call) -> Result<Value> {
        let mut overloads = self.of_arity(call.arguments.len())?;
        let last = overloads.next_back().expect("some overload takes so many");
        let is_exact = |overload: &&Overload| {
            overload.parameters.iter().zip(call.arguments).all(|((_, wanted), given)| wanted.is_of(given))
        };
        (overloads.find(is_exact).unwrap_or(last).body)(call)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.signature())
    }
}

impl fmt::Debug for Overload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} -> {:?}", self.parameters, self.returns)
    }
}

/// Adds to `error` the one of `known` that `name` is likeliest to be a slip for, if any is near.
pub(crate) fn suggest<'a>(error: Error, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let typed = folded(&name[..name.floor_char_boundary(64)]);
    let likeness = |known: &str| strsim::jaro_winkler(&typed, &folded(known));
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
            for name in function.names() {
                assert!(std::ptr::eq(Function::find(name).unwrap(), function), "{name}");
            }
        }
    }
}
