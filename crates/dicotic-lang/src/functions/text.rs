//! Strings.

use std::sync::Arc;

use dicotic_base::{Budget, Result};
use dicotic_notation::Style;

use crate::Function;
use crate::registry::Rest;
use crate::value::{Items, Value};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("text", "A value as it is printed. A string is left as it is.")
            .also_called(&["to_string"])
            .for_example("text(^ + ^)", r#""^^""#)
            .takes(["x"], |call, x: Value| x.to_plain_text(Style::Ascii, call.budget)),
        Function::new("join", "The texts of the elements in a row, with a separator between them.")
            .for_example(r#"join([^, *2], ",")"#, r#""^,*2""#)
            .takes(["list", "separator"], |call, (list, separator): (Arc<Items>, Option<Arc<str>>)| {
                join(&list, separator.as_deref().unwrap_or_default(), Style::Ascii, call.budget)
            }),
        Function::new("repeat", "A string, n times over. Strings are joined by +.")
            .for_example(r#"repeat("xo", 2) + "x""#, r#""xoxox""#)
            .takes(["text", "n"], |_, (text, times): (Arc<str>, usize)| {
                Value::check_length(text.len().checked_mul(times)).map(|()| text.repeat(times))
            }),
        Function::new("print", "Writes its arguments on a line, with spaces between them, and gives none.")
            .for_example(r#"if false then print("n is", 3)"#, "none")
            .takes(["values"], |call, Rest(values)| {
                call.caller.print(join(&values, " ", call.session.printer.style, call.budget)?);
                Ok(Value::None)
            }),
    ]
}

pub(super) fn join(values: &[Value], separator: &str, style: Style, budget: &Budget) -> Result<String> {
    let mut joined = String::new();
    for (place, value) in values.iter().enumerate() {
        budget.spend(value.weight())?;
        let (separator, text) =
            (if place == 0 { "" } else { separator }, value.to_plain_text(style, budget)?);
        Value::check_length(Some(joined.len() + separator.len() + text.len()))?;
        joined.extend([separator, &text]);
    }
    Ok(joined)
}
