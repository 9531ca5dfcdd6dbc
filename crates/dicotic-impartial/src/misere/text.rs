//! Misère forms as impartial braces around Nim heaps, such as `{{*2},*}`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use dicotic_base::{Budget, Error, Result, deep};
use dicotic_notation::{Expr, ExprKind, MAX_TEXT, Operator};
use dicotic_surreal::Rational;
use rustc_hash::FxHashMap;

use super::Form;
use crate::Nimber;

/// A part with a longer text gets a name, since a form can be exponentially smaller than its tree.
const LONGEST_PART: usize = 200;

impl Form {
    /// The options, in an order that is the same in every run.
    pub fn options(self) -> Vec<Form> {
        let mut options = self.node().options.to_vec();
        options.sort_by(|&a, &b| a.structural_cmp(b));
        options
    }

    pub(super) fn structural_cmp(self, other: Form) -> Ordering {
        let key = |form: Form| {
            (form.birthday(), !form.node().is_nim_heap, form.node().options.len(), form.node().digest)
        };
        let by_options = || {
            let difference = self.options().into_iter().zip(other.options()).find(|(a, b)| a != b);
            difference.map_or(Ordering::Equal, |(a, b)| deep(|| a.structural_cmp(b)))
        };
        if self == other { Ordering::Equal } else { key(self).cmp(&key(other)).then_with(by_options) }
    }

    /// Text that reads back. Long parts are named by `let`.
    pub fn to_text(self, budget: &Budget) -> Result<String> {
        let mut writer = Writer { parts: FxHashMap::default(), bindings: String::new(), budget };
        let whole = writer.spell(self)?;
        Ok(if writer.bindings.is_empty() {
            whole
        } else {
            format!("let {} in {whole}", &writer.bindings[2..])
        })
    }

    /// Reads 0, nimbers, impartial braces, sums of these, and `let`.
    pub fn read(expr: &Expr, budget: &Budget) -> Result<Form> {
        read(expr, &mut FxHashMap::default(), budget)
    }
}

struct Writer<'a> {
    parts: FxHashMap<Form, String>,
    bindings: String,
    budget: &'a Budget,
}

impl Writer<'_> {
    fn spell(&mut self, form: Form) -> Result<String> {
        if form.node().is_nim_heap {
            return Ok(Nimber::from(form.birthday() as u64).to_string());
        }
        let options = form.options().into_iter().map(|option| deep(|| self.part(option)));
        Ok(format!("{{{}}}", options.collect::<Result<Vec<_>>>()?.join(",")))
    }

    fn part(&mut self, form: Form) -> Result<String> {
        self.budget.check()?;
        if let Some(known) = self.parts.get(&form) {
            return Ok(known.clone());
        }
        let mut text = self.spell(form)?;
        if text.len() > LONGEST_PART {
            let name = format!("g{}", self.parts.len());
            self.bindings += &format!(", {name} = {text}");
            text = name;
        }
        if self.bindings.len() > MAX_TEXT {
            return Err(Error::limit(format!("this form takes more than {} MiB to write", MAX_TEXT >> 20)));
        }
        Ok(self.parts.entry(form).or_insert(text).clone())
    }
}

fn read<'a>(expr: &'a Expr, names: &mut FxHashMap<&'a str, Form>, budget: &Budget) -> Result<Form> {
    budget.check()?;
    let mut all = |options: &'a [Expr]| {
        options
            .iter()
            .map(|option| deep(|| read(option, names, budget)))
            .collect::<Result<Vec<_>>>()
            .map(Form::new)
    };
    let foreign =
        || Error::domain("expected an impartial game: 0, a nimber, options in braces as in {*2,0}, or a sum");
    let form = match &expr.kind {
        ExprKind::Integer(n) if n.bits() == 0 => all(&[]),
        ExprKind::Braces { left, right } if left.is_empty() && right.is_empty() => all(&[]),
        ExprKind::Impartial(options) => all(options),
        ExprKind::Nimber(size) => {
            let size = Nimber::try_from(&Rational::evaluate(size, budget)?.ok_or_else(foreign)?)?.to_u64();
            Form::of_heap(
                &"nim".parse()?,
                size.and_then(|size| size.try_into().ok()).unwrap_or(usize::MAX),
                budget,
            )
        }
        ExprKind::Binary(Operator::Add, g, h) => {
            deep(|| read(g, names, budget)?.try_add(read(h, names, budget)?, budget))
        }
        ExprKind::Name(name) => {
            names.get(&**name).copied().ok_or_else(|| Error::domain(format!("unknown name {name}")))
        }
        ExprKind::Let { bindings, body } => deep(|| {
            let mut inner = names.clone();
            for (name, definition) in bindings {
                let form = read(definition, &mut inner, budget)?;
                inner.insert(name, form);
            }
            read(body, &mut inner, budget)
        }),
        _ => Err(foreign()),
    };
    form.map_err(|error| error.at(expr.span.clone()))
}

impl FromStr for Form {
    type Err = Error;
    fn from_str(text: &str) -> Result<Form> {
        Form::read(&dicotic_notation::parse(text)?.expr, &Budget::new())
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(&Budget::new()).unwrap_or_else(|error| error.to_string()))
    }
}
