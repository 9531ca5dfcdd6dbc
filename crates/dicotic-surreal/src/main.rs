//! The tool for surreal numbers.

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("dicotic-surreal", dicotic_surreal::cli::Command::run)
}
