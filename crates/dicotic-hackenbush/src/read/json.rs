//! Pictures as JSON: a list of edges, alone or as `{"version": 1, "edges": […]}`.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};

use dicotic_base::{Budget, Error, ErrorKind, Result};
use rustc_hash::FxHashSet;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::edge_list::{COLOUR, FROM, TO};
use crate::{Colour, Picture, Vertex};

const VERSION: u64 = 1;

/// Text that stops coming when the budget runs out.
struct Metered<'a>(&'a [u8], &'a Budget);

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.poll().map_err(io::Error::other)?;
        self.0.read(buffer)
    }
}

pub(super) fn read(text: &str, budget: &Budget) -> Result<Picture> {
    let entries = serde_json::from_reader::<_, Entries>(BufReader::new(Metered(text.as_bytes(), budget)));
    budget.poll()?;
    // A fault of the whole picture is a fault of its text, as it is for any reader of JSON.
    let picture = entries.map_err(|error| Error::syntax(error.to_string()))?.into_picture(budget);
    picture.map_err(
        |error| if error.kind() == ErrorKind::Domain { Error::syntax(error.to_string()) } else { error },
    )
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
struct Entries(Vec<Entry>);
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

impl Entries {
    /// Fails if an edge of a directed graph is there both ways, since that could be one edge or two.
    fn check_one_way<E: de::Error>(&self) -> Result<(), E> {
        let arcs: FxHashSet<_> = self.0.iter().map(|Entry(from, to, _)| (from, to)).collect();
        match self.0.iter().find(|Entry(from, to, _)| from != to && arcs.contains(&(to, from))) {
            Some(Entry(from, to, _)) => Err(E::custom(format!(
                "the graph is directed and joins {from} and {to} both ways, which could be one edge or two"
            ))),
            None => Ok(()),
        }
    }

    fn into_picture(self, budget: &Budget) -> Result<Picture> {
        Picture::build(self.0.into_iter().map(|Entry(from, to, colour)| (from, to, colour)), budget)
    }
}

read_by! {
    Entries, "a list of edges, or an object with the field edges",
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Entries, A::Error> {
        Deserialize::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Entries)
    }
    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Entries, A::Error> {
        let (mut entries, mut is_directed) = (None, false);
        while let Some(key) = fields.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                "version" if fields.next_value::<u64>()? > VERSION => {
                    return Err(de::Error::custom(format!("this picture's format is newer than version {VERSION}")));
                }
                "ground" if fields.next_value::<Named>()?.0 != Vertex::Number(0) => {
                    return Err(de::Error::custom("the ground cannot be chosen: it is the vertex called 0 or ground"));
                }
                "version" | "ground" => {}
                "directed" => is_directed = fields.next_value::<serde_json::Value>()? == true,
                "edges" | "links" if entries.is_some() => return Err(de::Error::custom("there are two lists of edges")),
                "edges" | "links" => entries = Some(Entries(fields.next_value()?)),
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let entries = entries.ok_or_else(|| de::Error::missing_field("edges"))?;
        if is_directed {
            entries.check_one_way()?;
        }
        Ok(entries)
    }
}

impl<'de> Deserialize<'de> for Picture {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Picture, D::Error> {
        Entries::deserialize(deserializer)?.into_picture(&Budget::new()).map_err(de::Error::custom)
    }
}
