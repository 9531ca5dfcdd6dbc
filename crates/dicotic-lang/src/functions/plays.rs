//! Questions about all the plays of a position, by either player in any order.

use dicotic_base::{Error, Result, Truth};
use dicotic_partizan::Term;
use dicotic_surreal::{Ordinal, Surreal};
use num_bigint::{BigInt, BigUint};

use crate::registry::{Operand, Type, parameters};
use crate::value::Value;
use crate::{Call, Function, catalogue};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("impartial", "The game in which either player may make either's moves of G, throughout.")
            .for_example("impartial(domineering(2,5))", "*")
            .takes(["G"], |call, Played(g)| catalogue::as_value(g.impartial(call.budget)?, call.budget).map(Operand)),
        Function::new("shortest_play", "The fewest moves, by either player in any order, until nobody can move.")
            .for_example("shortest_play(nim(3,4))", "2")
            .takes(["G"], |call, Played(g)| {
                g.shortest_play(call.budget)?.ok_or_else(|| Error::domain("no play of this game ends"))
            }),
        Function::new("longest_play", "The most such moves.")
            .for_example("longest_play(nim(3,4))", "7")
            .takes(["G"], |call, Played(g)| {
                g.longest_play(call.budget)?.ok_or_else(|| Error::domain("this game is loopy, so no play is the longest"))
            }),
        Function::new(
            "termination",
            "Whether the plays of G are \"bounded\" in length, or \"loopy\", or all end with no bound: [\"ends\", \
             the ordinal height]. A list is a position of Sylver Coinage.",
        )
        .for_example("termination([4,6])", r#"["ends",omega+1]"#)
        .takes(["G"], of_coinage)
        .takes(["G"], |call, Operand(g)| termination(&g, call)),
    ]
}

/// A short game as it is written, or one position of any ruleset.
struct Played(Term);

parameters! {
    Played: Type::Either(&[Type::Form, Type::Loopy]) => |value, _| match value.as_position() {
        Some(position) => Ok(Played(position.clone())),
        None if value.is_loopy() => Err(value.is_not("a short game, or one position of a ruleset")),
        None => value.term().map(Played),
    };
}

fn word(word: &str) -> Value {
    word.to_owned().into()
}

fn termination(game: &Value, call: &Call) -> Result<Value> {
    if let Some(number) = game.non_dyadic() {
        return Ok(vec![word("ends"), number.birthday(call.budget)?.into()].into());
    }
    let is_loopy = match game {
        Value::Loopy(loopy) => match &loopy.position {
            Some(position) => position.longest_play(call.budget)?.is_none(),
            None if loopy.game.to_game(call.budget)?.is_none() => true,
            None => {
                return Err(Error::domain(
                    "this game equals a short one, and its own moves are no longer known",
                )
                .with_help("ask about each of its loopy positions alone"));
            }
        },
        _ if game.term()?.hides_cycles(call.budget)? => {
            return Err(Error::domain("play in this position may repeat, and only its value is worked out"));
        }
        _ => false,
    };
    Ok(word(if is_loopy { "loopy" } else { "bounded" }))
}

/// With its repeats, if trial division finds them all.
fn count_prime_factors(n: &BigUint) -> Option<u32> {
    const GREATEST: u64 = 1 << 48;
    let mut rest = u64::try_from(n).ok().filter(|&n| n <= GREATEST)?;
    let mut count = 0;
    for divisor in 2..=rest.isqrt() {
        while rest.is_multiple_of(divisor) {
            rest /= divisor;
            count += 1;
        }
    }
    Some(count + u32::from(rest > 1))
}

/// A move either takes a prime out of the gcd, and may then leave any number of gaps; or fills a gap among the
/// multiples of the gcd. So the height is ω for each prime, and one for each such gap.
fn of_coinage(call: &Call, named: Vec<BigInt>) -> Result<Value> {
    let omega = Surreal::omega();
    if named.is_empty() {
        return Ok(vec![word("ends"), (&omega * &omega).into()].into());
    }
    let position = dicotic_sylver::Position::new(named, call.budget)?;
    let height = match count_prime_factors(position.gcd()) {
        Some(0) => return Ok(word("bounded")),
        Some(primes) => {
            let terms = [(Ordinal::from(1), primes.into()), (Ordinal::from(0), position.reduced().genus())];
            Ordinal::from_terms(terms, call.budget)?.into()
        }
        None => Truth::Unknown.into(),
    };
    Ok(vec![word("ends"), height].into())
}
