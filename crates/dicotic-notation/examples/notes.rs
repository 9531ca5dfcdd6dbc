//! How an ambiguous spelling is read.

fn main() -> dicotic_base::Result<()> {
    for note in dicotic_notation::parse("2*3 + 2^100")?.notes {
        println!("bytes {:?}: {}", note.span, note.message);
    }
    Ok(())
}
