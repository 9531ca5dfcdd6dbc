//! Nim arithmetic, Contorted Fractions and the hydra, each from its rules.

use anyhow::Result;
use dicotic_base::{Budget, Player};
use dicotic_hydra::{Fight, Hydra, Strategy};
use dicotic_impartial::{Nimber, mex};
use dicotic_partizan::{Game, Ruleset, Solver};
use dicotic_surreal::{ContinuedFraction, Contorted, Rational};

use super::{Section, cells};

type Square = [[u64; 16]; 16];

fn by_mex(
    statement: &'static str,
    options: fn(&Square, usize, usize) -> Vec<u64>,
    rule: fn(Nimber, Nimber) -> Nimber,
) -> Result<Section> {
    let line =
        |first: String, rest: &[u64]| [first].into_iter().chain(rest.iter().map(u64::to_string)).collect();
    let (mut section, mut table) =
        (Section::new(statement, line("a".to_owned(), &Vec::from_iter(0..16))), [[0; 16]; 16]);
    for a in 0..16 {
        for b in 0..16 {
            table[a][b] = mex(options(&table, a, b).into_iter().map(Nimber::from)).size().try_into()?;
        }
        section.push(
            (0..16).all(|b| rule((a as u64).into(), (b as u64).into()) == table[a][b].into()),
            line(a.to_string(), &table[a]),
        )?;
    }
    Ok(section)
}

pub(super) fn nim_arithmetic(_: &Budget) -> Result<Vec<Section>> {
    let sums = by_mex(
        "The nim sum, `a + b = mex{a' + b, a + b'}`, is binary addition with no carry.",
        |table, a, b| (0..a).map(|x| table[x][b]).chain((0..b).map(|y| table[a][y])).collect(),
        std::ops::Add::add,
    );
    let products = by_mex(
        "The nim product, `ab = mex{a'b + ab' + a'b'}`, is that of the field in which each Fermat power F has the square 3F/2.",
        |table, a, b| {
            (0..a).flat_map(|x| (0..b).map(move |y| table[x][b] ^ table[a][y] ^ table[x][y])).collect()
        },
        std::ops::Mul::mul,
    );
    Ok(vec![sums?, products?])
}

/// Contorted Fractions from 0 to 1, each as its numerator and denominator. Moves outside that range are dominated.
struct Rules;

impl Ruleset for Rules {
    type Position = (i64, i64);

    fn options(&self, &(p, q): &(i64, i64), player: Player, visit: impl FnMut((i64, i64))) {
        let simpler =
            (1..q).flat_map(|s| (0..=s).map(move |r| (r, s))).chain(((p, q) == (1, 1)).then_some((0, 1)));
        simpler.filter(|&(r, s)| player.signed(p * s - r * q) > 0 && is_reduced(r, s)).for_each(visit);
    }
}

fn is_reduced(p: i64, q: i64) -> bool {
    (2..=q).all(|factor| p % factor != 0 || q % factor != 0)
}

pub(super) fn contorted(budget: &Budget) -> Result<Vec<Section>> {
    let mut section = Section::new(
        "The value of a fraction, found by playing the game out, is Minkowski's question-mark function of it.",
        cells!["fraction", "continued fraction", "value"],
    );
    let solver = Solver::new(Rules);
    for (p, q) in (2..=9).flat_map(|q| (1..q).map(move |p| (p, q))).filter(|&(p, q)| is_reduced(p, q)) {
        let (x, value): (Rational, _) = (format!("{p}/{q}").parse()?, solver.value(&(p, q), budget)?);
        section.push(
            Game::from(Contorted(vec![x.clone()]).value(budget)?) == value,
            cells![x, ContinuedFraction::of(&x, budget)?, value],
        )?;
    }
    Ok(vec![section])
}

pub(super) fn hydra(budget: &Budget) -> Result<Vec<Section>> {
    let mut section = Section::new(
        "Every chop lowers the ordinal. These are the hydras of up to 5 nodes and some of 6, fought chop by chop, deepest head first with ties to the smallest subtree. \
         A fight that is marked cut off had not ended after 1000 chops.",
        cells!["hydra", "ordinal", "chops", "end", "nodes left", "ordinal left"],
    );
    let ordinals = "0 1 2 3 4 ω ω+1 ω+2 ω*2 ω^2 ω^2+1 ω^2+ω ω^3 ω^4 ω^ω ω^ω+1 ω^(ω+1) ω^ω^2 ω^ω^ω";
    for hydra in ordinals.split(' ').map(str::parse::<Hydra>) {
        let (hydra, mut falls) = (hydra?, true);
        let mut fight = Fight::new(hydra.clone(), Strategy::default());
        while !fight.hydra().is_dead() && *fight.chops() < 1000u16.into() {
            let before = fight.hydra().clone();
            fight.step(budget)?;
            falls &= fight.hydra().ordinal() < before.ordinal();
        }
        let left = fight.hydra();
        section.push(
            falls,
            cells![
                hydra,
                hydra.ordinal(),
                fight.chops(),
                if left.is_dead() { "dead" } else { "cut off" },
                left.nodes(),
                left.ordinal()
            ],
        )?;
    }
    Ok(vec![section])
}
