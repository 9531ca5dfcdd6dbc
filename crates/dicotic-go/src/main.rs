//! The tool for Go endgames.

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("dicotic-go", dicotic_go::cli::Command::run)
}
