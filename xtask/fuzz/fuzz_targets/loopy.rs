//! The notation of loopy games. What is printed reads back as an equal game.

#![no_main]

use dicotic_base::{ErrorKind, Relation};
use dicotic_loopy::Loopy;
use dicotic_notation::Style;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = fuzz::budget();
    let read =
        |text: &str| dicotic_lang::Session::new().read(text, &budget, &mut Vec::new())?.to_loopy(&budget);
    let Ok(game) = read(text) else { return };
    for style in [Style::Ascii, Style::Unicode, Style::Latex] {
        let Ok(printed) = game.to_text(style, &budget) else { return };
        // The layer's own reader has no budget, so it is given only what the language has written in time.
        match printed.parse::<Loopy>().and_then(|again| again.compare(&game, &budget)) {
            Ok(relation) => assert_eq!(relation, Relation::Equal, "{printed}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{printed}: {error}"),
        }
    }
});
