//! When a new answer will do for a program that was written against an old one.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Fields that are written for people, whose wording is always free.
const PROSE: [&str; 4] = ["message", "help", "notes", "reason"];
/// Fields by which a program tells answers apart, which are never free.
const TAGS: [&str; 5] = ["kind", "name", "format", "status", "outcome"];

/// How closely an answer must follow the old one. It may always gain fields.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Likeness {
    /// Every value is the same.
    Values,
    /// Fields, numbers and truth values are the same. Text is free, and lists may grow.
    Fields,
}

impl Likeness {
    /// The lines of a file of questions, each with the likeness that it asks for.
    pub(super) fn of_lines(text: &str) -> impl Iterator<Item = (Likeness, &str)> {
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(|line| match line.strip_prefix("~ ") {
            Some(rest) => (Likeness::Fields, rest),
            None => (Likeness::Values, line),
        })
    }

    /// Output as it is recorded: a value for each line of JSON, or else one string.
    pub(super) fn keep(self, output: &str) -> Value {
        let object =
            |line| serde_json::from_str::<Value>(line).ok().filter(|v| v.is_object() || v.is_array());
        let mut kept = output.lines().map(object).collect::<Option<Value>>().unwrap_or_else(|| output.into());
        if self == Likeness::Fields {
            abridge(&mut kept);
        }
        kept
    }

    /// The first way in which `new` would not do for `old`.
    pub(super) fn fault(self, old: &Value, new: &Value) -> Option<String> {
        match (old, new) {
            (Value::Object(old), Value::Object(new)) => old.iter().find_map(|(name, old)| {
                let Some(new) = new.get(name) else { return Some(format!("the field {name} is gone")) };
                let likeness = match &**name {
                    name if PROSE.contains(&name) => Likeness::Fields,
                    name if TAGS.contains(&name) => Likeness::Values,
                    _ => self,
                };
                likeness.fault(old, new).map(|fault| format!("in {name}, {fault}"))
            }),
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                old.iter().zip(new).find_map(|(old, new)| self.fault(old, new))
            }
            (Value::Array(old), Value::Array(new)) if self == Likeness::Fields => {
                let lost = old.iter().find(|old| new.iter().all(|new| self.fault(old, new).is_some()));
                lost.map(|item| format!("a list has nothing like {item}"))
            }
            // Numbers that may be large are written as strings.
            (Value::String(old), Value::String(_))
                if self == Likeness::Fields && old.parse::<i128>().is_err() =>
            {
                None
            }
            _ => (old != new).then(|| format!("{old} has become {new}")),
        }
    }
}

/// Cuts long text short, since pictures and prose would fill the record and are not compared.
fn abridge(value: &mut Value) {
    match value {
        Value::String(text) => text.truncate(text.floor_char_boundary(40)),
        Value::Array(items) => items.iter_mut().for_each(abridge),
        Value::Object(fields) => fields.values_mut().for_each(abridge),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_answer_may_gain_fields_and_change_its_prose_but_nothing_else() {
        let old = json!({ "kind": "game", "text": "^", "order": 2, "notes": [], "moves": [1] });
        let with = |name: &str, value: Value| {
            let mut new = old.clone();
            new[name] = value;
            [Likeness::Values, Likeness::Fields].map(|likeness| likeness.fault(&old, &new).is_none())
        };
        assert_eq!(with("braces", json!("{0|*}")), [true, true]);
        assert_eq!(with("notes", json!(["a note"])), [true, true]);
        assert_eq!(with("text", json!("v")), [false, true]);
        assert_eq!(with("moves", json!([1, 2])), [false, true]);
        assert_eq!(with("moves", json!([])), [false, false]);
        assert_eq!(with("kind", json!("loopy")), [false, false]);
        assert_eq!(with("order", json!("2")), [false, false]);
        assert!(Likeness::Fields.fault(&old, &json!({ "kind": "game" })).is_some());
    }
}
