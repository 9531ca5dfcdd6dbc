//! Positions of different rulesets as one type, so that their sum can be searched.

use std::any::Any;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use dicotic_base::{Budget, Interrupted, Player};
use rustc_hash::FxBuildHasher;

use super::values::Threads;
use super::winner::InOneRuleset;
use super::{Contest, Representative, Ruleset, Solvers, each_option};
use crate::Game;
use crate::engine::Attempt;

/// A position together with its rules.
#[derive(Clone)]
pub struct Part {
    position: Arc<dyn Erased>,
    /// The player that Left is in the position.
    side: Player,
}

impl Part {
    /// Parts are told apart by their rules too, so those are compared.
    pub fn new<R: Ruleset + Clone + PartialEq + Send + 'static>(rules: R, position: R::Position) -> Part {
        Part { position: Arc::new((rules, position)), side: Player::Left }
    }

    /// The same position with the players exchanged.
    #[must_use]
    pub fn negative(self) -> Part {
        self.seen_by(Player::Right)
    }

    fn seen_by(self, player: Player) -> Part {
        Part { side: self.as_inside(player), ..self }
    }

    fn as_inside(&self, player: Player) -> Player {
        self.side.pick(player, player.opponent())
    }

    /// The options that its ruleset gives for `player`.
    pub fn options(&self, player: Player, budget: &Budget) -> Result<Vec<Part>, Interrupted> {
        let mut options = Vec::new();
        each_option(&Mixed, self, player, budget, |option| options.push(option))?;
        Ok(options)
    }

    /// Visits parts of which it is the sum, move for move. Those in which nobody can move may be left out.
    pub fn summands(&self, mut visit: impl FnMut(Part)) {
        self.position.summands(&mut |summand| visit(summand.seen_by(self.side)));
    }

    pub(super) fn value(&self, solvers: &Solvers, threads: Threads, budget: &Budget) -> Attempt<Game> {
        solvers.relieved(self.position.value(solvers, threads, budget))?.signed(self.side, budget)
    }
}

/// The sum of `parts`, ready to be searched. A part that is paired with Right is taken negatively.
pub(crate) fn contest<'a>(parts: &[(Part, Player)], solvers: &'a Solvers) -> Box<dyn Contest + 'a> {
    let in_one_ruleset = parts.first().and_then(|(part, _)| part.position.contest(parts, solvers));
    in_one_ruleset
        .unwrap_or_else(|| Box::new(InOneRuleset { solver: solvers.of(&Mixed), parts: parts.to_vec() }))
}

trait Erased: Any + Send + Sync {
    fn options(&self, player: Player, visit: &mut dyn FnMut(Part));
    fn components(&self, visit: &mut dyn FnMut(Part));
    fn summands(&self, visit: &mut dyn FnMut(Part));
    fn representative(&self) -> Representative<Part>;
    fn is_small(&self) -> bool;
    fn bounds(&self) -> Option<(i32, i32)>;
    fn appeal(&self) -> i32;
    fn bulk(&self) -> i32;
    fn digest(&self) -> u64;
    fn equals(&self, other: &dyn Any) -> bool;
    fn value(&self, solvers: &Solvers, threads: Threads, budget: &Budget) -> Attempt<Game>;

    /// The search with nothing erased, if all the parts follow the rules of this one.
    fn contest<'a>(&self, parts: &[(Part, Player)], solvers: &'a Solvers) -> Option<Box<dyn Contest + 'a>>;
}

impl<
    R: Ruleset<Position = P> + Clone + PartialEq + Send + 'static,
    P: Clone + Eq + Hash + Send + Sync + 'static,
> Erased for (R, P)
{
    fn options(&self, player: Player, visit: &mut dyn FnMut(Part)) {
        self.0.options(&self.1, player, |option| visit(Part::new(self.0.clone(), option)));
    }

    fn components(&self, visit: &mut dyn FnMut(Part)) {
        self.0.components(self.1.clone(), |component| visit(Part::new(self.0.clone(), component)));
    }

    fn summands(&self, visit: &mut dyn FnMut(Part)) {
        self.0.summands(self.1.clone(), |summand| visit(Part::new(self.0.clone(), summand)));
    }

    fn representative(&self) -> Representative<Part> {
        self.0.representative(self.1.clone()).map(|position| Part::new(self.0.clone(), position))
    }

    fn is_small(&self) -> bool {
        self.0.is_small(&self.1)
    }

    fn bounds(&self) -> Option<(i32, i32)> {
        self.0.bounds(&self.1)
    }

    fn appeal(&self) -> i32 {
        self.0.appeal(&self.1)
    }

    fn bulk(&self) -> i32 {
        self.0.bulk(&self.1)
    }

    fn digest(&self) -> u64 {
        FxBuildHasher.hash_one(&self.1)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn value(&self, solvers: &Solvers, threads: Threads, budget: &Budget) -> Attempt<Game> {
        let solver = solvers.of(&self.0);
        match threads {
            Threads::All => solver.value(&self.1, budget),
            Threads::This => solver.value_on_this_thread(&self.1, budget),
        }
    }

    fn contest<'a>(&self, parts: &[(Part, Player)], solvers: &'a Solvers) -> Option<Box<dyn Contest + 'a>> {
        // Each copy of the search adds to a download, and a position that is on the heap gains little by one.
        if const { cfg!(target_family = "wasm") && std::mem::needs_drop::<P>() && !R::IS_IMPARTIAL } {
            return None;
        }
        let mut own = Vec::new();
        for (part, sign) in parts {
            let (rules, position): &(R, P) = (&*part.position as &dyn Any).downcast_ref()?;
            if *rules != self.0 {
                return None;
            }
            own.push((position.clone(), part.as_inside(*sign)));
        }
        Some(Box::new(InOneRuleset { solver: solvers.of(&self.0), parts: own }))
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        self.side == other.side && self.position.equals(&*other.position)
    }
}

impl Eq for Part {}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.position.digest());
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part").finish_non_exhaustive()
    }
}

/// The ruleset in which each part follows its own rules.
#[derive(Clone, PartialEq)]
pub(super) struct Mixed;

impl Ruleset for Mixed {
    type Position = Part;

    fn options(&self, part: &Part, player: Player, mut visit: impl FnMut(Part)) {
        part.position.options(part.as_inside(player), &mut |option| visit(option.seen_by(part.side)));
    }

    fn components(&self, part: Part, mut visit: impl FnMut(Part)) {
        part.position.components(&mut |component| visit(component.seen_by(part.side)));
    }

    fn representative(&self, part: Part) -> Representative<Part> {
        match (part.position.representative(), part.side) {
            (same, Player::Left) => same,
            (Representative::Equal(position), Player::Right) => Representative::Negative(position),
            (Representative::Negative(position), Player::Right) => Representative::Equal(position),
        }
    }

    fn is_small(&self, part: &Part) -> bool {
        part.position.is_small()
    }

    fn bounds(&self, part: &Part) -> Option<(i32, i32)> {
        let (least, most) = part.position.bounds()?;
        Some(part.side.pick((least, most), (-most, -least)))
    }

    fn appeal(&self, part: &Part) -> i32 {
        part.side.signed(part.position.appeal())
    }

    fn bulk(&self, part: &Part) -> i32 {
        part.position.bulk()
    }
}
