//! The powers of up, built as trees from the ordinal sums *:n.

use anyhow::{Context, Result};
use dicotic_base::{Budget, Relation};
use dicotic_partizan::{Form, Game};

use super::{Section, cells};

const LAST: i64 = 8;

fn times(game: Game, count: i64) -> Game {
    (0..count).map(|_| game).sum()
}

pub(super) fn sections(budget: &Budget) -> Result<Vec<Section>> {
    let colon = |n: i64| Ok(Form::from(Game::STAR).ordinal_sum(Game::from(n).into(), budget)?.value());
    let colons = (0..=LAST).map(colon).collect::<Result<Vec<Game>>>()?;
    let powers: Vec<Game> = colons.windows(2).map(|pair| pair[1] - pair[0]).collect();

    let mut forms = Section::new(
        "`*:n` is `upsum(n) + *`, and `uppow(n)`, the step from `*:(n-1)` to `*:n`, is `{0 | * - upsum(n-1)}`. These are their canonical forms.",
        cells!["n", "`*:n`", "`uppow(n)`", "`upsum(n)`"],
    );
    let mut upsum = Game::ZERO;
    for (n, (&colon, &power)) in colons[1..].iter().zip(&powers).enumerate() {
        let defined = Game::from_options([Game::ZERO], [Game::STAR - upsum]);
        upsum += defined;
        let braces = |game: Game| game.to_braces(10_000, budget)?.context("too long");
        forms.push(
            power == defined && colon == upsum + Game::STAR,
            cells![n + 1, braces(colon)?, braces(power)?, braces(upsum)?],
        )?;
    }

    let tiny =
        |n: i64| Game::from_options([Game::ZERO], [Game::from_options([Game::ZERO], [Game::from(-n)])]);
    let links: Vec<Game> =
        [Game::ONE].into_iter().chain(powers.iter().copied()).chain((1..=LAST).map(tiny)).collect();
    let mut chain = Section::new(
        "`1 >> ^ >> uppow(2) >> ... >> tiny(1) >> tiny(2) >> ...`: each is positive, and exceeds the multiples of the next. The multiples from 1 to 10 are tried.",
        cells!["G", "H", "H against 0", "G against H, 2H, ..., 10H"],
    );
    for (g, h) in links.iter().zip(&links[1..]) {
        let relations: Vec<String> = (1..=10).map(|k| g.compare(times(*h, k)).to_string()).collect();
        chain.push(
            *h > Game::ZERO && relations.iter().all(|relation| relation == ">"),
            cells![g, h, h.compare(Game::ZERO), relations.join(" ")],
        )?;
    }

    let against_nimbers = |statement, unit: Game, exceeds: fn(i64, u64) -> bool| {
        let mut section =
            Section::new(statement, cells!["multiple", "0", "`*`", "`*2`", "`*3`", "`*4`", "`*5`"]);
        for k in 1..=6 {
            let relations: Vec<Relation> =
                (0..=5).map(|m| times(unit, k).compare(dicotic_impartial::Nimber::from(m).into())).collect();
            let holds = relations.iter().zip(0..).all(|(&relation, m)| {
                relation == if exceeds(k, m) { Relation::Greater } else { Relation::Confused }
            });
            section.push(
                holds,
                [times(unit, k).to_string()]
                    .into_iter()
                    .chain(relations.iter().map(Relation::to_string))
                    .collect(),
            )?;
        }
        anyhow::Ok(section)
    };
    let ups = against_nimbers(
        "A multiple of up exceeds every nimber, except that `^` is confused with `*`.",
        powers[0],
        |k, m| (k, m) != (1, 1),
    )?;
    let seconds = against_nimbers(
        "A multiple of up-second is positive, but confused with every nimber other than 0.",
        powers[1],
        |_, m| m == 0,
    )?;
    Ok(vec![forms, chain, ups, seconds])
}
