//! The functions and operators of the language, called with values; and the user's own expressions.

use std::sync::LazyLock;

use dicotic_base::{Budget, Error, Result};
use dicotic_lang::{Comparison, Evaluated, Note, Operator, Session, Transcript, Type};
use dicotic_notation::{ExprKind, parse};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::{Numbers, Output, Strings, argument, wrapper};
use crate::value::Value;
use crate::work::{OrRaise, run};

/// One session serves the process, so that all positions share their solvers.
pub(crate) static SESSION: LazyLock<Session> = LazyLock::new(Session::new);

/// Runs work, and gives its notes as warnings.
fn noting<T: Send + 'static>(
    py: Python,
    timeout: Option<f64>,
    work: impl Fn(&mut Vec<Note>, &Budget) -> Result<T> + Send + Sync + 'static,
) -> PyResult<T> {
    let (answer, notes) = run(py, timeout, move |budget| {
        let mut notes = Vec::new();
        Ok((work(&mut notes, budget)?, notes))
    })?;
    notes.into_iter().try_for_each(|note| wrapper(py, "note")?.call1((note.message,)).map(drop))?;
    Ok(answer)
}

/// The same for work that may print. It may be started twice, so its lines are written when it has ended.
fn printing<T: Send + 'static>(
    py: Python,
    mut session: Session,
    timeout: Option<f64>,
    work: impl Fn(&Session, &mut Vec<Note>, &Budget) -> Result<T> + Send + Sync + 'static,
) -> PyResult<T> {
    let transcript = Transcript::default();
    transcript.attach(&mut session);
    let of_first_try = transcript.clone();
    let answer = noting(py, timeout, move |notes, budget| {
        of_first_try.take();
        work(&session, notes, budget)
    });
    transcript.take().into_iter().try_for_each(|line| wrapper(py, "printed")?.call1((line,)).map(drop))?;
    answer
}

/// A function of the language.
#[pyclass(frozen, dict, module = "dicotic._core")]
pub(crate) struct Function {
    pub function: &'static dicotic_lang::Function,
    may_print: bool,
    /// For each parameter.
    strings: Vec<Strings>,
    /// The wrapper that takes the answer as it is, if it is not to be evaluated.
    unevaluated: Option<&'static str>,
}

fn takes_text(wanted: Type) -> bool {
    match wanted {
        Type::Any | Type::Rest | Type::Text | Type::Player => true,
        Type::List(inner) | Type::Optional(inner) => takes_text(*inner),
        Type::Either(types) => types.iter().copied().any(takes_text),
        _ => false,
    }
}

impl Function {
    fn new(function: &'static dicotic_lang::Function) -> Function {
        let mut strings = Vec::new();
        for (place, &(_, wanted)) in
            function.overloads().iter().flat_map(|way| way.parameters.iter().enumerate())
        {
            strings.resize(strings.len().max(place + 1), Strings::Notation);
            if takes_text(wanted) {
                strings[place] = Strings::Text;
            }
        }
        let unevaluated = function.overloads().iter().find_map(|overload| match overload.returns {
            Type::Position => Some("position"),
            Type::Form => Some("form"),
            Type::Semigroup => Some("semigroup"),
            Type::Thermograph => Some("thermograph"),
            _ => None,
        });
        let mut types =
            function.overloads().iter().flat_map(|overload| &overload.parameters).map(|&(_, wanted)| wanted);
        let may_print = types
            .any(|wanted| matches!(wanted, Type::Rest | Type::Function | Type::Optional(Type::Function)));
        Function { function, may_print, strings, unevaluated }
    }
}

#[pymethods]
impl Function {
    #[getter]
    fn __name__(&self) -> &'static str {
        self.function.name()
    }

    #[getter]
    fn summary(&self) -> &'static str {
        self.function.summary()
    }

    #[getter]
    fn area(&self) -> &'static str {
        self.function.area()
    }

    #[getter]
    fn example(&self) -> &'static str {
        self.function.example().0
    }

    fn __repr__(&self) -> String {
        format!("<dicotic function {}>", self.function.signature())
    }

    /// Pickle finds it again by its name.
    fn __reduce__(&self) -> &'static str {
        self.function.name()
    }

    #[pyo3(signature = (*arguments, timeout = None))]
    fn __call__<'py>(
        &self,
        arguments: &Bound<'py, PyTuple>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = arguments.py();
        let strings = self.strings.iter().copied().chain(std::iter::repeat(Strings::Text));
        // `None` stands for a last argument that is left out.
        let given = arguments.iter().rposition(|object| !object.is_none()).map_or(0, |last| last + 1);
        let values =
            arguments.iter().take(given).zip(strings).map(|(object, strings)| argument(&object, strings, 0));
        let values = values.collect::<PyResult<Vec<Evaluated>>>()?;
        let (function, unevaluated) = (self.function, self.unevaluated);
        let work = move |session: &Session, notes: &mut Vec<Note>, budget: &Budget| {
            let answer = session.call(function, values.iter().cloned(), budget, notes)?;
            match unevaluated.filter(|_| answer.kind() != "ruleset") {
                Some(kind) => {
                    Ok(Output::OfCall(kind, answer, function.name(), values.iter().cloned().collect()))
                }
                None => Output::new(answer, Numbers::AsGiven, 0, budget),
            }
        };
        match self.may_print {
            true => printing(py, SESSION.clone(), timeout, work),
            false => noting(py, timeout, move |notes, budget| work(&SESSION, notes, budget)),
        }?
        .into_python(py)
    }
}

