//! Positions of different rulesets as one type, so that their sum can be searched.

use std::any::Any;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use dicotic_base::Player;
use rustc_hash::FxBuildHasher;

use super::{Representative, Ruleset};

/// A position together with its rules.
#[derive(Clone)]
pub struct Part(Arc<dyn Erased>);

impl Part {
    /// Parts are told apart by their rules too, so those are compared.
    pub fn new<R: Ruleset + Clone + PartialEq + Send + 'static>(rules: R, position: R::Position) -> Part {
        Part(Arc::new((rules, position)))
    }
}

trait Erased: Any + Send + Sync {
    fn options(&self, player: Player, visit: &mut dyn FnMut(Part));
    fn components(&self, visit: &mut dyn FnMut(Part));
    fn representative(&self) -> Representative<Part>;
    fn is_small(&self) -> bool;
    fn bounds(&self) -> Option<(i32, i32)>;
    fn appeal(&self) -> i32;
    fn digest(&self) -> u64;
    fn equals(&self, other: &dyn Any) -> bool;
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

    fn representative(&self) -> Representative<Part> {
        match self.0.representative(self.1.clone()) {
            Representative::Equal(position) => Representative::Equal(Part::new(self.0.clone(), position)),
            Representative::Negative(position) => {
                Representative::Negative(Part::new(self.0.clone(), position))
            }
        }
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

    fn digest(&self) -> u64 {
        FxBuildHasher.hash_one(&self.1)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for Part {}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.digest());
    }
}

/// The ruleset in which each part follows its own rules.
pub(crate) struct Mixed;

impl Ruleset for Mixed {
    type Position = Part;

    fn options(&self, part: &Part, player: Player, mut visit: impl FnMut(Part)) {
        part.0.options(player, &mut visit);
    }

    fn components(&self, part: Part, mut visit: impl FnMut(Part)) {
        part.0.components(&mut visit);
    }

    fn representative(&self, part: Part) -> Representative<Part> {
        part.0.representative()
    }

    fn is_small(&self, part: &Part) -> bool {
        part.0.is_small()
    }

    fn bounds(&self, part: &Part) -> Option<(i32, i32)> {
        part.0.bounds()
    }

    fn appeal(&self, part: &Part) -> i32 {
        part.0.appeal()
    }
}
