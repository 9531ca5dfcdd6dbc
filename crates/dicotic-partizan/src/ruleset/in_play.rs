//! A position together with its rulebook. This is where every question about one is answered.

use std::fmt;
use std::sync::Arc;

use dicotic_base::{Budget, Interrupted, Outcome, Player, Result, Truth};
use dicotic_draw::Drawing;
use rustc_hash::FxHashMap;

use super::pieces::{Legal, Pieces};
use super::values::Threads;
use super::{Options, Part, Representative, Rulebook, Solvers, Verb, contest};
use crate::{Game, Position, Term};

/// So many moves are listed with no look at the budget.
const FEW_MOVES: usize = 256;

/// A ruleset with what its solvers have learnt.
pub(super) struct Book<R> {
    pub rules: Legal<R>,
    pub solvers: Arc<Solvers>,
}

impl<R> Book<R> {
    pub(super) fn new(rules: R) -> Arc<Book<R>> {
        Arc::new(Book { rules: Legal(Arc::new(rules)), solvers: Arc::default() })
    }
}

/// A position of a [`Rulebook`], as a [`Position`]. Those that are reached from it share its solvers.
pub struct InPlay<R: Rulebook> {
    book: Arc<Book<R>>,
    pieces: Pieces<R::Position>,
    threads: Threads,
}

impl<R: Rulebook> InPlay<R> {
    /// `position`, played by `rules`.
    pub fn new(rules: R, position: R::Position) -> InPlay<R> {
        InPlay::sum(rules, [position])
    }

    /// The disjunctive sum of `pieces`, played by `rules`.
    pub fn sum(rules: R, pieces: impl IntoIterator<Item = R::Position>) -> InPlay<R> {
        InPlay { book: Book::new(rules), pieces: pieces.into_iter().collect(), threads: Threads::All }
    }

    pub(super) fn at(book: &Arc<Book<R>>, position: R::Position, threads: Threads) -> InPlay<R> {
        InPlay { book: book.clone(), pieces: Pieces::One(position), threads }
    }

    /// Another position of the same game, which shares this one's solvers.
    #[must_use]
    pub fn with(&self, position: R::Position) -> InPlay<R> {
        InPlay::at(&self.book, position, self.threads)
    }

    /// Likewise a sum of positions.
    #[must_use]
    pub fn with_sum(&self, pieces: impl IntoIterator<Item = R::Position>) -> InPlay<R> {
        InPlay { book: self.book.clone(), pieces: pieces.into_iter().collect(), threads: self.threads }
    }

    /// The same position, with all its work done on the thread that asks.
    #[must_use]
    pub fn on_this_thread(self) -> InPlay<R> {
        InPlay { threads: Threads::This, ..self }
    }

    /// The positions whose sum this is.
    pub fn pieces(&self) -> &[R::Position] {
        self.pieces.as_slice()
    }

    fn rules(&self) -> &R {
        &self.book.rules.0
    }

    fn write(&self, pieces: &[R::Position]) -> String {
        let texts: Vec<String> = pieces.iter().map(|piece| self.rules().write(piece)).collect();
        if texts.is_empty() { "nothing".to_owned() } else { texts.join(" + ") }
    }

    /// Each move of `player` by name, with the position that it leads to. Of equal pieces, the first is moved in.
    pub fn moves(&self, player: Player, budget: &Budget) -> Result<Vec<(String, InPlay<R>)>> {
        let mut moves = Vec::new();
        let mut first_places = FxHashMap::default();
        for (place, piece) in self.pieces().iter().enumerate() {
            if self.pieces()[..place].contains(piece) {
                continue;
            }
            self.rules().admit(piece)?;
            let mut keep = |name: Option<String>, option: Pieces<R::Position>| {
                // There may be millions, each a copy of the board. The poll below reports a stop.
                if moves.len() > FEW_MOVES && budget.poll().is_err() {
                    return;
                }
                let mut name = name.unwrap_or_else(|| {
                    format!("{} to {}", self.rules().write(piece), self.write(option.as_slice()))
                });
                // Moves in different pieces must not share a name.
                if self.pieces().len() > 1 && *first_places.entry(name.clone()).or_insert(place) != place {
                    name = format!("{}: {name}", self.rules().write(piece));
                }
                let pieces = self.pieces.replacing(place, &option);
                moves.push((name, InPlay { book: self.book.clone(), pieces, threads: self.threads }));
            };
            self.rules().moves(piece, player, &mut Options::new(true, &mut keep));
            budget.poll()?;
        }
        Ok(moves)
    }

