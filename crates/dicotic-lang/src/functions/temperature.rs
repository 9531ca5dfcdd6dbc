//! Temperature.

use dicotic_base::Result;
use dicotic_loopy::Loopy;
use dicotic_partizan::explain::Explanation;
use dicotic_partizan::{Game, GeneralThermograph, Term};
use dicotic_surreal::{Dyadic, Rational};

use crate::explain::Question;
use crate::value::{Value, Walls};
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("mean", "What G is worth, on average, in a sum of many copies.")
            .also_called(&["mean_value"])
            .for_example("mean({4|1})", "5/2")
            .explained_by(explain_walls)
            .takes(["G"], |call, g: Loopy| Ok(rated(&g, call)?.mean().clone()))
            .takes(["G"], |call, g: Term| match with_kos(&g, call)? {
                Some((mean, _)) => Ok(mean),
                None => Ok(Rational::from(&g.mean(call.budget)?)),
            }),
        Function::new(
            "temperature",
            "The least tax on moves that makes G a number plus an infinitesimal. For m/2^k it is \
             -1/2^k.",
        )
        .for_example("temperature({4|1})", "3/2")
        .explained_by(explain_walls)
        .takes(["G"], |call, g: Loopy| Ok(rated(&g, call)?.temperature().clone()))
        .takes(["G"], |call, g: Term| match with_kos(&g, call)? {
            Some((_, temperature)) => Ok(temperature),
            None => Ok(Rational::from(&g.temperature(call.budget)?)),
        }),
        Function::new("cool", "G with a tax of t on each move, for a number t > -1.")
            .for_example("cool({4|1}, 1)", "{3|2}")
            .explained_by(|asked| {
                explain_cooling(asked, &Dyadic::try_from(&asked.values()?[1].number(asked.budget)?)?)
            })
            .takes(["G", "t"], |call, (g, t): (Game, Dyadic)| g.cool(&t, call.budget)),
        Function::new("freeze", "G cooled by its own temperature. A number is left as it is.")
            .for_example("freeze({4|1})", "5/2*")
            .takes(["G"], |call, g: Game| g.freeze(call.budget)),
        Function::new(
            "heat",
            "G with a reward of t, any game, for each move in a position that is not a number.",
        )
        .for_example("heat(^, 2)", "{2||0|-4}")
        .takes(["G", "t"], |call, (g, t): (Game, Game)| g.heat(t, call.budget)),
        Function::new(
            "overheat",
            "G with each integer n made n.s, and a reward of t for each move in any other position.",
        )
        .for_example("overheat(1/2, 1*, 1)", "{1|*}")
        .takes(["G", "s", "t"], |call, (g, s, t): (Game, Game, Game)| g.overheat(s, t, call.budget)),
        Function::new("chill", "G cooled by 1, as in Go endgames.")
            .for_example("chill({1|*})", "1/2")
            .explained_by(|asked| explain_cooling(asked, &Dyadic::ONE))
            .takes(["G"], |call, g: Game| g.chill(call.budget)),
        Function::new("warm", "G overheated from 1* to 1, which undoes the chilling of a Go endgame.")
            .for_example("warm(*)", "+-1")
            .takes(["G"], |call, g: Game| g.warm(call.budget)),
        Function::new(
            "thermograph",
            "The corners [t,x] of the left wall and of the right, from t = -1 to the mast.",
        )
        .for_example("thermograph({2|0})", "[[[-1,3],[1,1]],[[-1,-1],[1,1]]]")
        .explained_by(explain_walls)
        .takes(["G"], |call, g: Loopy| Ok(Walls::new(rated(&g, call)?, g.to_game(call.budget)?)))
        .takes(["G"], thermograph),
        Function::new(
            "plot",
            "Its argument as it is. The workbench shows the picture of a thermograph or a position; draw(x) gives that of anything.",
        )
        .for_example("plot(thermograph(*))", "[[[-1,1],[0,0]],[[-1,-1],[0,0]]]")
        .takes(["x"], |_, x: Value| Ok(x)),
    ]
}

const NO_THREATS: &str = "by convention, a ko is rated as if nobody had ko threats";

fn rated(game: &Loopy, call: &Call) -> Result<GeneralThermograph> {
    let rating = call.at(0, game.rating(call.budget))?;
    if rating.is_by_convention {
        call.note(0, NO_THREATS);
    }
    Ok(rating.thermograph)
}

fn with_kos(sum: &Term, call: &Call) -> Result<Option<(Rational, Rational)>> {
    let rating = sum.mean_and_temperature_with_kos(call.budget)?;
    if rating.is_some() {
        let is_sum = sum.as_position().is_none() || sum.regions().len() > 1;
        let of_sum = if is_sum { "; means are added, and the greatest temperature is taken" } else { "" };
        call.note(0, format!("{NO_THREATS}{of_sum}"));
    }
    Ok(rating)
}

fn thermograph(call: &Call, game: Term) -> Result<Walls> {
    let with_ko =
        game.as_position().map(|position| position.ko_thermograph(call.budget)).transpose()?.flatten();
    if let Some(thermograph) = with_ko {
        call.note(0, NO_THREATS);
        return Ok(Walls::new(thermograph, None));
    }
    let value = call.at(0, game.value(call.budget))?;
    Ok(Walls::new(GeneralThermograph::of_game(value, call.budget)?, Some(value)))
}

fn explain_walls(asked: &Question) -> Result<Option<Explanation>> {
    Ok(Some(asked.game(0)?.temperature(asked.budget)?.into()))
}

fn explain_cooling(asked: &Question, t: &Dyadic) -> Result<Option<Explanation>> {
    Ok(Some(asked.game(0)?.cooled(t, asked.budget)?.into()))
}
