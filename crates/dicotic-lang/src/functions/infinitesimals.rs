//! Infinitesimals.

use std::sync::Arc;

use dicotic_base::{Budget, Error, ErrorKind, Player, Relation, Result};
use dicotic_loopy::Loopy;
use dicotic_partizan::{Game, Term, Uptimal};
use dicotic_surreal::{Dyadic, Surreal};

use crate::registry::Operand;
use crate::value::Value;
use crate::{Call, Function, operators};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("is_infinitesimal", "Whether G lies between every negative and every positive number.")
            .for_example("is_infinitesimal(tiny(1))", "true")
            .takes(["G"], |call, g: Loopy| {
                let to = |bound: &str| g.compare(&bound.parse()?, call.budget);
                Ok(matches!(to("over")?, Relation::Less | Relation::Equal)
                    && matches!(to("under")?, Relation::Greater | Relation::Equal))
            })
            .takes(["G"], |_, x: Surreal| Ok(x.is_infinitesimal()))
            .takes(["G"], |_, g: Game| Ok(g.is_infinitesimal())),
        Function::new("tiny", "{0||0|-G}.")
            .for_example("tiny(^)", "^")
            .takes(["G"], |call, g: Loopy| g.tiny(call.budget))
            .takes(["G"], |call, g: Game| g.tiny(call.budget)),
        Function::new("miny", "{G|0||0}, the negative of tiny(G).")
            .for_example("miny(0)", "v")
            .takes(["G"], |call, g: Loopy| Ok(g.tiny(call.budget)?.negative()))
            .takes(["G"], |call, g: Game| g.miny(call.budget)),
        Function::new(
            "uppow",
            "Up-nth, for a number n >= 1. Each whole power is infinitesimal beside the one before.",
        )
        .for_example("uppow(2)", "^<2>")
        .takes(["n"], |call, Operand(n)| UPPOW.of(&n, 0, call)),
        Function::new("upsum", "(*:n) - *, which for a whole number n is uppow(1) + ... + uppow(n). With two games it is loopy_upsum.")
            .for_example("upsum(2) + *", "^[2]*")
            .takes(["n"], |call, Operand(n)| UPSUM.of(&n, 0, call))
            .takes(["n", "H"], |call, sum| super::loopy::side_of_sum(sum, Player::Left, call)),
        Function::new("pow_to", "upsum(n) for ^, and its negative for v.")
            .for_example("v.PowTo(2)", "v[2]")
            .takes(["arrow", "n"], |call, (Operand(arrow), Operand(n))| {
                UPSUM
                    .signed(&arrow, &n, call)?
                    .ok_or_else(|| Error::domain("the first argument must be ^ or v"))
            }),
        Function::new(
            "is_dicotic",
            "Whether at every subposition of the canonical form both players can move, or neither can.",
        )
        .also_called(&["is_all_small"])
        .for_example("is_dicotic(tiny(1))", "false")
        .takes(["G"], |_, g: Game| Ok(g.is_dicotic())),
        Function::new(
            "uptimal",
            "The uptimal with these coefficients of ^, ^<2>, .... A - after a digit negates it.",
        )
        .for_example(r#"uptimal("0.101-*")"#, "^*+v<3>")
        .takes(["digits"], |call, digits: Arc<str>| {
            call.at(0, Uptimal::read(&digits, call.budget)).map(Term::from)
        }),
        Function::new(
            "uptimal_expansion",
            "The digits of an uptimal: a number plus a nimber plus multiples of the powers of up.",
        )
        .for_example("uptimal_expansion(*:3)", r#""0.111*""#)
        .takes(["G"], |call, g: Term| g.uptimal_expansion(call.budget)),
        Function::new("is_uptimal", "Whether G has an uptimal expansion.")
            .for_example("is_uptimal({^^|v})", "false")
            .takes(["G"], |call, g: Term| Ok(g.to_uptimal(call.budget)?.is_some())),
        Function::new(
            "atomic_weight",
            "The number of ups that an infinitesimal G acts like beside a remote star. It may be any \
             game.",
        )
        .for_example("atomic_weight({^3|v})", "1*").explained_by(|asked| Ok(Some(asked.game(0)?.atomic_weight(asked.budget)?.into())))
        .takes(["G"], |call, g: Term| g.atomic_weight(call.budget)),
        Function::new("is_atomic", "Whether G has an atomic weight.")
            .for_example("is_atomic(^*)", "true")
            .takes(["G"], |call, g: Term| {
                g.evaluate(call.budget)?;
                g.atomic_weight(call.budget).map(|_| true).or_else(|error| if error.kind() == ErrorKind::Domain { Ok(false) } else { Err(error) })
            }),
        Function::new(
            "companion",
            "The companions of G's options, with 0 added for Left if G >= 0 and for Right if G <= 0.",
        )
        .for_example("companion(^)", "^*")
        .takes(["G"], |call, g: Game| g.companion(call.budget)),
        Function::new("norton", "The Norton product: G copies of a unit U > 0, for any game G.")
            .also_called(&["norton_product", "norton_multiply"])
            .for_example("norton(1/2, ^)", "{^^*|v*}")
            .takes(["G", "U"], |call, (g, unit): (Game, Game)| g.norton_product(unit, call.budget)),
        Function::new("reduced", "The simplest game that differs from G by an infinitesimal.")
            .also_called(&["reduced_canonical_form", "rcf"])
            .for_example("reduced({2*|v})", "{2|0}")
            .takes(["G"], |call, g: Game| g.reduced(call.budget)),
    ]
}

/// A sequence of infinitesimals, which goes on to loopy indices such as `on`.
pub(super) struct Powers {
    short: fn(&Dyadic, &Budget) -> Result<Term>,
    loopy: fn(&Loopy, &Budget) -> Result<Loopy>,
}

pub(super) const UPPOW: Powers = Powers { short: Term::uppow, loopy: Loopy::uppow };
const UPSUM: Powers = Powers { short: Term::upsum, loopy: Loopy::upsum };

impl Powers {
    /// The one whose index is the argument `n`, which is at `place`.
    fn of(&self, n: &Value, place: usize, call: &Call) -> Result<Operand> {
        Ok(Operand(match n.settled(call.budget)? {
            Value::Loopy(n) => Value::from((self.loopy)(&n.game, call.budget)?).settled(call.budget)?,
            n => (self.short)(&call.at(place, call.read(&n))?, call.budget)?.into(),
        }))
    }

    /// That of `n` if `arrow` is up, and its negative if it is down.
    pub(super) fn signed(&self, arrow: &Value, n: &Value, call: &Call) -> Result<Option<Operand>> {
        let arrow @ (Value::Canonical(_) | Value::Game(_)) = arrow.settled(call.budget)? else {
            return Ok(None);
        };
        let arrow = arrow.game(call.budget)?;
        let Some(sign) = Player::BOTH.into_iter().find(|sign| arrow == sign.signed(Game::UP)) else {
            return Ok(None);
        };
        let Operand(power) = self.of(n, 1, call)?;
        Ok(Some(Operand(if sign == Player::Left { power } else { operators::negative(&power)? })))
    }
}
