//! Pictures as JSON: a list of edges, alone or as `{"version": 1, "edges": […]}`.

use std::borrow::Cow;

use dicotic_base::{Error, Result};
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::edge_list::{COLOUR, FROM, TO};
use crate::{Colour, Picture, Vertex};

const VERSION: u64 = 1;

pub(super) fn read(text: &str) -> Result<Picture> {
    serde_json::from_str(text).map_err(|error| Error::syntax(error.to_string()))
}

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Picture", 2)?;
        object.serialize_field("version", &VERSION)?;
        object.serialize_field("edges", &self.edges().collect::<Vec<_>>())?;
        object.end()
    }
}

struct Entry(Vertex, Vertex, Colour);
struct Named(Vertex);

/// Implements `Deserialize` by a visitor with these methods.
macro_rules! read_by {
    ($type:ty, $expected:literal, $($methods:tt)*) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Reader;
                impl<'de> Visitor<'de> for Reader {
                    type Value = $type;
                    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                        f.write_str($expected)
                    }
                    $($methods)*
                }
                deserializer.deserialize_any(Reader)
            }
        }
    };
}

read_by! {
    Named, "a vertex, as a whole number or a name",
    fn visit_u64<E>(self, number: u64) -> Result<Named, E> {
        Ok(Named(number.into()))
    }
    fn visit_f64<E>(self, number: f64) -> Result<Named, E> {
        Ok(Named(number.to_string().as_str().into()))
    }
    fn visit_str<E>(self, name: &str) -> Result<Named, E> {
        Ok(Named(name.trim().into()))
    }
}

fn colour<E: de::Error>(name: Cow<str>) -> Result<Colour, E> {
    name.trim().parse().map_err(E::custom)
}

read_by! {
    Entry, "an edge, such as [0, 1, \"blue\"]",
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Entry, A::Error> {
        let (Named(from), Named(to), name) = Deserialize::deserialize(de::value::SeqAccessDeserializer::new(items))?;
        Ok(Entry(from, to, colour(name)?))
    }
    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Entry, A::Error> {
        let (mut from, mut to, mut tint) = (None, None, None);
        while let Some(key) = fields.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                key if FROM.contains(&key) && from.is_none() => from = Some(fields.next_value::<Named>()?.0),
                key if TO.contains(&key) && to.is_none() => to = Some(fields.next_value::<Named>()?.0),
                key if COLOUR[..2].contains(&key) => tint = Some(colour(fields.next_value()?)?),
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let edge = from.zip(to).zip(tint).map(|((from, to), colour)| Entry(from, to, colour));
        edge.ok_or_else(|| de::Error::custom("an edge needs the fields from, to and colour"))
    }
}

fn picture<E: de::Error>(entries: Vec<Entry>) -> Result<Picture, E> {
    Picture::from_edges(entries.into_iter().map(|Entry(from, to, colour)| (from, to, colour)))
        .map_err(E::custom)
}

read_by! {
    Picture, "a list of edges, or an object with the field edges",
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Picture, A::Error> {
        picture(Deserialize::deserialize(de::value::SeqAccessDeserializer::new(items))?)
    }
    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Picture, A::Error> {
        let mut entries = None;
        while let Some(key) = fields.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                "version" if fields.next_value::<u64>()? > VERSION => {
                    return Err(de::Error::custom(format!("this picture's format is newer than version {VERSION}")));
                }
                "version" => {}
                "edges" | "links" => entries = Some(fields.next_value()?),
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        picture(entries.ok_or_else(|| de::Error::missing_field("edges"))?)
    }
}
