//! Small flower gardens, each added up as a sum of ordinal sums *stem:petals.

use std::collections::BTreeMap;

use anyhow::Result;
use dicotic_base::Budget;
use dicotic_impartial::Nimber;
use dicotic_partizan::{Form, Game};

use super::{Section, cells};

pub(super) fn sections(budget: &Budget) -> Result<Vec<Section>> {
    let kinds: Vec<[i64; 2]> = (1..=3).flat_map(|stem| (-2..=2).map(move |petals| [stem, petals])).collect();
    let value = |&[stem, petals]: &[i64; 2]| {
        Ok(Form::from(Game::from(Nimber::from(stem as u64)))
            .ordinal_sum(Game::from(petals).into(), budget)?
            .value())
    };
    let values = kinds.iter().map(value).collect::<Result<Vec<Game>>>()?;
    // Each garden once, as an ascending list of kinds.
    let mut gardens = vec![Vec::<usize>::new()];
    for size in 0..4 {
        let grow = |garden: &Vec<usize>| {
            (garden.last().copied().unwrap_or(0)..kinds.len())
                .map(|kind| [&garden[..], &[kind]].concat())
                .collect::<Vec<_>>()
        };
        gardens
            .extend(gardens.iter().filter(|garden| garden.len() == size).flat_map(grow).collect::<Vec<_>>());
    }
    let mut classes = BTreeMap::<_, Vec<Vec<[i64; 2]>>>::new();
    for garden in &gardens[1..] {
        let weight: i64 = garden.iter().map(|&kind| kinds[kind][1].signum()).sum();
        let outcome = garden.iter().map(|&kind| values[kind]).sum::<Game>().outcome();
        classes
            .entry((weight, outcome.to_string()))
            .or_default()
            .push(garden.iter().map(|&kind| kinds[kind]).collect());
    }
    let mut section = Section::new(
        "A garden's weight is its blue flowers less its red ones. A player who is two ahead wins, and one who is one ahead wins moving first. \
         These are all the gardens of 1 to 4 flowers `[stem, petals]`, with stems to 3 and at most 2 petals. The example has the fewest edges.",
        cells!["weight", "outcome", "gardens", "smallest example"],
    );
    for ((weight, outcome), gardens) in classes {
        let leader = if weight > 0 { "L" } else { "R" };
        let holds = weight == 0 || outcome == leader || weight.abs() == 1 && outcome == "N";
        let smallest = gardens
            .iter()
            .min_by_key(|garden| garden.iter().map(|[stem, petals]| stem + petals.abs()).sum::<i64>());
        section.push(holds, cells![weight, outcome, gardens.len(), serde_json::to_string(&smallest)?])?;
    }
    Ok(vec![section])
}
