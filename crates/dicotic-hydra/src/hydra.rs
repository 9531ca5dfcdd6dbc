//! A hydra is its ordinal: a node's is the sum of ω^child, so equal siblings are one term with a count.

use dicotic_base::{Budget, Error, Result};
use dicotic_surreal::Ordinal;
use num_bigint::BigUint;

use crate::Regrowth;

/// A rooted tree, up to the order of siblings, and at most 500 deep.
///
/// It is written in brackets: `()` is the bare root, and `((()))` a path of three nodes. A count may
/// follow a subtree, so `(()*3)` is `(()()())`. An ordinal such as `omega^2+1` is read too.
///
/// A head is named by a path: at each node, the place of a branch among the different
/// [`branches`](Hydra::branches), from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hydra(Ordinal);

impl From<Ordinal> for Hydra {
    fn from(ordinal: Ordinal) -> Hydra {
        Hydra(ordinal)
    }
}

impl Hydra {
    /// The ordinal that each chop lowers.
    pub fn ordinal(&self) -> &Ordinal {
        &self.0
    }

    /// Whether only the root is left.
    pub fn is_dead(&self) -> bool {
        self.height() == 0
    }

    /// The depth of the deepest head.
    pub fn height(&self) -> usize {
        self.0.height()
    }

    /// The different subtrees on the root, from the greatest ordinal down, each with its count.
    pub fn branches(&self) -> impl DoubleEndedIterator<Item = (Hydra, &BigUint)> + ExactSizeIterator + Clone {
        self.0.terms().map(|(branch, count)| (Hydra(branch), count))
    }

    /// The number of nodes, the root included.
    pub fn nodes(&self) -> BigUint {
        self.branches().map(|(branch, count)| branch.nodes() * count).sum::<BigUint>() + 1u8
    }

    /// The path to each different head.
    pub fn heads(&self) -> Vec<Vec<usize>> {
        let below = |(place, (branch, _)): (usize, (Hydra, _))| {
            let paths = if branch.is_dead() { vec![Vec::new()] } else { branch.heads() };
            paths.into_iter().map(move |path| [&[place], &path[..]].concat())
        };
        self.branches().enumerate().flat_map(below).collect()
    }

    /// The path to the head with this number, counting the different heads from 1 as the pictures do.
    pub fn head(&self, number: usize) -> Result<Vec<usize>> {
        let missing = || {
            Error::domain(format!(
                "there is no head {number}: the heads are numbered up to {}",
                self.heads().len()
            ))
        };
        self.heads().into_iter().nth(number.wrapping_sub(1)).ok_or_else(missing)
    }

    /// Takes away so many copies of one branch, and adds others.
    pub(crate) fn exchange(
        &self,
        place: usize,
        removed: &BigUint,
        added: impl IntoIterator<Item = (Hydra, BigUint)>,
        budget: &Budget,
    ) -> Result<Hydra> {
        let kept =
            self.0.terms().enumerate().map(|(i, (branch, count))| {
                (branch, if i == place { count - removed } else { count.clone() })
            });
        Ordinal::from_terms(kept.chain(added.into_iter().map(|(branch, count)| (branch.0, count))), budget)
            .map(Hydra)
    }

    /// The hydra after `head` is chopped on move number `turn`, so that `turn` copies grow.
    ///
    /// # Errors
    /// If the path does not end at a head.
    pub fn chop(&self, head: &[usize], turn: &BigUint, budget: &Budget) -> Result<Hydra> {
        Regrowth::KirbyParis.chop(self, head, turn, budget)
    }
}
