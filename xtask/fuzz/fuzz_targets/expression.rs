//! Any expression is answered or refused, and what is printed reads back.

#![no_main]

use dicotic_base::ErrorKind;
use dicotic_notation::Style;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (budget, mut session) = (fuzz::budget(), dicotic_lang::Session::new());
    let Ok(value) = session.evaluate(text, &budget, &mut Vec::new()) else { return };
    for style in [Style::Ascii, Style::Unicode, Style::Latex] {
        if let Ok(printed) = value.to_text(style, &budget)
            && let Err(error) = session.evaluate(&printed, &budget, &mut Vec::new())
        {
            assert_eq!(error.kind(), ErrorKind::Limit, "{printed}: {error}");
        }
    }
});
