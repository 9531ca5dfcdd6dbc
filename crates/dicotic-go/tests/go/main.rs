//! Go against plain programs that are written from the rules, and against published values.

mod analysis;
mod plain;
mod records;
mod values;

use dicotic_go::Go;

fn go(text: &str) -> Go {
    text.parse().unwrap()
}