    /// A sum of equal value, each part in its fastest form.
    fn packed(&self) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for piece in self.pieces() {
            match self.rules().packed(piece)? {
                Some(packed) => parts.extend(packed),
                None => parts.push(Part::new(self.book.rules.clone(), Pieces::One(piece.clone()))),
            }
        }
        Ok(parts)
    }

    /// The solvers, which a lone question may find emptied. One of many that run at once must leave them be.
    fn solvers(&self, budget: &Budget) -> &Solvers {
        if self.threads == Threads::All {
            self.book.solvers.make_room(budget);
        }
        &self.book.solvers
    }
}

impl<R: Rulebook> Position for InPlay<R> {
    fn value(&self, budget: &Budget) -> Result<Game> {
        let solvers = self.solvers(budget);
        let mut sum = Game::ZERO;
        for part in self.packed()? {
            sum = sum.try_add(part.value(solvers, self.threads, budget)?, budget)?;
        }
        Ok(sum)
    }

    fn outcome(&self, budget: &Budget) -> Result<Outcome> {
        let wins_first = |player| self.wins_first(player, budget);
        Ok(Outcome::from_first_moves(wins_first(Player::Left)?, wins_first(Player::Right)?))
    }

    fn wins_first(&self, player: Player, budget: &Budget) -> Result<bool> {
        let parts: Vec<_> = self.packed()?.into_iter().map(|part| (part, Player::Left)).collect();
        let solvers = self.solvers(budget);
        Ok(solvers.relieved(contest(&parts, solvers).wins_first(Game::ZERO, player, self.threads, budget))?)
    }

    fn parts(&self) -> Result<Option<Vec<Part>>> {
        self.packed().map(Some)
    }

    fn as_played(&self) -> Result<Part> {
        let about = self.rules().about();
        // A loopy game needs every move in normal play too.
        if !about.is_loopy {
            about.allow(Verb::Misere)?;
        }
        self.pieces().iter().try_for_each(|piece| self.rules().admit(piece))?;
        Ok(match self.pieces() {
            [only] if let Some(packed) = self.rules().packed_whole(only) => packed,
            _ => Part::new(self.book.rules.clone(), self.pieces.clone()),
        })
    }

    fn is_loopy(&self, budget: &Budget) -> Result<bool> {
        let mut repeats = Truth::False;
        for piece in self.pieces() {
            repeats = repeats | self.rules().can_repeat(piece, budget)?;
        }
        if repeats != Truth::Unknown {
            return Ok(repeats == Truth::True);
        }
        match self.value(budget) {
            Err(error) if error.interruption() == Some(Interrupted::Cycle) => Ok(true),
            value => value.map(|_| false),
        }
    }

    fn named_options(&self, player: Player, budget: &Budget) -> Result<Option<Vec<(String, Term)>>> {
        let moves = self.moves(player, budget)?.into_iter();
        Ok(Some(moves.map(|(name, option)| (name, Term::position(option))).collect()))
    }

    fn drawing(&self, budget: &Budget) -> Result<Option<Drawing>> {
        let about = self.rules().about();
        about.allow(Verb::Draw)?;
        let mut whole: Option<Drawing> = None;
        for piece in self.pieces() {
            budget.poll()?;
            let drawing = self.rules().draw(piece)?;
            whole = Some(match whole {
                Some(whole) => whole.beside(drawing),
                None => drawing,
            });
        }
        Ok(Some(whole.unwrap_or_else(|| Drawing::new(about.title))))
    }

    fn drawing_of_moves(&self, names: &[&str], player: Player, budget: &Budget) -> Result<Option<Drawing>> {
        let mut drawing = self.drawing(budget)?;
        // The places of several pieces would share their names.
        if let (Some(drawing), [_]) = (&mut drawing, self.pieces()) {
            names.iter().for_each(|name| drawing.mark_move(name, player, self.rules().about().is_order_free));
        }
        Ok(drawing)
    }

    fn notation(&self) -> Option<String> {
        Some(self.write(self.pieces()))
    }

    fn likeness(&self) -> Option<String> {
        let image = |piece: &R::Position| {
            let (Representative::Equal(image) | Representative::Negative(image)) =
                self.rules().representative(piece.clone());
            image
        };
        Some(self.write(&Vec::from_iter(self.pieces().iter().map(image))))
    }

    fn diagram(&self) -> Option<String> {
        Some(self.to_string())
    }
}

/// The diagram of each piece.
impl<R: Rulebook> fmt::Display for InPlay<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let diagrams: Vec<String> = self.pieces().iter().map(|piece| self.rules().diagram(piece)).collect();
        let is_tall = diagrams.iter().any(|diagram| diagram.contains('\n'));
        f.write_str(&diagrams.join(if is_tall { "\n\n" } else { "  " }))
    }
}

impl<R: Rulebook> fmt::Debug for InPlay<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(self.rules().about().title).field(&self.pieces()).finish()
    }
}
