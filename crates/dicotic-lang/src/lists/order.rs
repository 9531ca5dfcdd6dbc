//! The order in which values are sorted. It never puts a greater game before a lesser one, and it depends only on
//! which values there are.

use dicotic_base::{Budget, Error, Player, Relation, Result, deep};
use dicotic_notation::Style;
use dicotic_partizan::Game;
use dicotic_surreal::Surreal;

use crate::operators::relation;
use crate::value::{Classes, Value};

/// For each value, how many distinct ones come before it.
pub(crate) fn ranks(values: &[Value], budget: &Budget) -> Result<Vec<usize>> {
    let integer = |value: &Value| if let Value::Integer(n) = value { Some(n.value) } else { None };
    if let Some(integers) = values.iter().map(integer).collect::<Option<Vec<i64>>>() {
        return Ok(by_key(&integers));
    }
    let mut classes = Classes::default();
    let members = values.iter().map(|value| classes.of(value, budget)).collect::<Result<Vec<_>>>()?;
    let distinct = classes.firsts;
    let ranks = if distinct.iter().all(Value::is_operand) {
        of_games(&distinct, budget)?
    } else if distinct.iter().all(|value| value.items().is_some()) {
        of_lists(&distinct, budget)?
    } else if let Some(odd) =
        distinct.iter().find(|value| value.is_operand() || value.items().is_some() || value.has_functions())
    {
        return Err(Error::domain(format!(
            "games, lists and words are each sorted only among themselves, and here is {}",
            odd.to_brief_text()
        )));
    } else {
        by_key(&texts(&distinct, budget)?)
    };
    Ok(members.into_iter().map(|class| ranks[class]).collect())
}

fn texts(values: &[Value], budget: &Budget) -> Result<Vec<String>> {
    values.iter().map(|value| value.to_plain_text(Style::Ascii, budget)).collect()
}

fn by_key<K: Ord>(keys: &[K]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_unstable_by_key(|&place| &keys[place]);
    let mut ranks = vec![0; keys.len()];
    for (rank, equal) in order.chunk_by(|&a, &b| keys[a] == keys[b]).enumerate() {
        equal.iter().for_each(|&place| ranks[place] = rank);
    }
    ranks
}

/// As in a dictionary.
fn of_lists(lists: &[Value], budget: &Budget) -> Result<Vec<usize>> {
    let lists: Vec<&[Value]> = lists.iter().filter_map(Value::items).collect();
    let mut words = vec![Vec::new(); lists.len()];
    let mut long: Vec<usize> = (0..lists.len()).collect();
    for place in 0.. {
        long.retain(|&list| place < lists[list].len());
        if long.len() < 2 {
            break;
        }
        let column: Vec<Value> = long.iter().map(|&list| lists[list][place].clone()).collect();
        budget.spend(column.len() as u64)?;
        long.iter().zip(deep(|| ranks(&column, budget))?).for_each(|(&list, rank)| words[list].push(rank));
    }
    long.into_iter().for_each(|longest| words[longest].push(0));
    Ok(by_key(&words))
}

/// By their stops, which a greater game never has lower; and among equal stops by comparing.
fn of_games(games: &[Value], budget: &Budget) -> Result<Vec<usize>> {
    let mut order: Vec<usize> = (0..games.len()).collect();
    let mut groups = vec![0; games.len()];
    if games.iter().any(Value::is_loopy) {
        let texts = texts(games, budget)?;
        order.sort_by_key(|&place| &texts[place]);
    } else {
        let short = games.iter().map(|game| (!game.is_non_dyadic()).then(|| game.game(budget)).transpose());
        let short: Vec<Option<Game>> = short.collect::<Result<_>>()?;
        let stops = |(value, game): (&Value, &Option<Game>)| {
            budget.check()?;
            Ok(Player::BOTH.map(|player| {
                game.map_or_else(|| value.non_dyadic(), |game| Some(Surreal::from(&game.stop(player))))
            }))
        };
        groups = by_key(&games.iter().zip(&short).map(stops).collect::<Result<Vec<_>>>()?);
        let structure = |a: usize, b: usize| {
            short[a].zip(short[b]).map_or(std::cmp::Ordering::Equal, |(g, h)| g.total_cmp(&h))
        };
        order.sort_by(|&a, &b| groups[a].cmp(&groups[b]).then_with(|| structure(a, b)));
    }
    let mut pending: Vec<Vec<usize>> =
        order.chunk_by(|&a, &b| groups[a] == groups[b]).rev().map(Vec::from).collect();
    let (mut ranks, mut next) = (vec![0; games.len()], 0..);
    // A game that is confused with the pivot is below none that is less, and above none that is greater.
    while let Some(mut group) = pending.pop() {
        let pivot = group.remove(group.len() / 2);
        let (mut less, mut confused, mut greater) = (Vec::new(), Vec::new(), Vec::new());
        if group.is_empty() {
            ranks[pivot] = next.next().unwrap_or_default();
            continue;
        }
        for place in group {
            budget.check()?;
            match relation(&games[place], &games[pivot], budget)? {
                Relation::Less => less.push(place),
                Relation::Greater => greater.push(place),
                Relation::Confused | Relation::Equal => confused.push(place),
            }
        }
        pending.extend([greater, vec![pivot], confused, less].into_iter().filter(|part| !part.is_empty()));
    }
    Ok(ranks)
}

/// The distinct elements to which no other stands in the relation `beyond`, in their order.
pub(crate) fn frontier(elements: &[Value], beyond: Relation, budget: &Budget) -> Result<Vec<Value>> {
    let mut frontier: Vec<Value> = Vec::new();
    'elements: for element in elements {
        let mut relations = Vec::new();
        for other in &frontier {
            budget.check()?;
            match relation(other, element, budget)? {
                found if found == beyond || found == Relation::Equal => continue 'elements,
                found => relations.push(found),
            }
        }
        let mut relations = relations.into_iter();
        frontier.retain(|_| relations.next() == Some(Relation::Confused));
        frontier.push(element.clone());
    }
    Ok(frontier)
}
