//! Dyadic numbers in fixed point. A value born by day `PLACES` is exact here, and so is every
//! threshold that a search for it can meet.

use dicotic_base::Player;
use dicotic_surreal::Dyadic;

pub(super) type Fixed = i64;

pub(super) const PLACES: u32 = 54;
pub(super) const ONE: Fixed = 1 << PLACES;
const FRACTION: Fixed = ONE - 1;

pub(super) fn to_dyadic(x: Fixed) -> Dyadic {
    Dyadic::from(x).halved(PLACES.into())
}

/// `player`'s option in the canonical form of x.
#[inline(always)]
pub(super) fn option(x: Fixed, player: Player) -> Option<Fixed> {
    let step = (x | ONE) & -(x | ONE);
    (step < ONE || player.signed(x) > 0).then(|| x - player.signed(step))
}

/// The value of an edge of `player`'s with x on top.
#[inline(always)]
pub(super) fn on_edge(player: Player, x: Fixed) -> Fixed {
    let x = player.signed(x);
    player.signed(if x >= 0 { x + ONE } else { (ONE + (x & FRACTION)) >> -(x >> PLACES) })
}

/// The inverse of `on_edge`. An edge is always on its owner's side of 0, so only there is there one.
#[inline(always)]
pub(super) fn above_edge(player: Player, x: Fixed) -> Option<Fixed> {
    let x = Some(player.signed(x)).filter(|&x| x > 0)?;
    let halvings = x.leading_zeros().saturating_sub(ONE.leading_zeros());
    Some(player.signed((x << halvings) - ONE * Fixed::from(halvings + 1)))
}

/// The length of the sign expansion of x, and its signs as bits.
#[inline(always)]
pub(super) fn signs(x: Fixed) -> (u32, u64) {
    let size = x.abs();
    let (whole, places) = ((size + FRACTION) >> PLACES, PLACES - (size | ONE).trailing_zeros());
    let signs = ((1u64 << whole) - 1) << places | (size & FRACTION) as u64 >> (PLACES - places + 1);
    let length = whole as u32 + places;
    (length, if x < 0 { signs ^ ((1 << length) - 1) } else { signs })
}
