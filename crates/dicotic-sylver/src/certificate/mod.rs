//! Proofs of who wins, and their verifier. It works on plain sets of bits, and uses no code of the
//! solver or of the semigroups.

mod rules;
mod streamed;

use dicotic_base::{Budget, Result, Stored};
use rayon::prelude::*;
use rules::{Root, Sums, check_replies};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
pub use streamed::Verified;
pub(crate) use streamed::write;

/// A proof of who wins a position with gcd 1.
///
/// It is a set of positions in which every move from a member, other than 1, has a reply that leads
/// to a member. All members are then P. The set holds the position, or the option that its winning
/// move reaches.
///
/// ```
/// # use dicotic_base::Budget;
/// # use dicotic_sylver::Solver;
/// let budget = Budget::new();
/// let certificate = Solver::new(&budget).certify(&"5 7".parse()?)?;
/// assert_eq!(certificate.winning_move(), Some(8));
/// certificate.verify(&budget)?;
/// # Ok::<(), dicotic_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    position: Vec<u64>,
    winning_move: Option<u64>,
    /// Each by its generators.
    members: Vec<Vec<u64>>,
}

impl Stored for Certificate {
    const FORMAT: &'static str = "dicotic-sylver-certificate";
    const VERSION: u32 = 1;
}

impl Certificate {
    pub(crate) fn new(
        position: Vec<u64>,
        winning_move: Option<u64>,
        mut members: Vec<Vec<u64>>,
    ) -> Certificate {
        members.sort_unstable();
        Certificate { position, winning_move, members }
    }

    /// The generators of the position that it is about.
    pub fn position(&self) -> &[u64] {
        &self.position
    }

    /// The move that it claims to win, or `None` if it claims that the position is P.
    pub fn winning_move(&self) -> Option<u64> {
        self.winning_move
    }

    /// The number of P-positions in the proof.
    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// Checks the proof.
    ///
    /// # Errors
    /// A file error that names the first fault.
    pub fn verify(&self, budget: &Budget) -> Result<()> {
        let root = Root::of(&self.position)?;
        budget.reserve((self.members.len() * (64 + 8 * root.words())) as u64)?;
        let mut members = FxHashSet::default();
        for member in &self.members {
            budget.check()?;
            let sums = Sums::of(member, root.words());
            root.check_member(&sums)?;
            members.insert(sums);
        }
        let is_member = |sums: &Sums| Ok(members.contains(sums));
        root.check_claim(self.winning_move, &mut { is_member })?;
        budget.begin("positions", Some(self.members.len() as u64));
        let check =
            |member: &Vec<u64>| check_replies(&Sums::of(member, root.words()), &mut { is_member }, budget);
        self.members.par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))
    }
}
