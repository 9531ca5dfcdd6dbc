//! Which names an input reads and assigns.

use std::collections::{BTreeSet, HashMap};

use dicotic_base::deep;

use crate::{Clause, Expr, ExprKind, Parsed, Written};

/// The free names of an input.
#[derive(Default)]
struct Uses<'a> {
    /// How many bindings of each name enclose the expression in hand, and how many functions do.
    bound: HashMap<&'a str, usize>,
    functions: usize,
    read: BTreeSet<&'a str>,
    called: BTreeSet<&'a str>,
    deferred: BTreeSet<&'a str>,
    assigned: BTreeSet<&'a str>,
}

impl Parsed {
    fn uses(&self) -> Uses<'_> {
        let mut uses = Uses::default();
        uses.assigned.extend(self.target.iter().map(|(name, _)| name.as_str()));
        uses.visit(&self.expr);
        uses
    }

    /// The variables and functions that the input may give a value, and `_`.
    pub fn assigns(&self) -> impl Iterator<Item = &str> {
        self.uses().assigned.into_iter().chain(["_"])
    }

    /// The names whose values the input may read: all that nothing in it binds. Constants are among them.
    ///
    /// ```
    /// let line = dicotic_notation::parse(r#"G = let t = H in temperature(t + K_{1} + _) == "x""#)?;
    /// assert_eq!(Vec::from_iter(line.reads()), ["H", "K_1", "_"]);
    /// assert_eq!(Vec::from_iter(line.calls()), ["temperature"]);
    /// assert_eq!(Vec::from_iter(line.assigns()), ["G", "_"]);
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    pub fn reads(&self) -> BTreeSet<&str> {
        self.uses().read
    }

    /// Likewise the names that it calls.
    pub fn calls(&self) -> BTreeSet<&str> {
        self.uses().called
    }

    /// Those of both kinds that stand inside its functions, and so are looked up whenever one is called.
    pub fn reads_later(&self) -> BTreeSet<&str> {
        self.uses().deferred
    }
}

impl<'a> Uses<'a> {
    fn is_free(&self, name: &str) -> bool {
        self.bound.get(name).is_none_or(|&count| count == 0)
    }

    fn mention(&mut self, name: &'a str, is_call: bool) {
        if self.is_free(name) {
            if is_call { &mut self.called } else { &mut self.read }.insert(name);
            self.deferred.extend((self.functions > 0).then_some(name));
        }
    }

    /// Visits each expression, then binds the name beside it; and then visits `body`.
    fn scope(&mut self, steps: &[(Option<&'a Expr>, Option<&'a str>)], body: &'a Expr) {
        for &(expr, name) in steps {
            if let Some(expr) = expr {
                self.visit(expr);
            }
            if let Some(name) = name {
                *self.bound.entry(name).or_default() += 1;
            }
        }
        self.visit(body);
        for name in steps.iter().filter_map(|&(_, name)| name) {
            *self.bound.entry(name).or_default() -= 1;
        }
    }

    fn visit(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) if name == "last" => {
                ["last", "_"].into_iter().for_each(|name| self.mention(name, false));
            }
            ExprKind::Name(name) => self.mention(name, false),
            ExprKind::Call { name, .. } if expr.written != Written::AsSign => self.mention(name, true),
            ExprKind::Assign(name, _) | ExprKind::Define(name, _)
                if self.functions == 0 && self.is_free(name) =>
            {
                self.assigned.insert(name);
            }
            _ => {}
        }
        deep(|| match &expr.kind {
            ExprKind::Let { bindings, body } => {
                self.scope(
                    &Vec::from_iter(bindings.iter().map(|(name, value)| (Some(value), Some(&**name)))),
                    body,
                );
            }
            ExprKind::Labelled(label, braces) => self.scope(&[(None, Some(label))], braces),
            ExprKind::Comprehension(body, clauses) | ExprKind::For(clauses, body) => {
                let step = |clause: &'a Clause| match clause {
                    Clause::For(name, list) => (Some(list), Some(&**name)),
                    Clause::Where(condition) => (Some(condition), None),
                };
                self.scope(&Vec::from_iter(clauses.iter().map(step)), body);
            }
            ExprKind::Lambda(routine) | ExprKind::Define(_, routine) => {
                let step = |parameter: &'a Expr| match &parameter.kind {
                    ExprKind::Name(name) => (None, Some(&**name)),
                    _ => (Some(parameter), None),
                };
                self.functions += 1;
                self.scope(&Vec::from_iter(routine.parameters.iter().map(step)), &routine.body);
                self.functions -= 1;
            }
            _ => expr.children().into_iter().for_each(|child| self.visit(child)),
        });
    }
}
