//! What front ends say of a ruleset, and how users ask for its positions.

use std::fmt;

use dicotic_base::{Error, Player, Result};

/// The name of a ruleset, its help, and what it cannot do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct About {
    /// As the books write it. In lower case with underscores, it is the function that gives a position.
    pub title: &'static str,
    /// Other names.
    pub aliases: &'static [&'static str],
    /// The rules, in a sentence or two.
    pub summary: &'static str,
    /// An expression, and its answer.
    pub example: (&'static str, &'static str),
    /// A position to start a match from, which Left wins by moving first. It may be empty.
    pub opening: &'static str,
    /// Other positions that are worth playing, each after its title.
    pub presets: &'static [(&'static str, &'static str)],
    /// The arguments of its function.
    pub takes: Takes,
    /// What the name of a move says, with an example.
    pub move_format: &'static str,
    /// Whether the squares in the name of a move may come in either order, as a domino's may.
    pub is_order_free: bool,
    /// Whether play can return to an earlier position.
    pub is_loopy: bool,
    /// Whether one player makes every move.
    pub is_solitaire: bool,
    /// The questions that it cannot answer, each with the reason.
    pub exceptions: &'static [(Verb, &'static str)],
}

/// The arguments of the function that gives a position of a ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// Text, or a number that stands for its digits. The parameter has this name.
    Text(&'static str),
    /// A board as text.
    Board,
    /// Rows and columns.
    Size,
    /// A board as text, or the size of an empty one.
    BoardOrSize,
    /// A graph as text or as a list of edges, and perhaps a list of tints.
    Graph,
    /// No function is made, since the ruleset has one of its own or cannot be evaluated.
    Nothing,
}

/// Something that is asked of rulesets. Every one can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verb {
    /// Use a position in an expression, and so in a table, a drawing or Python.
    Evaluate,
    /// Play it out under the misère rule.
    Misere,
    /// Go through the positions of a size.
    Search,
    /// Draw a position.
    Draw,
}

impl About {
    /// A ruleset with this title, whose play always ends and whose function takes text.
    pub const fn new(title: &'static str) -> About {
        About {
            title,
            aliases: &[],
            summary: "",
            example: ("", ""),
            opening: "",
            presets: &[],
            takes: Takes::Text("position"),
            move_format: "a position and what it becomes, as A to B",
            is_order_free: false,
            is_loopy: false,
            is_solitaire: false,
            exceptions: &[],
        }
    }

    /// Sets the [`aliases`](About::aliases).
    pub const fn also_called(self, aliases: &'static [&'static str]) -> About {
        About { aliases, ..self }
    }

    /// Sets the [`summary`](About::summary).
    pub const fn rules(self, summary: &'static str) -> About {
        About { summary, ..self }
    }

    /// Sets the [`example`](About::example).
    pub const fn for_example(self, expression: &'static str, answer: &'static str) -> About {
        About { example: (expression, answer), ..self }
    }

    /// Sets the [`opening`](About::opening).
    pub const fn opening_at(self, opening: &'static str) -> About {
        About { opening, ..self }
    }

    /// Sets the [`presets`](About::presets).
    pub const fn with_presets(self, presets: &'static [(&'static str, &'static str)]) -> About {
        About { presets, ..self }
    }

    /// Sets what its function [`takes`](About::takes).
    pub const fn taking(self, takes: Takes) -> About {
        About { takes, ..self }
    }

    /// Sets the [`move_format`](About::move_format).
    pub const fn moves_as(self, move_format: &'static str) -> About {
        About { move_format, ..self }
    }

    /// Sets [`is_order_free`](About::is_order_free).
    pub const fn in_either_order(self) -> About {
        About { is_order_free: true, ..self }
    }

    /// Sets [`is_loopy`](About::is_loopy).
    pub const fn loopy(self) -> About {
        About { is_loopy: true, ..self }
    }

    /// Sets [`is_solitaire`](About::is_solitaire).
    pub const fn solitaire(self) -> About {
        About { is_solitaire: true, ..self }
    }

    /// Sets the [`exceptions`](About::exceptions).
    pub const fn except(self, exceptions: &'static [(Verb, &'static str)]) -> About {
        About { exceptions, ..self }
    }

    /// The name of its function, such as `toads_and_frogs`.
    pub fn name(&self) -> String {
        self.title.to_lowercase().replace([' ', '-'], "_")
    }

    /// Whether this is its title or an alias, in any case and with any separators.
    pub fn is_called(&self, name: &str) -> bool {
        fn folded(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| !" -_".contains(*c)).map(|c| c.to_ascii_lowercase())
        }
        self.aliases.iter().chain([&self.title]).any(|known| folded(known).eq(folded(name)))
    }

    /// Fails with the reason, if `verb` is among the exceptions.
    pub fn allow(&self, verb: Verb) -> Result<()> {
        if self.exceptions.iter().any(|(excepted, _)| *excepted == verb) {
            Err(self.refusal(verb))
        } else {
            Ok(())
        }
    }

    /// The error that says it cannot answer `verb`, and why.
    pub fn refusal(&self, verb: Verb) -> Error {
        let exception = self.exceptions.iter().find(|(excepted, _)| *excepted == verb);
        let reason = exception.map_or("its rules do not provide for that", |(_, reason)| reason);
        let refused = match verb {
            Verb::Evaluate => "stand in an expression",
            Verb::Misere => "be searched in misère play",
            Verb::Search => "be searched by size",
            Verb::Draw => "be drawn",
        };
        Error::domain(format!("{} cannot {refused}: {reason}", self.title))
    }
}

