//! The workbench as a program of its own: `cargo run --example serve -- serve --port 0`.

#[derive(clap::Subcommand)]
enum Command {
    Serve(dicotic_web::Options),
}

fn main() -> std::process::ExitCode {
    dicotic_tool::layer_main("serve", |Command::Serve(options), console| options.run(console))
}
