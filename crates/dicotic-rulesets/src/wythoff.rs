//! Wythoff's game. Its P-positions are the pairs ⌊kφ⌋ and ⌊kφ⌋ + k, so only its other values need a search.

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::{About, Family, Options, Representative, Rulebook, Setup, Takes};

/// Every move is gone through, so a heap may have no more beans.
const MOST_BEANS: usize = 1 << 20;

pub(crate) struct Wythoff;

fn is_p_position([a, b]: [u32; 2]) -> bool {
    let k = u64::from(a.abs_diff(b));
    u64::from(a.min(b)) == k.midpoint((5 * k * k).isqrt())
}

fn heaps(a: usize, b: usize) -> Result<[u32; 2]> {
    if a.max(b) > MOST_BEANS {
        return Err(Error::limit(format!("a heap of this position may have {MOST_BEANS} beans"))
            .with_help("dicotic impartial wythoff says who wins heaps of any size"));
    }
    Ok([a as u32, b as u32])
}

impl Rulebook for Wythoff {
    type Position = [u32; 2];

    const IS_IMPARTIAL: bool = true;

    fn about(&self) -> About {
        About::new("Wythoff")
            .rules(
                "Take any number from one of two heaps, or the same number from both. Or move a queen towards a \
                 corner, from so many rows and columns away.",
            )
            .for_example("wythoff(4,4)", "*7").opening_at("7x9")
            .taking(Takes::Size)
            .moves_as("the two heaps that are left, as 3 5")
    }

    fn moves(&self, &[a, b]: &[u32; 2], _: Player, options: &mut Options<[u32; 2]>) {
        let from_one = (0..a).map(|less| [less, b]).chain((0..b).map(|less| [a, less]));
        for [a, b] in from_one.chain((1..=a.min(b)).map(|taken| [a - taken, b - taken])) {
            options.named(|| format!("{a} {b}")).add([a, b]);
        }
    }

    fn start(&self, setup: Setup) -> Result<[u32; 2]> {
        match setup {
            Setup::Size { rows, columns } => heaps(rows, columns),
            _ => Err(Error::syntax("expected two heaps, such as 3 5")),
        }
    }

    fn write(&self, [a, b]: &[u32; 2]) -> String {
        format!("{a}x{b}")
    }

    fn diagram(&self, [a, b]: &[u32; 2]) -> String {
        format!("heaps: {a} {b}")
    }

    /// The heaps from 0 up to these sizes.
    fn family(&self, rows: usize, columns: usize) -> Result<Family<[u32; 2]>> {
        let [first, second] = heaps(rows, columns)?.map(|most| u64::from(most) + 1);
        Family::new(Some(first * second), move |number| [(number / second) as u32, (number % second) as u32])
    }

    fn components(&self, heaps: [u32; 2], mut visit: impl FnMut([u32; 2])) {
        if !is_p_position(heaps) {
            visit(heaps);
        }
    }

    fn representative(&self, [a, b]: [u32; 2]) -> Representative<[u32; 2]> {
        Representative::Equal([a.min(b), a.max(b)])
    }
}