/// A position, as a user gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setup<'a> {
    /// In the ruleset's own notation.
    Text(&'a str),
    /// The usual start on a board of this size.
    Size {
        /// Counted from the top.
        rows: usize,
        /// Counted from the left.
        columns: usize,
    },
    /// On a graph.
    Graph {
        /// A graph in the ruleset's own notation, perhaps empty, to which the rest is added.
        text: &'a str,
        /// The ends of each edge by name, or one name for a lone vertex.
        edges: &'a [Vec<String>],
        /// Each vertex that already touches a player's colour.
        tints: &'a [(String, Player)],
    },
}

impl Setup<'_> {
    /// The error for a ruleset that cannot start in this way.
    pub fn refusal(&self, about: &About) -> Error {
        let way = match self {
            Setup::Text(_) if about.takes == Takes::Size => {
                return Error::syntax("expected a size such as 4x5");
            }
            Setup::Text(_) => "text",
            Setup::Size { .. } => "a size",
            Setup::Graph { .. } => "a graph",
        };
        Error::domain(format!("a position of {} cannot be made from {way}", about.title))
    }
}

/// Numbered positions. A stored search holds these numbers, so their order must not change.
pub struct Family<P> {
    count: u64,
    member: Box<dyn Fn(u64) -> P + Send + Sync>,
}

/// No search would get through more.
const MAX_MEMBERS: u64 = 1 << 48;

impl<P: 'static> Family<P> {
    /// The positions `member(0)` to `member(count - 1)`. A count of `None` has overflowed.
    ///
    /// # Errors
    /// A limit error if there are more than 2^48.
    pub fn new(count: Option<u64>, member: impl Fn(u64) -> P + Send + Sync + 'static) -> Result<Family<P>> {
        match count {
            Some(count @ ..=MAX_MEMBERS) => Ok(Family { count, member: Box::new(member) }),
            _ => Err(Error::limit("there are more than 2^48 boards of this size")),
        }
    }

    /// A position for each word of `length` letters, in dictionary order.
    pub fn of_words(
        alphabet: &[u8],
        length: usize,
        position: impl Fn(&[u8]) -> P + Send + Sync + 'static,
    ) -> Result<Family<P>> {
        const LONGEST: usize = MAX_MEMBERS.ilog2() as usize;
        let alphabet = alphabet.to_vec();
        let base = alphabet.len() as u64;
        let count = if length <= LONGEST { base.checked_pow(length as u32) } else { None };
        Family::new(count, move |mut number| {
            let mut word = [0; LONGEST];
            for letter in word[..length].iter_mut().rev() {
                *letter = alphabet[(number % base) as usize];
                number /= base;
            }
            position(&word[..length])
        })
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The position with this number, which is below the count.
    pub fn member(&self, number: u64) -> P {
        (self.member)(number)
    }
}

impl<P> fmt::Debug for Family<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Family").field("count", &self.count).finish_non_exhaustive()
    }
}
