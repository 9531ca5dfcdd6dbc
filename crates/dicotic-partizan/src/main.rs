//! The tool for short games.

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("dicotic-partizan", dicotic_partizan::cli::Command::run)
}
