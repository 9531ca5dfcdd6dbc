//! The Hackenbush formats.

#![no_main]

use dicotic_partizan::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(picture) = text.parse::<dicotic_hackenbush::Picture>() {
        drop(picture.value(&fuzz::budget()));
    }
    drop(text.parse::<dicotic_hackenbush::Garden>());
});
