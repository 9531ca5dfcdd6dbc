//! Boards of Go, diagrams and SGF. A position reads back.

#![no_main]

use dicotic_go::{Analysis, Go, Marks, Record, Study};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = fuzz::budget();
    if let Ok(go) = text.parse::<Go>() {
        assert_eq!(go.to_string().parse::<Go>().unwrap().to_string(), go.to_string());
    }
    if let Ok(study) =
        Record::read(text, None, &mut Vec::new()).and_then(|record| Study::new(record, &Marks::default()))
        && let Ok(analysis) = Analysis::new(study, None, &budget)
    {
        drop((analysis.diagram(), analysis.commentary(), analysis.to_drawing(&budget)));
    }
});
