//! The rules of a game, said once.

use std::fmt;
use std::hash::Hash;

use dicotic_base::{Budget, Player, Result, Truth};
use dicotic_draw::{Anchor, Colour, Drawing, Label};

use super::pieces::Pieces;
use super::{About, Family, Part, Representative, Setup, Verb};

/// The rules of a game: its positions, and every legal move in them.
///
/// Only [`about`](Rulebook::about) and [`moves`](Rulebook::moves) are needed. Each other method has a default
/// that is correct, and either makes the game faster or shows it better. An [`Entry`](super::Entry) puts the
/// game in a catalogue, and [`InPlay`](super::InPlay) is one position of it.
///
/// ```
/// use dicotic_partizan::{About, Budget, InPlay, Options, Player, Position, Rulebook};
///
/// /// Left knocks down one pin of a row, and Right two that stand together.
/// struct Pins;
///
/// impl Rulebook for Pins {
///     type Position = u32;
///
///     fn about(&self) -> About {
///         About::new("Pins")
///     }
///
///     fn moves(&self, &row: &u32, player: Player, options: &mut Options<u32>) {
///         if let Some(rest) = row.checked_sub(player.pick(1, 2)) {
///             for before in 0..=rest / 2 {
///                 options.add_sum([before, rest - before]);
///             }
///         }
///     }
/// }
///
/// assert_eq!(InPlay::new(Pins, 3).value(&Budget::new())?.to_string(), "{2|1}");
/// # Ok::<(), dicotic_partizan::Error>(())
/// ```
pub trait Rulebook: Send + Sync + 'static {
    /// A position, with no record of whose turn it is.
    type Position: Clone + Eq + Hash + fmt::Debug + Send + Sync;

    /// Whether both players always have the same moves. Then values and winners are found by nimber couples.
    const IS_IMPARTIAL: bool = false;

    /// The name of the game, and what else front ends say of it.
    fn about(&self) -> About;

    /// Gives **every** legal move of `player`, in **any** position. Misère play, loopy play and the names of
    /// moves rest on this alone. A move that breaks the position into independent pieces says so with
    /// [`Options::add_sum`], which holds however the game is played.
    ///
    /// If play can return to a position, [`About::loopy`] must say so. Otherwise a search that meets the
    /// cycle is refused, and one that need not look, as in G − G, takes it that every play ends.
    fn moves(&self, position: &Self::Position, player: Player, options: &mut Options<Self::Position>);

    /// Whether play from this position can come round to one that it has passed. It is asked before any search of
    /// a game that is [`loopy`](About::loopy), and if it is unknown a search decides.
    fn can_repeat(&self, _position: &Self::Position, _budget: &Budget) -> Result<Truth> {
        Ok(self.about().is_loopy.into())
    }

    /// Refuses a position whose moves are too many to go through, though [`packed`](Rulebook::packed) can take it.
    fn admit(&self, _position: &Self::Position) -> Result<()> {
        Ok(())
    }

    /// The position that a user asks for. The default refuses.
    fn start(&self, setup: Setup) -> Result<Self::Position> {
        Err(setup.refusal(&self.about()))
    }

    /// The position on one line, as [`start`](Rulebook::start) reads it. The default is its `Debug` text.
    fn write(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// The position as a player sees it in a terminal.
    fn diagram(&self, position: &Self::Position) -> String {
        self.write(position)
    }

    /// A picture. The default shows the [`diagram`](Rulebook::diagram).
    fn draw(&self, position: &Self::Position) -> Result<Drawing> {
        const LINE: f64 = 18.0;
        let mut drawing = Drawing::new(self.about().title);
        for (line, row) in self.diagram(position).lines().zip(0..) {
            drawing.label((0.0, -LINE * f64::from(row)), Anchor::Start, Label::text(line), Colour::INK);
        }
        Ok(drawing)
    }

    /// All the positions of one size, for searches. The default refuses.
    fn family(&self, _rows: usize, _columns: usize) -> Result<Family<Self::Position>> {
        Err(self.about().refusal(Verb::Search))
    }

    /// Whether `other` surely has the same rules, so that a position of one cancels its negative in the other.
    fn is_same_as(&self, _other: &Self) -> bool {
        size_of_val(self) == 0
    }

    /// Visits positions of which this one is the sum move for move, and so under any convention of play. Those
    /// in which nobody can move may be left out.
    fn summands(&self, position: Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position);
    }

    /// The position in some faster [`Ruleset`](super::Ruleset) that leaves out no move, whether it is split or not.
    fn packed_whole(&self, _position: &Self::Position) -> Option<Part> {
        None
    }

    /// For normal play alone: visits positions whose sum has the value of `position`. Those worth 0 may be left out.
    fn components(&self, position: Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position);
    }

    /// For normal play alone: the one component that stands for all those that are symmetric to this one.
    fn representative(&self, component: Self::Position) -> Representative<Self::Position> {
        Representative::Equal(component)
    }

    /// For normal play alone: whether a search for the winner should replace this component by its value.
    fn is_small(&self, _component: &Self::Position) -> bool {
        false
    }

    /// For normal play alone: a sum of equal value in some faster [`Ruleset`](super::Ruleset), such as one on
    /// bitboards. That is also the place for bounds, an order of moves, and moves to skip.
    fn packed(&self, _position: &Self::Position) -> Result<Option<Vec<Part>>> {
        Ok(None)
    }
}

/// Takes the options of a position, one for each move.
pub struct Options<'a, P> {
    visit: &'a mut dyn FnMut(Option<String>, Pieces<P>),
    wants_names: bool,
    name: Option<String>,
}

impl<'a, P> Options<'a, P> {
    pub(super) fn new(wants_names: bool, visit: &'a mut dyn FnMut(Option<String>, Pieces<P>)) -> Self {
        Options { visit, wants_names, name: None }
    }

    /// Whether names are asked for, which a search never does.
    pub fn wants_names(&self) -> bool {
        self.wants_names
    }

    /// Names the next move. A search never asks for the name, and a move with none is called "X to Y".
    #[inline]
    pub fn named(&mut self, name: impl FnOnce() -> String) -> &mut Self {
        if self.wants_names {
            self.name = Some(name());
        }
        self
    }

    /// A move to `position`.
    #[inline]
    pub fn add(&mut self, position: P) {
        (self.visit)(self.name.take(), Pieces::One(position));
    }

    /// A move to the disjunctive sum of `pieces`, of which there may be none.
    pub fn add_sum(&mut self, pieces: impl IntoIterator<Item = P>) {
        (self.visit)(self.name.take(), pieces.into_iter().collect());
    }
}

impl<P> fmt::Debug for Options<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").finish_non_exhaustive()
    }
}
