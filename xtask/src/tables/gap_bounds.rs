//! The longest plays of Sylver Coinage, by trying every play.

use std::collections::HashMap;

use anyhow::{Context, Result};
use dicotic_base::Budget;
use dicotic_sylver::{Position, Semigroup, Solver};

use super::{Section, cells};

fn longest_play(semigroup: &Semigroup, memo: &mut HashMap<Semigroup, u32>, budget: &Budget) -> Result<u32> {
    if !memo.contains_key(semigroup) {
        let mut longest = 0;
        for gap in semigroup.gaps()? {
            let option =
                Semigroup::new(semigroup.minimal_generators().iter().cloned().chain([gap.into()]), budget)?;
            longest = longest.max(1 + longest_play(&option, memo, budget)?);
        }
        memo.insert(semigroup.clone(), longest);
    }
    Ok(memo[semigroup])
}

pub(super) fn sections(budget: &Budget) -> Result<Vec<Section>> {
    let columns =
        || cells!["position", "genus", "Frobenius number", "longest play", "outcome", "winning moves"];
    let (mut solver, mut memo) = (Solver::new(budget), HashMap::new());
    let mut describe = |s: &Semigroup| {
        let position: Position = s.to_string().parse()?;
        let (moves, longest) = (solver.winning_moves(&position)?, longest_play(s, &mut memo, budget)?);
        anyhow::Ok(cells![
            position,
            s.genus(),
            s.frobenius(),
            longest,
            if moves.is_empty() { "P" } else { "N" },
            format!("{moves:?}")
        ])
    };
    let mut pairs = Section::new(
        "The longest play, counting the last move 1, is the genus. For coprime a and b that is (a-1)(b-1)/2, and the position is N unless it is {2,3}.",
        columns(),
    );
    for (a, b) in (2..9).flat_map(|a| (a + 1..=9).map(move |b| (a, b))) {
        if let Ok(semigroup) = Semigroup::new([a, b], budget) {
            let row = describe(&semigroup)?;
            pairs.push(
                row[3] == row[1]
                    && row[3] == ((a - 1) * (b - 1) / 2).to_string()
                    && (row[4] == "P") == (b == 3),
                row,
            )?;
        }
    }
    let mut triples = Section::new("With three generators too, the longest play is the genus.", columns());
    for generators in [
        [3, 4, 5],
        [3, 5, 7],
        [4, 5, 11],
        [4, 6, 9],
        [4, 7, 13],
        [5, 6, 19],
        [5, 7, 8],
        [6, 9, 20],
        [6, 10, 15],
    ] {
        let row = describe(&Semigroup::new(generators, budget)?)?;
        triples.push(row[3] == row[1], row)?;
    }
    let mut twins = Section::new(
        "The genus and the Frobenius number do not decide the game. These agree on both, yet have different winners.",
        columns(),
    );
    let mut rows = Vec::new();
    for genus in 1..=8 {
        rows.extend(
            Semigroup::all_of_genus(genus)?
                .map(|semigroup| describe(&semigroup))
                .collect::<Result<Vec<_>>>()?,
        );
    }
    let pair = rows.iter().find_map(|a| Some([a, rows.iter().find(|b| a[1..3] == b[1..3] && a[4] != b[4])?]));
    twins.rows.extend(pair.context("no two small positions agree so and differ")?.map(Vec::clone));
    Ok(vec![pairs, triples, twins])
}
