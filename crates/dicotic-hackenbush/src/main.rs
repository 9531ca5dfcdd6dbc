//! The tool for Hackenbush.

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("dicotic-hackenbush", dicotic_hackenbush::cli::Command::run)
}
