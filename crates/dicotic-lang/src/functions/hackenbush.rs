//! Hackenbush. A picture is evaluated only as far as a question needs.

use std::sync::Arc;

use dicotic_base::{Error, Result};
use dicotic_hackenbush::{Childish, Flower, Garden, Picture, Vertex};
use dicotic_partizan::Term;
use dicotic_surreal::Dyadic;

use crate::registry::{Type, Unevaluated, parameters};
use crate::value::Value;
use crate::{Call, Function};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("stalk", "A Hackenbush stalk from the ground up: L blue, R red, E green.")
            .for_example(r#"stalk("LRL")"#, "3/4")
            .takes(["letters"], |call, letters: Arc<str>| {
                Ok(Unevaluated(Term::position(call.at(0, written(&letters, call))?)))
            }),
        Function::new("stalk_for", "The letters of the red-blue stalk worth a dyadic number.")
            .for_example("stalk_for(-5/8)", r#""RLRL""#)
            .takes(["x"], |_, x: Dyadic| Picture::letters_for(&x)),
        Function::new(
            "hackenbush",
            "A picture: a path string, or a list of [u, v, colour] with 0 the ground.",
        )
        .for_example(r#"hackenbush("e(l;l)")"#, "^[2]*")
        .takes(["picture"], |_, picture: Picture| Ok(Unevaluated(Term::position(picture)))),
        Function::new(
            "childish_hackenbush",
            "A picture in which no red or blue cut may make another edge fall.",
        )
        .for_example(r#"childish_hackenbush("lrr")"#, "-1")
        .takes(["picture"], |_, picture| Ok(Unevaluated(Term::position(Childish(picture))))),
        Function::new(
            "garden",
            "A sum of flowers [stem, petals], with blue petals positive and red ones negative.",
        )
        .for_example("outcome(garden([[2,1],[3,-1]]))", "L")
        .takes(["flowers"], |_, garden: Garden| Ok(Unevaluated(Term::position(garden)))),
        Function::new("garden_weight", "A garden's blue flowers less its red ones.")
            .for_example("garden_weight([[2,1],[5,3],[1,-2]])", "1")
            .takes(["flowers"], |_, garden: Garden| Ok(garden.weight())),
    ]
}

parameters! {
    Picture: Type::Either(&[Type::Text, Type::List(&Type::List(&Type::Either(&[Type::Integer, Type::Text])))]) => picture;
    Garden: Type::List(&Type::List(&Type::Integer)) => garden;
}

/// Reads each element of a list, and says which one is at fault.
pub(super) fn each<T>(list: &Value, noun: &str, read: impl Fn(&[Value]) -> Result<T>) -> Result<Vec<T>> {
    let placed = |(item, number): (&Value, u32)| {
        item.list().and_then(&read).map_err(|error| error.within(format!("{noun} {number}")))
    };
    list.list()?.iter().zip(1..).map(placed).collect()
}

fn written(text: &str, call: &Call) -> Result<Picture> {
    let mut notes = Vec::new();
    let picture = Picture::read(text, &mut notes, call.budget);
    notes.into_iter().for_each(|note| call.note(0, note));
    picture
}

fn picture(value: &Value, call: &Call) -> Result<Picture> {
    if let Value::Text(text) = value {
        return written(text, call);
    }
    let vertex = |value: &Value| match value {
        Value::Text(name) => Ok(Vertex::from(&**name)),
        _ => call.read::<u64>(value).map(Vertex::from),
    };
    Picture::from_edges(each(value, "edge", |edge| match edge {
        [from, to, Value::Text(colour)] => Ok((vertex(from)?, vertex(to)?, colour.parse()?)),
        _ => Err(Error::domain(r#"expected two vertices and a colour, as in [0,1,"blue"]"#)),
    })?)
}

fn garden(flowers: &Value, call: &Call) -> Result<Garden> {
    Garden::try_new(each(flowers, "flower", |flower| match flower {
        [stem, petals] => Ok(Flower { stem: call.read(stem)?, petals: call.read(petals)? }),
        _ => Err(Error::domain("expected a stem and its petals, as in [3,-2]")),
    })?)
}
