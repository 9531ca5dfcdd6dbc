//! Hackenbush. A picture is evaluated only as far as a question needs.

use dicotic_base::{Error, Result};
use dicotic_hackenbush::{Childish, Flower, Garden, Picture, Vertex};
use dicotic_partizan::Term;
use num_bigint::BigInt;

use crate::Function;
use crate::call::Call;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "stalk(letters)",
        aliases: &[],
        summary: "A Hackenbush stalk from the ground up: L blue, R red, E green.",
        example: (r#"stalk("LRL")"#, "3/4"),
        body: |call| Ok(Term::position(written(call)?).into()),
    },
    Function {
        signature: "stalk_for(x)",
        aliases: &[],
        summary: "The letters of the red-blue stalk worth a dyadic number.",
        example: ("stalk_for(-5/8)", r#""RLRL""#),
        body: |call| Ok(Picture::letters_for(&call.dyadic(0)?)?.into()),
    },
    Function {
        signature: "hackenbush(picture)",
        aliases: &[],
        summary: "A picture: a path string, or a list of [u, v, colour] with 0 the ground.",
        example: (r#"hackenbush("e(l;l)")"#, "^[2]*"),
        body: |call| Ok(Term::position(picture(call)?).into()),
    },
    Function {
        signature: "childish_hackenbush(picture)",
        aliases: &[],
        summary: "A picture in which no red or blue cut may make another edge fall.",
        example: (r#"childish_hackenbush("lrr")"#, "-1"),
        body: |call| Ok(Term::position(Childish(picture(call)?)).into()),
    },
    Function {
        signature: "garden(flowers)",
        aliases: &[],
        summary: "A sum of flowers [stem, petals], with blue petals positive and red ones negative.",
        example: ("outcome(garden([[2,1],[3,-1]]))", "L"),
        body: |call| Ok(Term::position(garden(call)?).into()),
    },
    Function {
        signature: "garden_weight(flowers)",
        aliases: &[],
        summary: "A garden's blue flowers less its red ones.",
        example: ("garden_weight([[2,1],[5,3],[1,-2]])", "1"),
        body: |call| Ok(BigInt::from(garden(call)?.weight()).into()),
    },
];

/// Reads each element of a list, and says which one is at fault.
fn each<T>(list: &Value, noun: &str, read: impl Fn(&[Value]) -> Result<T>) -> Result<Vec<T>> {
    let placed = |(item, number): (&Value, u32)| {
        item.list().and_then(&read).map_err(|error| error.within(format!("{noun} {number}")))
    };
    list.list()?.iter().zip(1..).map(placed).collect()
}

fn written(call: &Call) -> Result<Picture> {
    let mut notes = Vec::new();
    let picture = call.read(0, |text| Picture::read(text.text()?, &mut notes, call.budget));
    notes.into_iter().for_each(|note| call.note(0, note));
    picture
}

fn picture(call: &Call) -> Result<Picture> {
    if matches!(call.values[0], Value::Text(_)) {
        return written(call);
    }
    let vertex = |value: &Value| match value {
        Value::Text(name) => Ok(Vertex::from(&**name)),
        _ => value.small::<u64>(call.budget).map(Vertex::from),
    };
    call.read(0, |list| {
        Picture::from_edges(each(list, "edge", |edge| match edge {
            [from, to, Value::Text(colour)] => Ok((vertex(from)?, vertex(to)?, colour.parse()?)),
            _ => Err(Error::domain(r#"expected two vertices and a colour, as in [0,1,"blue"]"#)),
        })?)
    })
}

fn garden(call: &Call) -> Result<Garden> {
    call.read(0, |list| {
        Garden::try_new(each(list, "flower", |flower| match flower {
            [stem, petals] => {
                Ok(Flower { stem: stem.small(call.budget)?, petals: petals.small(call.budget)? })
            }
            _ => Err(Error::domain("expected a stem and its petals, as in [3,-2]")),
        })?)
    })
}
