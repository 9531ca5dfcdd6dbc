//! The tool for numerical semigroups and Sylver Coinage.

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("dicotic-sylver", dicotic_sylver::cli::Command::run)
}
