//! Numbers as the rule for red-blue trees wants them: an edge beneath a number only puts binary
//! digits in front of it.

use dicotic_base::Player;
use dicotic_surreal::Dyadic;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// A whole number plus a binary fraction. Adding costs the shorter operand's length, and an edge the
/// digits that it adds, so a tree of any shape takes about linear time.
#[derive(Clone, Default)]
pub(crate) struct Numeral {
    floor: i64,
    /// The digits after the point, last first.
    digits: Vec<u8>,
}

impl Numeral {
    pub(crate) fn is_zero(&self) -> bool {
        self.floor == 0 && self.digits.iter().rev().all(|&digit| digit == 0)
    }

    /// Puts an edge of `player`'s beneath the number. On the player's side of 0 that adds a whole
    /// move. Otherwise a blue edge under x gives (x + n)/2^(n−1), for the least n with x + n > 1.
    pub(crate) fn stand_on(&mut self, player: Player) {
        match (player, self.floor) {
            (Player::Left, 0..) | (Player::Right, ..0) => self.floor += player.signed(1),
            (Player::Left, floor) => self.shift_in(1, floor.unsigned_abs() - 1),
            (Player::Right, floor) => self.shift_in(0, floor.unsigned_abs()),
        }
    }

    /// Puts `digit`, and before it `more` of the other digit, between the point and the fraction.
    fn shift_in(&mut self, digit: u8, more: u64) {
        self.digits.push(digit);
        self.digits.extend(std::iter::repeat_n(1 - digit, more as usize));
        self.floor = i64::from(digit) - 1;
    }

    pub(crate) fn add(&mut self, mut other: Numeral) {
        if other.digits.len() > self.digits.len() {
            std::mem::swap(self, &mut other);
        }
        let (start, mut carry) = (self.digits.len() - other.digits.len(), 0);
        for (digit, added) in self.digits[start..].iter_mut().zip(other.digits) {
            let sum = *digit + added + carry;
            (*digit, carry) = (sum & 1, sum >> 1);
        }
        self.floor += other.floor + i64::from(carry);
    }

    pub(crate) fn to_dyadic(&self) -> Dyadic {
        let fraction = BigInt::from_radix_le(num_bigint::Sign::Plus, &self.digits, 2).unwrap_or_default();
        Dyadic::new(fraction, self.digits.len() as u64) + self.floor.into()
    }
}

/// For the value of a picture, whose size is at most its number of edges.
impl From<&Dyadic> for Numeral {
    fn from(x: &Dyadic) -> Numeral {
        let numerator = x.numerator();
        let floor = x.floor().to_i64().expect("a picture has fewer edges");
        Numeral { floor, digits: (0..x.exponent()).map(|place| u8::from(numerator.bit(place))).collect() }
    }
}