/// Calls a function that was written in the language.
#[pyfunction]
pub(crate) fn apply<'py>(
    function: &Value,
    arguments: &Bound<'py, PyTuple>,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let function = function.evaluated();
    let values =
        arguments.iter().map(|object| argument(&object, Strings::Text, 0)).collect::<PyResult<Vec<_>>>()?;
    printing(arguments.py(), SESSION.clone(), timeout, move |session, notes, budget| {
        Output::new(
            session.apply(&function, values.iter().cloned(), budget, notes)?,
            Numbers::Never,
            0,
            budget,
        )
    })?
    .into_python(arguments.py())
}

#[pyfunction]
pub(crate) fn functions() -> Vec<Function> {
    dicotic_lang::Function::all().map(Function::new).collect()
}

/// Any object that stands for a value. Text is notation if `is_game`.
#[pyfunction]
#[pyo3(signature = (object, is_game = false))]
pub(crate) fn handle(object: &Bound<PyAny>, is_game: bool) -> PyResult<Value> {
    argument(object, if is_game { Strings::Notation } else { Strings::Text }, 0).map(Value::from)
}

fn operands(a: &Bound<PyAny>, b: &Bound<PyAny>) -> PyResult<(Evaluated, Evaluated)> {
    Ok((argument(a, Strings::Notation, 0)?, argument(b, Strings::Notation, 0)?))
}

#[pyfunction]
pub(crate) fn operate(a: &Bound<PyAny>, sign: &str, b: &Bound<PyAny>) -> PyResult<Value> {
    let operator = match sign {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "**" => Operator::Power,
        ":" => Operator::OrdinalSum,
        "&" => Operator::Sides,
        _ => return Err(Error::domain(format!("{sign} is no operator"))).or_raise(a.py()),
    };
    let (first, second) = operands(a, b)?;
    run(a.py(), None, move |budget| first.operate(operator, &second, budget).map(Value::from))
}

#[pyfunction]
#[pyo3(signature = (a, sign, b, timeout = None))]
pub(crate) fn holds<'py>(
    a: &Bound<'py, PyAny>,
    sign: &str,
    b: &Bound<PyAny>,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let comparison = match sign {
        "==" => Comparison::Equal,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        "<<" => Comparison::FarBelow,
        _ => return Err(Error::domain(format!("{sign} is no comparison"))).or_raise(a.py()),
    };
    let (first, second) = operands(a, b)?;
    run(a.py(), timeout, move |budget| {
        Output::new(first.is(comparison, &second, budget)?.into(), Numbers::Never, 0, budget)
    })?
    .into_python(a.py())
}

fn session(variables: &Bound<PyDict>) -> PyResult<Session> {
    let mut session = SESSION.clone();
    for (name, value) in variables {
        let name: String = name.extract()?;
        if !parse(&name)
            .is_ok_and(|parsed| matches!(&parsed.expr.kind, ExprKind::Name(read) if *read == name))
        {
            return Err(Error::domain(format!("{name} cannot name a variable"))).or_raise(variables.py());
        }
        session.assign(&name, argument(&value, Strings::Text, 0)?);
    }
    Ok(session)
}

/// Reads an expression, and finds no value that its shape does not need.
#[pyfunction]
pub(crate) fn read(text: String, variables: &Bound<PyDict>, timeout: Option<f64>) -> PyResult<Value> {
    let session = session(variables)?;
    printing(variables.py(), session, timeout, move |session, notes, budget| {
        session.read(&text, budget, notes).map(Value::from)
    })
}

/// Reads and evaluates it under one limit on time.
#[pyfunction]
pub(crate) fn evaluate<'py>(
    text: String,
    variables: &Bound<'py, PyDict>,
    as_numbers: bool,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let session = session(variables)?;
    let numbers = if as_numbers { Numbers::Always } else { Numbers::Never };
    printing(variables.py(), session, timeout, move |session, notes, budget| {
        Output::new(session.read(&text, budget, notes)?, numbers, 0, budget)
    })?
    .into_python(variables.py())
}

/// The text of an explanation, and if it `has_steps` those as JSON.
#[pyfunction]
pub(crate) fn explain(
    text: String,
    variables: &Bound<PyDict>,
    style: &str,
    has_steps: bool,
    timeout: Option<f64>,
) -> PyResult<(String, Option<String>)> {
    let session = session(variables)?;
    let style = crate::convert::style(style).or_raise(variables.py())?;
    run(variables.py(), timeout, move |budget| {
        let explanation = session.explain(&text, budget)?;
        let steps = has_steps.then(|| explanation.working().to_json(style, budget)).transpose()?;
        Ok((explanation.to_text(style, budget)?, steps.map(|steps| steps.to_string())))
    })
}

#[pyfunction]
pub(crate) fn draw(text: String, variables: &Bound<PyDict>, timeout: Option<f64>) -> PyResult<Value> {
    let session = session(variables)?;
    printing(variables.py(), session, timeout, move |session, notes, budget| {
        Ok(Evaluated::from(session.draw(&text, budget, notes)?).into())
    })
}
