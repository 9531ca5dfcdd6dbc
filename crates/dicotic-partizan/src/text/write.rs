//! Lays a game out as one line. A DAG can be exponentially smaller than its tree, so past a size
//! the shared parts get names.

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_notation::{MAX_NESTING, Style};
use rustc_hash::FxHashMap;

use super::spelling::{Speller, Spelling};
use crate::Form;

/// The longest run of bars that stands in for braces, as in `{3||2|1}`.
const MAX_BARS: usize = 3;
/// A shared part shorter than this is written out again.
const WORTH_A_NAME: usize = 16;
/// One level of a game can be a few levels of the parser's nesting.
const MAX_DEPTH: usize = MAX_NESTING / 5;

struct Part {
    spelling: Spelling,
    uses: usize,
    name: Option<String>,
}

pub(super) struct Writer<'a> {
    style: Style,
    budget: &'a Budget,
    parts: FxHashMap<Form, Part>,
    /// Each part after its own parts, so the whole comes last.
    order: Vec<Form>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(form: Form, style: Style, literal: bool, budget: &'a Budget) -> Result<Writer<'a>> {
        let mut writer = Writer { style, budget, parts: FxHashMap::default(), order: Vec::new() };
        writer.gather(form, &mut Speller::new(style, literal, budget))?;
        Ok(writer)
    }

    fn gather(&mut self, form: Form, speller: &mut Speller) -> Result<()> {
        if let Some(part) = self.parts.get_mut(&form) {
            part.uses += 1;
            return Ok(());
        }
        self.budget.check()?;
        let spelling = speller.spell(form)?;
        if let Spelling::Word(text) | Spelling::Tiny { number: text, .. } = &spelling {
            // A vast number takes a part of a second to write.
            self.budget.spend(text.len() as u64)?;
        }
        spelling.parts().into_iter().try_for_each(|part| deep(|| self.gather(part, speller)))?;
        self.parts.insert(form, Part { spelling, uses: 1, name: None });
        self.order.push(form);
        Ok(())
    }

    /// The length of the whole in plain braces. Each part for which `cut(part, length, depth)`
    /// holds counts as a name.
    fn measure(&self, mut cut: impl FnMut(Form, usize, usize) -> bool) -> usize {
        let mut sizes = FxHashMap::<Form, (usize, usize)>::default();
        let mut length = 0;
        for &form in &self.order {
            let spelling = &self.parts[&form].spelling;
            let own = if let Spelling::Word(text) = spelling { text.len() } else { 1 };
            let depth;
            (length, depth) =
                spelling.parts().iter().map(|part| sizes[part]).fold((own, 0), |total, part| {
                    (total.0.saturating_add(part.0).saturating_add(1), total.1.max(part.1 + 1))
                });
            sizes.insert(form, if cut(form, length, depth) { (4, 0) } else { (length, depth) });
        }
        length
    }

    pub(super) fn as_tree(&self, limit: usize) -> Result<Option<String>> {
        (self.measure(|_, _, _| false) <= limit).then(|| self.lines(&[], usize::MAX)).transpose()
    }

    pub(super) fn with_names(mut self, limit: usize) -> Result<String> {
        let long = self.measure(|_, _, _| false) > if self.style == Style::Braces { 100_000 } else { 2_000 };
        let mut named = Vec::new();
        self.measure(|form, length, depth| {
            let cut = depth >= MAX_DEPTH || long && self.parts[&form].uses > 1 && length > WORTH_A_NAME;
            named.extend(cut.then_some(form));
            cut
        });
        for (form, number) in named.iter().zip(1..) {
            let name =
                if self.style == Style::Latex { format!("g_{{{number}}}") } else { format!("g{number}") };
            self.parts.entry(*form).and_modify(|part| part.name = Some(name));
        }
        self.lines(&named, limit)
    }

    fn lines(&self, named: &[Form], limit: usize) -> Result<String> {
        let mut out = String::new();
        for (i, &form) in named.iter().enumerate() {
            out += if i == 0 { self.style.pick("let ", "let ", r"\mathbf{let}\ ") } else { ", " };
            self.reference(form, &mut out)?;
            out += " = ";
            self.definition(form, &mut out)?;
            if out.len() > limit {
                break;
            }
        }
        if !named.is_empty() {
            out += self.style.pick(" in ", " in ", r"\ \mathbf{in}\ ");
        }
        self.order.last().map_or(Ok(()), |&whole| self.reference(whole, &mut out))?;
        if out.len() > limit {
            return Err(Error::limit(format!("this value takes more than {} MiB to write", limit >> 20))
                .with_help("ask for something smaller, such as its outcome, stops or birthday"));
        }
        Ok(out)
    }

    fn reference(&self, form: Form, out: &mut String) -> Result<()> {
        match &self.parts[&form].name {
            Some(name) => *out += name,
            None => deep(|| self.definition(form, out))?,
        }
        Ok(())
    }

    fn list(&self, open: &str, forms: &[Form], close: &str, out: &mut String) -> Result<()> {
        *out += open;
        for (i, &form) in forms.iter().enumerate() {
            *out += if i == 0 { "" } else { "," };
            self.reference(form, out)?;
        }
        *out += close;
        Ok(())
    }

    fn definition(&self, form: Form, out: &mut String) -> Result<()> {
        self.budget.check()?;
        let style = self.style;
        match &self.parts[&form].spelling {
            Spelling::Word(text) => *out += text,
            Spelling::Tiny { number, player, subscript } => {
                *out += number;
                let whole = subscript.value().to_number().is_some_and(|x| x.is_integer());
                let (open, close) = match style {
                    Style::Latex => (("+_{", "-_{"), "}"),
                    Style::Unicode if whole => (("⧾", "⧿"), ""),
                    Style::Unicode => (("⧾(", "⧿("), ")"),
                    _ if number.is_empty() => (("tiny(", "miny("), ")"),
                    _ => (("Tiny(", "Miny("), ")"),
                };
                self.list(player.orient(open.0, open.1).0, &[*subscript], close, out)?;
            }
            Spelling::Switch(options) => {
                *out += style.pick("+-", "±", r"{\pm}");
                let is_bare = |form: &Form| match &self.parts[form].spelling {
                    Spelling::Word(_) => form.value().is_number(),
                    spelling => matches!(spelling, Spelling::Braces(_)),
                };
                let (open, close) =
                    if matches!(&options[..], [only] if is_bare(only)) { ("", "") } else { ("(", ")") };
                self.list(open, options, close, out)?;
            }
            Spelling::Braces(options) => {
                *out += style.pick("{", "{", r"\{");
                self.slashes(options, out)?;
                *out += style.pick("}", "}", r"\}");
            }
        }
        Ok(())
    }

    /// Both sides, with the bars between them.
    fn slashes(&self, options: &[Vec<Form>; 2], out: &mut String) -> Result<()> {
        for player in Player::BOTH {
            if player == Player::Right {
                let bars = self.bars(options, MAX_BARS).unwrap_or(1);
                *out += self.style.pick(
                    ["|", "||", "|||"],
                    ["|", "‖", "|||"],
                    [r" \mid ", r" \parallel ", r" \mid\mid\mid "],
                )[bars - 1];
            }
            let side = &options[player as usize];
            match self.unbraced(side).filter(|_| self.bars(options, MAX_BARS).is_some()) {
                Some(inner) => self.slashes(inner, out)?,
                None => self.list("", side, "", out)?,
            }
        }
        Ok(())
    }

    /// The options of a side's only game, if that could lose its braces.
    fn unbraced(&self, side: &[Form]) -> Option<&[Vec<Form>; 2]> {
        match side {
            [only] if self.style != Style::Braces && only.is_canonical() => match &self.parts[only] {
                Part { spelling: Spelling::Braces(options), name: None, .. } => Some(options),
                _ => None,
            },
            _ => None,
        }
    }

    /// The run of bars needed if every lone option loses its braces, unless that is over `most`.
    fn bars(&self, options: &[Vec<Form>; 2], most: usize) -> Option<usize> {
        let most = most.checked_sub(1)?;
        let mut inner = options.iter().filter_map(|side| self.unbraced(side));
        Some(inner.try_fold(0, |longest, options| Some(self.bars(options, most)?.max(longest)))? + 1)
    }
}
