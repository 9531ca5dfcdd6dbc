//! Which lines of a notebook depend on which, from the parser alone.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use dicotic_base::{Answer, Budget, ErrorKind, Result};
use dicotic_notation::{ExprKind, Parsed, is_blank, parse, parse_within};
use serde_json::{Value, json};

type Names = BTreeSet<String>;

/// What a line does with names.
#[derive(Default)]
struct Effects {
    reads: Names,
    /// Those that its functions read, whenever they are called.
    reads_later: Names,
    assigns: Names,
}

fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> Names {
    names.into_iter().map(str::to_owned).collect()
}

impl Effects {
    fn of(line: &Parsed) -> Effects {
        let statements =
            if let ExprKind::Block(statements) = &line.expr.kind { &statements[..] } else { &[] };
        let in_block = statements.iter().filter_map(|statement| match &statement.kind {
            ExprKind::Assign(name, _) => Some(name.as_str()),
            _ => None,
        });
        let replaces = owned(in_block.chain(line.target.iter().map(|(name, _)| name.as_str())).chain(["_"]));
        let assigns = owned(line.assigns());
        // A definition adds a case to those before it, and a loop may leave a name as it was.
        let reads = &owned(&line.reads() | &line.calls()) | &(&assigns - &replaces);
        Effects { reads, reads_later: owned(line.reads_later()), assigns }
    }

    /// A line that cannot be read still hides the old values of the names that it was meant to assign. Each of its
    /// statements is cut off after its head, which the parser may be able to read alone.
    fn of_broken(text: &str) -> Effects {
        let text =
            [" do ", " then ", " else "].iter().fold(text.to_owned(), |text, word| text.replace(word, ";"));
        let heads = text.split([';', '\n']).flat_map(|statement| {
            [('=', "= 0"), ('(', "() end")].map(|(sign, ending)| {
                let (head, rest) = statement.split_once(sign)?;
                (!rest.starts_with('=')).then(|| format!("{head}{ending}"))
            })
        });
        let mut assigns = owned(["_"]);
        for head in heads.flatten().filter_map(|head| parse(&head).ok()) {
            assigns.extend(owned(head.assigns()));
        }
        Effects { assigns, ..Effects::default() }
    }
}

struct Line {
    /// The earlier lines that it reads directly, each with a name that it takes from there.
    needs: BTreeMap<usize, String>,
    /// What the functions in its values may read.
    reads_later: Names,
    assigns: Names,
    /// A hash of its text and of the keys of its needs. While that stays the same, so does its answer.
    key: u64,
}

/// The lines of a notebook, with what each needs.
pub(crate) struct Outline(Vec<Line>);

impl Outline {
    pub(crate) fn of<'a>(texts: impl Iterator<Item = &'a str>, budget: &Budget) -> Result<Outline> {
        let mut lines: Vec<Line> = Vec::new();
        let mut assigned_in = HashMap::<String, usize>::new();
        for text in texts {
            let effects = match parse_within(text, budget) {
                Ok(line) => Effects::of(&line),
                Err(_) if is_blank(text) => Effects::default(),
                Err(error) if error.kind() == ErrorKind::Limit && budget.poll().is_err() => {
                    return Err(error);
                }
                Err(_) => Effects::of_broken(text),
            };
            let mut needs = BTreeMap::new();
            let mut reads_later = effects.reads_later;
            let mut wanted = Vec::from_iter(effects.reads);
            while let Some(name) = wanted.pop() {
                let Some(&source) = assigned_in.get(&name) else { continue };
                budget.spend(1 + lines[source].reads_later.len() as u64)?;
                // A function that comes from there will look its names up here.
                let deferred = lines[source].reads_later.iter();
                wanted.extend(deferred.filter(|&name| reads_later.insert(name.clone())).cloned());
                needs.entry(source).or_insert(name);
            }
            let mut key = DefaultHasher::new();
            (env!("CARGO_PKG_VERSION"), text.trim()).hash(&mut key);
            needs.keys().for_each(|&source| key.write_u64(lines[source].key));
            assigned_in.extend(effects.assigns.iter().map(|name| (name.clone(), lines.len())));
            lines.push(Line { needs, reads_later, assigns: effects.assigns, key: key.finish() });
        }
        Ok(Outline(lines))
    }

    /// All the lines that must run before this one, in order, each with a name that is taken from it.
    pub(crate) fn sources(&self, place: usize) -> BTreeMap<usize, &str> {
        let mut sources = BTreeMap::new();
        let mut unread = vec![place];
        while let Some(line) = unread.pop() {
            for (&source, name) in &self.0[line].needs {
                sources.entry(source).or_insert_with(|| {
                    unread.push(source);
                    name.as_str()
                });
            }
        }
        sources
    }

    pub(crate) fn to_answer(&self) -> Answer {
        let describe = |line: &Line| {
            let needs = line.needs.iter().map(|(source, name)| json!({ "line": source, "name": name }));
            json!({ "key": format!("{:016x}", line.key), "needs": needs.collect::<Value>(), "assigns": line.assigns })
        };
        Answer::new("outline", "").with("lines", self.0.iter().map(describe).collect::<Value>())
    }
}
