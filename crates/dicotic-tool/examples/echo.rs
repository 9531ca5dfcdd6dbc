//! A tool with the global flags. Try `-- echo hello --format json`.

use dicotic_tool::Answer;

#[derive(clap::Subcommand)]
enum Command {
    /// Repeat a word
    Echo { word: String },
}

fn main() -> std::process::ExitCode {
    dicotic_tool::main(clap::Command::new("echo"), |command, console| {
        let word = command.map_or_else(|| "hello".to_owned(), |Command::Echo { word }| word);
        console.answer(&word, |job| Ok(Answer::new("string", job.style.string(&word))));
    })
}
