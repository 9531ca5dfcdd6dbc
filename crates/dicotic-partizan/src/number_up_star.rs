//! Games of the shape x + k·↑ + *m. They are closed under sums, and their order and canonical
//! forms are known in closed form, so the engine keeps each as one leaf whatever its size.

use std::cmp::Ordering;
use std::ops::{Add, Neg};

use dicotic_base::{Player, Relation};
use dicotic_impartial::Nimber;
use dicotic_surreal::Dyadic;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// A number, plus a multiple of up, plus a nimber.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NumberUpStar {
    /// The number.
    pub number: Dyadic,
    /// The copies of up, or of down if negative.
    pub ups: BigInt,
    /// The nimber.
    pub star: Nimber,
}

impl NumberUpStar {
    pub(crate) fn is_number(&self) -> bool {
        self.ups.is_zero() && self.star.is_zero()
    }

    /// The same number with other ups and another star.
    pub(crate) fn with(&self, ups: impl Into<BigInt>, star: Nimber) -> NumberUpStar {
        NumberUpStar { number: self.number.clone(), ups: ups.into(), star }
    }

    /// The player whom the ups favour, if there are any.
    pub(crate) fn leader(&self) -> Option<Player> {
        (!self.ups.is_zero()).then(|| if self.ups.is_positive() { Player::Left } else { Player::Right })
    }

    /// Numbers dwarf ups. Ups exceed every nimber, except that a single one is confused with *.
    pub(crate) fn compare(&self, other: &NumberUpStar) -> Relation {
        let stars = &self.star + &other.star;
        match (self.number.cmp(&other.number), self.ups.cmp(&other.ups)) {
            (Ordering::Equal, Ordering::Equal) if !stars.is_zero() => Relation::Confused,
            (Ordering::Equal, _) if stars == Nimber::STAR && (&self.ups - &other.ups).abs().is_one() => {
                Relation::Confused
            }
            (numbers, ups) => numbers.then(ups).into(),
        }
    }

    pub(crate) fn times(&self, n: &BigInt) -> NumberUpStar {
        let star = if n.is_odd() { self.star.clone() } else { Nimber::ZERO };
        NumberUpStar { number: &self.number * &n.clone().into(), ups: &self.ups * n, star }
    }

    /// `player`'s options in the canonical form. For x + *m there are m of them.
    pub(crate) fn options(&self, player: Player) -> Box<dyn Iterator<Item = NumberUpStar> + '_> {
        let plus_star = move |m: u64| self.with(0, m.into());
        let Some(leader) = self.leader() else {
            return match self.star.to_u64().unwrap_or(u64::MAX) {
                0 => Box::new(self.number.option(player).map(NumberUpStar::from).into_iter()),
                m => Box::new((0..m).map(plus_star)),
            };
        };
        let up_star = self.star == Nimber::STAR && self.ups.magnitude().is_one();
        if player == leader {
            // ↑* = {0, * | 0} is the one exception to k·↑ + *m = {0 | (k−1)·↑ + * + *m}.
            Box::new((0..=u64::from(up_star)).map(plus_star))
        } else {
            Box::new(std::iter::once(self.with(&self.ups - leader.signed(1), &self.star + &Nimber::STAR)))
        }
    }

    /// The leaf whose canonical form has these options, if there is one that is not a number.
    pub(crate) fn recognise(left: &[&NumberUpStar], right: &[&NumberUpStar]) -> Option<NumberUpStar> {
        let first = left.first()?;
        if left.iter().chain(right).any(|option| option.number != first.number) {
            return None;
        }
        let first_nimbers = |options: &[&NumberUpStar]| {
            options
                .iter()
                .all(|option| option.ups.is_zero() && option.star < Nimber::from(options.len() as u64))
        };
        if left.len() == right.len() && first_nimbers(left) && first_nimbers(right) {
            return Some(first.with(0, Nimber::from(left.len() as u64)));
        }
        Player::BOTH.into_iter().find_map(|leader| match leader.orient(left, right) {
            (own @ [_, _], [reply]) if first_nimbers(own) && reply.is_number() => {
                Some(first.with(leader.signed(1), Nimber::STAR))
            }
            ([own], [reply]) if own.is_number() && reply.leader() != Some(leader.opponent()) => {
                Some(first.with(&reply.ups + leader.signed(1), &reply.star + &Nimber::STAR))
            }
            _ => None,
        })
    }

    pub(crate) fn birthday(&self) -> BigUint {
        if self.ups.is_zero() {
            return self.number.birthday() + self.star.size();
        }
        // Each up is one move down the tree and flips the star. A bare nimber ends the way.
        let last = if self.ups.is_odd() { &self.star + &Nimber::STAR } else { self.star.clone() };
        self.number.birthday() + self.ups.magnitude() + last.size().max(BigUint::one())
    }
}

impl From<Dyadic> for NumberUpStar {
    fn from(number: Dyadic) -> NumberUpStar {
        NumberUpStar { number, ..NumberUpStar::default() }
    }
}

impl Add for &NumberUpStar {
    type Output = NumberUpStar;
    fn add(self, other: &NumberUpStar) -> NumberUpStar {
        NumberUpStar {
            number: &self.number + &other.number,
            ups: &self.ups + &other.ups,
            star: &self.star + &other.star,
        }
    }
}

impl Neg for &NumberUpStar {
    type Output = NumberUpStar;
    fn neg(self) -> NumberUpStar {
        NumberUpStar { number: -&self.number, ups: -&self.ups, star: self.star.clone() }
    }
}
