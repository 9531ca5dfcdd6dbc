//! A [`Rulebook`] as the searches see it. Its moves may give sums, so a position is some pieces.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use dicotic_base::Player;
use rustc_hash::FxBuildHasher;

use super::{Options, Representative, Rulebook, Ruleset};

/// A disjunctive sum of positions. Most are one, which then costs no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Pieces<P> {
    One(P),
    /// Never exactly one.
    Sum(Vec<P>),
}

impl<P> Pieces<P> {
    pub(super) fn as_slice(&self) -> &[P] {
        match self {
            Pieces::One(piece) => std::slice::from_ref(piece),
            Pieces::Sum(pieces) => pieces,
        }
    }
}

impl<P: Clone> Pieces<P> {
    /// The sum after a move has made `option` of the piece at `place`.
    pub(super) fn replacing(&self, place: usize, option: &Pieces<P>) -> Pieces<P> {
        let pieces = self.as_slice();
        pieces[..place].iter().chain(option.as_slice()).chain(&pieces[place + 1..]).cloned().collect()
    }
}

impl<P> FromIterator<P> for Pieces<P> {
    fn from_iter<I: IntoIterator<Item = P>>(pieces: I) -> Pieces<P> {
        let mut pieces = Vec::from_iter(pieces);
        if pieces.len() == 1 { Pieces::One(pieces.remove(0)) } else { Pieces::Sum(pieces) }
    }
}

impl<P: Hash> Hash for Pieces<P> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().iter().for_each(|piece| piece.hash(state));
    }
}

/// Its options are all the legal moves, of whole positions too, so it serves every convention of play.
pub(super) struct Legal<R>(pub Arc<R>);

impl<R> Clone for Legal<R> {
    fn clone(&self) -> Self {
        Legal(self.0.clone())
    }
}

impl<R: Rulebook> PartialEq for Legal<R> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.is_same_as(&other.0)
    }
}

impl<R: Rulebook> Ruleset for Legal<R> {
    type Position = Pieces<R::Position>;

    const IS_IMPARTIAL: bool = R::IS_IMPARTIAL;

    #[inline]
    fn options(&self, sum: &Self::Position, player: Player, mut visit: impl FnMut(Self::Position)) {
        let pieces = match sum {
            Pieces::One(piece) => {
                return self.0.moves(piece, player, &mut Options::new(false, &mut |_, option| visit(option)));
            }
            Pieces::Sum(pieces) => pieces,
        };
        for (place, piece) in pieces.iter().enumerate() {
            if pieces.get(place + 1) == Some(piece) {
                continue;
            }
            // A sum that is reached in two ways should be one position.
            let mut in_order = |_, option| {
                let mut after = sum.replacing(place, &option);
                if let Pieces::Sum(pieces) = &mut after {
                    pieces.sort_by_cached_key(|piece| FxBuildHasher.hash_one(piece));
                }
                visit(after);
            };
            self.0.moves(piece, player, &mut Options::new(false, &mut in_order));
        }
    }

    #[inline]
    fn components(&self, sum: Self::Position, mut visit: impl FnMut(Self::Position)) {
        let mut split = |piece| self.0.components(piece, |component| visit(Pieces::One(component)));
        match sum {
            Pieces::One(piece) => split(piece),
            Pieces::Sum(pieces) => pieces.into_iter().for_each(split),
        }
    }

    fn summands(&self, sum: Self::Position, mut visit: impl FnMut(Self::Position)) {
        for piece in sum.as_slice() {
            self.0.summands(piece.clone(), |summand| visit(Pieces::One(summand)));
        }
    }

    #[inline]
    fn representative(&self, component: Self::Position) -> Representative<Self::Position> {
        match component {
            Pieces::One(piece) => self.0.representative(piece).map(Pieces::One),
            sum => Representative::Equal(sum),
        }
    }

    fn is_small(&self, component: &Self::Position) -> bool {
        component.as_slice().iter().all(|piece| self.0.is_small(piece))
    }
}
