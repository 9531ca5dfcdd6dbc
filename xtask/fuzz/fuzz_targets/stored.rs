//! The stored formats. Each is also tried with its checksum put right, to reach the checks behind it.

#![no_main]

use dicotic_base::Stored;
use dicotic_sylver::{Census, Certificate, FrobeniusCensus, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = fuzz::budget();
    if let Ok(text) = str::from_utf8(bytes) {
        drop((Census::from_json(text), FrobeniusCensus::from_json(text), Certificate::from_json(text)));
        drop(serde_json::from_str::<Census>(text).map(|census| Census::merge(&[census])));
        drop(serde_json::from_str::<Certificate>(text).map(|certificate| certificate.verify(&budget)));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    for content in
        [bytes, &[b"dicotic-sylver-checkpoint 1\n", bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()]
    {
        std::fs::write(&file, content).unwrap();
        drop(Solver::new(&budget).with_checkpoint(file.path()));
    }
    std::fs::write(&file, bytes).unwrap();
    drop((
        dicotic_tool::Lines::open(file.path()).map(Iterator::count),
        dicotic_tool::read_text(file.path(), &budget),
    ));
});
