//! What grows after a chop.

use std::str::FromStr;

use dicotic_base::{Budget, Error, Result};
use num_bigint::BigUint;

use crate::Hydra;

/// What grows from the grandparent of a head that is chopped on move m.
///
/// It is read from `kirby-paris`, `copies 2` or `heads`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Regrowth {
    /// m more copies of what is left of the parent.
    #[default]
    KirbyParis,
    /// Always so many more copies.
    Copies(u32),
    /// m new heads, and no copy.
    Heads,
}

impl FromStr for Regrowth {
    type Err = Error;
    fn from_str(text: &str) -> Result<Regrowth> {
        let letters = text.to_lowercase().replace([' ', '_', '–'], "");
        match letters.replace('-', "").as_str() {
            "kirbyparis" => Ok(Regrowth::KirbyParis),
            "heads" => Ok(Regrowth::Heads),
            _ if let Some(Ok(copies)) = letters.strip_prefix("copies").map(str::parse) => {
                Ok(Regrowth::Copies(copies))
            }
            _ => Err(Error::domain(
                "a hydra's rule is kirby-paris, heads, or copies and a number, as in copies 2",
            )),
        }
    }
}

impl Regrowth {
    /// The hydra after `head` is chopped on move number `turn`.
    ///
    /// # Errors
    /// If the path does not end at a head.
    pub fn chop(self, hydra: &Hydra, head: &[usize], turn: &BigUint, budget: &Budget) -> Result<Hydra> {
        let no_head = || Error::domain("this path does not end at a head");
        let (&place, rest) = head.split_first().ok_or_else(no_head)?;
        let (branch, _) = hydra.branches().nth(place).ok_or_else(no_head)?;
        let one = BigUint::from(1u8);
        if rest.is_empty() && branch.is_dead() {
            return hydra.exchange(place, &one, None, budget);
        }
        let stump = self.chop(&branch, rest, turn, budget)?;
        let grown = match self {
            _ if rest.len() > 1 => None,
            Regrowth::KirbyParis => Some((stump.clone(), turn.clone())),
            Regrowth::Copies(copies) => Some((stump.clone(), copies.into())),
            Regrowth::Heads => Some((Hydra::default(), turn.clone())),
        };
        hydra.exchange(place, &one, [(stump, one.clone())].into_iter().chain(grown), budget)
    }
}
