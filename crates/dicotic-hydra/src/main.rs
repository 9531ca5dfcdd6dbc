//! The tool for the hydra.

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("dicotic-hydra", dicotic_hydra::cli::Command::run)
}
