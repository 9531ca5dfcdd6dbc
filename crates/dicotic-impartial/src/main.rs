//! The tool for nimbers and impartial games.

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("dicotic-impartial", dicotic_impartial::cli::Command::run)
}
