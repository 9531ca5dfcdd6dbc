//! Brussels Sprouts. A move joins two free arms in one region by a curve, and puts a crossbar on it, which gives a
//! new arm on each side. A region is known by the number of free arms on each of its boundaries.

use std::collections::BTreeSet;

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::{About, Family, Options, Rulebook, Setup, Takes};

/// The boundaries of a region can be shared out in a number of ways that grows exponentially.
const MOST_ARMS: usize = 96;
const CROSS: u8 = 4;

/// The arms of each boundary, from the most down.
type Region = Vec<u8>;

pub(crate) struct BrusselsSprouts;

fn region(others: &[u8], boundary: u8) -> Region {
    let mut region = others.to_vec();
    region.insert(others.partition_point(|&arms| arms > boundary), boundary);
    region
}

fn without(region: &[u8], place: usize) -> Region {
    [&region[..place], &region[place + 1..]].concat()
}

/// Each way to put some boundaries inside a curve, and the rest outside.
fn shares(boundaries: &[u8]) -> Vec<[Region; 2]> {
    let mut shares = vec![[Region::new(), Region::new()]];
    for alike in boundaries.chunk_by(|a, b| a == b) {
        let extended = |[inside, outside]: &[Region; 2], count: usize| {
            [[inside, &alike[..count]].concat(), [outside, &alike[count..]].concat()]
        };
        shares =
            shares.iter().flat_map(|share| (0..=alike.len()).map(|count| extended(share, count))).collect();
    }
    shares
}

fn admit_arms(arms: Option<usize>) -> Result<()> {
    match arms {
        Some(..=MOST_ARMS) => Ok(()),
        _ => Err(Error::limit(format!("there may be {} crosses, or {MOST_ARMS} arms", MOST_ARMS / 4))),
    }
}

impl Rulebook for BrusselsSprouts {
    type Position = Region;

    const IS_IMPARTIAL: bool = true;

    fn about(&self) -> About {
        About::new("Brussels Sprouts")
            .rules(
                "Join two free arms of so many crosses by a curve that crosses nothing, and put a bar across it. \
                 A region is written as the free arms of its boundaries, as in \"(8 4)\".",
            )
            .for_example("longest_play(brussels_sprouts(2))", "8").opening_at("3")
            .taking(Takes::Text("crosses"))
            .moves_as("a region and what it becomes, as (4 4) to (8)")
    }

    fn moves(&self, boundaries: &Region, _: Player, options: &mut Options<Region>) {
        let mut results = BTreeSet::new();
        for (place, &arms) in boundaries.iter().enumerate() {
            if boundaries[..place].contains(&arms) {
                continue;
            }
            let others = without(boundaries, place);
            // A curve between two boundaries makes one of them.
            for (place, &more) in others.iter().enumerate() {
                results.insert(vec![region(&without(&others, place), arms + more)]);
            }
            // One that comes back to its boundary cuts the region in two.
            for [inside, outside] in shares(&others) {
                for few in 1..=arms / 2 {
                    let [a, b] = [region(&inside, few), region(&outside, arms - few)];
                    results.insert(if a >= b { vec![a, b] } else { vec![b, a] });
                }
            }
        }
        results.into_iter().for_each(|regions| options.add_sum(regions));
    }

    fn start(&self, setup: Setup) -> Result<Region> {
        let Setup::Text(text) = setup else { return Err(setup.refusal(&self.about())) };
        let number = |word: &str| {
            word.parse::<usize>()
                .map_err(|_| Error::syntax("expected a number of crosses, or a region such as (8 4)"))
        };
        let Some(inside) = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else {
            let crosses = number(text.trim())?;
            return admit_arms(crosses.checked_mul(CROSS.into())).map(|()| vec![CROSS; crosses]);
        };
        let words = inside.split([' ', ',']).filter(|word| !word.is_empty());
        let boundaries = words.map(number).collect::<Result<Vec<_>>>()?;
        admit_arms(boundaries.iter().copied().try_fold(0, usize::checked_add))?;
        if boundaries.contains(&0) {
            return Err(Error::domain("every boundary has a free arm"));
        }
        Ok(boundaries.into_iter().fold(Region::new(), |so_far, arms| region(&so_far, arms as u8)))
    }

    fn write(&self, region: &Region) -> String {
        format!("({})", Vec::from_iter(region.iter().map(u8::to_string)).join(" "))
    }

    /// From no cross up to so many.
    fn family(&self, rows: usize, crosses: usize) -> Result<Family<Region>> {
        if rows != 1 {
            return Err(Error::domain("the size of Brussels Sprouts is one number, the most crosses"));
        }
        admit_arms(crosses.checked_mul(CROSS.into()))?;
        Family::new(Some(crosses as u64 + 1), |number| vec![CROSS; number as usize])
    }
}
