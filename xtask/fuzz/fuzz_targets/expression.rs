//! Any expression is answered or refused, and what is printed reads back.

#![no_main]

use dicotic_base::ErrorKind;
use dicotic_notation::Style;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (budget, mut session) = (fuzz::budget(), dicotic_lang::Session::new());
    dicotic_lang::Transcript::default().attach(&mut session);
    _ = (dicotic_notation::parse_script(text, &budget), dicotic_notation::is_unfinished(text));
    let Ok(value) = session.evaluate(text, &budget, &mut Vec::new()) else { return };
    for style in [Style::Ascii, Style::Unicode, Style::Latex] {
        // LaTeX sets a function as text.
        if let Ok(printed) = value.to_text(style, &budget)
            && (style != Style::Latex || printed.is_ascii() && !printed.contains(r"\text"))
            && let Err(error) = session.evaluate(&printed, &budget, &mut Vec::new())
        {
            assert_eq!(error.kind(), ErrorKind::Limit, "{printed}: {error}");
        }
    }
});
